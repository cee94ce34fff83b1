// This module draws a review's graph. The line falls straight down where a move of the player's
// cost something, and slopes where the cards and the other seats moved it.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";

const SVG = "http://www.w3.org/2000/svg";

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/**
 * @param {Review} review
 * @param {number | null} chosen
 * @param {(place: number) => void} choose
 */
export function graph({ moves, choices, costliest, summary }, chosen, choose) {
  // The last place is the result's. All coordinates are percentages, from the top left.
  const places = choices || 1;
  const across = (/** @type {number} */ place) => (100 * place) / places;
  const down = (/** @type {number} */ chance) => 100 - 100 * chance;
  const falls = moves.map(({ chance, after }, place) => `${across(place)},${down(chance)}V${down(after)}`);
  const end = summary && (summary.result ?? moves.at(-1)?.after);
  const line = `M${falls.join("L")}${end == null ? "" : `L100,${down(end)}`}`;
  const paths = {
    area: `${line}V100H0Z`,
    line,
    falls: falls.map((fall, place) => (moves[place].grade === "good" ? "" : `M${fall}`)).join(""),
  };
  const at = (/** @type {number} */ place) => ({
    "--x": `${across(place)}%`,
    "--y": `${down(moves[place].after)}%`,
  });
  const point = (/** @type {PointerEvent} */ { currentTarget, target, clientX, buttons, type }) => {
    // In a long match, a mistake's mark covers several moves.
    const marked = type === "pointerdown" && /** @type {HTMLElement} */ (target).dataset.place;
    if (marked) return choose(Number(marked));
    const { left, width } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    if (buttons && moves.length) choose(Math.round((places * (clientX - left)) / width));
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (!(event.key in STEPS && moves.length)) return;
    event.preventDefault();
    choose((chosen ?? -1) + STEPS[event.key]);
  };
  const move = chosen === null ? undefined : moves[chosen];
  const which = t("Choice {n} of {all}", { n: (chosen ?? 0) + 1, all: places });
  const slider = {
    role: "slider",
    tabindex: 0,
    autofocus: true,
    "aria-label": t("Your chance of not losing"),
    "aria-valuemax": places - 1,
    "aria-valuenow": chosen ?? 0,
    "aria-valuetext": move && `${which}. ${move.label}. ${move.figures}`,
  };
  return h(
    "div.graph",
    {},
    h("div.scale", { "aria-hidden": true }, ["100%", "50%", "0%"].map((mark) => h("span", {}, mark))),
    h(
      "div.plot",
      { ...slider, onpointerdown: point, onpointermove: point, onkeydown },
      moves.length > 0 && drawing(paths),
      chosen !== null && move && h("span.cursor", { style: at(chosen) }),
      costliest.map((place, rank) => {
        const props = { key: place, style: at(place), "data-place": place };
        return h(`span.rank.grade-${moves[place].grade}`, props, rank + 1);
      }),
    ),
    h(
      "small",
      {},
      t("A red fall is a move of yours. New cards and the others' moves can lift the line again. Pick a spot to see its move."),
    ),
  );
}

/** @param {Record<string, string>} paths By their class. */
function drawing(paths) {
  const mount = (/** @type {HTMLElement} */ element) => {
    const svg = element.appendChild(document.createElementNS(SVG, "svg"));
    svg.setAttribute("viewBox", "0 0 100 100");
    svg.setAttribute("preserveAspectRatio", "none");
    for (const [name, shape] of Object.entries(paths)) {
      const path = svg.appendChild(document.createElementNS(SVG, "path"));
      path.setAttribute("class", name);
      path.setAttribute("d", shape);
    }
  };
  return h("div.curve", { key: paths.line, mount });
}
