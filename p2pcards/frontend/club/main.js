// This module starts a club's screen on the club's own machine. remote.js starts one elsewhere.

import { bySocket, connect } from "../core/socket.js";
import { ui } from "../core/state.js";
import { t } from "../core/words.js";
import { startScreen } from "./screen.js";

connect();
startScreen(bySocket, () =>
  ui.link === "stopped" ? t("The club has stopped. When it starts again, it opens a new page.") : null,
);
