// This module moves what release 1.1 stored, which any page at this address could read, into the
// sealed journal of the first laptop that has none here yet.

import { Journal } from "./journal.js";

const NAME = "p2pcards";

/** This reads 1.1's journal, which is laid out like ours. @type {Sealing} */
const AS_IT_IS = { name: NAME, seal: (bytes) => bytes, open: (bytes) => bytes, blinded: (text) => text };

/** @param {Journal} journal Not yet taken over. */
export async function adoptUnsealed(journal) {
  if (!(await exists())) return;
  const old = await Journal.open(AS_IT_IS, () => {});
  const entries = await old.takeOver(); // A tab that still runs 1.1 can now add nothing.
  const claims = await old.claims();
  // A crash may have come between the copy and the deletion. Any other is a 1.1 laptop's own.
  const isCopied = await journal.adopt(entries, claims);
  old.close();
  if (isCopied) indexedDB.deleteDatabase(NAME);
}

/** @returns {Promise<boolean>} */
function exists() {
  return new Promise((resolve) => {
    const opening = indexedDB.open(NAME);
    opening.onupgradeneeded = () => opening.transaction?.abort(); // Or looking would make one.
    opening.onerror = () => resolve(false);
    opening.onsuccess = () => {
      const { version, objectStoreNames } = opening.result;
      resolve(version === 1 && objectStoreNames.contains("entries"));
      opening.result.close();
    };
  });
}
