// Keeps up with the laptop's tables while the player sits at none. It needs no engine.

import { picture, redraw } from "../core/state.js";
import { randomBytes } from "./bytes.js";
import { lastingLink } from "./lasting_link.js";
import { USE } from "./link.js";
import { code, phone } from "./state.js";

/** @type {{language: string, close: () => void} | null} */
let glance = null;

/** After each change of the picture. */
export function followTables() {
  const language = picture.match || picture.room || code.isDamaged ? null : picture.language;
  if (language === (glance?.language ?? null)) return;
  glance?.close();
  glance = language === null ? null : { language, close: ask(language).close };
  if (!glance) phone.tables = null;
}

/** Under a key that is used for nothing else. @param {string} language */
function ask(language) {
  return lastingLink(USE.glance, randomBytes(32), {
    greeting: () => ({ secret: code.secret, language }),
    came(tables) {
      Object.assign(phone, { tables, glanceLost: null });
      redraw();
    },
    lost(why) {
      Object.assign(phone, { tables: null, glanceLost: why });
      redraw();
    },
  });
}
