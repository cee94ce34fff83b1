// This module holds what a phone's page knows besides its view model: its link's code, and how its
// peer stands.

import { isApp } from "../core/app_seats.js";
import { fromBase64, fromHex, joined, toBase64, toHex } from "./bytes.js";

export { isApp };

/** The code is the fragment, as browser/offer.py spells it. A typed address has none of it. */
export const code = readCode(isApp ? "" : location.hash.slice(1));

/** This is the fragment as the page was opened with it, or as we last wrote it. */
let fragment = isApp ? "" : location.hash;

export const phone = {
  /** This is null until the laptop has given its secret. @type {import("./vault.js").Vault | null} */
  vault: null,
  /** This is how far the engine has loaded, from 0 to 1. */
  progress: 0,
  /** The peer has sent its first view model. */
  isReady: false,
  isSlow: false,
  isLent: false,
  /** The player has agreed, this evening, that the laptop may hold their cards. */
  hasAgreed: false,
  /** The player has asked to sit, and the peer has not yet answered. */
  isSitting: false,
  /** @type {Mishap | null} */
  mishap: null,
  /** This is null while the laptop has not answered. @type {Offer[] | null} */
  tables: null,
  /** @type {LinkLoss | null} */
  previewLost: null,
};

/** A reload must come back to this table, and not to the one first scanned. @param {string} table */
export function aimCodeAt(table) {
  if (!code.key || !code.table || code.table === table) return;
  code.table = table;
  const spelled = toBase64(joined(code.key, fromHex(table + code.secret + code.fingerprint)));
  fragment = `#${spelled.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  history.replaceState(history.state, "", pageAddress());
}

export function pageAddress() {
  return `${location.pathname}${location.search}${fragment}`;
}

/** To scan a second code may change only the fragment of a page that is open already. */
export function hasAnotherCode() {
  return location.hash !== fragment;
}

/** Call back when the page is seen again or the network returns. @param {() => void} act */
export function whenAwake(act) {
  const ifSeen = () => document.hidden || act();
  const events = ["visibilitychange", "online", "pageshow"];
  for (const event of events) addEventListener(event, ifSeen);
  return () => events.forEach((event) => removeEventListener(event, ifSeen));
}

/** @param {string} spelled */
function readCode(spelled) {
  let bytes = new Uint8Array();
  try {
    bytes = fromBase64(spelled.replaceAll("-", "+").replaceAll("_", "/"));
  } catch {
    // It is told as a wrong length is.
  }
  // A tab or a bookmark may still have a code from before there were fingerprints.
  const end = bytes.length > 52 ? bytes.length - 32 : bytes.length;
  const isWhole = [32, 36, 52].includes(end);
  if (!isWhole) bytes = new Uint8Array();
  return {
    isDamaged: Boolean(spelled) && !isWhole,
    /** @type {Uint8Array | null} */
    key: isWhole ? bytes.slice(0, 32) : null,
    table: toHex(bytes.subarray(32, Math.min(36, end))),
    secret: toHex(bytes.subarray(36, end)),
    fingerprint: toHex(bytes.subarray(end)),
  };
}
