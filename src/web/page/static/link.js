// The way to the desk under `cazique serve`: a WebSocket. The static site has another file of this name.

const RETRY_MS = 700;
const TRY_AGAIN_LATER = 1013;

/**
 * @param {import("../desk/transport").Listener} listener
 * @returns {import("../desk/transport").Link}
 */
export function connect(listener) {
  /** @type {WebSocket} */
  let socket;
  /** @type {string[]} */
  let waiting = [];
  let isDown = false;

  function open() {
    socket = new WebSocket(`ws://${location.host}/desk`);
    socket.onopen = () => {
      // A window that is one too many is opened and then closed, so only an answer shows that all is well.
      socket.send("{}");
      waiting.splice(0).forEach((text) => socket.send(text));
    };
    socket.onmessage = ({ data }) => {
      if (isDown) listener.trouble("");
      isDown = false;
      listener.hear(data);
    };
    socket.onclose = ({ code, reason }) => {
      [isDown, waiting] = [true, []];
      listener.trouble(
        code === TRY_AGAIN_LATER
          ? `Cazique is open in ${reason} windows already, which is the most. Close one, and this one will start.`
          : "Cazique has stopped. Your games are saved; run “cazique serve” again, and this page will go on.",
      );
      setTimeout(open, RETRY_MS);
    };
  }

  /** @param {object} message */
  function send(message) {
    const text = JSON.stringify(message);
    if (socket.readyState === WebSocket.OPEN) socket.send(text);
    else waiting.push(text);
  }

  open();
  return { send, stopSearch: () => send({ lane: "stop" }), place: "in your data folder on this computer" };
}
