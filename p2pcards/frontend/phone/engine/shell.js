// This module is the browser as browser/engine.py sees it: a clock, a disk, links and a page. It
// also calls the engine's `work` after every input, and whenever that asks.

import { Link, USE } from "../link.js";

/** @typedef {{toJs(): Uint8Array}} PythonBytes */

/** A `Shell` carries out the engine's requests, and calls it back with each result. */
export class Shell {
  /**
   * @param {any} python
   * @param {import("./journal.js").Journal} journal
   * @param {(address: string) => Dial} socketTo
   * @param {(message: string) => void} show
   * @param {(error: unknown) => void} giveUp
   */
  constructor(python, journal, socketTo, show, giveUp) {
    this.python = python;
    this.journal = journal;
    this.socketTo = socketTo;
    this.show = show;
    this.giveUp = giveUp;
    /** The engine is null before it has started, and once it has stopped. @type {any} */
    this.engine = null;
    /** @type {Uint8Array} */
    this.seed = new Uint8Array();
    /** @type {Map<number, Link>} */
    this.links = new Map();
    this.saving = Promise.resolve();
    this.timer = 0;
    this.isDue = false;
    // A timer of 0 is really 4 ms, and in a hidden tab far more.
    this.atOnce = new MessageChannel();
    this.atOnce.port1.onmessage = () => this.work();
  }

  // For the worker.

  /** @param {any} engine */
  run(engine) {
    this.engine = engine;
    this.seed = engine.seed.toJs();
    this.workSoon();
  }

  stop() {
    this.engine = null;
    for (const link of this.links.values()) link.hangUp();
  }

  /** @param {string} message */
  hear(message) {
    this.tell((engine) => engine.hear(message));
  }

  wake() {
    for (const link of this.links.values()) link.dropIfStale();
    this.tell((engine) => engine.woke());
  }

  // For the engine.

  now() {
    return performance.now() / 1000;
  }

  /** @param {PythonBytes} entry @param {boolean} isWhole @param {string} claims */
  save(entry, isWhole, claims) {
    const bytes = entry.toJs();
    // A failure stays in the chain, so that nothing after it is stored either.
    this.saving = this.saving.then(() => this.journal.add(bytes, isWhole, JSON.parse(claims)));
    this.saving.then(() => this.tell((engine) => engine.saved()), this.giveUp);
  }

  /** @param {number} number @param {PythonBytes} key @param {string} address */
  dial(number, key, address) {
    const link = new Link(this.socketTo(address), USE.peer, this.seed, key.toJs(), {
      made: () => this.tell((engine) => engine.link_made(number)),
      came: (frame) =>
        this.tell((engine) => {
          const bytes = this.python.toPy(frame);
          engine.frame_came(number, bytes);
          bytes.destroy();
        }),
      lost: () => {
        this.links.delete(number);
        // A link can fail while the engine is still asking for it.
        queueMicrotask(() => this.tell((engine) => engine.link_lost(number)));
      },
    });
    this.links.set(number, link);
  }

  /** @param {number} number @param {PythonBytes} frame */
  send(number, frame) {
    this.links.get(number)?.send(frame.toJs());
  }

  /** @param {number} number @param {boolean} hasLastWord */
  hang_up(number, hasLastWord) {
    this.links.get(number)?.hangUp(hasLastWord);
    this.links.delete(number);
  }

  // Its own.

  /** @param {(engine: any) => void} input */
  tell(input) {
    this.call(input);
    this.workSoon();
  }

  workSoon() {
    if (!this.isDue) this.atOnce.port2.postMessage(null);
    this.isDue = true;
  }

  work() {
    this.isDue = false;
    clearTimeout(this.timer);
    this.call((engine) => {
      const seconds = engine.work();
      if (seconds) this.timer = setTimeout(() => this.work(), 1000 * seconds);
      else this.workSoon();
    });
  }

  /** @param {(engine: any) => void} act */
  call(act) {
    try {
      if (this.engine) act(this.engine);
    } catch (error) {
      this.giveUp(error);
    }
  }
}
