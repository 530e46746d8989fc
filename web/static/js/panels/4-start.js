// The served page: the server judges, generates and reveals.

/** @type {Editor} */
const editor = new Editor({
  async judge() {
    const response = await post("judge", typedDraft());
    if (!response?.ok) return undefined; // the review will say why
    /** @type {Verdict & {probes: ProbeButtons}} */
    const verdict = await response.json();
    nameProbes(verdict.probes);
    return verdict;
  },

  async generate(row) {
    const response = await ask("generate", new URLSearchParams({ key: row.key }));
    return (await response?.json())?.value;
  },

  async reveal(row) {
    return (await ask("reveal", new URLSearchParams({ key: row.key })))?.json();
  },

  press(button) {
    if (button.name === "test") {
      void testConnection(button);
    } else if (button.hasAttribute("data-leave")) {
      return editor.changedRows.length > 0 && !confirm(words.confirmDiscard);
    } else if (button.hasAttribute("data-panel")) {
      for (const popover of every(":popover-open")) popover.hidePopover();
      void openPanel(button, typedDraft(), button.formAction);
    } else {
      button.formAction = button.formAction.split("#")[0] + editor.view.place;
      return false;
    }
    return true;
  },
});
