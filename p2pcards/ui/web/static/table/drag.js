// Dragging a card, by mouse, pen or finger.

const LEAST_DRAG = 10;
/** A card let go nearer than this to where it was picked up goes back. */
const LEAST_LIFT = 50;
const RETURN_MS = 250;

/**
 * @param {PointerEvent} start
 * @param {(target: Card | undefined) => void} drop Given the `data-target` under the card.
 */
export function beginDrag(start, drop) {
  if (start.button !== 0) return;
  const card = /** @type {HTMLElement} */ (start.currentTarget);
  const listening = new AbortController();
  const { signal } = listening;

  const move = (/** @type {PointerEvent} */ event) => {
    const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (Math.hypot(x, y) > LEAST_DRAG) card.classList.add("dragged");
    if (card.classList.contains("dragged")) card.style.translate = `${x}px ${y}px`;
  };

  const end = (/** @type {PointerEvent} */ event) => {
    listening.abort();
    if (!card.classList.contains("dragged")) return;
    swallowClick();
    const isLifted = start.clientY - event.clientY > LEAST_LIFT;
    const dropped = event.type === "pointerup" && isLifted && isOverTheFelt(event, card);
    if (dropped) drop(targetUnder(event, card));
    // A card that was played stays put until it is redrawn on the table, and flies on from here.
    setTimeout(
      () => {
        card.classList.remove("dragged");
        card.style.translate = "";
      },
      dropped ? RETURN_MS : 0,
    );
  };

  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", end, { signal });
  addEventListener("pointercancel", end, { signal });
}

/**
 * Not off the table, nor over another row of the hand.
 * @param {PointerEvent} event
 * @param {Element} card
 */
function isOverTheFelt({ clientX, clientY }, card) {
  const under = document.elementsFromPoint(clientX, clientY).filter((each) => !card.contains(each));
  return under.some((each) => each.matches(".table")) && !under[0].closest(".slot");
}

/**
 * A card is held by its corner, so it can lie on a target that the pointer misses.
 * @param {PointerEvent} event
 * @param {Element} card
 */
function targetUnder({ clientX, clientY }, card) {
  const { x, y, width, height } = card.getBoundingClientRect();
  const under = [
    ...document.elementsFromPoint(clientX, clientY),
    ...document.elementsFromPoint(x + width / 2, y + height / 2),
  ];
  return under.map((each) => each.getAttribute("data-target")).find(Boolean) ?? undefined;
}

/** The end of a drag is not a click. */
function swallowClick() {
  const swallow = (/** @type {Event} */ event) => event.stopPropagation();
  addEventListener("click", swallow, true);
  setTimeout(() => removeEventListener("click", swallow, true));
}
