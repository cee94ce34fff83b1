// This module starts the worker in which this phone is a peer of its own.

import { ROOT } from "../app/place.js";
import { model, openDialog, redraw } from "../core/state.js";
import { peerIsGone, peerSaid } from "./carrier.js";
import { noteEngine } from "./crashes.js";
import { memory } from "./memory.js";
import { followTables } from "./preview.js";
import { carrySockets, mayReload } from "./sockets.js";
import { code, isApp, phone, whenAwake } from "./state.js";

/** After this a lent seat is offered, though the engine may still come. */
const SLOW_MS = 30_000;
const RETRY_MS = 1000;

/** @type {Worker | undefined} */
let worker;
let closeSockets = () => {};
let slowTimer = 0;
let hasFailedWhileLinked = false;
let hasBeenHidden = false;

whenAwake(() => worker?.postMessage({ woke: true }));
addEventListener("visibilitychange", () => (hasBeenHidden ||= document.hidden));

export function startEngine() {
  if (typeof WebAssembly === "undefined") return giveUp("no webassembly");
  slowTimer = setTimeout(() => {
    phone.isSlow = true;
    redraw();
  }, SLOW_MS);
  startWorker();
}

function startWorker() {
  noteEngine("loading");
  try {
    worker = new Worker(new URL("engine/worker.js", import.meta.url), { type: "module" });
  } catch {
    return giveUp("engine failed");
  }
  const tell = (/** @type {object} */ said) => worker?.postMessage({ said: JSON.stringify(said) });
  worker.onerror = afterFailure;
  worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) => {
    if (data.shown && !phone.isReady) noteEngine("running");
    if (data.shown) return peerSaid(JSON.parse(data.shown), tell);
    if (data.mishap === "engine failed") return afterFailure();
    if (data.mishap === "storage cut off") return afterLosingStorage();
    if (data.mishap) return giveUp(data.mishap);
    phone.progress = data.progress ?? 0;
    redraw();
  };
  const { port1, port2: sockets } = new MessageChannel();
  closeSockets = carrySockets(port1);
  const languages = [memory.language, ...navigator.languages].join();
  const appAddress = isApp ? ROOT.href : (document.documentElement.dataset.appAddress ?? "");
  const start = { languages, table: code.table, secret: phone.vault?.secret, sockets, isApp, hasKey: Boolean(memory.key), appAddress };
  worker.postMessage({ start }, [sockets]);
}

function stopWorker() {
  worker?.terminate();
  worker = undefined;
  closeSockets();
  noteEngine(null);
}

/** A download that broke is no fault of the browser's, and no reason to give up one's cards. */
async function afterFailure() {
  stopWorker();
  if (phone.progress === 1) return giveUp("engine failed");
  while (!(isApp || (await mayReload()))) {
    hasFailedWhileLinked = false;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  if (phone.isLent) return;
  if (hasFailedWhileLinked) return giveUp("engine failed");
  hasFailedWhileLinked = true;
  startWorker();
}

/** Safari can cut a page in the background off from its storage, and only a reload mends that. */
async function afterLosingStorage() {
  giveUp("storage cut off");
  if (hasBeenHidden && (isApp || (await mayReload()))) location.reload();
}

export function stopEngine() {
  clearTimeout(slowTimer);
  stopWorker();
  Object.assign(phone, { isReady: false, isSitting: false, isSlow: false, progress: 0 });
  Object.assign(model, { match: null, practice: null, preparing: null, room: null, evening: null, awards: null, lobby: null, namesakes: [], settings: {} });
  peerIsGone();
}

/** Stop whichever peer the page has, and say why. @param {Mishap} mishap */
export function giveUp(mishap) {
  phone.mishap = mishap;
  stopEngine();
  document.title = "p2pcards";
  if (!isApp) followTables();
  openDialog(null);
}
