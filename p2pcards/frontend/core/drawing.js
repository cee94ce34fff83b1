// This module draws small pictures in colour. They are part of the page's scripts, so they need no
// emoji font, and no request to a laptop that may have gone.

import { h } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";

/** @typedef {Record<string, Value | undefined>} Layer The attributes of one SVG path. */

/**
 * Draw paths on a grid of 64, the first at the back.
 * @param {Layer[]} layers
 */
export function drawing(layers) {
  const mount = (/** @type {HTMLElement} */ element) => {
    const svg = element.appendChild(document.createElementNS(SVG, "svg"));
    svg.setAttribute("viewBox", "0 0 64 64");
    for (const layer of layers) {
      const path = svg.appendChild(document.createElementNS(SVG, "path"));
      for (const [name, value] of Object.entries(layer)) path.setAttribute(name, String(value));
    }
  };
  const key = layers.map(({ d }) => d).join();
  return h("span.drawing", { key, "aria-hidden": true, mount });
}

/** @param {string} fill @param {string} d @returns {Layer} */
export function shape(fill, d) {
  return { fill, d };
}

/** @param {string} stroke @param {string} d @returns {Layer} */
export function line(stroke, d, width = 2) {
  return { fill: "none", stroke, "stroke-width": width, d };
}

/** @param {string} fill @param {number} x @param {number} y @param {number} rx */
export function oval(fill, x, y, rx, ry = rx) {
  return shape(fill, `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0`);
}

/** Return the layers, and their mirror images. @param {Layer[]} layers */
export function bothSides(...layers) {
  return [...layers, ...layers.map((layer) => ({ ...layer, transform: "matrix(-1 0 0 1 64 0)" }))];
}
