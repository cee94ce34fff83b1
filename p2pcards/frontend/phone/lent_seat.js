// This module makes the page only the screen of a seat that the laptop keeps. server/phones/lent.py
// is the other end.

import { redraw, ui } from "../core/state.js";
import { fromHex, randomBytes, toHex } from "./bytes.js";
import { peerIsGone, peerSaid } from "./carrier.js";
import { lastingLink } from "./lasting_link.js";
import { USE } from "./link.js";
import { stopEngine } from "./own_seat.js";
import { code, memory, phone, remember } from "./state.js";

/** Call this only once the player has agreed to it. */
export function borrowSeat() {
  if (phone.isLent) return;
  Object.assign(phone, { isLent: true, mishap: null });
  stopEngine();
  const lentSeed = memory.lentSeed ?? toHex(randomBytes(32));
  remember({ lentSeed });
  const link = lastingLink(USE.lent, fromHex(lentSeed), {
    greeting: () => [[memory.language, ...navigator.languages].join(), code.secret],
    came: (message) => peerSaid(message, link.send),
    lost(why) {
      ui.link = why === "broken" ? "retrying" : "stopped";
      phone.isSitting = false;
      peerIsGone();
    },
  });
  redraw();
}
