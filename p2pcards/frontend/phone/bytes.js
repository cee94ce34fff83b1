// This module joins and compares bytes, and converts them to and from text.

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));
const MOST_ARGUMENTS = 8192;

/** @param {Uint8Array} bytes */
export function toHex(bytes) {
  let hex = "";
  for (const byte of bytes) hex += HEX[byte];
  return hex;
}

/** It must be lower case, and is not checked. @param {string} hex */
export function fromHex(hex) {
  const bytes = new Uint8Array(hex.length / 2);
  for (let at = 0; at < bytes.length; at++)
    bytes[at] = 16 * digit(hex.charCodeAt(2 * at)) + digit(hex.charCodeAt(2 * at + 1));
  return bytes;
}

/** @param {number} code */
function digit(code) {
  return code < 97 ? code - 48 : code - 87;
}

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  let text = "";
  for (let at = 0; at < bytes.length; at += MOST_ARGUMENTS)
    text += String.fromCharCode(...bytes.subarray(at, at + MOST_ARGUMENTS));
  return btoa(text);
}

/** @param {string} text */
export function fromBase64(text) {
  const letters = atob(text);
  return new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
}

/** @param {string} text */
export function fromText(text) {
  return new TextEncoder().encode(text);
}

/** @param {Uint8Array} bytes */
export function toText(bytes) {
  return new TextDecoder().decode(bytes);
}

/** @param {ArrayLike<number>[]} parts */
export function joined(...parts) {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/**
 * Compare bytes that are no secret, since the time taken varies.
 * @param {Uint8Array} a
 * @param {Uint8Array} b
 */
export function areEqual(a, b) {
  return a.length === b.length && a.every((byte, at) => byte === b[at]);
}

/** @param {number} size */
export function randomBytes(size) {
  return crypto.getRandomValues(new Uint8Array(size));
}
