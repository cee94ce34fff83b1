// This module draws the whole page, from the peer's view model and a little state of its own.

import { allowSound, cueTurn } from "./core/cues.js";
import { h, patch, wipe } from "./core/dom.js";
import { ignoreDoubleClicks } from "./core/double_click.js";
import { withFlights } from "./core/flight.js";
import { listenForKeys } from "./core/keys.js";
import { linkBy } from "./core/link.js";
import { drawWith, model, redraw, ui } from "./core/state.js";
import { toast } from "./core/widgets.js";
import { declareLanguage } from "./core/words.js";
import { acceptDroppedFiles } from "./dialogs/audit.js";
import { closeStaleConfirmation } from "./dialogs/leaving.js";
import { header } from "./header.js";
import { awards } from "./lobby/awards.js";
import { movedBanner } from "./lobby/phones.js";
import { roomScreen } from "./lobby/room.js";
import { notices } from "./notices.js";
import { withdrawOffer } from "./practice/learn.js";
import { practiceNotices } from "./practice/screen.js";
import { boardIsReady, boardOf, giveUpBoard, prepareBoard } from "./table/boards.js";
import { generic } from "./table/generic.js";
import { matchScreen, withTable } from "./table/match.js";
import { follow } from "./table/stage.js";

/**
 * The surroundings are what a laptop's page and a phone's do differently.
 * @typedef {object} Surroundings
 * @property {Carrier} carrier
 * @property {() => Child} banner
 * @property {() => Child} lobby Whatever is shown away from a table.
 * @property {() => Child} [instead] In place of every screen, if it gives anything.
 * @property {() => void} [afterNews]
 */

/** @type {Surroundings} */
let surroundings;

function screen() {
  const { match, room } = model;
  if (match) return boardIsReady(match) && matchScreen(match);
  if (room) return roomScreen(room);
  return surroundings.lobby();
}

function page() {
  return [
    header(),
    surroundings.banner(),
    model.warnings.map((warning) => h("p.banner", { role: "alert" }, warning)),
    movedBanner(),
    notices(),
    practiceNotices(),
    !model.match && awards(),
    surroundings.instead?.() || screen(),
    ui.dialog?.(),
    ui.toast && toast(ui.toast),
  ];
}

function whereabouts() {
  return model.match?.id ?? model.room?.table.id;
}

let place = whereabouts();

function draw() {
  if (!model.language) return;
  declareLanguage();
  document.body.classList.toggle("four-colours", Boolean(model.settings.four_colours));
  prepareBoard();
  try {
    withFlights(() => withTable(() => patch(document.body, page())));
  } catch (error) {
    const { match } = model;
    if (!match || boardOf(match) === generic) throw error;
    // The game's board gave something that can't be drawn, and left the page half done.
    giveUpBoard(match.terms.game, error);
    wipe(document.body);
    follow(null);
  }
}

function showNews() {
  surroundings.afterNews?.();
  if (place !== whereabouts()) {
    place = whereabouts();
    ui.dialog = null;
    if (model.match) withdrawOffer();
    scrollTo(0, 0);
  }
  closeStaleConfirmation();
  cueTurn();
  redraw();
}

/** @param {Surroundings} chosen */
export function startPage(chosen) {
  surroundings = chosen;
  drawWith(draw);
  linkBy(surroundings.carrier, showNews);
  addEventListener("resize", redraw);
  for (const input of ["click", "keydown"]) addEventListener(input, allowSound, true);
  ignoreDoubleClicks();
  listenForKeys();
  acceptDroppedFiles();
}
