// The socket to the player's own peer. orders.py lists what may be sent.

import { picture, redraw, showToast, ui } from "./state.js";

const RETRY_MS = 2000;

/** @type {WebSocket} */
let socket;

/** @param {() => void} onNews Called whenever `picture` has changed. */
export function connect(onNews) {
  const address = new URL("socket", location.href.replace(/^http/, "ws"));
  address.searchParams.set("languages", navigator.languages.join());
  socket = new WebSocket(address);
  socket.onmessage = ({ data }) => {
    const { refusal, ...news } = JSON.parse(data);
    if (refusal) return showToast(refusal);
    ui.connected = true;
    Object.assign(picture, news);
    onNews();
  };
  socket.onclose = () => {
    ui.connected = false;
    redraw();
    setTimeout(() => connect(onNews), RETRY_MS);
  };
}

/** @param {string} order @param {Record<string, unknown>} [details] */
export function send(order, details) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ do: order, ...details }));
}

/** @param {Partial<Settings>} changes */
export function configure(changes) {
  send("configure", { changes });
}
