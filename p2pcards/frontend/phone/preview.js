// This module keeps the table preview up to date while the player sits at no table. It needs no
// engine.

import { model, redraw } from "../core/state.js";
import { randomBytes } from "./bytes.js";
import { lastingLink } from "./lasting_link.js";
import { USE } from "./link.js";
import { code, phone } from "./state.js";

/** @type {{language: string, close: () => void} | null} */
let preview = null;

/** Call this after each change of the view model. */
export function followTables() {
  const language = model.match || model.room || code.isDamaged ? null : model.language;
  if (language === (preview?.language ?? null)) return;
  preview?.close();
  preview = language === null ? null : { language, close: ask(language).close };
  if (!preview) phone.tables = null;
}

/** Ask for the tables, under a key that is used for nothing else. @param {string} language */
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
