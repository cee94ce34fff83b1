// This module is what the engine's worker does differently in the app.

import { Journal, StorageMishap } from "../phone/engine/journal.js";
import { loadCompiledPython } from "./bytecode.js";

const MODULE = "p2pcards.browser.app";

/** With this a browser that stores nothing can still audit files. */
const NO_JOURNAL = {
  isEmpty: async () => true,
  takeOver: async () => [],
  add: () => Promise.reject(new StorageMishap("storage refused")),
};

/** @type {EngineKind} */
export const inTheApp = {
  async openJournal(vault, onMishap, hasKey) {
    const opening = Journal.open(vault, onMishap);
    return hasKey ? opening : opening.catch(() => /** @type {any} */ (NO_JOURNAL));
  },
  loadPython: (onProgress) => loadCompiledPython(onProgress, MODULE),
  importEngine: (python) => python.pyimport(MODULE).AppEngine,
  // Tabs that only audit files then leave each other alone.
  readJournal: async (journal) => ((await journal.isEmpty()) ? [] : journal.takeOver()),
};
