// This module lets players choose partners: it draws each team's seats, and a way to take any.

import { h } from "../core/dom.js";
import { send } from "../core/link.js";
import { isOurs, teamName } from "../core/teams.js";
import { t } from "../core/words.js";

/**
 * @param {Room} room
 * @param {SeatingPlan} plan
 * @param {(player: number | null, seat: number, extra: Child) => Child} chair
 */
export function seatingPlan(room, plan, chair) {
  const own = room.seat === null ? null : plan.players.indexOf(room.seat);
  const mayChoose = own !== null && !room.lost;
  const oursFirst = [...plan.teams].sort((a, b) => Number(isOurs(b, own)) - Number(isOurs(a, own)));
  const teams = oursFirst.map((team) => {
    const name = teamName(plan.teams, team, own);
    const chairs = team.map((seat) =>
      chair(plan.players[seat], seat, mayChoose && seat !== own && sitButton(room, plan, seat)),
    );
    return h(
      "div.team",
      { role: "group", "aria-label": name, class: { ours: isOurs(team, own) } },
      h("h2", {}, name),
      h("ul.chairs", {}, chairs),
    );
  });
  const drawLots = () => send("drawlots", { table: room.table.id, lots: plan.lots });
  return [
    h("div.teams", {}, teams),
    h(
      "div.row.lots",
      {},
      h("small", { "aria-live": "polite" }, howSeated(plan, mayChoose)),
      mayChoose && h("button", { onclick: drawLots }, t("Draw lots")),
    ),
  ];
}

/** @param {Room} room @param {SeatingPlan} plan @param {number} seat */
function sitButton({ table }, { players }, seat) {
  const place = players[seat];
  const holder = place === null ? null : table.players[place];
  const onclick = () => send("chooseseat", { table: table.id, seat, holder: holder?.key ?? null });
  const title = holder && t("Change places with {name}", { name: holder.name });
  return h("button.sit", { onclick, title }, holder ? t("Change places") : t("Sit here"));
}

/** @param {SeatingPlan} plan @param {boolean} mayChoose */
function howSeated({ lots }, mayChoose) {
  if (lots === 1) return t("The seats were drawn by lot.");
  if (lots) return t("The seats were drawn by lot, {n} {n|time|times} over.", { n: lots });
  return mayChoose && t("To play with a friend, take a seat in their team.");
}
