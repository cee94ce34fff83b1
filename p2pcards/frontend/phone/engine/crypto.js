// This module is what crypto/in_browser.py calls: mcl's secp256k1 as WebAssembly, and Ed25519.
// Everything is hexadecimal. A point is 04 ‖ x ‖ y, and the identity is the empty string.

import { mcl } from "../../fetched/mcl.js";
import { fromHex, toHex } from "../bytes.js";
import { keyOf, sign, verifies } from "../ciphers.js";

/** So many digits make a scalar, or a coordinate. */
const NUMBER = 64;
const POINT = 2 + 2 * NUMBER;

export async function loadCrypto() {
  await mcl.init(mcl.SECP256K1);
  mcl.verifyOrderG1(false); // The order is prime, so every point on the curve is in the group.

  return {
    /** The result is empty unless the input is a point. @param {string} compressed */
    decompress(compressed) {
      if (!/^0[23]/.test(compressed)) return "";
      try {
        return spelled(read(mcl.G1, `${compressed[1]} ${compressed.slice(2)}`));
      } catch {
        return "";
      }
    },

    pointSum: (/** @type {string} */ points) => spelled(pointsOf(points).reduce((sum, point) => mcl.add(sum, point))),

    /** @param {string} points @param {string} scalars */
    publicProducts: (points, scalars) => spelled(mcl.mulVec(pointsOf(points), scalarsOf(scalars))),

    /**
     * No product here takes constant time. So each k·P is made as r·P + (k − r)·P with a fresh r,
     * in two sums, and neither alone, nor the time that it takes, says anything of any k.
     * @param {string} points @param {string} scalars
     */
    blindedProducts(points, scalars) {
      const [bases, secrets] = [pointsOf(points), scalarsOf(scalars)];
      const masks = secrets.map(randomScalar);
      const rests = secrets.map((secret, at) => mcl.sub(secret, masks[at]));
      return spelled(mcl.add(mcl.mulVec(bases, masks), mcl.mulVec(bases, rests)));
    },

    publicKey: (/** @type {string} */ seed) => toHex(keyOf(fromHex(seed))),

    /** @param {string} seed @param {string} payload */
    sign: (seed, payload) => toHex(sign(fromHex(seed), fromHex(payload))),

    /** @param {string} key @param {string} payload @param {string} signature */
    verifies: (key, payload, signature) => verifies(fromHex(key), fromHex(payload), fromHex(signature)),
  };
}

/**
 * Read mcl's own notation, in which a point is "0", "1 x y", or "2 x" or "3 x" for an even or odd y.
 * It throws for a number that is too great, or a point that is off the curve.
 * @param {any} Kind @param {string} text
 */
function read(Kind, text) {
  const value = new Kind();
  value.setStr(text, 16);
  return value;
}

/** @param {any} point */
function spelled(point) {
  const [, x, y] = point.getStr(16).split(" ");
  return point.isZero() ? "" : `04${x.padStart(NUMBER, "0")}${y.padStart(NUMBER, "0")}`;
}

/** @param {string} hex */
function pointsOf(hex) {
  return pieces(hex, POINT).map((xy) => read(mcl.G1, `1 ${xy.slice(2, -NUMBER)} ${xy.slice(-NUMBER)}`));
}

/** @param {string} hex */
function scalarsOf(hex) {
  return pieces(hex, NUMBER).map((digits) => read(mcl.Fr, digits));
}

function randomScalar() {
  const scalar = new mcl.Fr();
  scalar.setByCSPRNG();
  return scalar;
}

/** @param {string} hex @param {number} size */
function pieces(hex, size) {
  return Array.from({ length: hex.length / size }, (_, at) => hex.slice(at * size, (at + 1) * size));
}
