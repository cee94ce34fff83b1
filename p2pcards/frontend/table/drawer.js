// This module puts the moves and the chat in a drawer, where there is no room beside the table.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { redraw } from "../core/state.js";
import { t } from "../core/words.js";
import { hasUnreadChat, markChatRead } from "./chat.js";

/** This width is the one in sidebar.css. */
const narrow = matchMedia("(max-width: 1000px)");

let isOpen = false;

narrow.onchange = () => setDrawer(focusInSidebar() !== null);

export function drawerIsOpen() {
  return isOpen && narrow.matches;
}

/** @param {boolean} open */
export function setDrawer(open) {
  if (!open && drawerIsOpen()) focusInSidebar()?.blur();
  const wasOpen = isOpen;
  isOpen = open && narrow.matches;
  if (isOpen !== wasOpen) redraw();
}

/** The next table starts with it shut. */
export function forgetDrawer() {
  isOpen = false;
}

export function drawerButton() {
  const open = drawerIsOpen();
  if (open || !narrow.matches) markChatRead();
  const label = t("Moves and chat");
  const props = {
    "aria-label": label,
    "aria-expanded": open,
    "aria-keyshortcuts": open ? "Escape" : null,
    title: label,
    class: { unread: hasUnreadChat() },
    onclick: () => setDrawer(!open),
  };
  return h("button.quiet.round.drawer-button", props, icon("chat"));
}

function focusInSidebar() {
  return /** @type {HTMLElement | null} */ (document.querySelector(".sidebar :focus"));
}
