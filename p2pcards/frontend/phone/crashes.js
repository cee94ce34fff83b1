// This module tells whether the engine took the page down with it the last time.
//
// A mark is stored while the engine runs in sight. Every orderly end removes it, and so does going
// out of sight, where a phone may end any page. While the engine loads, every tab sees the mark,
// since the code may be scanned again. After that only this tab does: another may run beside it.

/** Copies of the app may share an origin, each in its own folder. */
const MARK = `p2pcards engine ${new URL("../../", import.meta.url).pathname}`;

/** @typedef {"loading" | "running" | null} Stage */

/** @type {Stage} */
let stage = null;

/** Call it once, before the engine starts. */
export function watchForCrashes() {
  const hasCrashed = stores().some((store) => store.getItem(MARK));
  mark(null);
  addEventListener("pagehide", () => mark(null));
  for (const event of ["visibilitychange", "pageshow"]) addEventListener(event, () => noteEngine(stage));
  return hasCrashed;
}

/** @param {Stage} now Null once it has stopped. */
export function noteEngine(now) {
  stage = now;
  mark(document.hidden ? null : stage);
}

/** @param {Stage} shown */
function mark(shown) {
  const [ofAllTabs, ofThisTab] = stores();
  try {
    ofAllTabs?.removeItem(MARK);
    ofThisTab?.removeItem(MARK);
    if (shown) (shown === "loading" ? ofAllTabs : ofThisTab)?.setItem(MARK, shown);
  } catch {
    // The storage is full, which the engine will say.
  }
}

function stores() {
  try {
    return [localStorage, sessionStorage].filter(Boolean);
  } catch {
    return [];
  }
}
