// This script draws the report's cards, and steps through its replay. It is inlined after cards.js.

export {};

/**
 * @typedef {{label: string, stacks: string[][]}} Pile
 * @typedef {{cards: string[], unknown: number, note: string}} Seat
 * @typedef {{position: string, facts: string[], piles: Pile[], seats: Seat[], due: number | null}} Frame
 * @typedef {{ranks: Record<string, string>, names: string[], unknown: string, frames: Frame[]}} Film
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Film} */
const replay = JSON.parse(byId("replay-data").textContent ?? "");
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const moveList = byId("moves");
const moves = /** @type {HTMLElement[]} */ ([...moveList.children]);
const lastFrame = replay.frames.length - 1;
let shown = 0;

/** Strings among the children become text, never markup.
 * @param {string} tag @param {string} className @param {...(Node | string)} children */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** @param {string | null} card */
function picture(card) {
  const element = cardElement(card, { ranks: replay.ranks });
  if (card === null) {
    element.setAttribute("role", "img");
    element.setAttribute("aria-label", replay.unknown);
  }
  return element;
}

/** @param {Pile} pile */
function drawPile({ label, stacks }) {
  const drawn = stacks.map((stack) => make("span", "stack", ...stack.map(picture)));
  return make("div", "", make("h3", "", label), make("div", "cards", ...drawn));
}

/** @param {Seat} seat @param {string} name @param {boolean} due */
function drawSeat({ cards, unknown, note }, name, due) {
  const hand = [...cards, ...Array(unknown).fill(null)].map(picture);
  const title = make("h3", "", make("bdi", "", name), " ", make("small", "", note));
  return make("div", due ? "seat due" : "seat", title, make("div", "cards hand", ...hand));
}

/** @param {number} wanted */
function show(wanted) {
  moves[shown].removeAttribute("aria-current");
  shown = Math.max(0, Math.min(lastFrame, wanted));
  const { position, facts, piles, seats, due } = replay.frames[shown];
  const move = moves[shown];

  slider.value = String(shown);
  slider.setAttribute("aria-valuetext", position);
  byId("position").textContent = position;
  byId("caption").textContent = move.textContent;
  byId("board").replaceChildren(
    make("div", "piles", ...piles.map(drawPile)),
    make("p", "facts", facts.join(" · ")),
    make("div", "seats", ...seats.map((seat, n) => drawSeat(seat, replay.names[n], n === due))),
  );
  move.setAttribute("aria-current", "step");
  // Not scrollIntoView, which would move the whole page too.
  moveList.scrollTop = move.offsetTop - (moveList.clientHeight - move.offsetHeight) / 2;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const inReplay = byId("replay").contains(document.activeElement);
  /** @type {Record<string, number | undefined>} */
  const targets = {
    ArrowLeft: shown - 1,
    ArrowRight: shown + 1,
    ...(inReplay ? { Home: 0, End: lastFrame } : {}),
  };
  const target = targets[event.key];
  if (target === undefined) return;
  event.preventDefault();
  show(target);
}

/** A long match has hundreds of cards in folded deals, so each is drawn when it opens.
 * @param {HTMLDetailsElement} deal */
function drawDeal(deal) {
  for (const row of deal.querySelectorAll("[data-cards]")) {
    const cards = row.getAttribute("data-cards")?.match(/\S+/g) ?? [];
    row.replaceChildren(...cards.map((card) => picture(card === "?" ? null : card)));
  }
}

for (const deal of document.querySelectorAll("details")) {
  if (deal.open) drawDeal(deal);
  else deal.addEventListener("toggle", () => drawDeal(deal), { once: true });
}
byId("first").addEventListener("click", () => show(0));
byId("back").addEventListener("click", () => show(shown - 1));
byId("next").addEventListener("click", () => show(shown + 1));
byId("last").addEventListener("click", () => show(lastFrame));
slider.addEventListener("input", () => show(slider.valueAsNumber));
moves.forEach((move, place) => move.addEventListener("click", () => show(place)));
document.addEventListener("keydown", onKey);
document.body.classList.add("scripted");
show(0);
