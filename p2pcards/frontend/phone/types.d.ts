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

/** An `EngineStart` is the page's first message to its worker. */
interface EngineStart {
  languages: string;
  table: string;
  secret: Uint8Array;
  sockets: MessagePort;
  isApp: boolean;
  /** The page remembers that a key was stored. */
  hasKey: boolean;
  /** Saved reports link to this. It is empty if there is none. */
  appAddress: string;
}

type Journal = import("./engine/journal.js").Journal;

/** An `EngineKind` has the steps of the worker's start in which a phone and the app differ. */
interface EngineKind {
  openJournal(vault: Sealing, onMishap: (error: unknown) => void, hasKey: boolean): Promise<Journal>;
  loadPython(onProgress: (done: number) => void): Promise<any>;
  importEngine(python: any): any;
  readJournal(journal: Journal): Promise<Uint8Array[]>;
}

/** A `FromWorker` is a message that the worker posts. */
interface FromWorker {
  progress?: number;
  /** This is JSON from browser/screen.py. */
  shown?: string;
  mishap?: Mishap;
}

// These are fetched at install time, and not checked here.
declare module "*/fetched/mcl.js";
declare module "*/fetched/noble.js";
declare module "*/fetched/nosleep.js";
declare module "*/fetched/zxing.js";
declare module "*/fetched/pyodide/pyodide.mjs";
