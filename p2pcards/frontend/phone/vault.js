// This module seals what a phone stores, under a secret that only its laptop can give it.
//
// A browser shows its storage to any page from the same address and port, on any network. Such a
// page finds only sealed bytes. Each laptop gives another secret, and so has storage of its own.

import { fromText, joined, randomBytes, toHex } from "./bytes.js";
import { derive, open, seal } from "./ciphers.js";

const LABEL = "p2pcards/phone storage/";
const NONCE_BYTES = 12;

/** A `Vault` has the key and the name of what is stored for one laptop. */
export class Vault {
  /** @param {Uint8Array} secret */
  constructor(secret) {
    this.secret = secret;
    this.key = this.derived("key").slice(0, 32);
    this.name = `p2pcards ${this.blinded("name")}`;
  }

  /** @param {Uint8Array} content */
  seal(content) {
    const nonce = randomBytes(NONCE_BYTES);
    return joined(nonce, seal(this.key, nonce, content));
  }

  /** It throws for anything that this vault didn't seal. @param {Uint8Array} sealed */
  open(sealed) {
    return open(this.key, sealed.slice(0, NONCE_BYTES), sealed.slice(NONCE_BYTES));
  }

  /** Return a stand-in for a text, which can be looked up but not read. @param {string} text */
  blinded(text) {
    return toHex(this.derived(`blinded/${text}`).subarray(0, 16));
  }

  /** @param {string} purpose */
  derived(purpose) {
    return derive(this.secret, new Uint8Array(), fromText(LABEL + purpose));
  }
}
