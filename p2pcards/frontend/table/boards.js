// This module fetches a game's own board, and uses the generic one where that is missing or fails.
// A game's script is run, and its styles apply, only at that game's table.

import { gameCalled, model, redraw } from "../core/state.js";
import { generic } from "./generic.js";

/** After this the generic board is shown, until the game's own arrives. */
const PATIENCE_MS = 3000;

/** @type {Map<string, Board>} By game. There is none while it is being fetched. */
const boards = new Map();
/** @type {Map<string, HTMLLinkElement>} */
const styles = new Map();
/** @type {Set<string>} */
const asked = new Set();

/** @param {Match} match @returns {Board} */
export function boardOf({ terms }) {
  return boards.get(terms.game) ?? generic;
}

/** @param {Match} match */
export function boardIsReady({ terms }) {
  return boards.has(terms.game);
}

/** Call this before each drawing. The waiting room is a good time to fetch a board. */
export function prepareBoard() {
  const { match, room } = model;
  const name = (match?.terms ?? room?.table)?.game;
  if (name && !asked.has(name)) {
    asked.add(name);
    fetchBoard(name);
  }
  for (const [game, link] of styles) {
    const inUse = match?.terms.game === game && boardOf(match) !== generic;
    const media = inUse ? "all" : "not all";
    if (link.media !== media) link.media = media;
  }
}

/**
 * Stop using a game's own board, for as long as the page is open.
 * @param {string} name
 * @param {unknown} error
 */
export function giveUpBoard(name, error) {
  console.error(`The board of ${name} failed, so the generic one is shown.`, error);
  boards.set(name, generic);
  queueMicrotask(redraw);
}

/** @param {string} name */
async function fetchBoard(name) {
  const game = gameCalled(name);
  if (!game?.has_board) {
    boards.set(name, generic);
    return;
  }
  const folder = new URL(`../games/${encodeURIComponent(name)}/`, import.meta.url);
  const use = (/** @type {Board} */ board) => {
    boards.set(name, board);
    redraw();
  };
  const timer = setTimeout(() => use(generic), PATIENCE_MS);
  try {
    const [module] = await Promise.all([
      import(new URL("board.js", folder).href),
      game.has_styles && fetchStyles(name, new URL("board.css", folder)),
    ]);
    use(completed(name, module.default));
  } catch (error) {
    giveUpBoard(name, error);
  } finally {
    clearTimeout(timer);
  }
}

/** @param {string} name @param {URL} address */
function fetchStyles(name, address) {
  return new Promise((onload, onerror) => {
    const link = document.createElement("link");
    Object.assign(link, { rel: "stylesheet", media: "not all", href: address, onload, onerror });
    styles.set(name, link);
    document.head.append(link);
  });
}

/**
 * Return the generic board, with each part that the game has of its own in place.
 * @param {string} name
 * @param {Record<string, any>} own
 * @returns {Board}
 */
function completed(name, own) {
  /** @type {Record<string, any>} */
  const board = { ...generic };
  for (const [part, plain] of Object.entries(generic)) {
    if (own[part] === undefined) continue;
    if (typeof plain !== "function") {
      board[part] = own[part];
      continue;
    }
    board[part] = (/** @type {any[]} */ ...values) => {
      try {
        return own[part](...values);
      } catch (error) {
        giveUpBoard(name, error);
        return Reflect.apply(plain, generic, values);
      }
    };
  }
  return /** @type {Board} */ (board);
}
