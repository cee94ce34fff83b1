// This module is a phone's disk: it keeps the journal of browser/journal.py in IndexedDB, sealed.
//
// Two tabs have one key, and plain HTTP has no Web Locks. So the store is the guard, twice over:
//
// - Entries are numbered, and a tab may add one only directly after its own last. A new tab takes
//   over by adding a blank one as it reads the rest, and the old tab can then store nothing.
// - Each step that the seat signs is claimed with `add`, in the same transaction as its entry.
//
// Nothing is sent until that transaction is on the disk.

import { toHex } from "../bytes.js";
import { digest } from "../ciphers.js";

const BLANK = new Uint8Array();
const RETRIES = 3;
const RETRY_MS = 200;
/** Safari gives these once it has lost its connection to the storage. */
const CUT_OFF = ["UnknownError", "InvalidStateError"];

/** @typedef {(entries: IDBObjectStore, claims: IDBObjectStore, last: number) => void} Write */

/** A `StorageMishap` is a failure of the phone's storage, named so that the page can say it. */
export class StorageMishap extends Error {
  /** @param {Mishap} mishap */
  constructor(mishap) {
    super(mishap);
    this.mishap = mishap;
  }
}

/** A `Journal` is one tab's hold on the stored entries, which it alone may add to. */
export class Journal {
  /**
   * @param {Sealing} vault
   * @param {(mishap: StorageMishap) => void} onMishap For those that no write of ours meets.
   */
  static async open(vault, onMishap) {
    try {
      return new Journal(await connect(vault.name), vault, onMishap);
    } catch {
      throw new StorageMishap("storage refused");
    }
  }

  /**
   * @param {IDBDatabase} database @param {Sealing} vault
   * @param {(mishap: StorageMishap) => void} onMishap
   */
  constructor(database, vault, onMishap) {
    this.vault = vault;
    /** @type {IDBDatabase} */
    this.database = database;
    /** This is the number of our own last entry. It is 0 until we have taken over. */
    this.last = 0;
    // Only a courtesy, so that the old tab says so at once.
    this.otherTabs = new BroadcastChannel(vault.name);
    this.otherTabs.onmessage = ({ data }) => {
      if (this.last && data > this.last) onMishap(new StorageMishap("other tab"));
    };
    this.onMishap = onMishap;
    this.use(database);
  }

  /** @returns {Promise<Uint8Array[]>} */
  async takeOver() {
    /** @type {Uint8Array[]} */
    let entries = [];
    let blank = 0;
    await this.transact("storage refused", (store, _, last) => {
      blank = last + 1;
      const reading = store.getAll();
      reading.onsuccess = () => (entries = reading.result.filter((entry) => entry.length));
      store.add(BLANK, blank);
    });
    this.last = blank;
    this.otherTabs.postMessage(blank);
    try {
      return entries.map((entry) => this.vault.open(entry));
    } catch {
      throw new StorageMishap("storage damaged");
    }
  }

  /** An empty journal needs no taking over: whichever tab adds first has it. */
  async isEmpty() {
    let isEmpty = false;
    await this.transact("storage refused", (_, __, last) => (isEmpty = !last));
    return isEmpty;
  }

  /** @returns {Promise<string[]>} */
  async claims() {
    /** @type {IDBValidKey[]} */
    let claims = [];
    await this.transact("storage refused", (_, claimed) => {
      const reading = claimed.getAllKeys();
      reading.onsuccess = () => (claims = reading.result);
    });
    return claims.map(String);
  }

  /**
   * Begin with another journal's contents, if this one is empty. Say whether it began with them.
   * @param {Uint8Array[]} entries @param {string[]} claims
   */
  async adopt(entries, claims) {
    const { vault } = this;
    const receipt = vault.blinded(`adopted ${entries.map((entry) => toHex(digest(entry)))}`);
    let isAdopted = false;
    await this.transact("storage refused", (store, claimed, last) => {
      if (!last) {
        entries.forEach((entry, index) => store.add(vault.seal(entry), index + 1));
        for (const claim of claims) claimed.put(true, vault.blinded(claim));
        claimed.put(true, receipt);
      }
      const looking = claimed.count(receipt);
      looking.onsuccess = () => (isAdopted = looking.result > 0);
    });
    return isAdopted;
  }

  close() {
    this.otherTabs.close();
    this.database.close();
  }

  /**
   * Wait for one before the next.
   * @param {Uint8Array} entry @param {boolean} isWhole It replaces all before. @param {string[]} claims
   */
  async add(entry, isWhole, claims) {
    const sealed = this.vault.seal(entry);
    await this.transact("storage failed", (store, claimed, last) => {
      if (last !== this.last) throw new StorageMishap(last > this.last ? "other tab" : "storage lost");
      for (const claim of claims) claimed.add(true, this.vault.blinded(claim));
      store.add(sealed, last + 1);
      if (isWhole) store.delete(IDBKeyRange.upperBound(last));
    });
    this.last += 1;
  }

  /**
   * @param {Mishap} otherwise What any failure without a name of its own means.
   * @param {Write} write
   */
  async transact(otherwise, write) {
    try {
      await this.keepTrying(write, RETRIES);
    } catch (error) {
      if (error instanceof StorageMishap) throw error;
      const name = error instanceof DOMException ? error.name : "";
      if (name === "ConstraintError") throw new StorageMishap("other tab");
      throw new StorageMishap(CUT_OFF.includes(name) ? "storage cut off" : otherwise);
    }
  }

  /**
   * A browser drops the connection when it clears its storage, and may while the phone sleeps.
   * The numbers make it safe to try again.
   * @param {Write} write @param {number} retries @returns {Promise<unknown>}
   */
  async keepTrying(write, retries) {
    try {
      if (retries < RETRIES) this.use(await connect(this.vault.name));
      return await this.attempt(write);
    } catch (error) {
      if (error instanceof StorageMishap || !retries) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      return this.keepTrying(write, retries - 1);
    }
  }

  /** @param {IDBDatabase} database */
  use(database) {
    this.database = database;
    const lost = new StorageMishap("storage lost");
    database.onversionchange = () => {
      database.close();
      this.onMishap(lost);
    };
    // Better to find out now than at the next move.
    database.onclose = () =>
      this.keepTrying((_, __, last) => last < this.last && this.onMishap(lost), RETRIES).catch(() => {});
  }

  /** @param {Write} write */
  attempt(write) {
    return new Promise((resolve, reject) => {
      const stores = ["entries", "claims"];
      const transaction = this.database.transaction(stores, "readwrite", { durability: "strict" });
      const [entries, claims] = stores.map((name) => transaction.objectStore(name));
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      const looking = entries.openKeyCursor(null, "prev");
      looking.onsuccess = () => {
        try {
          write(entries, claims, Number(looking.result?.key ?? 0));
        } catch (error) {
          reject(error);
          transaction.abort();
        }
      };
    });
  }
}

/** @param {string} name @returns {Promise<IDBDatabase>} */
function connect(name) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("entries");
      opening.result.createObjectStore("claims");
    };
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
}
