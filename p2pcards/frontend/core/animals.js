// This module draws the face of each level of bot, with its number.

import { h } from "./dom.js";
import { bothSides, drawing, line, oval, shape } from "./drawing.js";

const [INK, WHITE, PINK] = ["#2b2226", "#fffaf0", "#f4a0ae"];

/** @param {number} x @param {number} y */
function eyes(x, y, size = 2.8) {
  return bothSides(oval(INK, x, y, size), oval(WHITE, x + 0.7, y - 0.9, size / 3));
}

/** Draw a nose above a mouth. @param {string} colour @param {number} y */
function muzzle(colour, y) {
  return [
    ...bothSides(line(INK, `M32 ${y + 2}v2q-2 4-6 1.5`, 1.5)),
    shape(colour, `M28 ${y - 2}q4-2 8 0q0 3-4 5q-4-2-4-5`),
  ];
}

/** @param {number} y */
function whiskers(y) {
  return bothSides(line(INK, `M20 ${y}l-11-2M20 ${y + 3}l-10 3`, 1));
}

/** @type {Record<BotLevel["name"], [hue: number, ...import("./drawing.js").Layer[]]>} */
const FACES = {
  easy: [
    195,
    line("#ffd84a", "M32 17q-1-6-6-7M32 17q1-7 5-9", 3.5),
    oval("#ffd84a", 32, 36, 21, 20),
    ...bothSides(oval("#ffab5e", 18, 41, 3.5, 2.5)),
    ...eyes(23, 33),
    shape("#f07b22", "M26 39l6-4l6 4l-6 6Z"),
  ],
  mouse: [
    165,
    ...bothSides(oval("#b9b7c4", 16, 20, 11.5), oval(PINK, 16, 20, 7)),
    shape("#cfcdd8", "M14 36a18 16 0 0 1 36 0q-2 12-18 20q-16-8-18-20"),
    ...eyes(25, 37),
    ...whiskers(46),
    oval("#e9718a", 32, 50, 3.5, 3),
  ],
  rabbit: [
    130,
    ...bothSides(oval(WHITE, 23, 18, 6, 15), oval(PINK, 23, 18, 2.8, 10.5)),
    oval(WHITE, 32, 42, 19, 16),
    ...eyes(24, 39),
    line(INK, "M29.5 50v4h5v-4", 1.2),
    ...muzzle("#e9718a", 44),
  ],
  frog: [
    215,
    oval("#79c850", 32, 39, 24, 16),
    ...bothSides(oval("#79c850", 20, 23, 9.5), oval(WHITE, 20, 23, 6.3), oval("#4d9a35", 29, 35, 1)),
    ...eyes(21, 23, 3.2),
    line(INK, "M17 41q15 12 30 0"),
  ],
  cat: [
    275,
    ...bothSides(shape("#f3d9ae", "M11 34l2-24l17 11Z"), shape(PINK, "M15 26l1-11l9 7Z")),
    oval("#f3d9ae", 32, 37, 22, 18),
    line("#c99a5b", "M32 20v7M26 21l1 5M38 21l-1 5"),
    ...bothSides(line(INK, "M19 34q4 4 8 0")),
    ...whiskers(42),
    ...muzzle("#e9718a", 41),
  ],
  normal: [
    180,
    ...bothSides(shape("#ee8fa3", "M12 29q-3-11 0-17q9 0 16 7Z")),
    oval("#fbb9c4", 32, 36, 22, 20),
    ...eyes(22, 31),
    oval("#ee8fa3", 32, 42, 10, 7.5),
    ...bothSides(oval("#a44660", 28.5, 42, 1.6, 2.6)),
  ],
  raccoon: [
    45,
    ...bothSides(oval("#d5d7de", 17, 18, 7.5), oval("#3c3a46", 17, 19, 4.2)),
    shape("#a5a8b4", "M5 41q6-23 27-23t27 23q-9 14-27 15q-18-1-27-15"),
    ...bothSides(
      shape(WHITE, "M10 37q9-16 21-7l-1 9Z"),
      shape("#3c3a46", "M9 40q9-13 21-7q1 8-11 13q-7-1-10-6"),
      oval(WHITE, 23, 37, 4),
    ),
    ...eyes(23.5, 37, 2.4),
    oval(WHITE, 32, 48, 9, 7),
    ...muzzle(INK, 45),
  ],
  fox: [
    160,
    ...bothSides(shape("#f2802e", "M10 32l2-25l18 13Z"), shape("#5a2d1c", "M14 23l1-10l8 7Z")),
    shape("#f2802e", "M5 38q6-20 27-20t27 20l-27 19Z"),
    ...bothSides(shape(WHITE, "M5 38q20-3 27 17v2q-19-4-27-19")),
    ...bothSides(shape(INK, "M18 32q7-1 9 5q-7 1-9-5")),
    oval(INK, 32, 53, 3.8, 3.2),
  ],
  hard: [
    235,
    ...bothSides(shape("#8593a6", "M12 30l2-25l16 14Z"), shape("#39424f", "M16 22l1-10l7 7Z")),
    shape("#8593a6", "M4 40l6-5l-3-2q8-16 25-16t25 16l-3 2l6 5l-28 18Z"),
    ...bothSides(shape("#e4e9ef", "M9 43q12-6 18-2l5-8v25q-14-4-23-15")),
    ...bothSides(shape("#ffd84a", "M17 30l11 4q-8 5-11-4"), oval(INK, 23, 33.5, 1.7)),
    ...bothSides(line("#39424f", "M16 29l12 4")),
    ...muzzle(INK, 47),
  ],
  bear: [
    95,
    ...bothSides(oval("#99643a", 15, 18, 8.5), oval("#dcb183", 15, 18, 4.5)),
    oval("#99643a", 32, 36, 23, 21),
    oval("#e8c79f", 32, 44, 11, 9.5),
    ...eyes(22, 32),
    ...muzzle(INK, 42),
  ],
  tiger: [
    345,
    ...bothSides(oval("#ffa228", 15, 17, 7.5), oval(WHITE, 15, 18, 4)),
    oval("#ffa228", 32, 36, 23, 21),
    ...bothSides(
      oval(WHITE, 26, 47, 8.5, 7.5),
      shape(INK, "M9 32l9 4l-9 2ZM10 42l8 0l-6 5ZM32 17l-9 2l9 3ZM32 23l-6 2l6 3Z"),
      line(INK, "M18 28l8 2", 1.6),
    ),
    ...eyes(23, 34),
    ...muzzle("#b8432e", 43),
  ],
  expert: [
    260,
    shape("#a9825a", "M10 9l13 7q9-3 18 0l13-7l-1 14q5 12 0 22q-7 12-21 12t-21-12q-5-10 0-22Z"),
    ...bothSides(oval("#f5e6c8", 22, 32, 11), oval("#ffbf2e", 22, 32, 7)),
    ...eyes(22, 32, 4.2),
    line("#6b4c2e", "M12 19q14-1 20 9q6-10 20-9M23 49l3 3l3-3M35 49l3 3l3-3"),
    shape("#f07b22", "M28 38l4-3l4 3l-4 8Z"),
  ],
};

/** @param {BotLevel} level */
export function animalFace({ name, number }) {
  const [hue, ...layers] = FACES[name];
  return h(
    "span.avatar.animal",
    { style: { "--hue": hue }, "aria-hidden": true },
    drawing(layers),
    h("span.level", {}, number),
  );
}
