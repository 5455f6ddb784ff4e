import { parentPort } from "node:worker_threads";
import { obey } from "./obey.js";

parentPort?.on("message", (message) => obey(message, (text) => parentPort?.postMessage(text)));
