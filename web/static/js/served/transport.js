// How the served page reaches its actions. Paths are relative to the page, whose own path is the session's.

/**
 * @param {string} path
 * @param {URLSearchParams | FormData} body
 * @returns {Promise<Response | undefined>} nothing if the server is gone
 */
function post(path, body) {
  return fetch(path, { method: "POST", body, headers: { "X-Panel": "on" } }).catch(() => undefined);
}

// A reload must not tell of the same save again, nor post the draft twice.
history.replaceState(null, "", "./" + location.hash);

// The browser's Back button can bring a page back as it was left: half way to the next one.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) editor.leaving = editor.form.inert = false;
});
