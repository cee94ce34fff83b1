// This module makes the page only the screen of a seat that the laptop keeps. server/phones/lent.py
// is the other end.

import { redraw, ui } from "../core/state.js";
import { fromHex, randomBytes, toHex } from "./bytes.js";
import { peerIsGone, peerSaid } from "./carrier.js";
import { blameTheLink } from "./cut_off.js";
import { lastingLink } from "./lasting_link.js";
import { USE } from "./link.js";
import { memory, remember } from "./memory.js";
import { giveUp, stopEngine } from "./own_seat.js";
import { code, phone } from "./state.js";

/** @type {{close(): void} | undefined} */
let current;

/** Call this only once the player has agreed to it. */
export function borrowSeat() {
  phone.hasAgreed = true;
  showLentSeat();
}

/** Show the lent seat with its past matches. To sit down takes `borrowSeat`. */
export function showLentSeat() {
  if (phone.isLent) return redraw();
  Object.assign(phone, { isLent: true, mishap: null });
  stopEngine();
  const lentSeed = memory.lentSeed ?? toHex(randomBytes(32));
  remember({ lentSeed });
  const link = lastingLink(USE.lent, fromHex(lentSeed), {
    greeting: () => [[memory.language, ...navigator.languages].join(), code.secret],
    came: (message) => peerSaid(message, link.send),
    lost(why) {
      if (why === "other tab") return giveUp(why);
      ui.link = why === "broken" ? "retrying" : "stopped";
      phone.isSitting = false;
      blameTheLink();
      peerIsGone();
    },
  });
  current = link;
  redraw();
}

export function leaveLentSeat() {
  current?.close();
  phone.isLent = phone.hasAgreed = false;
  ui.link = "up";
  stopEngine();
}
