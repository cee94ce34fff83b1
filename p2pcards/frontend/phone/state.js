// This module holds what a phone's page knows besides its view model: its link's code, and a little
// memory.

import { fromBase64, fromHex, joined, toBase64, toHex } from "./bytes.js";

const EVENING_MS = 12 * 3600 * 1000;
const MEMORY = "p2pcards";

/** The code is the fragment, as browser/offer.py spells it. A typed address has none of it. */
export const code = readCode(location.hash.slice(1));

export const phone = {
  /** This is how far the engine has loaded, from 0 to 1. */
  progress: 0,
  /** The peer has sent its first view model. */
  isReady: false,
  isSlow: false,
  isLent: false,
  /** The player has asked to sit, and the peer has not yet answered. */
  isSitting: false,
  /** @type {Mishap | null} */
  mishap: null,
  /** This is null while the laptop has not answered. @type {Offer[] | null} */
  tables: null,
  /** @type {"broken" | "wrong key" | "refused" | null} */
  previewLost: null,
};

/**
 * This is what the first screen needs before the engine has opened its home.
 * @type {{
 *   name?: string, language?: string, wasToldOfTrust?: boolean, lentSeed?: string,
 *   seat?: {table: string, at: number, isLent: boolean} | null,
 * }}
 */
export const memory = recall();

/** @param {typeof memory} changes */
export function remember(changes) {
  Object.assign(memory, changes);
  try {
    localStorage.setItem(MEMORY, JSON.stringify({ ...recall(), ...changes }));
  } catch {
    // The engine finds the same, and says so.
  }
}

/** Return where we sat this evening, unless the link is for another table. */
export function seatToReturnTo() {
  const { seat } = memory;
  const isRecent = seat && Date.now() - seat.at < EVENING_MS;
  return isRecent && (!code.table || code.table === seat.table) ? seat : null;
}

/** A reload must come back to this table, and not to the one first scanned. @param {string} table */
export function aimCodeAt(table) {
  if (!code.key || !code.table || code.table === table) return;
  code.table = table;
  const spelled = toBase64(joined(code.key, fromHex(table + code.secret)));
  const fragment = spelled.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  history.replaceState(null, "", `/#${fragment}`);
}

/** Call back when the page is seen again or the network returns. @param {() => void} act */
export function whenAwake(act) {
  const ifSeen = () => document.hidden || act();
  const events = ["visibilitychange", "online", "pageshow"];
  for (const event of events) addEventListener(event, ifSeen);
  return () => events.forEach((event) => removeEventListener(event, ifSeen));
}

function recall() {
  try {
    return { ...JSON.parse(localStorage.getItem(MEMORY) ?? "{}") };
  } catch {
    return {};
  }
}

/** @param {string} fragment */
function readCode(fragment) {
  let bytes = new Uint8Array();
  try {
    bytes = fromBase64(fragment.replaceAll("-", "+").replaceAll("_", "/"));
  } catch {
    // It is told as a wrong length is.
  }
  const isWhole = [32, 36, 52].includes(bytes.length);
  if (!isWhole) bytes = new Uint8Array();
  return {
    isDamaged: Boolean(fragment) && !isWhole,
    /** @type {Uint8Array | null} */
    key: isWhole ? bytes.slice(0, 32) : null,
    table: toHex(bytes.subarray(32, 36)),
    secret: toHex(bytes.subarray(36)),
  };
}
