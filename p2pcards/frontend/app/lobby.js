// This module draws the app's lobby. It is a laptop's, less what takes a laptop.

import { h } from "../core/dom.js";
import { joinButton } from "../join/screen.js";
import { lobbyScreen } from "../lobby/lobby.js";
import { aboutButton } from "./about.js";
import { installButton } from "./installing.js";
import { updateNotice } from "./updates.js";

/** @param {Lobby} lobby */
export function appLobby(lobby) {
  const beside = h("section.beside", {}, updateNotice(), joinButton());
  return lobbyScreen(lobby, { beside, links: [aboutButton(), installButton()], onlyBots: true });
}
