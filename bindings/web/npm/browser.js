// Modules and workers in a browser, written as bundlers expect to find them.

export async function compile() {
  const response = await fetch(new URL("./cazique_bg.wasm", import.meta.url));
  return WebAssembly.compile(await response.arrayBuffer());
}

/** @returns {Thread} */
export function spawn() {
  const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
  const rest = () => void (worker.onmessage = worker.onerror = null);
  return {
    ask(message, hear, fail) {
      worker.onmessage = ({ data }) => hear(data);
      worker.onerror = (event) => fail(new Error(event.message ?? "the engine's worker cannot be loaded"));
      worker.postMessage(message);
    },
    rest,
    end() {
      rest();
      worker.terminate();
    },
  };
}
