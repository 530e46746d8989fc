// The generator's worker, which runs the engine so that typing never waits for it. Go's own wasm_exec.js stands before this.

/**
 * @typedef {object} Host what cmd/engine reads, and where it puts its one function
 * @property {string} bundle
 * @property {string} languages
 * @property {(call: unknown) => {body: Uint8Array} | undefined} [answer]
 */

/**
 * Five digits from "!" to "u" are four bytes, "z" is four zeros, and the last group may be short.
 * @param {string} packed Ascii85, with "~" for "<"
 */
function bytesOf(packed) {
  const digits = new TextEncoder().encode(packed.replaceAll("z", "!!!!!") + "uuuu");
  const length = digits.length - 4;
  const words = new DataView(new ArrayBuffer(Math.ceil(length / 5) * 4));
  for (let at = 0, to = 0; at < length; to += 4) {
    let word = 0;
    for (const end = at + 5; at < end; at++) word = word * 85 + (digits[at] === 126 ? 60 : digits[at]) - 33;
    words.setUint32(to, word);
  }
  return new Uint8Array(words.buffer, 0, Math.floor((length * 4) / 5));
}

/** @param {Host & {packed: string}} start */
async function startEngine({ packed, bundle, languages }) {
  const unpacked = new Blob([bytesOf(packed)]).stream().pipeThrough(new DecompressionStream("gzip"));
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
