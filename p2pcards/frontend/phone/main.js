// This module starts a phone's page. It draws its first screen at once, and loads its engine behind
// that.

import { model, redraw } from "../core/state.js";
import { startPage } from "../page.js";
import { arrivalScreen } from "./arrival.js";
import { followTheTable, prepareToStayAwake } from "./awake.js";
import { addUpperEntry, catchBack } from "./back.js";
import { carrier, prepareForReports } from "./carrier.js";
import { watchForCrashes } from "./crashes.js";
import { blameTheLink, linkBanner } from "./cut_off.js";
import { firstLanguage, useLanguage } from "./language.js";
import { borrowSeat } from "./lent_seat.js";
import { memory, remember, seatToReturnTo, unlock } from "./memory.js";
import { otherTabScreen } from "./mishaps.js";
import { giveUp, startEngine } from "./own_seat.js";
import { followTables } from "./preview.js";
import { aimCodeAt, hasAnotherCode, phone } from "./state.js";

/** This is the table or match that the last view model showed. @type {string | undefined} */
let place;

function afterNews() {
  followTables();
  blameTheLink();
  const { match, room, lobby, name } = model;
  if (name && name !== memory.name && !phone.isLent) remember({ name });
  if (lobby && lobby.key !== memory.key && !phone.isLent) remember({ key: lobby.key });
  if (model.practice || place === (match?.id ?? room?.table.id)) return;
  place = match?.id ?? room?.table.id;
  const table = (match?.terms ?? room?.table)?.id;
  if (table) {
    phone.hasAgreed ||= phone.isLent; // The laptop has taken us back to this evening's seat.
    aimCodeAt(table);
    addUpperEntry();
  }
  const isWatching = room ? room.watching : match?.seat === null;
  const seat = table && !isWatching ? { table, at: Date.now(), isLent: phone.isLent } : null;
  remember({ seat, wasToldOfTrust: memory.wasToldOfTrust || !phone.isLent });
  followTheTable();
}

Object.assign(model, { settings: {}, games: [], warnings: [], namesakes: [] });
startPage({ carrier, banner: linkBanner, lobby: arrivalScreen, instead: otherTabScreen, afterNews });
addEventListener("hashchange", () => hasAnotherCode() && location.reload());
catchBack();
prepareForReports();

const hasCrashed = watchForCrashes();
const [mayStore] = await Promise.all([unlock(), useLanguage(firstLanguage())]);
if (model.language !== firstLanguage()) await useLanguage(firstLanguage());
if (seatToReturnTo()?.isLent) borrowSeat();
else if (!mayStore) giveUp("storage refused");
else if (hasCrashed) giveUp("crashed"); // Or it might crash again before the player could choose.
else startEngine();
redraw();
prepareToStayAwake();
