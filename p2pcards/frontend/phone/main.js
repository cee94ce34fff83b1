// This module starts a phone's page. It draws its first screen at once, and loads its engine behind
// that.

import { allowSound } from "../core/cues.js";
import { model } from "../core/state.js";
import { startPage } from "../page.js";
import { arrivalScreen } from "./arrival.js";
import { followTheTable, prepareToStayAwake } from "./awake.js";
import { carrier, prepareForReports } from "./carrier.js";
import { followTables } from "./preview.js";
import { firstLanguage, useLanguage } from "./language.js";
import { borrowSeat } from "./lent_seat.js";
import { linkBanner, otherTabScreen } from "./mishaps.js";
import { startEngine } from "./own_seat.js";
import { aimCodeAt, memory, phone, remember, seatToReturnTo } from "./state.js";

/** This is the table or match that the last view model showed. @type {string | undefined} */
let place;

function afterNews() {
  followTables();
  const { match, room, name } = model;
  if (name && name !== memory.name && !phone.isLent) remember({ name });
  if (place === (match?.id ?? room?.table.id)) return;
  place = match?.id ?? room?.table.id;
  const table = (match?.terms ?? room?.table)?.id;
  if (table) aimCodeAt(table);
  const isWatching = room ? room.watching : match?.seat === null;
  const seat = table && !isWatching ? { table, at: Date.now(), isLent: phone.isLent } : null;
  remember({ seat, wasToldOfTrust: memory.wasToldOfTrust || !phone.isLent });
  followTheTable();
}

Object.assign(model, { settings: {}, games: [], warnings: [], namesakes: [] });
startPage({ carrier, banner: linkBanner, lobby: arrivalScreen, instead: otherTabScreen, afterNews });
// To scan a second code may change only the fragment of a page that is open already.
addEventListener("hashchange", () => location.reload());

addEventListener("click", allowSound);

await useLanguage(firstLanguage());
if (seatToReturnTo()?.isLent) borrowSeat();
else startEngine();
prepareToStayAwake();
prepareForReports();
