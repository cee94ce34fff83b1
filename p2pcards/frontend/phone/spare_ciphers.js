// Served in place of ciphers.js by an install that could fetch no library. Such a laptop has only
// lent seats, and their links must still be unreadable to others on the Wi-Fi.
//
// These follow RFC 7748, 8032, 8439, 5869 and FIPS 180-4 as plainly as they can, in BigInt. They
// take no constant time, and no card is ever dealt with them.

import { areEqual, joined, toHex } from "./bytes.js";

/** @typedef {Uint8Array} Bytes @typedef {[bigint, bigint, bigint]} Point Projective. */

const P = 2n ** 255n - 19n;
const ORDER = 2n ** 252n + 27742317777372353535851937790883648493n;

const mod = (/** @type {bigint} */ n) => ((n % P) + P) % P;
const bigEndian = (/** @type {Bytes} */ bytes) => BigInt(`0x${toHex(bytes)}`);
const littleEndian = (/** @type {Bytes} */ bytes) => bigEndian(bytes.slice().reverse());
const inverse = (/** @type {bigint} */ n) => power(n, P - 2n);

/** Little-endian. @param {bigint} n */
function toBytes(n, size = 32) {
  return new Uint8Array(size).map((_, at) => Number((n >> BigInt(8 * at)) & 255n));
}

/** @param {bigint} base @param {bigint} exponent */
function power(base, exponent) {
  let result = 1n;
  for (const bit of exponent.toString(2)) result = mod(result * result * (bit === "1" ? base : 1n));
  return result;
}

// SHA-512. Its constants are the fractions of the first primes' roots.

const WORD = 2n ** 64n - 1n;
const PRIMES = Array.from({ length: 408 }, (_, n) => n + 2).filter((n, _, all) =>
  all.every((smaller) => smaller >= n || n % smaller),
);
const ROUND_CONSTANTS = PRIMES.map((prime) => rootFraction(prime, 3n));

/** @param {number} prime @param {bigint} degree */
function rootFraction(prime, degree) {
  let root = 0n;
  for (let bit = 1n << 68n; bit; bit >>= 1n)
    if ((root | bit) ** degree <= BigInt(prime) << (64n * degree)) root |= bit;
  return root & WORD;
}

/** @param {Bytes[]} parts */
function sha512(...parts) {
  const message = joined(...parts);
  const zeros = new Uint8Array((239 - (message.length % 128)) % 128);
  const padded = joined(message, [0x80], zeros, toBytes(BigInt(8 * message.length), 16).reverse());
  const turn = (/** @type {bigint} */ x, /** @type {bigint} */ n) => (x >> n) | (x << (64n - n));
  let state = PRIMES.slice(0, 8).map((prime) => rootFraction(prime, 2n));
  for (let block = 0; block < padded.length; block += 128) {
    /** @type {bigint[]} */
    const w = [];
    for (let at = block; at < block + 128; at += 8) w.push(bigEndian(padded.subarray(at, at + 8)));
    let [a, b, c, d, e, f, g, h] = state;
    for (let i = 0; i < 80; i++) {
      if (i >= 16) {
        const s0 = turn(w[i - 15], 1n) ^ turn(w[i - 15], 8n) ^ (w[i - 15] >> 7n);
        const s1 = turn(w[i - 2], 19n) ^ turn(w[i - 2], 61n) ^ (w[i - 2] >> 6n);
        w.push((w[i - 16] + s0 + w[i - 7] + s1) & WORD);
      }
      const [choice, majority] = [(e & f) ^ (~e & g), (a & b) ^ (a & c) ^ (b & c)];
      const t1 = h + (turn(e, 14n) ^ turn(e, 18n) ^ turn(e, 41n)) + choice + ROUND_CONSTANTS[i] + w[i];
      const t2 = (turn(a, 28n) ^ turn(a, 34n) ^ turn(a, 39n)) + majority;
      [a, b, c, d, e, f, g, h] = [(t1 + t2) & WORD, a, b, c, (d + t1) & WORD, e, f, g];
    }
    state = [a, b, c, d, e, f, g, h].map((word, at) => (word + state[at]) & WORD);
  }
  return joined(...state.map((word) => toBytes(word, 8).reverse()));
}

