// This module draws a table's awards.

import { h } from "../core/dom.js";
import { bothSides, drawing, oval, shape } from "../core/drawing.js";
import { send } from "../core/link.js";
import { model } from "../core/state.js";
import { iconButton } from "../core/widgets.js";
import { t } from "../core/words.js";

/** @type {Record<Award["kind"], [ribbon: string, emblem: string]>} */
const MEDALS = {
  unbeaten: ["#2a6cb0", "M32 27l10 4v8q0 9-10 13q-10-4-10-13v-8Z"],
  champion: ["#b8432e", "M21 47l-1-16l7 6l5-9l5 9l7-6l-1 16Z"],
  "good sport": ["#d9628a", "M32 50q-12-8-12-15a6 6 0 0 1 12-1a6 6 0 0 1 12 1q0 7-12 15"],
  comeback: ["#2f9463", "M32 27l11 12h-7v11h-8v-11h-7Z"],
  streak: ["#e07a1f", "M36 26l-13 15h7l-2 11l13-16h-7Z"],
  "ever present": ["#7a5bc7", "M24 27h4v11h13v13h-4v-8h-9v8h-4Z"],
};

/** Away from any table they can be put away. A closed table shows them for as long as it is seen. */
export function awards() {
  if (!model.awards) return null;
  const mayDismiss = !model.match && !model.room;
  return h(
    "section.awards",
    { "aria-label": model.awards.heading },
    h(
      "header",
      {},
      h("h3", {}, model.awards.heading),
      mayDismiss && iconButton("close", t("Dismiss"), () => send("dismissawards")),
    ),
    h("ul", {}, model.awards.awards.map(award)),
  );
}

/** @param {Award} award */
function award({ kind, title, names, why }) {
  const [ribbon, emblem] = MEDALS[kind];
  const medal = drawing([
    ...bothSides(shape(ribbon, "M13 2h13l12 22l-12 5Z")),
    oval("#c8922a", 32, 39, 22),
    oval("#f6d074", 32, 39, 18.5),
    shape("#8a5a14", emblem),
  ]);
  const words = h("div", {}, h("strong", {}, title), " ", names.join(", "), h("small", {}, why));
  return h("li", { key: kind }, medal, words);
}
