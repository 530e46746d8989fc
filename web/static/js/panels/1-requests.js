// Requests for the actions, which the server or the generator's engine answers.

/**
 * Posts for a row's button. Whatever goes wrong, an expired session too, is shown in the dialog.
 * @param {string} path
 * @param {URLSearchParams} body
 */
async function ask(path, body) {
  const response = await post(path, body);
  if (response?.ok) return response;
  await showAnswer(response);
  return undefined;
}

/** @param {Response} response */
async function parseHTML(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}