/** @param {Bytes} key Of 128 bytes at most. @param {Bytes} message */
function hmac(key, message) {
  const padded = (/** @type {number} */ pad) => new Uint8Array(128).map((_, at) => pad ^ key[at]);
  return sha512(padded(0x5c), sha512(padded(0x36), message));
}

/** @param {Bytes} secret @param {Bytes} salt @param {Bytes} info */
export function derive(secret, salt, info) {
  return hmac(hmac(salt, secret), joined(info, [1]));
}

// X25519.

/** @param {Bytes} bytes */
function clamped(bytes) {
  return (littleEndian(bytes.subarray(0, 32)) & (2n ** 254n - 8n)) | (2n ** 254n);
}

/** @param {Bytes} secret @param {Bytes} share */
export function agree(secret, share) {
  const u = littleEndian(share) % 2n ** 255n;
  let [x2, z2, x3, z3] = [1n, 0n, u, 1n];
  for (const bit of clamped(secret).toString(2)) {
    if (bit === "1") [x2, z2, x3, z3] = [x3, z3, x2, z2];
    const [aa, bb] = [(x2 + z2) ** 2n, (x2 - z2) ** 2n];
    const [da, cb] = [(x3 - z3) * (x2 + z2), (x3 + z3) * (x2 - z2)];
    [x2, z2] = [mod(aa * bb), mod((aa - bb) * (aa + 121665n * (aa - bb)))];
    [x3, z3] = [mod((da + cb) ** 2n), mod(u * (da - cb) ** 2n)];
    if (bit === "1") [x2, z2, x3, z3] = [x3, z3, x2, z2];
  }
  const shared = mod(x2 * inverse(z2));
  if (!shared) throw new Error("the share has a small order");
  return toBytes(shared);
}

/** @param {Bytes} secret */
export function shareOf(secret) {
  return agree(secret, toBytes(9n));
}

// Ed25519.

const D = mod(-121665n * inverse(121666n));
const BASE = /** @type {Point} */ (decoded(toBytes(mod(4n * inverse(5n)))));

/** @param {Bytes} bytes @returns {Point | null} */
function decoded(bytes) {
  const [y, isOdd] = [littleEndian(bytes) % 2n ** 255n, littleEndian(bytes) >> 255n];
  const xx = mod((y * y - 1n) * inverse(D * y * y + 1n));
  let x = power(xx, (P + 3n) / 8n);
  if (mod(x * x) !== xx) x = mod(x * power(2n, (P - 1n) / 4n));
  if (mod(x * x) !== xx || y >= P) return null;
  return [x % 2n === isOdd ? x : P - x, y, 1n];
}

/** @param {Point} point */
function encoded([x, y, z]) {
  return toBytes(mod(y * inverse(z)) | (mod(x * inverse(z)) % 2n << 255n));
}

/** @param {Point} first @param {Point} second @returns {Point} */
function sum([x1, y1, z1], [x2, y2, z2]) {
  const [z, e] = [mod(z1 * z2), mod(D * x1 * x2 * y1 * y2)];
  const [f, g] = [mod(z * z - e), mod(z * z + e)];
  return [mod(z * f * (x1 * y2 + y1 * x2)), mod(z * g * (y1 * y2 + x1 * x2)), mod(f * g)];
}

/** @param {bigint} scalar @param {Point} point */
function times(scalar, point) {
  /** @type {Point} */
  let product = [0n, 1n, 1n];
  for (const bit of scalar.toString(2)) {
    product = sum(product, product);
    if (bit === "1") product = sum(product, point);
  }
  return product;
}

/** @param {Bytes} seed */
export function keyOf(seed) {
  return encoded(times(clamped(sha512(seed)), BASE));
}

