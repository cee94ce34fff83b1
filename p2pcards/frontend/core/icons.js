// This module draws line icons, on a grid of 24.

import { h } from "./dom.js";

const SHIELD = "M12 3l8 3v6c0 4.5-3.2 7.7-8 9c-4.8-1.3-8-4.5-8-9V6Z";
const CIRCLE = "M12 3a9 9 0 1 0 0 18a9 9 0 1 0 0-18";

const SHAPES = {
  back: "M19 12H5M11 6l-6 6l6 6",
  bot: "M6 8h12a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2M12 8V4M9 12.5v2M15 12.5v2",
  chat: "M6 4h12a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2h-7l-5 4v-4a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2M8 8.5h8M8 12h5",
  cheated: `${SHIELD}M12 8v4.5M12 16v.1`,
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  fair: `${SHIELD}M8.5 12l2.5 2.5l4.5-5`,
  flag: "M6 21V4h12l-3 4.5l3 4.5H6",
  help: `${CIRCLE}M9.5 9.5a2.5 2.5 0 1 1 3.8 2.1Q12 12.4 12 13.5M12 17v.1`,
  hint: "M9 16c0-2-3-3.5-3-7a6 6 0 0 1 12 0c0 3.5-3 5-3 7ZM10 20h4",
  history: `${CIRCLE}M12 7v5l3.5 2`,
  laptop: "M5 6h14v9H5ZM2 19h20",
  learn: "M2 9l10-5l10 5l-10 5ZM6 11.5V16c3 3 9 3 12 0v-4.5M22 9v6",
  minus: "M6 12h12",
  muted: "M4 9.5h3.5L12 5v14l-4.5-4.5H4ZM16 9.5l5 5M21 9.5l-5 5",
  people: "M9 11a3.5 3.5 0 1 0 0-7a3.5 3.5 0 0 0 0 7M2.5 20a6.5 6.5 0 0 1 13 0M16 4.5a3.5 3.5 0 0 1 0 6.3M18 14.3a6.5 6.5 0 0 1 3.5 5.7",
  phone: "M9 3h6a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H9a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2M11 17.5h2",
  play: "M8 5l11 7l-11 7Z",
  plus: "M6 12h12M12 6v12",
  puzzle: "M4 8h4.5a2.7 2.7 0 1 1 3 0H16v4.5a2.7 2.7 0 1 1 0 3V20H4Z",
  review: "M4 4v16h16M7.5 14l3.5-5l3.5 3.5L19 6",
  save: "M12 4v11M7 10.5l5 5l5-5M5 20h14",
  send: "M5 12h14M13 6l6 6l-6 6",
  sound: "M4 9.5h3.5L12 5v14l-4.5-4.5H4ZM15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12",
  undo: "M9 5L4 10l5 5M4 10h11a5 5 0 0 1 0 10h-3",
  up: "M12 19V5M6 11l6-6l6 6",
  settings:
    "M4 7h9M19 7h1M4 17h1M11 17h9M16 4a3 3 0 1 0 0 6a3 3 0 1 0 0-6M8 14a3 3 0 1 0 0 6a3 3 0 1 0 0-6",
};

/** @typedef {keyof typeof SHAPES} IconName */

/** @param {IconName} name */
export function icon(name) {
  return lineIcon(SHAPES[name]);
}

/** @param {string} shape An SVG path. */
export function lineIcon(shape) {
  const mount = (/** @type {HTMLElement} */ element) => {
    const [svg, path] = ["svg", "path"].map((tag) =>
      document.createElementNS("http://www.w3.org/2000/svg", tag),
    );
    svg.setAttribute("viewBox", "0 0 24 24");
    path.setAttribute("d", shape);
    element.appendChild(svg).append(path);
  };
  return h("span.icon", { key: shape, "aria-hidden": true, mount });
}
