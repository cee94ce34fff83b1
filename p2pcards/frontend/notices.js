// This module draws what stays above the screen until the player has answered it.

import { h } from "./core/dom.js";
import { send } from "./core/link.js";
import { model, redraw } from "./core/state.js";
import { lentMark } from "./core/widgets.js";
import { t, withCards } from "./core/words.js";
import { isAskedAbout, memberNotices } from "./lobby/members.js";

/** @type {Set<string>} The keys of the notices that this page has put away. */
const read = new Set();

export function notices() {
  const unread = model.match ? model.notices.filter(({ key }) => !read.has(key)) : [];
  const namesakes = model.namesakes.filter(({ key }) => !isAskedAbout(key));
  return h("div.notices", {}, memberNotices(), unread.map(notice), namesakes.map(namesakeWarning));
}

/** @param {ViewModel["notices"][number]} notice */
function notice({ key, text, is_about_lending: isAboutLending }) {
  const onclick = () => {
    read.add(key);
    redraw();
  };
  return h(
    "p.banner",
    { key, role: "alert" },
    isAboutLending && lentMark({ "aria-hidden": true }),
    h("span", {}, withCards(text)),
    h("button.small", { onclick }, t("Got it")),
  );
}

/** @param {ViewModel["namesakes"][number]} namesake */
function namesakeWarning({ name, key, warning }) {
  const answer = (/** @type {string} */ label, /** @type {boolean} */ isThem) =>
    h("button.small", { onclick: () => send("accept", { name, key, is_them: isThem }) }, label);
  return h(
    "p.banner",
    { key, role: "alert" },
    h("span", {}, warning),
    answer(t("It is them"), true),
    answer(t("Somebody else"), false),
  );
}
