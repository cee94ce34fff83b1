// This module draws what the durak wears: a cap with bells, and any epaulettes that were earned.

import { drawing } from "../../toolkit.js";

/** @import { Durak } from "./types.js" */

const GOLD = "#f6d074";

/** @param {number} x @param {number} y */
const bell = (x, y) => ({ fill: GOLD, d: `M${x - 3} ${y}a3 3 0 1 0 6 0a3 3 0 1 0-6 0` });

const CAP = [
  { fill: "#4d94e0", d: "M25 32q-1-17 9-26q-1 13 6 26Z" },
  { fill: "#e2503c", d: "M19 34q-2-11-12-9q8-14 19-3q4 4 6 11Z" },
  { fill: "#45b577", d: "M45 34q2-11 12-9q-8-14-19-3q-4 4-6 11Z" },
  { fill: GOLD, d: "M18 32q14-6 28 0v4q-14-6-28 0Z" },
  bell(6, 27),
  bell(34, 5),
  bell(58, 27),
];
const EPAULETTES = [
  { fill: GOLD, d: "M7 55q3-5 14-2l1 4ZM57 55q-3-5-14-2l-1 4Z" },
  { stroke: GOLD, "stroke-width": 1.5, d: "M8 55v5M11 55v6M14 55v6M56 55v5M53 55v6M50 55v6" },
];

/** @param {Durak} match @param {number} seat */
export function foolsCap({ table }, seat) {
  const isDecorated = table.epaulettes.length > 0 && table.last_taker === seat;
  return drawing(isDecorated ? [...CAP, ...EPAULETTES] : CAP);
}