/** @param {Bytes} seed @param {Bytes} payload */
export function sign(seed, payload) {
  const r = littleEndian(sha512(sha512(seed).subarray(32), payload)) % ORDER;
  const R = encoded(times(r, BASE));
  const k = littleEndian(sha512(R, keyOf(seed), payload));
  return joined(R, toBytes((r + k * clamped(sha512(seed))) % ORDER));
}

/** @param {Bytes} key @param {Bytes} payload @param {Bytes} signature */
export function verifies(key, payload, signature) {
  const A = decoded(key);
  if (!A || signature.length !== 64) return false;
  const [R, S] = [signature.subarray(0, 32), littleEndian(signature.subarray(32))];
  const k = littleEndian(sha512(R, key, payload)) % ORDER;
  return S < ORDER && areEqual(R, encoded(sum(times(S, BASE), times(k, [P - A[0], A[1], 1n]))));
}

// ChaCha20-Poly1305.

const QUARTERS = [
  ...[0, 1, 2, 3].map((i) => [i, 4 + i, 8 + i, 12 + i]),
  ...[0, 1, 2, 3].map((i) => [i, 4 + ((i + 1) % 4), 8 + ((i + 2) % 4), 12 + ((i + 3) % 4)]),
];

/** @param {Bytes} key @param {Bytes} nonce @param {number} counter */
function keyBlock(key, nonce, counter) {
  const constant = new TextEncoder().encode("expand 32-byte k");
  const start = new Uint32Array(joined(constant, key, toBytes(BigInt(counter), 4), nonce).buffer);
  const x = start.slice();
  for (let round = 0; round < 10; round++) {
    for (const [a, b, c, d] of QUARTERS) {
      for (const [to, from, turned, by] of [[a, b, d, 16], [c, d, b, 12], [a, b, d, 8], [c, d, b, 7]]) {
        x[to] += x[from];
        x[turned] ^= x[to];
        x[turned] = (x[turned] << by) | (x[turned] >>> (32 - by));
      }
    }
  }
  return new Uint8Array(x.map((word, at) => word + start[at]).buffer);
}

/** @param {Bytes} key @param {Bytes} nonce @param {Bytes} data */
function crypted(key, nonce, data) {
  let block = new Uint8Array();
  return data.map((byte, at) => {
    if (at % 64 === 0) block = keyBlock(key, nonce, 1 + at / 64);
    return byte ^ block[at % 64];
  });
}

/** @param {Bytes} key @param {Bytes} nonce @param {Bytes} ciphertext */
function tagOf(key, nonce, ciphertext) {
  const once = keyBlock(key, nonce, 0);
  const r = littleEndian(once.subarray(0, 16)) & 0x0ffffffc0ffffffc0ffffffc0fffffffn;
  const zeros = new Uint8Array((-ciphertext.length & 15) + 8);
  const padded = joined(ciphertext, zeros, toBytes(BigInt(ciphertext.length), 8));
  let tag = 0n;
  for (let at = 0; at < padded.length; at += 16)
    tag = ((tag + littleEndian(padded.subarray(at, at + 16)) + 2n ** 128n) * r) % (2n ** 130n - 5n);
  return toBytes(tag + littleEndian(once.subarray(16, 32)), 16);
}

/** @param {Bytes} key @param {Bytes} nonce @param {Bytes} record */
export function seal(key, nonce, record) {
  const ciphertext = crypted(key, nonce, record);
  return joined(ciphertext, tagOf(key, nonce, ciphertext));
}

/** A forgery ends its link, so timing it teaches nothing. @param {Bytes} key @param {Bytes} nonce @param {Bytes} sealed */
export function open(key, nonce, sealed) {
  const ciphertext = sealed.subarray(0, -16);
  if (!areEqual(sealed.subarray(-16), tagOf(key, nonce, ciphertext))) throw new Error("forged");
  return crypted(key, nonce, ciphertext);
}
