// This module starts the worker in which this phone is a peer of its own.

import { model, openDialog, redraw } from "../core/state.js";
import { peerIsGone, peerSaid } from "./carrier.js";
import { followTables } from "./preview.js";
import { code, memory, phone, whenAwake } from "./state.js";

/** After this a lent seat is offered, though the engine may still come. */
const SLOW_MS = 30_000;
const RETRY_MS = 1000;

/** @type {Worker | undefined} */
let worker;
let slowTimer = 0;
let hasFailedWhileLinked = false;

export function startEngine() {
  whenAwake(() => worker?.postMessage({ woke: true }));
  slowTimer = setTimeout(() => {
    phone.isSlow = true;
    redraw();
  }, SLOW_MS);
  startWorker();
}

function startWorker() {
  try {
    worker = new Worker(new URL("engine/worker.js", import.meta.url), { type: "module" });
  } catch {
    return giveUp("engine failed");
  }
  const tell = (/** @type {object} */ said) => worker?.postMessage({ said: JSON.stringify(said) });
  worker.onerror = afterFailure;
  worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) => {
    if (data.shown) return peerSaid(JSON.parse(data.shown), tell);
    if (data.mishap) return data.mishap === "engine failed" ? afterFailure() : giveUp(data.mishap);
    phone.progress = data.progress ?? 0;
    redraw();
  };
  const languages = [memory.language, ...navigator.languages].join();
  worker.postMessage({ start: { languages, table: code.table } });
}

/** A download that broke is no fault of the browser's, and no reason to give up one's cards. */
async function afterFailure() {
  worker?.terminate();
  if (phone.progress === 1) return giveUp("engine failed");
  while (!(await laptopAnswers())) {
    hasFailedWhileLinked = false;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  if (phone.isLent) return;
  if (hasFailedWhileLinked) return giveUp("engine failed");
  hasFailedWhileLinked = true;
  startWorker();
}

function laptopAnswers() {
  return fetch("/", { method: "HEAD", cache: "no-store" }).catch(() => null);
}

export function stopEngine() {
  clearTimeout(slowTimer);
  worker?.terminate();
  worker = undefined;
  phone.isReady = false;
  Object.assign(model, { match: null, room: null, lobby: null, namesakes: [], settings: {} });
  peerIsGone();
}

/** @param {Mishap} mishap */
function giveUp(mishap) {
  phone.mishap = mishap;
  stopEngine();
  document.title = "p2pcards";
  followTables();
  openDialog(null);
}
