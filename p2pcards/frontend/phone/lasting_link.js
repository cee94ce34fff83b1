// This module gives the page a link of its own that is dialled again whenever it is lost. Its
// frames are JSON.

import { fromText, toText } from "./bytes.js";
import { Link } from "./link.js";
import { socketTo } from "./sockets.js";
import { code, whenAwake } from "./state.js";

const REDIAL_MS = 1000;
const OPENS_A_REFUSAL = 0x92;

/**
 * @param {number} use
 * @param {Uint8Array} seed
 * @param {object} handlers
 * @param {() => unknown} [handlers.greeting] The first frame of each link.
 * @param {(message: any) => void} handlers.came
 * @param {(why: LinkLoss) => void} handlers.lost After "other tab" it is not dialled again.
 */
export function lastingLink(use, seed, { greeting, came, lost }) {
  /** @type {Link} */
  let link;
  let timer = 0;
  let isWanted = true;
  const send = (/** @type {unknown} */ message) => link.send(fromText(JSON.stringify(message)));

  function dial() {
    clearTimeout(timer);
    link = new Link(socketTo(), use, seed, code.key, {
      made(key) {
        code.key = key; // A typed address trusts the first key that answers.
        if (greeting) send(greeting());
      },
      came(frame) {
        if (frame[0] !== OPENS_A_REFUSAL) return came(JSON.parse(toText(frame)));
        link.hangUp();
        if (!toText(frame).endsWith("other tab")) return retry("refused");
        close();
        lost("other tab");
      },
      lost: retry,
    });
  }

  /** @param {LinkLoss} why */
  function retry(why) {
    timer = setTimeout(dial, why === "broken" ? REDIAL_MS : 5 * REDIAL_MS);
    lost(why);
  }

  function close() {
    isWanted = false;
    stopWatching();
    clearTimeout(timer);
    link.hangUp();
  }

  const stopWatching = whenAwake(() => {
    link.dropIfStale();
    if (link.isOver && isWanted) dial();
  });
  dial();
  return { send, close };
}
