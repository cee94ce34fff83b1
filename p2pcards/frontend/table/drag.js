// This module lets a card be dragged, by mouse, pen or touch.
//
// A thumb slips, so it must carry a card well clear of the hand, past the buttons and onto the
// middle of the table. The card lights up once letting go would play it.

const LEAST_DRAG = 10;
/** A card let go nearer than this to where it was picked up goes back. */
const LEAST_LIFT = 50;
const LEAST_SWIPE = 80;
const RETURN_MS = 250;
const LATEST_CLICK_MS = 400;

/**
 * @param {PointerEvent} start
 * @param {(target: Card | undefined) => void} drop Given the `data-target` under the card.
 * @param {() => void} fallShort A finger let go too soon, which is most likely a careless tap.
 */
export function beginDrag(start, drop, fallShort) {
  if (start.button !== 0 || !start.isPrimary) return;
  const card = /** @type {HTMLElement} */ (start.currentTarget);
  const listening = new AbortController();
  const { signal } = listening;

  const move = (/** @type {PointerEvent} */ event) => {
    if (event.pointerId !== start.pointerId) return;
    const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (Math.hypot(x, y) > LEAST_DRAG) card.classList.add("dragged");
    if (!card.classList.contains("dragged")) return;
    card.style.translate = `${x}px ${y}px`;
    card.classList.toggle("arrived", hasArrived(start, event, card));
  };

  const end = (/** @type {PointerEvent} */ event) => {
    if (event.pointerId !== start.pointerId) return; // Another finger, or the ball of the hand.
    listening.abort();
    if (!card.classList.contains("dragged")) return;
    swallowClick();
    const isLetGo = event.type === "pointerup";
    const dropped = isLetGo && hasArrived(start, event, card);
    if (dropped) drop(targetUnder(event, card));
    else if (isLetGo && start.pointerType !== "mouse") fallShort();
    // A card that was played stays put until it is redrawn on the table, and flies on from here.
    setTimeout(
      () => {
        card.classList.remove("dragged", "arrived");
        card.style.translate = "";
      },
      dropped ? RETURN_MS : 0,
    );
  };

  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", end, { signal });
  addEventListener("pointercancel", end, { signal });
}

/** @param {PointerEvent} start @param {PointerEvent} event @param {Element} card */
function hasArrived(start, event, card) {
  if (!isOverTheFelt(event, card)) return false;
  const lift = start.clientY - event.clientY;
  if (start.pointerType === "mouse") return lift > LEAST_LIFT;
  const middle = document.querySelector(".middle-room")?.getBoundingClientRect();
  return lift > LEAST_SWIPE && event.clientY < (middle?.bottom ?? 0);
}

/**
 * Say whether a card is over the felt: not off the table, nor over another row of the hand.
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

/** The end of a drag is not a click. A finger's click can come some time after it has let go. */
function swallowClick() {
  const swallowing = new AbortController();
  const how = { capture: true, signal: swallowing.signal };
  addEventListener("click", (event) => event.stopPropagation(), how);
  addEventListener("pointerdown", () => swallowing.abort(), how);
  addEventListener("keydown", () => swallowing.abort(), how);
  setTimeout(() => swallowing.abort(), LATEST_CLICK_MS);
}
