// This module keeps the little that the first screen needs before the engine has opened its home.
// It is sealed in localStorage, so it is empty until the laptop has given the vault's secret.
// The app needs no laptop for that.

import { fromBase64, fromHex, fromText, randomBytes, toBase64, toHex, toText } from "./bytes.js";
import { lastingLink } from "./lasting_link.js";
import { USE } from "./link.js";
import { code, phone } from "./state.js";
import { Vault } from "./vault.js";

export const EVENING_MS = 12 * 3600 * 1000;
/** This item lies open. It opens nothing without the laptop, and signs nothing else. */
const SEED = "p2pcards seed";
/** Release 1.1 kept the memory in this item, unsealed. */
const UNSEALED = "p2pcards";

/**
 * `key` is the fingerprint of the seat that this phone holds itself. `playedAt` is when the app's
 * latest unfinished match began.
 * @type {{
 *   name?: string, language?: string, wasToldOfTrust?: boolean, lentSeed?: string, key?: string,
 *   seat?: {table: string, at: number, isLent: boolean} | null, playedAt?: number,
 * }}
 */
export const memory = {};

/** Wait for the laptop's secret, and read the memory. Return whether anything can be stored. */
export async function unlock() {
  const kept = keptSeed();
  const vault = (phone.vault = new Vault(await secretFor(kept ?? randomBytes(32))));
  if (!kept) return false;
  // What the player has chosen meanwhile is the newest.
  if (localStorage.getItem(vault.name)) remember({ ...recall(vault), ...memory });
  else if (remember({ ...recallUnsealed(), ...memory })) localStorage.removeItem(UNSEALED);
  return true;
}

/**
 * Read the app's memory. Its origin is its own, so the vault's secret is none: it only keeps the
 * copies in different folders apart, and shows damage.
 * @param {string} folder
 */
export function unlockInPlace(folder) {
  phone.vault = new Vault(fromText(`the app in ${folder}`));
  refreshMemory();
}

/** Return the memory, with whatever other tabs have stored since. */
export function refreshMemory() {
  return Object.assign(memory, phone.vault && recall(phone.vault));
}

/** @param {typeof memory} changes @returns Whether they were stored. */
export function remember(changes) {
  Object.assign(memory, changes);
  const { vault } = phone;
  if (!vault) return false;
  try {
    const whole = fromText(JSON.stringify({ ...recall(vault), ...changes }));
    localStorage.setItem(vault.name, toBase64(vault.seal(whole)));
    return true;
  } catch {
    return false; // The engine finds the same, and says so.
  }
}

/** Return where we sat this evening, unless the link is for another table. */
export function seatToReturnTo() {
  const { seat } = memory;
  const isRecent = seat && Date.now() - seat.at < EVENING_MS;
  return isRecent && (!code.table || code.table === seat.table) ? seat : null;
}

/** Return the seed by which the laptop knows this browser, or null if none can be stored. */
function keptSeed() {
  try {
    if (!/^[0-9a-f]{64}$/.test(localStorage.getItem(SEED) ?? ""))
      localStorage.setItem(SEED, toHex(randomBytes(32)));
    return fromHex(localStorage.getItem(SEED) ?? "");
  } catch {
    return null;
  }
}

/** @param {Uint8Array} seed @returns {Promise<Uint8Array>} */
function secretFor(seed) {
  return new Promise((resolve) => {
    const link = lastingLink(USE.storage, seed, {
      came(secret) {
        link.close();
        resolve(fromHex(secret));
      },
      lost() {}, // The table preview is lost too, and says why.
    });
  });
}

/** @param {Vault} vault @returns {typeof memory} */
function recall(vault) {
  try {
    return JSON.parse(toText(vault.open(fromBase64(localStorage.getItem(vault.name) ?? ""))));
  } catch {
    return {};
  }
}

/** @returns {typeof memory} */
function recallUnsealed() {
  try {
    return { ...JSON.parse(localStorage.getItem(UNSEALED) ?? "{}") };
  } catch {
    return {};
  }
}
