// The generator's shell. It does for the page what a browser and a server do for the served one:
// it hands forms and requests to the engine, and shows the pages that come back.

/** @typedef {{status: number, headers: Record<string, string>, body: Uint8Array<ArrayBuffer>}} Answer */

/** @param {string} id */
const partOf = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const lasting = [...document.querySelectorAll("[data-lasting]")];
const pageScript = partOf("page-script").textContent;
const failure = partOf("failure");

/** @type {Worker} */
let worker;
let loads = 0;

function startWorker() {
  worker = new Worker(URL.createObjectURL(new Blob([partOf("worker-script").textContent], { type: "text/javascript" })));
  worker.addEventListener("error", showFailure);
  worker.postMessage({ packed: partOf("engine").textContent, bundle: partOf("bundle").textContent, languages: navigator.languages.join() });
}

/** Leaves what was typed on the page. */
function showFailure() {
  document.getElementById("loading")?.remove();
  document.body.prepend(failure);
  failure.hidden = false;
  failure.scrollIntoView();
}

/**
 * @param {string} path
 * @param {URLSearchParams | FormData} body
 * @param {boolean} scripted
 * @returns {Promise<Response | undefined>}
 */
async function callEngine(path, body, scripted) {
  const form = new URLSearchParams();
  let upload;
  for (const [name, value] of body) {
    if (typeof value === "string") form.append(name, value);
    else if (value.name) upload = { name: value.name, content: await startOf(value) };
  }
  // A button with no action of its own names this file.
  const action = path.replace(location.href.split("#")[0], "");
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ path: action, form: form.toString(), upload, scripted }, [port2]);
  /** @type {Answer | undefined} */
  const answer = await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  port1.close();
  if (!answer) showFailure();
  return answer && new Response(answer.body, answer);
}

/**
 * Reads enough of a file for the engine to see that it is too large, and no more.
 * @param {File} file
 */
async function startOf(file) {
  return new Uint8Array(await file.slice(0, 8 << 20).arrayBuffer());
}

/**
 * Writing the document again drops the last page's listeners, as a page load does, and keeps the worker and the policy.
 * @param {string} path
 * @param {URLSearchParams | FormData} body
 */
async function load(path, body) {
  const html = await (await callEngine(path, body, false))?.text();
  if (html === undefined) return;
  const thisLoad = ++loads;
  document.open();
  document.write(html);
  document.close();
  document.head.append(...lasting);
  addEventListener("submit", submitted);
  scrollTo(0, 0);
  /** @type {HTMLElement | null} */ (document.querySelector("[autofocus]"))?.focus();

  // A page that has gone must not act on an answer.
  Reflect.set(window, "postToEngine", async (/** @type {string} */ action, /** @type {URLSearchParams | FormData} */ fields) => {
    const response = await callEngine(action, fields, true);
    return thisLoad === loads ? response : new Promise(() => {});
  });
  if (!document.getElementById("words")) return; // a lone panel, which has no script when it is served either
  document.body.append(Object.assign(document.createElement("script"), { type: "module", textContent: pageScript }));
}

/** @param {SubmitEvent} event */
function submitted(event) {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || !(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  const [path, place] = (submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "").split("#");
  history.replaceState(null, "", location.href.split("#")[0] + (place ? `#${place}` : ""));
  void load(path, new FormData(form, submitter));
}

if (typeof WebAssembly === "object") {
  startWorker();
  void load("./", new URLSearchParams());
} else {
  showFailure();
}
