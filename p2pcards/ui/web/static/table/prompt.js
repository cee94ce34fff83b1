// Whose turn it is, and the buttons for what the player may do.

import { h } from "../core/dom.js";
import { send } from "../core/link.js";
import { gameCalled, picture, redraw } from "../core/state.js";
import { iconButton } from "../core/widgets.js";
import { capitalised, t, withCards, word } from "../core/words.js";
import { leaveMatch } from "../dialogs/leaving.js";
import { hintedMove } from "./hand.js";
import { cardsOf, cardsToPick, movesMadeBy, movesWith, pick, picked, play } from "./picking.js";
import { noticeablyAwaited } from "./seats.js";

const PATIENT_SECONDS = 10;

let chosenAmount = { head: "", index: 0 };

/** @param {Match} match @param {Board} board @param {boolean} silent */
export function prompt(match, board, silent) {
  const due = match.legal.length > 0;
  const hinted = hintedMove(match);
  const asked =
    due &&
    (hinted && !picked(match).length
      ? t("Hint: {move}", { move: hinted.words })
      : board.prompt(match));
  const isCounting = !due && !silent && match.holdup?.reason !== "gave up";
  const seconds =
    isCounting && picture.waited >= PATIENT_SECONDS && t("{n} s", { n: picture.waited });
  const exit = !due && !silent && wayOut(match);
  return h(
    "div.prompt",
    { class: { stalled: exit } },
    h(
      "p",
      {},
      h("span", { role: "status" }, silent ? "" : withCards(asked || waiting(match))),
      seconds && h("span.seconds", {}, seconds),
    ),
    h(
      "div.actions",
      {},
      due && (picked(match).length ? cardActions(match, board) : otherActions(match, board)),
      exit,
    ),
  );
}

/** Dealing takes no time, so it counts as a wait only once it stalls. @param {Match} match */
function noticeableHoldup(match) {
  const { holdup } = match;
  return holdup?.reason === "gave up" || noticeablyAwaited(match).length ? holdup : null;
}

/** @param {Match} match */
function waiting(match) {
  const holdup = noticeableHoldup(match);
  if (holdup && holdup.reason !== "thinking") return holdup.text;
  if (match.resigning) return t("You will resign when your turn comes.");
  const awaited = noticeablyAwaited(match).filter((seat) => seat !== match.seat);
  const names = awaited.map((seat) => match.seats[seat].name).join(", ");
  return names ? t("Waiting for {names}…", { names }) : t("Dealing…");
}

/** A wait that may never end comes with a way out. @param {Match} match */
function wayOut(match) {
  const reason = noticeableHoldup(match)?.reason;
  const onclick = () => leaveMatch(match);
  if (reason === "gave up") return h("button.primary", { onclick }, t("Back to the lobby"));
  const isLong = reason && reason !== "thinking" && picture.waited >= PATIENT_SECONDS;
  return isLong && h("button.plain", { onclick }, t("Stop waiting"));
}

/** What the picked cards can do. @param {Match} match @param {Board} board */
function cardActions(match, board) {
  const moves = movesMadeBy(match, board, picked(match));
  const withMore = movesWith(match, picked(match)).filter((move) => !moves.includes(move));
  const whole = board.quick(match) && withMore.at(-1);
  return [
    moves.map((move, index) => {
      const keys = [keyOf(match, move.verb), index === 0 && "ArrowUp"];
      return moveButton(match, board, move, "primary", keys.filter(Boolean).join(" "));
    }),
    whole && moveButton(match, board, whole, "plain"),
    iconButton("close", t("Put them back"), () => pick(match, []), shortcut("Escape")),
  ];
}

/** The moves that take no card. @param {Match} match @param {Board} board */
function otherActions(match, board) {
  const cardless = match.legal.filter((move) => !cardsToPick(match, board, move).length);
  const withAmounts = cardless.filter((move) => move.amount !== null);
  const verbs = [...new Set(withAmounts.map((move) => move.verb))];
  const { primary } = gameCalled(match.terms.game);
  const kind = (/** @type {Move} */ { verb }) =>
    match.legal.length === 1 || primary.includes(verb) ? "primary" : "plain";
  return [
    cardless
      .filter((move) => move.amount === null)
      .map((move) => moveButton(match, board, move, kind(move), keyOf(match, move.verb))),
    keyedCardActions(match, board),
    verbs.map((verb) =>
      amountControl(
        match,
        board,
        withAmounts.filter((move) => move.verb === verb),
      ),
    ),
    match.hints &&
      match.legal.length > 1 &&
      iconButton("hint", t("Hint"), () => send("hint"), shortcut("H")),
  ];
}

/**
 * A verb that takes cards and has a key gets a button before any card is picked. That makes its
 * only move, or else picks the first card that it can use.
 * @param {Match} match
 * @param {Board} board
 */
function keyedCardActions(match, board) {
  return gameCalled(match.terms.game).keys.map(({ verb, key }) => {
    const moves = match.legal.filter((move) => move.verb === verb);
    const card = match.hand.find((each) => moves.some((move) => cardsOf(move).includes(each)));
    if (!card) return null;
    if (moves.length === 1) return moveButton(match, board, moves[0], "plain", key);
    const props = { ...shortcut(key), onclick: () => pick(match, [card]) };
    return h("button.plain", props, `${capitalised(word(verb))}…`, keyCap(key));
  });
}

/** @param {Match} match @param {string} verb */
function keyOf({ terms }, verb) {
  return gameCalled(terms.game).keys.find((each) => each.verb === verb)?.key;
}

/** @param {string | undefined} keys With spaces between them. */
function shortcut(keys) {
  return { "aria-keyshortcuts": keys || null };
}

/** @param {string} keys */
function keyCap(keys) {
  return h("kbd", { "aria-hidden": true }, keys.split(" ")[0].replace("ArrowUp", "↑"));
}

/** @param {Match} match @param {Board} board @param {Move[]} moves One for each amount, rising. */
function amountControl(match, board, moves) {
  const index =
    chosenAmount.head === match.head ? Math.min(chosenAmount.index, moves.length - 1) : 0;
  const choose = (/** @type {number} */ wanted) => {
    chosenAmount = { head: match.head, index: Math.max(0, Math.min(wanted, moves.length - 1)) };
    redraw();
  };
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    choose(target.selectedIndex);
  const amounts = moves.map((move, each) => h("option", { selected: each === index }, move.amount));
  return h(
    "span.amount",
    {},
    moveButton(match, board, moves[index], "plain"),
    iconButton("minus", t("Less"), () => choose(index - 1), { "data-repeats": true }),
    h("select", { "aria-label": t("Amount"), onchange }, amounts),
    iconButton("plus", t("More"), () => choose(index + 1), { "data-repeats": true }),
  );
}

/**
 * @param {Match} match
 * @param {Board} board
 * @param {Move} move
 * @param {"primary" | "plain"} kind
 * @param {string} [keys]
 */
function moveButton(match, board, move, kind, keys) {
  const [label, smallPrint] = String(board.label(move, match)).split("\n");
  return h(
    `button.${kind}`,
    {
      "data-move": move.notation,
      ...shortcut(keys),
      class: { hinted: move === hintedMove(match) },
      onclick: () => play(match, move),
    },
    h("span", {}, withCards(label), smallPrint && h("small", {}, smallPrint)),
    keys && keyCap(keys),
  );
}
