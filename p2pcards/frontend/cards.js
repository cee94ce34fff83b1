// This module draws playing cards. It imports nothing, so that the audit report can inline it. A
// card is 100 by 140 units, with the origin at its centre.

/** @type {Record<string, string>} */
const SUIT_SHAPES = {
  S: "M0-10.5C3-6 9.5-2.5 9.5 2.3C9.5 5 7.5 6.8 5.2 6.8C3.4 6.8 1.9 5.9 1 4.5C1.2 7 2 8.8 3.5 10H-3.5C-2 8.8-1.2 7-1 4.5C-1.9 5.9-3.4 6.8-5.2 6.8C-7.5 6.8-9.5 5-9.5 2.3C-9.5-2.5-3-6 0-10.5Z",
  H: "M0 10C-3 5.5-10 1-10-4.2C-10-7.5-7.6-9.5-5-9.5C-2.7-9.5-.8-8.2 0-5.8C.8-8.2 2.7-9.5 5-9.5C7.6-9.5 10-7.5 10-4.2C10 1 3 5.5 0 10Z",
  D: "M0-11Q3.7-4.9 8.6 0Q3.7 4.9 0 11Q-3.7 4.9-8.6 0Q-3.7-4.9 0-11Z",
  C: "M-2.7-1.9A4.7 4.7 0 1 1 2.7-1.9A4.7 4.7 0 1 1 1 3.8C1.2 6.8 2 8.8 3.5 10H-3.5C-2 8.8-1.2 6.8-1 3.8A4.7 4.7 0 1 1-2.7-1.9Z",
};

/** @type {Record<string, string>} */
const SUIT_GLYPHS = { S: "♠", H: "♥", D: "♦", C: "♣" };

/**
 * These are the heights of each rank's pips: those in the side columns, and those in the middle.
 * @type {Record<string, [number[], number[]]>}
 */
const PIP_ROWS = {
  2: [[], [-38, 38]],
  3: [[], [-38, 0, 38]],
  4: [[-38, 38], []],
  5: [[-38, 38], [0]],
  6: [[-38, 0, 38], []],
  7: [[-38, 0, 38], [-19]],
  8: [
    [-38, 0, 38],
    [-19, 19],
  ],
  9: [[-42, -14, 14, 42], [0]],
  10: [
    [-42, -14, 14, 42],
    [-28, 28],
  ],
};

const ROBE = "M-25 0V-7Q-24-18-9-21H9Q24-18 25-7V0Z";
const FACE = "M-8.5-39V-30Q-8-20 0-19Q8-20 8.5-30V-39Z";
const EYES = "M-5.5-32.5h3M2.5-32.5h3M0-31v3.5h1.2";

/**
 * This is half of each court figure, back to front, as a paint and a path.
 * @type {Record<string, [string, string][]>}
 */
const COURT_FIGURES = {
  J: [
    ["gold", "M5-44Q8-58 22-56Q20-44 5-44Z"],
    ["gold", "M-11-40Q-15-28-11-23H11Q15-28 11-40Z"],
    ["suit", ROBE],
    ["gold", "M-20-15L-14-19L8 0H-3Z"],
    ["paper", "M-10-22L-12-15L0-18L12-15L10-22Z"],
    ["skin", FACE],
    ["suit", "M-12-39Q-19-46-8-50Q6-54 14-46Q16-42 12-39Z"],
    ["paper", "M-12-41H12V-37H-12Z"],
    ["line", `${EYES}M-2.5-24.5Q0-23 3-25`],
  ],
  Q: [
    ["suit", "M-15-31Q-22-47 0-57Q22-47 15-31Z"],
    ["gold", "M-11-33Q-15-44 0-51Q15-44 11-33Z"],
    ["paper", "M-14-32Q-15-22-20-15H20Q15-22 14-32Z"],
    ["suit", ROBE],
    ["skin", "M-10-21Q-8-9 0-8Q8-9 10-21Z"],
    ["gold", "M-13-20Q-11-6 0-4Q11-6 13-20L10-21Q8-9 0-8Q-8-9-10-21Z"],
    ["skin", FACE],
    ["ink", "M-10-29Q-12-43 0-43Q12-43 10-29Q7-37 0-39Q-7-37-10-29Z"],
    ["suit", "M0-50L2.2-47L0-44L-2.2-47Z"],
    ["line", `${EYES}M-2.2-24.5Q0-22.8 2.2-24.5`],
  ],
  K: [
    ["paper", "M-11-40Q-16-28-12-21H12Q16-28 11-40Z"],
    ["suit", ROBE],
    ["gold", "M-16-19L-9-21L-4 0H-11ZM16-19L9-21L4 0H11Z"],
    ["skin", FACE],
    ["paper", "M-9-30Q-11-15 0-8Q11-15 9-30Q6-25 0-27Q-6-25-9-30Z"],
    ["gold", "M-11-38L-15-53L-7-46L0-56L7-46L15-53L11-38Z"],
    ["suit", "M0-47L2.6-43.5L0-40L-2.6-43.5Z"],
    ["line", `${EYES}M-5-22Q-2-25.5 0-24Q2-25.5 5-22`],
  ],
};

