// This module keeps the screen on at a table, since every draw needs every seat. Plain HTTP has no
// Wake Lock, so NoSleep.js plays a silent video, which only a tap may start.

import { model } from "../core/state.js";
import { phone } from "./state.js";

/** @type {{enable(): Promise<void>, disable(): void, noSleepVideo?: HTMLVideoElement} | undefined} */
let noSleep;

export function prepareToStayAwake() {
  // A muted video keeps no screen on. With this, Safari mixes its silence with the phone's music.
  if ("audioSession" in navigator) Object.assign(Object(navigator.audioSession), { type: "ambient" });
  import("../fetched/nosleep.js").then(({ NoSleep }) => {
    noSleep = new NoSleep();
    // The clip is rewound by a script, which a busy phone can run too late.
    noSleep?.noSleepVideo?.addEventListener("ended", followTheTable);
  }, () => {}); // Without it the screen only locks as usual.
  // A browser pauses the video whenever it likes, so each tap starts it again.
  for (const event of ["click", "submit", "touchend", "visibilitychange"])
    addEventListener(event, followTheTable);
}

export function followTheTable() {
  if (model.match || model.room || phone.isSitting) noSleep?.enable().catch(() => {});
  else noSleep?.disable();
}
