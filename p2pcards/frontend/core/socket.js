// This module is a laptop page's `Carrier`: a socket for view models and commands, and HTTP for the
// rest.
//
// A tab belongs to one run of p2pcards. Once that has stopped, any user of the machine can listen
// on its port, so the tab gives up: it sends nothing more, and believes nobody who answers there.

import { hear, isLinked, noAnswer } from "./link.js";
import { redraw, ui } from "./state.js";

/** A socket also closes when the computer sleeps, or changes its network. */
const RETRIES_MS = [200, 600, 1500];

/** @type {WebSocket} */
let socket;
/** This tells our run from anything else on its port. @type {string | undefined} */
let run;
let failures = 0;

/** @type {Carrier} */
export const bySocket = {
  isOpen: () => socket.readyState === WebSocket.OPEN,
  send: (command) => socket.send(JSON.stringify(command)),
  request,
  framing: (path, language) => ({ src: `${path}?language=${language}` }),
};

export function connect() {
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

/** @param {string} path @param {Record<string, string>} query @param {Blob} [body] */
async function request(path, query, body) {
  let response, text;
  try {
    const address = `${path}?${new URLSearchParams(query)}`;
    response = await fetch(address, body && { method: "POST", body });
    text = await response.text();
  } catch {
    throw new Error(noAnswer());
  }
  if (!response.ok) throw new Error(text);
  return text;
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
    failures = 0;
    hear(JSON.parse(data));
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
