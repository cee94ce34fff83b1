// This module keeps the screen on at a table, since every draw needs every seat. Plain HTTP has no
// Wake Lock, so NoSleep.js plays a silent video, which only a tap may start.

import { model } from "../core/state.js";
import { phone } from "./state.js";

/** @type {{enable(): Promise<void>, disable(): void} | undefined} */
let noSleep;

export function prepareToStayAwake() {
  if (!("hasEngine" in document.documentElement.dataset)) return;
  const script = document.createElement("script");
  script.src = "fetched/nosleep/dist/NoSleep.min.js";
  script.onload = () => (noSleep = new /** @type {any} */ (window).NoSleep());
  document.head.append(script);
  // A browser pauses the video whenever it likes, so each tap starts it again.
  for (const event of ["click", "submit", "touchend", "visibilitychange"])
    addEventListener(event, followTheTable);
}

export function followTheTable() {
  if (model.match || model.room || phone.isSitting) noSleep?.enable().catch(() => {});
  else noSleep?.disable();
}
