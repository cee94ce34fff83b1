// This module asks the browser to keep the app's storage, and carries the history out and in.

import { request } from "../core/link.js";
import { redraw, showToast } from "../core/state.js";
import { t } from "../core/words.js";

/** The limit is that of browser/backup.py. It is checked here too, to spare the memory. */
const MOST_BYTES = 128 * 1024 * 1024;

export const storage = {
  /** The browser has promised not to drop it by itself. */
  isKept: false,
  /** This is how the latest import stands. @type {Imported | null} */
  imported: null,
  isImporting: false,
};

/**
 * @typedef {object} Imported
 * @property {number} added
 * @property {number} known
 * @property {number} left So many files are yet to be audited.
 * @property {{name: string, reason: string}[]} refused
 */

/** @param {boolean} mayAsk Firefox puts the question to the player. */
export async function keepStorage(mayAsk) {
  const manager = navigator.storage;
  storage.isKept = Boolean(await (mayAsk ? manager?.persist?.() : manager?.persisted?.())?.catch(() => false));
  redraw();
}

export async function askToKeepStorage() {
  await keepStorage(true);
  if (!storage.isKept) showToast(t("The browser has declined. It usually agrees once the app is installed."));
}

/** Each request audits one match, so the page can show how far it is. @param {File[]} chosen */
export async function importHistory(chosen) {
  if (storage.isImporting || !chosen.length) return;
  /** @type {Imported} */
  const total = { added: 0, known: 0, left: chosen.length, refused: [] };
  Object.assign(storage, { imported: total, isImporting: true });
  redraw();
  // Among the files of an unpacked export, the one that says whose they are must go first.
  chosen.sort((a, b) => Number(a.name.endsWith(".p2pcards")) - Number(b.name.endsWith(".p2pcards")));
  for (const [place, file] of chosen.entries()) {
    try {
      if (file.size > MOST_BYTES) throw new Error(t("That archive is too large. Unpack it, and import the files in it."));
      let left = await request("import/open", { name: file.name }, file);
      while (left) {
        /** @type {Imported} */
        const step = await request("import/next");
        total.added += step.added;
        total.known += step.known;
        total.refused.push(...step.refused);
        total.left = (left = step.left) + chosen.length - place - 1;
        redraw();
      }
    } catch (error) {
      total.refused.push({ name: file.name, reason: /** @type {Error} */ (error).message });
    }
  }
  storage.isImporting = false;
  redraw();
}
