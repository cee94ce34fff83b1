// This module keeps the screen on at a table, since every draw needs every seat. The app holds a
// wake lock. Plain HTTP has none, so there NoSleep.js plays a silent video, which only a tap may
// start.

import { model } from "../core/state.js";
import { phone } from "./state.js";

/** @type {{enable(): Promise<void>, disable(): void, noSleepVideo?: HTMLVideoElement} | undefined} */
let keeper;

export function prepareToStayAwake() {
  // A muted video keeps no screen on. With this, Safari mixes our sound with the phone's music.
  if ("audioSession" in navigator) Object.assign(Object(navigator.audioSession), { type: "ambient" });
  if ("wakeLock" in navigator) keeper = wakeLock();
  else {
    import("../fetched/nosleep.js").then(({ NoSleep }) => {
      keeper = new NoSleep();
      // The clip is rewound by a script, which a busy phone can run too late.
      keeper?.noSleepVideo?.addEventListener("ended", followTheTable);
    }, () => {}); // Without it the screen only locks as usual.
  }
  // A browser ends either whenever it likes, so each tap starts it again.
  for (const event of ["click", "submit", "touchend", "visibilitychange"])
    addEventListener(event, followTheTable);
}

export function followTheTable() {
  if (model.match || model.room || phone.isSitting) keeper?.enable().catch(() => {});
  else keeper?.disable();
}

/** NoSleep.js would take a new lock at each call, and release only the last. */
function wakeLock() {
  /** @type {Promise<WakeLockSentinel> | null} */
  let held = null;
  return {
    async enable() {
      if (held) return;
      const asked = (held = navigator.wakeLock.request("screen"));
      const forget = () => held === asked && (held = null);
      await asked.then((lock) => (lock.onrelease = forget), forget);
    },
    disable() {
      held?.then((lock) => lock.release(), () => {});
      held = null;
    },
  };
}
