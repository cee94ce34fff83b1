// This module starts the app: a phone's page and engine, which come from no laptop.

import { wipe } from "../core/dom.js";
import { model, redraw } from "../core/state.js";
import { appBanner } from "../join/banner.js";
import { followJoining, joinScreen, prepareToJoin } from "../join/screen.js";
import { startPage } from "../page.js";
import { followTheTable, prepareToStayAwake } from "../phone/awake.js";
import { addUpperEntry, catchBack } from "../phone/back.js";
import { carrier, prepareForReports } from "../phone/carrier.js";
import { watchForCrashes } from "../phone/crashes.js";
import { blameTheLink } from "../phone/cut_off.js";
import { firstLanguage, useLanguage } from "../phone/language.js";
import { memory, remember, unlockInPlace } from "../phone/memory.js";
import { otherTabScreen } from "../phone/mishaps.js";
import { giveUp, startEngine } from "../phone/own_seat.js";
import { phone } from "../phone/state.js";
import { isInstalled } from "./installing.js";
import { appLobby } from "./lobby.js";
import { ROOT } from "./place.js";
import { keepStorage } from "./storage.js";
import { lookForNews, noteMatches, prepareFiles } from "./updates.js";
import { firstScreen, waitingScreen } from "./welcome.js";

let isNameOnItsWay = false;

/** A name that is given before the engine has started waits for it. @param {{do: string}} command */
function send(command) {
  if (command.do === "rename" && !model.name) {
    isNameOnItsWay = !phone.isReady;
    keepStorage(true);
  }
  carrier.send(command);
}

function awayFromATable() {
  const { lobby, name } = model;
  if (lobby && name) return joinScreen() || appLobby(lobby);
  const isAsking = phone.isReady ? name === null : !(phone.mishap || memory.key || isNameOnItsWay);
  return isAsking ? firstScreen() : waitingScreen();
}

function afterNews() {
  followJoining();
  blameTheLink();
  const { match, room, lobby, name } = model;
  if (name && lobby && lobby.key !== memory.key) remember({ key: lobby.key });
  if (match || room) addUpperEntry();
  noteMatches();
  followTheTable();
}

unlockInPlace(ROOT.pathname);
Object.assign(model, { settings: {}, games: [], warnings: [], namesakes: [] });
wipe(document.body);
startPage({ carrier: { ...carrier, send }, banner: appBanner, lobby: awayFromATable, instead: otherTabScreen, afterNews });
catchBack();
prepareForReports();
prepareToJoin();
prepareToStayAwake();
useLanguage(firstLanguage());
keepStorage(isInstalled && Boolean(memory.key));

const hasCrashed = watchForCrashes();
if ((await prepareFiles()) && !phone.mishap) {
  if (hasCrashed) giveUp("crashed"); // Or it might crash again before the player could choose.
  else startEngine();
  redraw();
  lookForNews();
}
