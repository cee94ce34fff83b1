// What only a phone's scripts use.

/** A table as the laptop's preview.py tells it. */
interface Offer extends Terms {
  /** For the order that sits down. */
  offer: string;
}

/** Why a phone's own engine is of no use. */
type Mishap =
  | "no engine"
  | "engine failed"
  | "storage refused"
  | "storage failed"
  | "storage lost"
  | "storage damaged"
  | "other tab";

/** What the worker posts. */
interface FromWorker {
  progress?: number;
  /** JSON, from screen.py. */
  shown?: string;
  mishap?: Mishap;
}

// These are fetched at install time, and not checked here.
declare module "*/fetched/curves/ed25519.js";
declare module "*/fetched/hashes/sha2.js";
declare module "*/fetched/hashes/hkdf.js";
declare module "*/fetched/ciphers/chacha.js";
declare module "*/fetched/pyodide/pyodide.mjs";
