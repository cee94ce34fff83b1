// Keeps up with the laptop's tables while the player sits at none. It needs no engine.

import { picture, redraw } from "../core/state.js";
import { randomBytes } from "./bytes.js";
import { lastingLink } from "./lasting_link.js";
import { USE } from "./link.js";
import { code, phone } from "./state.js";

/** @type {{language: string, close: () => void} | null} */
let preview = null;

/** After each change of the picture. */
export function followTables() {
  const language = picture.match || picture.room || code.isDamaged ? null : picture.language;
  if (language === (preview?.language ?? null)) return;
  preview?.close();
  preview = language === null ? null : { language, close: ask(language).close };
  if (!preview) phone.tables = null;
}

/** Under a key that is used for nothing else. @param {string} language */
function ask(language) {
  return lastingLink(USE.preview, randomBytes(32), {
    greeting: () => ({ secret: code.secret, language }),
    came(tables) {
      Object.assign(phone, { tables, previewLost: null });
      redraw();
    },
    lost(why) {
      Object.assign(phone, { tables: null, previewLost: why });
      redraw();
    },
  });
}
