// This module draws a club night as one member sees it: where to sit, and how they stand.

import { h } from "../core/dom.js";
import { avatar } from "../core/widgets.js";
import { t } from "../core/words.js";

/** @param {ClubMember} club @param {Evening} evening @param {Room} room */
export function memberPanel(club, evening, room) {
  const { table } = room;
  const mates = table.players.map(({ key, name }, seat) => {
    const person = evening.people.find((each) => each.key === key);
    const notes = [
      person?.you && h("small", {}, t("you")),
      person?.status === "away" && h("span.tag.bad", {}, t("disconnected")),
    ];
    return h("li", { key }, avatar(table, seat), h("span.who", {}, name, notes));
  });
  return [
    h(
      "div.call",
      { class: { seated: club.table || club.is_over }, role: "status" },
      h("small", {}, club.club),
      h("strong", {}, club.where),
      h("p", { class: { lost: room.lost } }, evening.status),
    ),
    club.table > 0 && h("ul.chairs", {}, mates),
    club.leaders.length > 0 && h("section.tonight", {}, h("h3", {}, club.standing ?? t("Ranking")), ranking(club.leaders)),
  ];
}

/** @param {ClubLine[]} lines */
function ranking(lines) {
  return h("ol.ranking", {}, lines.map((line) => h("li", { class: { you: line.you } }, rankingCells(line))));
}

/** The final's tag says why somebody with fewer points is ahead. @param {Omit<ClubLine, "you">} line */
export function rankingCells({ place, name, points, finalist }) {
  const tag = finalist && h("span.finalist", {}, t("The final"));
  return [h("b.place", {}, place), h("span.player", {}, name), tag, h("span.points", {}, points)];
}

/** Draw what the end of a match has room for. @param {ClubMember} club */
export function afterAMatch({ leaders }) {
  return h("section.tonight", {}, ranking(leaders.filter((line, index) => index < 3 || line.you)));
}
