// This module is the link to the player's own peer: view models come, and commands and requests go.
// page/commands/ lists what may be sent. A `Carrier` does the carrying: socket.js on a laptop, and
// phone/carrier.js on a phone.

import { model, showToast, ui } from "./state.js";
import { t } from "./words.js";

/** @type {Carrier} */
let carrier;
let onNews = () => {};
/** This is why the peer refused a command. The next command makes it stale. */
let lastRefusal = "";

/** @param {Carrier} chosen @param {() => void} whenChanged Called whenever `model` has. */
export function linkBy(chosen, whenChanged) {
  carrier = chosen;
  onNews = whenChanged;
}

/**
 * Take in a message that the carrier brought.
 * @param {Partial<ViewModel> & {refusal?: string}} message
 */
export function hear({ refusal, ...news }) {
  if (refusal) return showToast((lastRefusal = refusal));
  ui.link = "up";
  Object.assign(model, news);
  onNews();
}

/** Say whether the peer is linked, and tell the player if it isn't. */
export function isLinked() {
  if (carrier.isOpen()) return true;
  showToast(noAnswer());
  return false;
}

/** @param {string} command @param {Record<string, unknown>} [details] */
export function send(command, details) {
  if (ui.toast === lastRefusal) showToast(null);
  if (isLinked()) carrier.send({ do: command, ...details });
}

/** @param {Partial<Settings>} changes */
export function configure(changes) {
  send("configure", { changes });
}

/**
 * Return the peer's answer, from JSON. Whatever is thrown has a message for the player.
 * @param {string} path
 * @param {Record<string, string>} [query]
 * @param {Blob} [upload]
 */
export async function request(path, query, upload) {
  if (!carrier.isOpen()) throw new Error(noAnswer());
  return JSON.parse(await carrier.request(path, { ...query, language: model.language }, upload));
}

/** Return the props of a frame that shows a report. @param {string} path */
export function framing(path) {
  return { sandbox: "allow-scripts", ...carrier.framing(path, model.language) };
}

export function noAnswer() {
  return t("That needs p2pcards, which no longer answers this tab.");
}
