// This module draws a club's screen: the organiser's if the club sends a desk, and else the room's.

import { h, patch } from "../core/dom.js";
import { ignoreDoubleClicks } from "../core/double_click.js";
import { withFlights } from "../core/flight.js";
import { linkBy, send } from "../core/link.js";
import { drawWith, model, redraw, ui } from "../core/state.js";
import { toast } from "../core/widgets.js";
import { declareLanguage, t } from "../core/words.js";
import { prepareBoard } from "../table/boards.js";
import { withTable } from "../table/match.js";
import { deskScreen } from "./desk.js";
import { fitPanels } from "./fit.js";
import { roomScreen } from "./room.js";
import { club } from "./state.js";

const LANGUAGE = "club's language";

/** @type {() => string | null} */
let whyNoLink;

/**
 * @param {Pick<Carrier, "isOpen" | "send">} carrier
 * @param {() => string | null} whyLost Says why the link is lost, if that is more than a break.
 */
export function startScreen(carrier, whyLost) {
  whyNoLink = whyLost;
  drawWith(draw);
  linkBy(/** @type {Carrier} */ (carrier), () => {
    const language = chosenLanguage();
    if (language && language !== model.language) send("speak", { language });
    redraw();
  });
  addEventListener("resize", redraw);
  ignoreDoubleClicks();
}

export function chosenLanguage() {
  return sessionStorage.getItem(LANGUAGE);
}

function draw() {
  if (!model.language) return;
  declareLanguage();
  if (club.night) document.title = club.night.name;
  if (model.match) prepareBoard();
  withFlights(() => withTable(() => patch(document.body, page())));
  fitPanels();
}

function page() {
  const { night, desk } = club;
  const lost = ui.link !== "up" && (whyNoLink() ?? t("No link to the club. Trying again…"));
  return [
    lost && h("p.banner.bad.unlinked", { role: "status" }, lost),
    night && (desk ? deskScreen(night, desk, languageSwitch()) : roomScreen(night, languageSwitch())),
    ui.dialog?.(),
    ui.toast && toast(ui.toast),
  ];
}

function languageSwitch() {
  const [language, name] = model.language === "ru" ? ["en", "English"] : ["ru", "Русский"];
  const onclick = () => {
    sessionStorage.setItem(LANGUAGE, language);
    send("speak", { language });
  };
  return h("button.quiet.language", { lang: language, onclick }, name);
}
