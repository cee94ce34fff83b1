// This module is what crypto/in_browser.py calls: libsecp256k1 as WebAssembly, and Ed25519.
// Everything is hexadecimal. A point is 04 ‖ x ‖ y, and the identity is the empty string.

import { fromHex, randomBytes, toHex } from "../bytes.js";
import { keyOf, sign, verifies } from "../ciphers.js";

const ORDER = 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141n;
const POINT = 65;
const SCALAR = 32;
const DONE = 1;

/** @param {Uint8Array<ArrayBuffer>} wasm */
export async function loadCrypto(wasm) {
  const generateInt32 = () => new Int32Array(randomBytes(4).buffer)[0];
  const { instance } = await WebAssembly.instantiate(wasm, { "./rand.js": { generateInt32 } });
  /** @type {any} */
  const curve = instance.exports;
  curve.initializeContext();

  // Arguments are written to fixed places in its memory, and a result replaces the first point.
  const place = (/** @type {string} */ name, /** @type {number} */ size) =>
    new Uint8Array(curve.memory.buffer, curve[name].value, size);
  const [first, second] = [place("PUBLIC_KEY_INPUT", POINT), place("PUBLIC_KEY_INPUT2", POINT)];
  const [factor, secret] = [place("TWEAK_INPUT", SCALAR), place("PRIVATE_INPUT", SCALAR)];

  /** @param {Uint8Array[]} points */
  function sum(points) {
    let isIdentity = true;
    for (const point of points) {
      if (isIdentity) first.set(point);
      else second.set(point);
      isIdentity = isIdentity ? false : checked(curve.pointAdd(POINT, POINT, POINT)) !== DONE;
    }
    return isIdentity ? "" : toHex(first);
  }

  /** Multiply in variable time. @param {Uint8Array} point @param {Uint8Array} scalar */
  function product(point, scalar) {
    first.set(point);
    factor.set(scalar);
    if (curve.pointMultiply(POINT, POINT) !== DONE) throw new Error("a product failed");
    return first.slice();
  }

  return {
    /** The result is empty unless the input is a point. @param {string} compressed */
    decompress(compressed) {
      first.set(fromHex(compressed));
      if (curve.isPoint(33) !== DONE) return "";
      checked(curve.pointCompress(33, POINT));
      return toHex(first);
    },

    pointSum: (/** @type {string} */ points) => sum(pieces(points, POINT)),

    /** Multiply the base point in constant time. @param {string} scalar */
    baseProduct(scalar) {
      secret.set(fromHex(scalar));
      if (curve.pointFromScalar(POINT) !== DONE) throw new Error("a product failed");
      return toHex(first);
    },

    /**
     * This build has no constant-time product. So k·P is made as r·P + (k − r)·P with a fresh r,
     * and neither factor alone, nor the time that it takes, says anything of k.
     * @param {string} point @param {string} scalar
     */
    blindedProduct(point, scalar) {
      const mask = BigInt(`0x${toHex(randomBytes(48))}`) % ORDER;
      const factors = [mask, (BigInt(`0x${scalar}`) + ORDER - mask) % ORDER].filter(Boolean);
      const base = fromHex(point);
      return sum(factors.map((each) => product(base, fromHex(each.toString(16).padStart(64, "0")))));
    },

    /** @param {string} points @param {string} scalars */
    publicProducts(points, scalars) {
      const factors = pieces(scalars, SCALAR);
      return sum(pieces(points, POINT).map((point, at) => product(point, factors[at])));
    },

    publicKey: (/** @type {string} */ seed) => toHex(keyOf(fromHex(seed))),

    /** @param {string} seed @param {string} payload */
    sign: (seed, payload) => toHex(sign(fromHex(seed), fromHex(payload))),

    /** @param {string} key @param {string} payload @param {string} signature */
    verifies: (key, payload, signature) => verifies(fromHex(key), fromHex(payload), fromHex(signature)),
  };
}

/** An error must never pass for the identity. @param {number} result */
function checked(result) {
  if (result & 0x80) throw new Error("the curve refused a point");
  return result;
}

/** @param {string} hex @param {number} size */
function pieces(hex, size) {
  const bytes = fromHex(hex);
  return Array.from({ length: bytes.length / size }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  );
}
