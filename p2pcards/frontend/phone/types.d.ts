// This file declares the types that only a phone's scripts use.

/** A `Mishap` says why a phone's own engine is of no use. */
type Mishap =
  | "engine failed"
  | "no webassembly"
  | "crashed"
  | "storage refused"
  | "storage failed"
  | "storage cut off"
  | "storage lost"
  | "storage damaged"
  | "other tab";

/** A `LinkLoss` says why one of the page's own links has ended. */
type LinkLoss = "broken" | "wrong key" | "refused" | "other tab";

/** A `Dial` opens a socket, which is the page's or is carried by the page for the worker. */
type Dial = (events: SocketEvents) => Socket;

interface Socket {
  send(bytes: Uint8Array): void;
  close(): void;
}

interface SocketEvents {
  opened(): void;
  came(bytes: Uint8Array): void;
  closed(): void;
}

/** A `Sealing` is what a journal needs of a `Vault`. */
type Sealing = {
  name: string;
  seal(content: Uint8Array): Uint8Array;
  open(sealed: Uint8Array): Uint8Array;
  blinded(text: string): string;
};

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
