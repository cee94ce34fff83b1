// This module draws the table's clock, which everybody sees run.

import { h } from "../core/dom.js";
import { model } from "../core/state.js";
import { t } from "../core/words.js";

const LAST_SECONDS = 10;

export function turnClock() {
  const { clock } = model;
  if (!clock) return null;
  const props = {
    role: "timer",
    class: { low: clock.left <= Math.min(LAST_SECONDS, clock.of / 2) },
    style: { "--left": clock.left / clock.of },
  };
  return h("span.clock", props, t("{n} s", { n: clock.left }));
}
