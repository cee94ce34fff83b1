// This module asks for the player's name, on the first visit only.

import { h } from "../core/dom.js";
import { send } from "../core/link.js";
import { fan, submitting } from "../core/widgets.js";
import { t } from "../core/words.js";

export function welcomeScreen() {
  const field = {
    "aria-label": t("Your name"),
    placeholder: t("Your name"),
    maxlength: 32,
    required: true,
    autocomplete: "nickname",
    mount: (/** @type {HTMLElement} */ input) => input.focus(),
  };
  return h(
    "main.welcome",
    {},
    fan(["10C", "JD", "QS", "KH", "AS"]),
    h("h1", {}, t("Cards with the people around you")),
    h("p.muted", {}, t("No server, no account, and a deal that nobody can see or rig.")),
    h(
      "form.row",
      { onsubmit: submitting((name) => send("rename", { name })) },
      h("input", field),
      h("button.primary", {}, t("Come in")),
    ),
    h("small", {}, t("Others on your network will see this name.")),
  );
}
