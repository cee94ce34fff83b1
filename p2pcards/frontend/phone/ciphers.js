// This module takes the primitives of a phone's link and its vault from the noble libraries. A
// plain-HTTP page has no WebCrypto.

import { chacha20poly1305, ed25519, hkdf, sha512, x25519 } from "../fetched/noble.js";
import { areEqual, joined, toHex } from "./bytes.js";

const { Point } = ed25519;

/** @type {(secret: Uint8Array) => Uint8Array} */
export const shareOf = (secret) => x25519.getPublicKey(secret);

/**
 * It throws for a share of small order.
 * @type {(secret: Uint8Array, share: Uint8Array) => Uint8Array}
 */
export const agree = (secret, share) => x25519.getSharedSecret(secret, share);

/**
 * It derives 64 bytes.
 * @type {(secret: Uint8Array, salt: Uint8Array, info: Uint8Array) => Uint8Array}
 */
export const derive = (secret, salt, info) => hkdf(sha512, secret, salt, info, 64);

/** @type {(bytes: Uint8Array) => Uint8Array} */
export const digest = (bytes) => sha512(bytes);

/** @type {(key: Uint8Array, nonce: Uint8Array, record: Uint8Array) => Uint8Array} */
export const seal = (key, nonce, record) => chacha20poly1305(key, nonce).encrypt(record);

/**
 * It throws for a forgery.
 * @type {(key: Uint8Array, nonce: Uint8Array, sealed: Uint8Array) => Uint8Array}
 */
export const open = (key, nonce, sealed) => chacha20poly1305(key, nonce).decrypt(sealed);

/** @type {(seed: Uint8Array) => Uint8Array} */
export const keyOf = (seed) => ed25519.getPublicKey(seed);

/** @type {(seed: Uint8Array, payload: Uint8Array) => Uint8Array} */
export const sign = (seed, payload) => ed25519.sign(payload, seed);

/**
 * Check by "Identities" in protocol/README.md: R is S·B − k·A, byte for byte. The library's own
 * check multiplies by the cofactor, and would take signatures that a laptop refuses.
 * @param {Uint8Array} key @param {Uint8Array} payload @param {Uint8Array} signature
 */
export function verifies(key, payload, signature) {
  if (signature.length !== 64) return false;
  const [R, S] = [signature.subarray(0, 32), littleEndian(signature.subarray(32))];
  if (S >= Point.Fn.ORDER) return false;
  const k = littleEndian(sha512(joined(R, key, payload))) % Point.Fn.ORDER;
  let A;
  try {
    A = Point.fromBytes(key);
  } catch {
    return false;
  }
  return areEqual(R, Point.BASE.multiplyUnsafe(S).subtract(A.multiplyUnsafe(k)).toBytes());
}

/** @param {Uint8Array} bytes */
function littleEndian(bytes) {
  return BigInt(`0x${toHex(bytes.slice().reverse())}`);
}
