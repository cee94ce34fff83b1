// This module has the ways out of a match, each confirmed first.

import { h } from "../core/dom.js";
import { send } from "../core/link.js";
import { model, openDialog, ui } from "../core/state.js";
import { closeDialog, dialog } from "../core/widgets.js";
import { t } from "../core/words.js";

/** @type {{show: () => Child, stillApplies: () => unknown} | null} */
let asking = null;

/** @param {Match} match */
export function leaveMatch(match) {
  const { terms, left_behind: leftBehind } = match;
  if (leftBehind === "nothing" || leftBehind === "seals") return leaveTable(terms);
  const choices = () => {
    if (leftBehind !== "a hand") return choice("button.primary", t("Leave"), leave(terms, "for now"));
    return [
      match.may_resign
        ? choice("button.danger", t("Resign and leave"), leave(terms, "go home"))
        : choice("button.danger", t("Give it up"), leave(terms, "give up")),
      choice("button.primary", t("Come back later"), leave(terms, "for now")),
    ];
  };
  ask(
    () => confirmation(t("Leave the table?"), withPartners(whatLeavingMeans(match)), choices()),
    () => model.match?.left_behind === leftBehind,
  );
}

/**
 * Leave with no hand to play. Only an evening's host has anything to decide.
 * @param {Terms} terms
 */
export function leaveTable(terms) {
  const { evening, room, club } = model;
  if (club && !evening?.closed && !room?.watching) return confirmLeavingTheNight(terms);
  if (!evening || !room?.hosting || evening.closed) return leave(terms, "for now")();
  const hasCompany = evening.people.some((each) => !each.you && !each.bot && each.status !== "away");
  // Alone, we may only be cut off from the rest, whose table must not close with ours.
  if (!hasCompany) return leave(terms, evening.in_play ? "for now" : "go home")();
  if (!evening.deals) return leave(terms, "close")();
  const { successor, in_play: isInPlay } = evening;
  const what = () =>
    successor
      ? t("If you only leave, {name} becomes the host, and the evening goes on.", { name: successor })
      : t("No other computer is here to be the host, so the phones can't play on without you.");
  const choices = () => [
    !isInPlay && choice("button.danger", t("Close it for everybody"), leave(terms, "close")),
    (successor || isInPlay) && choice("button.primary", t("Leave"), leave(terms, "for now")),
  ];
  ask(
    () => confirmation(t("Leave the table?"), what(), choices()),
    () => model.evening?.successor === successor && model.evening.in_play === isInPlay,
  );
}

/** At a club it is not one round's table that would be left. @param {Terms} terms */
function confirmLeavingTheNight(terms) {
  const what = () => t("You are not seated in any more rounds, unless you come back. You keep your points.");
  const choices = () => choice("button.danger", t("Leave"), leave(terms, "for now"));
  ask(
    () => confirmation(t("Leave the club night?"), what(), choices()),
    () => model.club,
  );
}

/** @param {Terms} terms @param {"for now" | "give up" | "go home" | "close"} how */
function leave({ id }, how) {
  return () => send("leave", { table: id, how });
}

/** @param {Match} match */
export function confirmResigning({ id }) {
  ask(
    () =>
      confirmation(
        t("Resign?"),
        model.match?.counts
          ? withPartners(t("You lose this match, and it ends at once."))
          : t("No card is dealt yet. If you resign before one is, the match counts for nobody."),
        choice("button.danger", t("Resign"), () => send("resign", { match: id })),
      ),
    () => model.match?.may_resign,
  );
}

/** @param {Match} match @param {"void" | "give up"} how */
export function confirmCallingOff({ id }, how) {
  const callOff = () => send("calloff", { match: id });
  ask(
    () =>
      how === "void"
        ? confirmation(
            t("Call the match off?"),
            t("It ends at once, and counts for nobody."),
            choice("button.danger", t("Call it off"), callOff),
          )
        : confirmation(
            t("Give up this match?"),
            t("It stays in your history as unfinished, and can't be resumed here."),
            choice("button.danger", t("Give it up"), callOff),
          ),
    () => model.match?.going_on?.call_off === how,
  );
}

/** @param {string} name @param {() => void} turnAway */
export function confirmTurningAway(name, turnAway) {
  const seated = () => model.room?.table.players.map(({ key }) => key).join();
  const [before, cameFrom] = [seated(), ui.dialog];
  const show = () => {
    const question = confirmation(
      t("Turn {name} away?", { name }),
      t("They can't sit down here again until you let them back in."),
      choice("button.danger", t("Turn away"), turnAway),
    );
    // The way to undo it is in the dialog that the question came from.
    question.props.onclose = () => ui.dialog === show && openDialog(cameFrom);
    return question;
  };
  ask(show, () => seated() === before && !model.room?.table.started);
}

/** @param {string} id */
export function confirmAbandoning(id) {
  ask(
    () =>
      confirmation(
        t("Give up this match?"),
        t("It stays in your history as unfinished, and can't be resumed here."),
        choice("button.danger", t("Give it up"), () => send("abandon", { id })),
      ),
    () => model.lobby?.interrupted.some((each) => each.id === id),
  );
}

/** A question goes away once what it asked about has changed. */
export function closeStaleConfirmation() {
  if (asking && ui.dialog === asking.show && !asking.stillApplies()) ui.dialog = null;
}

/** @param {Match} match */
function whatLeavingMeans({ left_behind: leftBehind, hints: onlyOwnBots }) {
  if (leftBehind === "a seat that is out" && model.match?.teams.length)
    return t(
      "You are out, and nobody needs you to stay. But your team can still lose, and you would not see the result.",
    );
  if (leftBehind === "a seat that is out")
    return t("You are out, so you can't lose, and nobody needs you to stay.");
  if (leftBehind === "bots")
    return t("You are out. Your bots play on for as long as p2pcards keeps running here.");
  if (leftBehind === "phones")
    return t("You are out. The phones play on for as long as p2pcards keeps running here.");
  if (onlyOwnBots) return t("The match is saved, and you can resume it from the lobby.");
  return t(
    "If you resign, you lose this match and the others can play on at once. Otherwise you can resume it from the lobby, but after a while they may go on without you, and that can count as your forfeit.",
  );
}

/** Add what resigning would cost the player's team. @param {string} said */
function withPartners(said) {
  return [said, model.match?.partners_lose].filter(Boolean).join(" ");
}

/** @param {() => Child} show @param {() => unknown} stillApplies */
function ask(show, stillApplies) {
  asking = { show, stillApplies };
  openDialog(show);
}

/** @param {string} kind @param {string} label @param {() => void} act */
export function choice(kind, label, act) {
  const onclick = () => {
    act();
    closeDialog();
  };
  return h(kind, { onclick }, label);
}

/** @param {string} question @param {string} what @param {Child} choices */
export function confirmation(question, what, choices) {
  const cancel = h("button", { autofocus: true, onclick: closeDialog }, t("Cancel"));
  return dialog("confirm", question, h("p", {}, what), h("div.row.even", {}, cancel, choices));
}
