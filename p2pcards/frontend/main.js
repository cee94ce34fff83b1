// This module starts a laptop's page. phone/main.js starts a phone's.

import { bySocket, connect } from "./core/socket.js";
import { model } from "./core/state.js";
import { linkBanner } from "./dialogs/stopped.js";
import { lobbyScreen } from "./lobby/lobby.js";
import { welcomeScreen } from "./lobby/welcome.js";
import { startPage } from "./page.js";

function lobby() {
  return model.lobby && (model.name === null ? welcomeScreen() : lobbyScreen(model.lobby));
}

connect();
startPage({ carrier: bySocket, banner: linkBanner, lobby });
