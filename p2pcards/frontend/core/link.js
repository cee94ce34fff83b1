// The link to the player's own peer: pictures come, and orders and requests go. orders.py lists
// what may be sent. A `Carrier` does the carrying: socket.js on a laptop, and phone/carrier.js.

import { picture, showToast, ui } from "./state.js";
import { t } from "./words.js";

/** @type {Carrier} */
let carrier;
let onNews = () => {};

/** @param {Carrier} chosen @param {() => void} whenChanged Called whenever `picture` has. */
export function linkBy(chosen, whenChanged) {
  carrier = chosen;
  onNews = whenChanged;
}

/** For the carrier. @param {Partial<ViewModel> & {refusal?: string}} message */
export function hear({ refusal, ...news }) {
  if (refusal) return showToast(refusal);
  ui.link = "up";
  Object.assign(picture, news);
  onNews();
}

/** Says so to the player if it isn't. */
export function isLinked() {
  if (carrier.isOpen()) return true;
  showToast(noAnswer());
  return false;
}

/** @param {string} order @param {Record<string, unknown>} [details] */
export function send(order, details) {
  if (isLinked()) carrier.send({ do: order, ...details });
}

/** @param {Partial<Settings>} changes */
export function configure(changes) {
  send("configure", { changes });
}

/**
 * The peer's answer, from JSON. Whatever is thrown has a message for the player.
 * @param {string} path
 * @param {Record<string, string>} [query]
 * @param {Blob} [upload]
 */
export async function request(path, query, upload) {
  if (!carrier.isOpen()) throw new Error(noAnswer());
  return JSON.parse(await carrier.request(path, { ...query, language: picture.language }, upload));
}

/** The props of a frame that shows a report. @param {string} path */
export function framing(path) {
  return { sandbox: "allow-scripts", ...carrier.framing(path, picture.language) };
}

export function noAnswer() {
  return t("That needs p2pcards, which no longer answers this tab.");
}
