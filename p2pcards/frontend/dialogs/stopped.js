// This dialog is what a tab says once it has lost its peer.

import { h } from "../core/dom.js";
import { reconnect } from "../core/socket.js";
import { model, ui } from "../core/state.js";
import { t } from "../core/words.js";

export function linkBanner() {
  if (ui.link === "up") return null;
  if (ui.link === "retrying") {
    return h("div.banner.bad.unlinked", { role: "status" }, t("No link to p2pcards. Trying again…"));
  }
  return h(
    "div.banner.bad.unlinked",
    { key: "stopped", role: "alert" },
    h("strong", {}, t("The p2pcards that opened this tab has stopped.")),
    h(
      "p",
      {},
      t("Each run has a link of its own, so close this tab and use the new one."),
      " ",
      model.match?.seat != null && [t("Your match is saved."), " "],
      t("If none is running, start it in a terminal:"),
      " ",
      h("code", {}, `${model.command} ${model.arguments}`.trim()),
    ),
    h("button.small", { onclick: reconnect }, t("It is still running")),
  );
}
