// This module decides when the app's files are fetched, and when a new version is taken up.
//
// That happens at a start or at the player's word, and never while a match is running. Whether one
// is, is stored, so that every tab knows it, and so does a browser that has been restarted.

import { h } from "../core/dom.js";
import { model, redraw, showToast } from "../core/state.js";
import { t } from "../core/words.js";
import { EVENING_MS, refreshMemory, remember } from "../phone/memory.js";
import { giveUp } from "../phone/own_seat.js";
import { phone, whenAwake } from "../phone/state.js";
import * as offline from "./offline.js";
import { CACHE, VERSION } from "./place.js";

const LOOKING_MS = 3600 * 1000;

export const files = {
  /** @type {"unknown" | "saving" | "saved" | "failed" | "impossible"} */
  state: offline.canWorkOffline ? "unknown" : "impossible",
  /** This is how far the first download has come, from 0 to 1. */
  progress: 0,
  /** This version is whole, and waits. @type {offline.Listing | null} */
  next: null,
};

const otherTabs = new BroadcastChannel(CACHE);
// Another tab has taken a new version up, and so this one's files are gone. Its button reloads it.
otherTabs.onmessage = () => isAtATable() || giveUp("other tab");
let lookedAt = 0;
/** @type {string | undefined} */
let noted;

/** Call this before the engine starts. It returns false if the page is about to be replaced. */
export async function prepareFiles() {
  if (!offline.canWorkOffline) return true;
  try {
    const [own, next] = await Promise.all([offline.ownListing(), offline.nextListing()]);
    if (next && next.version !== VERSION && !isMatchRunning()) return await restartAs(next);
    // The engine would fetch the same files, so on a first visit it waits for them.
    if (!own) await save();
    await offline.serveFromCache();
  } catch {
    files.state = "failed";
  }
  whenAwake(() => (files.state === "failed" || Date.now() - lookedAt > LOOKING_MS) && lookForNews());
  return true;
}

/** Ask the host for its version, and fetch that. With no network nothing comes of it. */
export async function lookForNews() {
  if (!offline.canWorkOffline) return;
  lookedAt = Date.now();
  try {
    const next = await offline.nextListing();
    files.next = next?.version === VERSION ? null : next;
    if (!(await offline.isSaved())) await save();
    await offline.serveFromCache();
    files.state = "saved";
    redraw();
    const hosts = await offline.hostsListing();
    if (hosts.version === VERSION) await offline.dropNext();
    else await offline.download(hosts);
    files.next = hosts.version === VERSION ? null : hosts;
  } catch {
    if (files.state !== "saved") files.state = "failed";
  }
  redraw();
}

/** Call this after each change of the view model. */
export function noteMatches() {
  const { match, room, lobby, name } = model;
  const begun = lobby?.interrupted.map(({ at }) => 1000 * at) ?? [];
  const state = match?.id ?? room?.table.id ?? begun.join();
  if (state === noted || !name) return;
  noted = state;
  remember({ playedAt: isAtATable() ? Date.now() : Math.max(0, ...begun) });
}

export function updateNotice() {
  const { next } = files;
  if (!next) return null;
  const onclick = () => mayUpdate() ? restartAs(next).catch(() => showToast(t("The update failed. Try again later."))) : redraw();
  return h(
    "div.notice.interrupted.update",
    { key: "update" },
    h("p", {}, mayUpdate() ? t("A new version is ready.") : t("A new version waits until your match is over.")),
    mayUpdate() && h("button.small", { onclick }, t("Update")),
  );
}

/** An engine that can't start runs no match, and a new version may be just what it needs. */
function mayUpdate() {
  return !isMatchRunning() || phone.mishap === "engine failed" || phone.mishap === "storage damaged";
}

function isAtATable() {
  return Boolean(model.match || model.room);
}

/** A match that has lain for a whole evening holds nothing up. */
function isMatchRunning() {
  return Date.now() - (refreshMemory().playedAt ?? 0) < EVENING_MS;
}

async function save() {
  files.state = "saving";
  const listing = await offline.hostsListing();
  await offline.download(listing, (done) => {
    files.progress = done;
    redraw();
  });
  if (listing.version === VERSION) return offline.takeUp(listing);
  files.next = listing; // The host has changed since it sent this page.
  throw new Error("this version has gone");
}

/** @param {offline.Listing} next */
async function restartAs(next) {
  await offline.takeUp(next);
  otherTabs.postMessage(next.version);
  location.reload();
  return false;
}
