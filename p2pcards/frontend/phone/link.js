// This module is the phone's end of its link to the laptop. net/phone_link.py is the other, and
// explains it.

import { areEqual, fromText, joined, randomBytes } from "./bytes.js";
import { agree, derive, keyOf, open, seal, shareOf, sign, verifies } from "./ciphers.js";

export const USE = { peer: 0, preview: 1, lent: 2, storage: 3, club: 4 };

const VERSION = 1;
const LABEL = "p2pcards/phone link/";
/** These four are as in net/limits.py. */
const RECORD_BYTES = 16 * 1024;
export const FRAME_BYTES = 512 * 1024;
const HEARTBEAT_MS = 2000;
const MISSED_HEARTBEATS = 4;
/** A lent seat is sent whole reports. */
const LONGEST_INCOMING = 16 * FRAME_BYTES;
const LAST_WORD_MS = 1000;
const PING = joined([0x91, 0xa4], fromText("ping"));

/**
 * @typedef {object} Handlers
 * @property {(laptopKey: Uint8Array) => void} made
 * @property {(frame: Uint8Array) => void} came
 * @property {(why: "broken" | "wrong key") => void} lost Not after our own `hangUp`.
 */

/** A `Link` is one encrypted socket to a laptop, from its handshake until it is lost. */
export class Link {
  /**
   * @param {Dial} dial
   * @param {number} use
   * @param {Uint8Array} seed Of the key that we prove.
   * @param {Uint8Array | null} expected The laptop's key. With none, any is trusted.
   * @param {Handlers} handlers
   */
  constructor(dial, use, seed, expected, handlers) {
    this.use = use;
    this.seed = seed;
    this.expected = expected;
    this.handlers = handlers;
    this.isMade = false;
    this.isOver = false;
    this.secret = randomBytes(32);
    this.share = shareOf(this.secret);
    /** @type {{incoming: OneWay, outgoing: OneWay} | undefined} */
    this.keys = undefined;
    this.unread = new Uint8Array();
    this.silences = 0;
    this.heardAt = Date.now();
    this.heartbeat = setInterval(() => this.beat(), HEARTBEAT_MS);
    /** @type {Socket} */
    this.socket = dial({
      opened: () => this.socket.send(joined([VERSION], this.share)),
      came: (message) => this.receive(message),
      closed: () => this.lose("broken"),
    });
  }

  /** @param {Uint8Array} frame */
  send(frame) {
    if (!this.isMade || this.isOver) return;
    const stream = joined(bigEndian(frame.length, 4), frame);
    for (let start = 0; start < stream.length; start += RECORD_BYTES)
      this.sendRecord(stream.subarray(start, start + RECORD_BYTES));
  }

  /** After a last word, the laptop gets a moment to read it and hang up first. */
  hangUp(hasLastWord = false) {
    this.isOver = true;
    clearInterval(this.heartbeat);
    setTimeout(() => this.socket.close(), hasLastWord ? LAST_WORD_MS : 0);
  }

  /** A phone that wakes has a dead socket that looks alive, and needn't wait to find that out. */
  dropIfStale() {
    if (Date.now() - this.heardAt > 1.5 * HEARTBEAT_MS) this.lose("broken");
  }

  /** @param {Uint8Array} message */
  receive(message) {
    if (this.isOver) return;
    this.silences = 0;
    this.heardAt = Date.now();
    let laptopKey;
    try {
      if (this.keys) this.unread = joined(this.unread, this.keys.incoming.open(message));
      else laptopKey = this.shakeHands(message);
    } catch {
      return this.lose("broken");
    }
    if (laptopKey) this.handlers.made(laptopKey);
    this.passOnFrames();
  }

  /** @param {Uint8Array} message @returns The laptop's key, unless it is the wrong one. */
  shakeHands(message) {
    const theirs = message.subarray(0, 32);
    const shares = joined(this.share, theirs);
    const keys = derive(agree(this.secret, theirs), shares, fromText(`${LABEL}keys`));
    this.secret.fill(0);
    this.keys = { outgoing: new OneWay(keys.slice(0, 32)), incoming: new OneWay(keys.slice(32)) };

    const proof = this.keys.incoming.open(message.subarray(32));
    const laptopKey = proof.slice(0, 32);
    const claim = joined(fromText(`${LABEL}laptop`), shares, laptopKey);
    if (!verifies(laptopKey, claim, proof.subarray(32))) throw new Error("the signature is wrong");
    if (this.expected && !areEqual(this.expected, laptopKey)) return this.lose("wrong key");

    const key = keyOf(this.seed);
    const ours = joined(fromText(`${LABEL}phone`), shares, laptopKey, key, [this.use]);
    this.sendRecord(joined(key, sign(this.seed, ours), [this.use]));
    this.isMade = true;
    return laptopKey;
  }

  passOnFrames() {
    while (this.unread.length >= 4 && !this.isOver) {
      const end = 4 + this.unread.subarray(0, 4).reduce((size, byte) => 256 * size + byte);
      if (end > LONGEST_INCOMING) return this.lose("broken");
      if (this.unread.length < end) return;
      const frame = this.unread.slice(4, end);
      this.unread = this.unread.subarray(end);
      if (!areEqual(frame, PING)) this.handlers.came(frame);
    }
  }

  /** @param {Uint8Array} record */
  sendRecord(record) {
    if (this.keys) this.socket.send(this.keys.outgoing.seal(record));
  }

  /** Silence is counted in beats, not seconds, so that a pause of our own isn't theirs. */
  beat() {
    if (++this.silences > MISSED_HEARTBEATS) this.lose("broken");
    else this.send(PING);
  }

  /** @param {"broken" | "wrong key"} why @returns {undefined} */
  lose(why) {
    if (this.isOver) return;
    this.hangUp();
    this.handlers.lost(why);
  }
}

/** A `OneWay` has the key and the count of records for one direction of a link. */
class OneWay {
  /** @param {Uint8Array} key */
  constructor(key) {
    this.key = key;
    this.count = 0;
  }

  /** @param {Uint8Array} record */
  seal(record) {
    return seal(this.key, bigEndian(++this.count, 12), record);
  }

  /** @param {Uint8Array} sealed */
  open(sealed) {
    return open(this.key, bigEndian(++this.count, 12), sealed);
  }
}

/** @param {number} number @param {number} size */
function bigEndian(number, size) {
  return new Uint8Array(size).map((_, at) => Math.floor(number / 256 ** (size - 1 - at)) % 256);
}
