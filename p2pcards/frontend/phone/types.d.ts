// This file declares the types that only a phone's scripts use.

/** A `Mishap` says why a phone's own engine is of no use. */
type Mishap =
  | "engine failed"
  | "storage refused"
  | "storage failed"
  | "storage lost"
  | "storage damaged"
  | "other tab";

/** A `FromWorker` is a message that the worker posts. */
interface FromWorker {
  progress?: number;
  /** This is JSON from browser/screen.py. */
  shown?: string;
  mishap?: Mishap;
}

// These are fetched at install time, and not checked here.
declare module "*/fetched/noble.js";
declare module "*/fetched/nosleep.js";
declare module "*/fetched/pyodide/pyodide.mjs";
