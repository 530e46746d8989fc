// The generator's worker, which runs the engine so that typing never waits for it. Go's own wasm_exec.js stands before this.

/**
 * @typedef {object} Host what cmd/engine reads, and where it puts its one function
 * @property {string} bundle
 * @property {string} languages
 * @property {(call: unknown) => {body: Uint8Array} | undefined} [answer]
 */

/** @param {Host & {packed: string}} start */
async function startEngine({ packed, bundle, languages }) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const module = new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });

  /** @type {Host} */
  const host = { bundle, languages };
  Reflect.set(self, "host", host);
  const go = new (Reflect.get(self, "Go"))();
  go.run((await WebAssembly.instantiateStreaming(module, go.importObject)).instance);
  return host;
}

/** @type {Promise<Host> | undefined} */
let started;

// The first message starts the engine. Each later one is a call, with a port for its answer.
onmessage = async ({ data, ports: [port] }) => {
  started ??= startEngine(data);
  if (!port) return;
  try {
    const answer = (await started).answer?.(data);
    port.postMessage(answer, answer ? [answer.body.buffer] : []);
  } catch {
    port.postMessage(undefined);
  }
};
