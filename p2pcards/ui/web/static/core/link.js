// The link to the player's own peer: a socket for pictures and orders, and requests for the rest.
// orders.py lists what may be sent.
//
// A tab belongs to one run of p2pcards. Once that has stopped, any user of the machine can listen
// on its port, so the tab gives up: it sends nothing more, and believes nobody who answers there.

import { picture, redraw, showToast, ui } from "./state.js";
import { t } from "./words.js";

/** A socket also closes when the computer sleeps, or changes its network. */
const RETRIES_MS = [200, 600, 1500];

/** @type {WebSocket} */
let socket;
/** Tells our run from anything else on its port. @type {string | undefined} */
let run;
let failures = 0;
let onNews = () => {};

/** @param {() => void} whenChanged Called whenever `picture` has changed. */
export function connect(whenChanged) {
  onNews = whenChanged;
  // Stopped here, a form keeps what was typed in it, and a link fetches nothing.
  addEventListener("submit", holdBack, true);
  addEventListener(
    "click",
    (event) => event.target instanceof Element && event.target.closest("a") && holdBack(event),
    true,
  );
  dial();
}

export function reconnect() {
  if (ui.link !== "stopped") return;
  failures = 0;
  ui.link = "retrying";
  redraw();
  dial();
}

/** Says so to the player if it isn't. */
export function isLinked() {
  if (socket.readyState === WebSocket.OPEN) return true;
  showToast(noAnswer());
  return false;
}

/** @param {string} order @param {Record<string, unknown>} [details] */
export function send(order, details) {
  if (isLinked()) socket.send(JSON.stringify({ do: order, ...details }));
}

/** @param {Partial<Settings>} changes */
export function configure(changes) {
  send("configure", { changes });
}

/**
 * The peer's answer, from JSON. Whatever is thrown has a message for the player.
 * @param {string} path
 * @param {Record<string, string>} [query]
 * @param {RequestInit} [init]
 */
export async function request(path, query, init) {
  if (socket.readyState !== WebSocket.OPEN) throw new Error(noAnswer());
  const search = new URLSearchParams({ ...query, language: picture.language });
  let response, text;
  try {
    response = await fetch(`${path}?${search}`, init);
    text = await response.text();
  } catch {
    throw new Error(noAnswer());
  }
  if (!response.ok) throw new Error(text);
  return JSON.parse(text);
}

function noAnswer() {
  return t("That needs p2pcards, which no longer answers this tab.");
}

/** @param {Event} event */
function holdBack(event) {
  if (isLinked()) return;
  event.preventDefault();
  event.stopPropagation();
}

async function dial() {
  // Asked first, because Firefox delays every tab's sockets after one tab's have failed.
  if (!(await ourRunAnswers())) return retry();
  const address = new URL("socket", location.href.replace(/^http/, "ws"));
  address.searchParams.set("languages", navigator.languages.join());
  socket = new WebSocket(address);
  socket.onmessage = ({ data }) => {
    const { refusal, ...news } = JSON.parse(data);
    if (refusal) return showToast(refusal);
    failures = 0;
    ui.link = "up";
    Object.assign(picture, news);
    onNews();
  };
  socket.onclose = retry;
}

async function ourRunAnswers() {
  try {
    const response = await fetch("run");
    if (!response.ok) return false;
    const answer = await response.text();
    run ??= answer;
    return answer === run;
  } catch {
    return false;
  }
}

function retry() {
  const pause = RETRIES_MS[failures++];
  ui.link = pause ? "retrying" : "stopped";
  if (pause) setTimeout(dial, pause);
  else document.title = "p2pcards";
  redraw();
}
