// This module draws who has come back under a new key: the host's question, what became of it, and
// the links of those at the table.

import { h } from "../core/dom.js";
import { send } from "../core/link.js";
import { model, openDialog } from "../core/state.js";
import { closeDialog, dialog } from "../core/widgets.js";
import { t } from "../core/words.js";

/** Draw the banners, which show over a match too. */
export function memberNotices() {
  if (!model.members) return null;
  const { returning, notices, offer } = model.members;
  return [returning.map(question), offer && offerOfAMove(offer), notices.map(notice)];
}

/** Say whether the host is being asked about a key, which is warning enough. @param {string} key */
export function isAskedAbout(key) {
  return Boolean(model.members?.returning.some((each) => each.key === key));
}

/** @param {ReturningPlayer} player */
function question({ key, question: text, earlier }) {
  const [only] = earlier.length === 1 ? earlier : [];
  const answer = (/** @type {string | null} */ old) => () => send("recognise", { new: key, old });
  return banner(
    { key, role: "alert" },
    [text, h("small", {}, only && `${only.record}. `, h("span.effect", {}, effect()))],
    earlier.map(({ key: old, record }) =>
      h("button.small.primary", { onclick: answer(old) }, only ? t("It is them") : record),
    ),
    h("button.small", { onclick: answer(null) }, t("Somebody else")),
  );
}

function effect() {
  return t("If you confirm, they get that score and those past matches.");
}

/** @param {LinkNotice} offer */
function offerOfAMove({ id, text }) {
  const answer = (/** @type {boolean} */ isMine) => () => send("answermove", { id, is_mine: isMine });
  return banner(
    { key: id, role: "alert" },
    text,
    h("button.small.primary", { onclick: answer(true) }, t("That is me")),
    h("button.small", { onclick: answer(false) }, t("Somebody else")),
  );
}

/** @param {LinkNotice} link */
function notice({ id, text, is_a_warning: isAWarning }) {
  return banner(
    { key: id, role: "status", class: { bad: isAWarning, settled: !isAWarning } },
    text,
    !isAWarning && h("button.small", { onclick: () => send("dismisslink", { id }) }, t("Got it")),
    undoButton(id),
  );
}

/** @param {VNode["props"]} props @param {Child} text @param {Child[]} buttons */
function banner(props, text, ...buttons) {
  return h("p.banner.of-keys", props, h("span", {}, text), h("span.answers", {}, buttons));
}

/** @param {string} id */
function undoButton(id) {
  return h("button.small.quiet", { onclick: () => send("unlink", { id }) }, t("Undo the link"));
}

/** @param {ShownLink[]} links */
export function linkList(links) {
  const row = (/** @type {ShownLink} */ { id, text, detail, may_undo: mayUndo }) =>
    h("li", { key: id }, h("span", {}, text, h("small", {}, detail)), mayUndo && undoButton(id));
  return h("ul.key-links", {}, links.map(row));
}

/** Draw the room's part: the links of those here, and the host's way to make one. @param {Room} room */
export function newKeys({ hosting }) {
  const { table_links: links = [], others = [] } = model.members ?? {};
  const mayLink = hosting && others.length > 0;
  if (!links.length && !mayLink) return null;
  const title = links.length ? t("Back with a new key: {n}", { n: links.length }) : t("Played here before?");
  return h(
    "details.new-keys",
    {},
    h("summary", {}, title),
    linkList(links),
    mayLink && [
      h("p.muted", {}, t("Has somebody played here before, under another name? Choose who:")),
      h(
        "div.names",
        {},
        others.map((each) => h("button.small", { onclick: () => askWho(each) }, each.name)),
      ),
    ],
  );
}

/** @param {OtherDevice} person */
function askWho(person) {
  send("whoplayed", { key: person.key, language: model.language });
  openDialog(() => whoDialog(person));
}

/** @param {OtherDevice} person */
function whoDialog({ name, key }) {
  const players = model.earlier_players?.of === key ? model.earlier_players.players : null;
  const choose = (/** @type {string} */ old) => {
    send("recognise", { new: key, old });
    closeDialog();
  };
  const row = (/** @type {EarlierPlayer} */ { name: was, key: old, record }) =>
    h(
      "li",
      { key: old },
      h("span", {}, h("bdi", {}, was), h("small", {}, record)),
      h("button.small", { onclick: () => choose(old) }, t("It is them")),
    );
  return dialog(
    "devices",
    t("Who is {name}?", { name }),
    players?.length === 0
      ? h("p.muted", {}, t("Nobody who is away could be {name}.", { name }))
      : h("p.muted", {}, effect()),
    h("ul.key-links", {}, players?.map(row)),
  );
}
