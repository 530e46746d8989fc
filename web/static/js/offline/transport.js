// How the generator's page reaches its actions: through the shell, which holds the engine.

/** @type {(path: string, body: URLSearchParams | FormData) => Promise<Response | undefined>} */
const post = Reflect.get(window, "postToEngine");
