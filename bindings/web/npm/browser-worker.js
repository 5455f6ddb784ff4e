import { obey } from "./obey.js";

onmessage = ({ data }) => obey(data, (text) => postMessage(text));
