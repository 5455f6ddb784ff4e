// The connection to the engine. Requests are answered in order.

/** This command waits its turn and always answers one line, so it marks the end of a request. */
const CLOSER = "lexicons";
const RETRY_MS = 700;

/** @type {WebSocket | undefined} */
let socket;
/** @type {{lines: string[], hear?: (line: string) => void, done: (lines: string[]) => void, lost: (error: Error) => void}[]} */
let requests = [];
/** @type {string[]} */
export let lexicons = [];

export class Lost extends Error {}

/** @param {(isOpen: boolean) => void} changed */
export function connect(changed) {
  socket = new WebSocket(`ws://${location.host}/ws`);
  socket.onopen = () => changed(true);
  socket.onmessage = ({ data }) => {
    if (data.startsWith(`info ${CLOSER}`)) {
      lexicons = data.split(" ").slice(2);
      const request = requests.shift();
      request?.done(request.lines);
    } else {
      requests[0]?.lines.push(data);
      requests[0]?.hear?.(data);
    }
  };
  socket.onclose = () => {
    for (const request of requests) request.lost(new Lost());
    requests = [];
    changed(false);
    setTimeout(() => connect(changed), RETRY_MS);
  };
}

/**
 * @param {string[]} commands
 * @param {(line: string) => void} [hear] gets each line as it comes
 * @returns {Promise<string[]>}
 */
export function ask(commands, hear) {
  return new Promise((done, lost) => {
    if (socket?.readyState !== WebSocket.OPEN) return lost(new Lost());
    requests.push({ lines: [], hear, done, lost });
    socket.send([...commands.map((command) => command.replace(/[\r\n]/g, " ")), CLOSER].join("\n"));
  });
}

export function stop() {
  if (socket?.readyState === WebSocket.OPEN) socket.send("stop");
}

/**
 * The rest of the first line that starts so.
 * @param {string[]} lines
 * @param {string} start
 */
export const after = (lines, start) =>
  lines.find((line) => line.startsWith(`${start} `))?.slice(start.length + 1);

/** @param {string[]} lines */
export const errorIn = (lines) => after(lines, "info string error")?.replace(/^\S+ /, "");

/**
 * The word that follows another in a line.
 * @param {string} line
 * @param {string} name
 */
export const valueOf = (line, name) => line.split(` ${name} `)[1]?.split(" ")[0];

/**
 * @param {string} name
 * @param {string | number} value
 */
export const option = (name, value) => `setoption name ${name} value ${value}`;
