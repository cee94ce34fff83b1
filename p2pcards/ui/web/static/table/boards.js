import { daupun } from "./daupun.js";
import { durak } from "./durak.js";
import { generic } from "./generic.js";

/** @param {Match} match @returns {Board} */
export function boardOf({ terms }) {
  return terms.game === "durak" ? durak : terms.game === "daupun" ? daupun : generic;
}
