// This module knows which chat messages are news. Those that were there when the page came to the
// table are not. sidebar.js draws them.

/** A message is news for as long as a bubble's animation lasts. */
const FRESH_MS = 6000;

/** @type {string | undefined} */
let table;
let lastHeard = -1;
let unread = false;
/** @type {Map<number, Match["chat"][number] & {at: number}>} By seat. */
const latest = new Map();

/** @param {Match | null} match */
export function followChat(match) {
  const lines = match?.chat ?? [];
  if (match?.terms.id !== table) {
    table = match?.terms.id;
    unread = false;
    latest.clear();
  } else {
    for (const line of lines) {
      if (line.number <= lastHeard || (line.seat !== null && line.seat === match?.seat)) continue;
      if (line.seat !== null) latest.set(line.seat, { ...line, at: performance.now() });
      unread = true;
    }
  }
  lastHeard = lines.at(-1)?.number ?? -1;
}

/** Return what another player has just said, if anything. @param {number} seat */
export function justSaid(seat) {
  const line = latest.get(seat);
  return line && performance.now() - line.at < FRESH_MS ? line : null;
}

export function hasUnreadChat() {
  return unread;
}

export function markChatRead() {
  unread = false;
}
