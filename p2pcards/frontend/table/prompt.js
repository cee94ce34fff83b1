// This module says whose turn it is, and draws the buttons for what the player may do.

import { h } from "../core/dom.js";
import { send } from "../core/link.js";
import { gameCalled, model, redraw } from "../core/state.js";
import { iconButton } from "../core/widgets.js";
import { capitalised, t, withCards, word } from "../core/words.js";
import { confirmCallingOff, leaveMatch } from "../dialogs/leaving.js";
import { isBlind, offered, takeBack, waitingInBrief } from "./ahead.js";
import { turnClock } from "./clock.js";
import { hintedMove } from "./hand.js";
import {
  cardsOf,
  cardsToPick,
  movesMadeBy,
  movesWith,
  pick,
  picked,
  pressMove,
} from "./picking.js";
import { noticeablyAwaited } from "./seats.js";

const PATIENT_SECONDS = 10;
const LONGEST_LISTED_NAME = 12;

let chosenAmount = { head: "", index: 0 };

/** @param {Match} match @param {Board} board @param {boolean} silent */
export function prompt(match, board, silent) {
  const due = match.legal.length > 0;
  const advice = !silent && coachSays(match);
  const asked = advice || (due ? board.prompt(match) : aheadOfTurn(match, board));
  const { guidance, slips } = model.practice ?? {};
  const isCounting = !asked && !silent && match.wait_reason?.reason !== "gave up";
  const seconds =
    isCounting && !model.clock && model.waited >= PATIENT_SECONDS && t("{n} s", { n: model.waited });
  const goingOn = !silent && !picked(match).length && match.going_on;
  const exit = goingOn ? goOnButton(match, goingOn) : !due && !silent && wayOut(match);
  const status = silent ? "" : goingOn ? whyGoOn(match, goingOn) : asked || waiting(match);
  const isOnlooker = match.seat === null && status;
  const shown = withShortNames(isOnlooker ? `${t("You are watching")}. ${status}` : status, match);
  return h(
    "div.prompt",
    { class: { stalled: exit, "going-on": goingOn, guided: guidance && guidance.done < 1 } },
    h(
      "p",
      {
        title: shown.endsWith(status) ? null : status,
        class: { coach: advice, objecting: advice && slips },
        style: { "--done": guidance && guidance.done < 1 ? guidance.done : null },
      },
      h("span", { role: "status" }, withCards(shown)),
      seconds && h("span.seconds", {}, seconds),
      !silent && !exit && turnClock(),
    ),
    h(
      "div.actions",
      {},
      !silent && guidance?.is_reading && nextButton(match),
      exit || (picked(match).length ? cardActions(match, board) : otherActions(match, board)),
    ),
  );
}

/** Return a hint with its reason, or else the words of a lesson or a puzzle. @param {Match} match */
function coachSays(match) {
  const hinted = hintedMove(match);
  if (!hinted) return model.practice?.says;
  return !picked(match).length && `${t("Hint: {move}", { move: hinted.words })}\n${model.hint?.reason}`;
}

/** @param {Match} match */
function nextButton({ head }) {
  const props = { ...shortcut("ArrowUp"), onclick: () => send("readon", { head }) };
  return h("button.primary.read-on", props, t("Next"), keyCap("ArrowUp"));
}

/**
 * Show what the player may choose ahead, or has chosen. Somebody's absence matters more.
 * @param {Match} match
 * @param {Board} board
 */
function aheadOfTurn(match, board) {
  const [ahead, waiting] = [match.choices.ahead, waitingInBrief(match)];
  if ((noticeableWait(match)?.reason ?? "thinking") !== "thinking") return null;
  if (picked(match).length) return t("It will be played at your turn, if it still fits.");
  if (waiting.length === 1 && waiting[0].verb === "pass")
    return t("You pass, unless something new comes up.");
  if (waiting.length) {
    const moves = waiting.map((move) => labelOf(match, board, move)).join(", ");
    return t("Waiting to be played: {moves}", { moves });
  }
  return ahead.length && !ahead.some(isBlind) ? board.prompt({ ...match, legal: ahead }) : null;
}

/** Dealing takes no time, so it counts as a wait only once it stalls. @param {Match} match */
function noticeableWait(match) {
  const { wait_reason } = match;
  return wait_reason?.reason === "gave up" || wait_reason?.reason === "sealed" || noticeablyAwaited(match).length ? wait_reason : null;
}

/** @param {Match} match */
function waiting(match) {
  const wait = noticeableWait(match);
  if (wait && wait.reason !== "thinking") return wait.text;
  if (match.stage === "move" && match.awaited[0] === match.seat)
    return t("You have no other move, so you pass.");
  const awaited = noticeablyAwaited(match).filter((seat) => seat !== match.seat);
  const names = awaited.map((seat) => match.seats[seat].name).join(", ");
  return names ? t("Waiting for {names}…", { names }) : t("Dealing…");
}

