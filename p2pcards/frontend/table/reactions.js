// This module draws reactions: the buttons that send one, and each one at its sender's seat.

import { h } from "../core/dom.js";
import { bothSides, drawing, line, oval, shape } from "../core/drawing.js";
import { send } from "../core/link.js";
import { model } from "../core/state.js";

const [INK, SKIN, TEAR] = ["#4a2c12", "#ffcf45", "#6cc4ff"];
const HEAD = oval(SKIN, 32, 32, 28);

/** @type {Record<Reaction["kind"], import("../core/drawing.js").Layer[]>} */
const PICTURES = {
  nice: [
    shape(SKIN, "M19 29q10-8 11-23q11-2 9 12l-2 8h15q8 2 5 10l-5 17q-2 5-8 5h-25Z"),
    line("#c8922a", "M45 35h10M44 43h9M43 50h8"),
    shape("#4d94e0", "M6 27h13v33h-13Z"),
  ],
  laugh: [
    HEAD,
    ...bothSides(line(INK, "M16 26q5-7 11 0", 3.5), shape(TEAR, "M13 29q-13 4-11 11q9 5 11-11")),
    shape(INK, "M16 35h32q-2 18-16 18t-16-18"),
    shape("#fff", "M19 36h26l-1 5h-24Z"),
    oval("#f0707f", 32, 49, 7, 3.5),
  ],
  wow: [
    HEAD,
    ...bothSides(oval(INK, 22, 27, 3.5, 5), line(INK, "M16 18q4-5 10-3", 2.5)),
    oval(INK, 32, 45, 7, 9),
  ],
  oops: [
    HEAD,
    ...bothSides(line(INK, "M16 23l10 5l-10 4", 3.5), oval("#ff9a62", 13, 39, 5, 3.5)),
    line(INK, "M20 46q3-5 6 0t6 0t6 0t6 0", 3),
    shape(TEAR, "M53 3q10 13 6 18q-6 5-11-1q-2-6 5-17"),
  ],
};

export function reactionButtons() {
  return model.reaction_choices.map(({ kind, words }) =>
    h(
      "button.quiet.round.react",
      { "aria-label": words, title: words, onclick: () => send("react", { kind }) },
      drawing(PICTURES[kind]),
    ),
  );
}

/** Draw the seat's latest reaction, which fades by itself. @param {Match} match @param {number} seat */
export function reactionAt({ seats }, seat) {
  const reaction = model.reactions.findLast((each) => each.seat === seat);
  if (!reaction) return null;
  const label = `${seats[seat].name}: ${reaction.words}`;
  const props = { key: `reaction ${reaction.number}`, role: "img", "aria-label": label };
  return h("span.reaction", props, drawing(PICTURES[reaction.kind]));
}
