// This module is the worker in which a phone is a peer. It loads Python, takes over the home, and
// then passes messages between the page and browser/engine.py.

import { inTheApp } from "../../app/engine.js";
import { Vault } from "../vault.js";
import { Journal, StorageMishap } from "./journal.js";
import { loadPython } from "./python.js";
import { Shell } from "./shell.js";
import { socketsThrough } from "./sockets.js";
import { adoptUnsealed } from "./unsealed.js";

/** @type {Shell | undefined} */
let shell;

/** @param {FromWorker} message */
function tellPage(message) {
  postMessage(message);
}

/** The page ends this worker. @param {unknown} error */
function giveUp(error) {
  shell?.stop();
  // Only its type: its words might name a hidden card.
  const { type, name } = /** @type {{type?: string, name?: string}} */ (error ?? {});
  if (error instanceof StorageMishap) return tellPage({ mishap: error.mishap });
  console.warn("The engine stopped:", type ?? name);
  tellPage({ mishap: type === "StoreError" ? "storage damaged" : "engine failed" });
}

/** @type {EngineKind} */
const onAPhone = {
  async openJournal(vault, onMishap) {
    const journal = await Journal.open(vault, onMishap);
    await adoptUnsealed(journal);
    return journal;
  },
  loadPython,
  importEngine: (python) => python.pyimport("p2pcards.browser.engine").Engine,
  readJournal: (journal) => journal.takeOver(),
};

/** @param {EngineStart} start */
async function begin({ languages, table, secret, sockets, isApp, hasKey, appAddress }) {
  const kind = isApp ? inTheApp : onAPhone;
  const journal = await kind.openJournal(new Vault(secret), giveUp, hasKey);
  const python = await kind.loadPython((progress) => tellPage({ progress }));
  const Engine = kind.importEngine(python);
  tellPage({ progress: 1 });
  const entries = python.toPy(await kind.readJournal(journal));
  shell = new Shell(python, journal, socketsThrough(sockets), (shown) => tellPage({ shown }), giveUp);
  shell.run(Engine(shell, entries, location.host, languages, table, appAddress));
  entries.destroy();
}

onmessage = ({ data }) => {
  if (data.start) begin(data.start).catch(giveUp);
  if (data.said) shell?.hear(data.said);
  if (data.woke) shell?.wake();
};