/**
 * A list of long names would crowd the cards out. Each keeps its end, which tells namesakes apart.
 * @param {string} sentence
 * @param {Match} match
 */
function withShortNames(sentence, { seats }) {
  const named = seats.map(({ name }) => name).filter((name) => sentence.includes(name));
  if (named.length < 3) return sentence;
  for (const name of named.sort((a, b) => b.length - a.length)) {
    const letters = [...name];
    if (letters.length <= LONGEST_LISTED_NAME) continue;
    const short = [...letters.slice(0, LONGEST_LISTED_NAME - 4), "…", ...letters.slice(-3)];
    sentence = sentence.replace(name, () => short.join(""));
  }
  return sentence;
}

/** @param {Match} match @param {NonNullable<Match["going_on"]>} goingOn */
function whyGoOn({ wait_reason }, { so_far: soFar }) {
  return soFar ?? wait_reason?.text ?? "";
}

/** @param {Match} match @param {NonNullable<Match["going_on"]>} goingOn */
function goOnButton(match, { absent, label, agreed, call_off: callOff }) {
  if (callOff) {
    const label = callOff === "void" ? t("Call the match off") : t("Give it up");
    return h("button.primary", { onclick: () => confirmCallingOff(match, callOff) }, label);
  }
  if (agreed) return h("button.plain", { onclick: () => leaveMatch(match) }, t("Stop waiting"));
  const onclick = () => send("goon", { match: match.id, absent });
  return h("button.primary", { onclick }, withShortNames(label, match));
}

/** A wait that may never end comes with a way out. @param {Match} match */
function wayOut(match) {
  const reason = noticeableWait(match)?.reason;
  const onclick = () => leaveMatch(match);
  if (reason === "gave up") return h("button.primary", { onclick }, t("Back to the lobby"));
  const isLong = reason && reason !== "thinking" && model.waited >= PATIENT_SECONDS;
  return isLong && h("button.plain", { onclick }, t("Stop waiting"));
}

/** Draw buttons for what the picked cards can do. @param {Match} match @param {Board} board */
function cardActions(match, board) {
  const moves = movesMadeBy(match, board, picked(match));
  const withMore = movesWith(match, picked(match)).filter(
    (move) => !moves.some(({ notation }) => notation === move.notation),
  );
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

/** Draw buttons for the moves that take no card. @param {Match} match @param {Board} board */
function otherActions(match, board) {
  const cardless = offered(match).filter((move) => !cardsToPick(match, board, move).length);
  const withAmounts = cardless.filter((move) => move.amount !== null);
  const stem = (/** @type {Move} */ { verb, link }) => `${verb} ${link}`;
  const stems = [...new Set(withAmounts.map(stem))];
  const { primary } = gameCalled(match.terms.game);
  const kind = (/** @type {Move} */ { verb }) =>
    match.legal.length === 1 || primary.includes(verb) ? "primary" : "plain";
  return [
    cardless
      .filter((move) => move.amount === null)
      .map((move) => moveButton(match, board, move, kind(move), keyOf(match, move.verb))),
    keyedCardActions(match, board),
    stems.map((each) =>
      amountControl(
        match,
        board,
        withAmounts.filter((move) => stem(move) === each),
      ),
    ),
    match.choices.waiting.length > 0 &&
      h("button.plain", { ...shortcut("Escape"), onclick: () => takeBack() }, t("Undo")),
    match.hints &&
      match.legal.length > 1 &&
      iconButton("hint", t("Hint"), () => send("hint", { language: model.language }), shortcut("H")),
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
    const moves = offered(match).filter((move) => move.verb === verb);
    const card = match.hand.find((each) => moves.some((move) => cardsOf(move).includes(each)));
    if (!card) return null;
    if (moves.length === 1) return moveButton(match, board, moves[0], "plain", key);
    const props = { ...shortcut(key), onclick: () => pick(match, [card]) };
    return h("button.plain", props, `${capitalised(word(verb))}…`, keyCap(key));
  });
}

/** @param {Match} match @param {Board} board @param {Move} move */
function labelOf(match, board, move) {
  return move.label ?? String(board.label(move, match));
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
  const [label, smallPrint] = labelOf(match, board, move).split("\n");
  // In a lesson, gold would seem to approve of a move that is going to be refused.
  const taught = model.practice?.guidance?.move;
  return h(
    `button.${taught && taught !== move.notation ? "plain" : kind}`,
    {
      "data-move": move.notation,
      ...shortcut(keys),
      class: { hinted: move === hintedMove(match) },
      onclick: () => pressMove(match, board, move),
    },
    h("span", {}, withCards(label), smallPrint && h("small", {}, smallPrint)),
    keys && keyCap(keys),
  );
}
