// This module is the `Carrier` of a phone's page. Its peer is the worker, or a lent seat on the
// laptop, and browser/screen.py is the other end for both. Commands wait here until there is a
// peer.

import { hear, noAnswer } from "../core/link.js";
import { model, redraw, showToast, ui } from "../core/state.js";
import { t } from "../core/words.js";
import { isInsideAnApp } from "./browsers.js";
import { fromBase64, toBase64, toText } from "./bytes.js";
import { useLanguage } from "./language.js";
import { FRAME_BYTES } from "./link.js";
import { memory, remember } from "./memory.js";
import { isApp, phone } from "./state.js";

const SAVING_MS = 60_000;

/** @typedef {{trouble?: string, content: string, media_type: string, file_name: string}} Answer */

/** @type {((message: object) => void) | null} */
let post = null;
/** @type {object[]} */
const waiting = [];
/** @type {Map<number, (answer: Answer | null) => void>} */
const asked = new Map();
let lastNumber = 0;

/** @type {Carrier} */
export const carrier = {
  isOpen: () => ui.link === "up",
  send(command) {
    const language = /** @type {Partial<Settings> | undefined} */ (command.changes)?.language;
    if (language) remember({ language });
    if (post) post(command);
    else if (language) useLanguage(language);
    else waiting.push(command);
  },
  request: async (path, query, upload) => toText(fromBase64((await ask(path, query, upload)).content)),
  framing: (path, language) => ({
    sandbox: "allow-scripts", // That keeps it from the origin, and so from the keys.
    mount: (/** @type {HTMLIFrameElement} */ frame) => showReport(frame, path, language),
  }),
};

/** @param {any} message From the peer. @param {(message: object) => void} reply The way back. */
export function peerSaid(message, reply) {
  if (!post) {
    post = reply;
    phone.isReady = true;
    const { language } = memory;
    if (language) post({ do: "configure", changes: { language } });
    for (const command of waiting.splice(0)) post(command);
  }
  if (message.answer) return asked.get(message.answer.number)?.(message.answer);
  if (message.refusal || message.room || message.match || message.lobby?.trouble)
    phone.isSitting = false;
  hear(message);
}

export function peerIsGone() {
  post = null;
  for (const answer of asked.values()) answer(null);
  redraw();
}

export function prepareForReports() {
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href^='transcript/'], a[href^='saved/']");
    if (!link) return;
    event.preventDefault();
    save(link.getAttribute("href") ?? "").catch((error) => showToast(error.message));
  });
}

/**
 * @param {string} path @param {Record<string, string>} query @param {Blob} [blob]
 * @returns {Promise<Answer>}
 */
async function ask(path, query, blob) {
  if (phone.isLent && blob && blob.size > FRAME_BYTES / 2)
    throw new Error(t("That is too large for the page."));
  const upload = blob ? toBase64(new Uint8Array(await blob.arrayBuffer())) : "";
  const number = ++lastNumber;
  /** @type {Answer | null} */
  const answer = await new Promise((resolve) => {
    if (!post && (phone.mishap || phone.isLent)) return resolve(null);
    asked.set(number, resolve);
    if (post) post({ number, path, query, upload });
    else waiting.push({ number, path, query, upload });
  });
  asked.delete(number);
  if (!answer || answer.trouble) throw new Error(answer?.trouble ?? noAnswer());
  return answer;
}

/** @param {string} path */
async function save(path) {
  const { content, media_type: type, file_name } = await ask(path, { language: model.language });
  const href = URL.createObjectURL(new Blob([fromBase64(content)], { type }));
  Object.assign(document.createElement("a"), { href, download: file_name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
  if (isInsideAnApp && !isApp) showToast(t("If no file was saved, this app dropped it. Ask the host for their copy."));
}

/** @param {HTMLIFrameElement} frame @param {string} path @param {string} language */
async function showReport(frame, path, language) {
  try {
    frame.srcdoc = await carrier.request(path, { language });
  } catch (error) {
    showToast(/** @type {Error} */ (error).message);
  }
}