/**
 * Draw one card, as wide as `--card-width`.
 * @param {string | null} card Like "10H", or null for a back.
 * @param {{ranks?: Record<string, string>}} [options] Other letters for ranks, like {J: "В"}.
 * @returns {HTMLElement}
 */
export function cardElement(card, { ranks = {} } = {}) {
  const element = document.createElement("span");
  const picture = svgNode("svg", { viewBox: "-50 -70 100 140", "aria-hidden": "true" });
  element.append(picture);
  if (card === null) {
    element.className = "card card-back";
    picture.append(...backPattern());
    return element;
  }
  const [rank, suit] = [card.slice(0, -1), card.slice(-1)];
  const letter = ranks[rank] ?? rank;
  element.className = `card suit-${suit}`;
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", letter + SUIT_GLYPHS[suit]);
  picture.append(...faceMiddle(rank, suit), ...bothWaysUp(() => cornerIndex(letter, suit)));
  return element;
}

/** @param {string} letter @param {string} suit */
function cornerIndex(letter, suit) {
  const squeezed = letter.length > 1 ? { textLength: 23, lengthAdjust: "spacingAndGlyphs" } : {};
  const text = svgNode("text", { x: -36, y: -45, class: "index", ...squeezed });
  text.textContent = letter;
  return [text, pipAt(suit, -36, -31, 0.9)];
}

/** @param {string} rank @param {string} suit */
function faceMiddle(rank, suit) {
  if (rank === "A") {
    return [svgNode("circle", { r: 29, class: "halo" }), pipAt(suit, 0, 0, 2)];
  }
  if (rank in COURT_FIGURES) {
    const figure = () =>
      COURT_FIGURES[rank].map(([paint, d]) => svgNode("path", { d, class: paint }));
    return [
      svgNode("rect", { x: -25, y: -61, width: 50, height: 122, rx: 5, class: "panel" }),
      ...bothWaysUp(figure),
      svgNode("circle", { r: 7.5, class: "paper" }),
      pipAt(suit, 0, 0, 0.48),
    ];
  }
  const [sides, middle] = PIP_ROWS[rank];
  const places = [
    ...sides.flatMap((y) => [
      [-14, y],
      [14, y],
    ]),
    ...middle.map((y) => [0, y]),
  ];
  return places.map(([x, y]) => pipAt(suit, x, y, y > 0 ? -0.92 : 0.92));
}

function backPattern() {
  const lozenge = (/** @type {number} */ x, /** @type {number} */ y, size = 7) =>
    `M${x} ${y - size * 1.4}l${size} ${size * 1.4}l${-size} ${size * 1.4}l${-size} ${-size * 1.4}Z`;
  const lattice = [-50, -30, -10, 10, 30, 50].flatMap((y) =>
    [-30, -15, 0, 15, 30].map((x) => lozenge(x, y)),
  );
  return [
    svgNode("rect", { x: -44, y: -64, width: 88, height: 128, rx: 5, class: "ground" }),
    svgNode("path", { d: lattice.join(""), class: "lattice" }),
    svgNode("path", { d: lozenge(0, 0, 22), class: "medallion" }),
    svgNode("path", { d: lozenge(0, 0, 9), class: "gold" }),
  ];
}

/** A negative size stands the pip on its head.
 * @param {string} suit @param {number} x @param {number} y @param {number} size */
function pipAt(suit, x, y, size) {
  const transform = `translate(${x} ${y}) scale(${size})`;
  return svgNode("path", { d: SUIT_SHAPES[suit], transform, class: "pip" });
}

/** @param {() => SVGElement[]} draw */
function bothWaysUp(draw) {
  return [0, 180].map((angle) => {
    const half = svgNode("g", { transform: `rotate(${angle})` });
    half.append(...draw());
    return half;
  });
}

/** @param {string} tag @param {Record<string, string | number | undefined>} attributes */
function svgNode(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  return node;
}
