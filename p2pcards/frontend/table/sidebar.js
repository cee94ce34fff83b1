// This module draws the move list and the chat.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { send } from "../core/link.js";
import { model } from "../core/state.js";
import { submitting } from "../core/widgets.js";
import { t, withCards } from "../core/words.js";
import { confirmResigning } from "../dialogs/leaving.js";
import { aboutPractice } from "../practice/screen.js";
import { drawerIsOpen, setDrawer } from "./drawer.js";

/** @param {Match} match */
export function sidebar(match) {
  const seated = match.seat !== null;
  const resign = () => {
    setDrawer(false);
    confirmResigning(match);
  };
  const moves = match.log.slice(model.practice?.first_line).map(({ text, move }) =>
    h("li", { class: { muted: !move } }, withCards(text)),
  );
  const props = {
    class: { open: drawerIsOpen() },
    // Shut, it is still there for screen readers, for Tab and for the chat's key.
    mount: (/** @type {Element} */ aside) =>
      aside.addEventListener("focusin", () => setDrawer(true)),
    onkeydown: (/** @type {KeyboardEvent} */ { key, target }) => {
      if (key === "Escape" && target instanceof HTMLInputElement) setDrawer(false);
    },
  };
  const aside = h(
    "aside.sidebar",
    props,
    h(
      "section.moves",
      {},
      h(
        "header",
        {},
        h("h2", {}, t("Moves")),
        !seated && h("span.tag", {}, t("You are watching")),
        match.may_resign && h("button.quiet.small", { onclick: resign }, icon("flag"), t("Resign")),
      ),
      scroller(t("Moves"), moves),
    ),
    model.practice
      ? h("section.about-practice", {}, aboutPractice(model.practice))
      : chat(model.room ? !model.room.watching : seated),
  );
  return [drawerIsOpen() && h("div.scrim", { onclick: () => setDrawer(false) }), aside];
}

/** @param {boolean} maySpeak */
export function chat(maySpeak) {
  const lines = model.chat.map(({ number, name, line }) =>
    h("li", { key: number }, h("strong", {}, name), " ", line),
  );
  const heading = h("header", {}, h("h2", {}, t("Chat")));
  return h("section.chat", {}, heading, scroller(t("Chat"), lines), maySpeak && chatForm());
}

/** @param {string} label @param {Child[]} items */
function scroller(label, items) {
  return h("div.scroller", { role: "log", "aria-label": label, tabindex: 0 }, h("ol", {}, items));
}

function chatForm() {
  const onsubmit = submitting((line, form) => {
    send("say", { line });
    form.reset();
    form.querySelector("input")?.focus(); // From the button, the next letters would play moves.
  });
  const label = t("Say something");
  return h(
    "form.row",
    { onsubmit },
    h("input", {
      "aria-label": label,
      placeholder: label,
      maxlength: 400,
      "aria-keyshortcuts": "C",
    }),
    h("button.quiet.round", { "aria-label": t("Send") }, icon("send")),
  );
}
