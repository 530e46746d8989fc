// Getting about the page: the filters' buttons, the search box, links to rows and sections, and the guide.

/**
 * @param {View} view
 * @param {AbortSignal} signal
 */
function startNavigation(view, signal) {
  view.search.addEventListener("input", () => {
    if (scrollY > 0) scrollTo(0, 0);
    view.update();
  });
  view.search.addEventListener("focus", () => view.rows.forEach((row) => row.searchText), { once: true });
  view.search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    [...view.rows.values()].find((row) => row.visible)?.control.focus();
  });
  addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.closest("textarea, select, dialog, input:not([type=radio], [type=checkbox])");
    if (event.key !== "/" || typing || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    view.search.focus();
    view.search.select();
  }, { signal });

  for (const button of view.filterButtons) {
    button.addEventListener("click", (event) => {
      event.preventDefault();
      view.choose(/** @type {Filter} */ (button.getAttribute("value")));
      scrollTo(0, 0);
    });
  }
  one("#step-back").addEventListener("click", () => view.move(-1));
  one("#step-next").addEventListener("click", () => view.move(1));

  const followHash = () => view.goTo(decodeURIComponent(location.hash.slice(1)));
  addEventListener("hashchange", followHash, { signal });
  view.workspace.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest('a[href^="#"]');
    if (!link) return;
    event.preventDefault();
    for (const popover of every(":popover-open")) popover.hidePopover();
    history.replaceState(null, "", link.getAttribute("href"));
    followHash();
  });

  const panels = /** @type {HTMLDialogElement} */ (one("#dialog"));
  panels.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement && target.dataset.row)) return;
    panels.close();
    view.goTo(`k-${target.dataset.row}`);
  }, { signal });

  addEventListener("scroll", () => view.followScroll(), { signal });
  // A browser brings a text area's caret into view and ignores its scroll margin, which leaves it under the bar.
  view.workspace.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLTextAreaElement) target.scrollIntoView({ block: "nearest" });
  });

  view.update();
  view.workspace.removeAttribute("data-waiting");
  if (!view.guiding) view.markCurrent(view.sections.find((section) => !section.element.hidden));
  followHash();
}
