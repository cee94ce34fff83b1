// This module lets the lobby start a club night, and links to its screens once it runs.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { send } from "../core/link.js";
import { redraw } from "../core/state.js";
import { choice, closeDialog, toggle } from "../core/widgets.js";
import { t } from "../core/words.js";
import { openOffer } from "../dialogs/setup.js";

const ROUNDS = [1, 2, 3, 4, 5, 6];
const USUAL_SEATS = 4;

/** @param {OwnClub | null} club */
export function clubButton(club) {
  const onclick = () => club && openSetup(club);
  const isOffered = club && !club.desk;
  return isOffered && h("button.quiet", { onclick, disabled: club.is_starting }, icon("people"), t("Run a club night"));
}

/** @param {OwnClub | null} club */
export function clubNotice(club) {
  if (!club?.desk) return null;
  const apart = { target: "_blank", rel: "noopener noreferrer" };
  return h(
    "div.notice.interrupted",
    { mount: () => scrollTo(0, 0) },
    h("p", {}, h("strong", {}, club.name), h("small", {}, t("Your club night is on. To play too, join it below."))),
    h("a.button.primary", { href: club.desk, ...apart }, t("Organise")),
    h("a.button", { href: club.room, ...apart }, t("The room's screen")),
  );
}

/** @param {OwnClub} club */
function openSetup({ name }) {
  const night = { name: name || t("Card club"), rounds: 3, final: true };
  const set = (/** @type {Partial<typeof night>} */ changes) => {
    Object.assign(night, changes);
    redraw();
  };
  const nameField = {
    maxlength: 32,
    mount: (/** @type {HTMLInputElement} */ input) => (input.value = night.name),
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => (night.name = target.value),
  };
  openOffer({
    title: () => t("Run a club night"),
    seats: USUAL_SEATS,
    fields: () => [
      h("label.setting", {}, t("The club's name"), h("input", nameField)),
      choice(t("Rounds"), ROUNDS.map((n) => [n, String(n)]), night.rounds, (rounds) => set({ rounds })),
      toggle(t("The final"), t("The leaders then play for the title."), night.final, (final) => set({ final })),
    ],
    label: () => t("Open the doors"),
    submit({ game, seats, options }) {
      send("openclub", { ...night, game, seats, options });
      closeDialog();
    },
  });
}
