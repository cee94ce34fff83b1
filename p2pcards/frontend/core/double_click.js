// This module makes a double click, a double tap, and a key that is held or hit twice, act once.
//
// The page is redrawn within milliseconds, so the second half lands on whatever has taken the first
// one's place: the next guest, the next card, a dialog's backdrop. No control can tell that by
// itself, so every input is judged here before any control hears of it. Two quick clicks on two
// things that were both in sight, and have stayed put, are two clicks.
//
// A control that is meant to be pressed again and again says so with `data-repeats`.

/** This is the default on Windows and macOS. */
const DOUBLE_MS = 500;
/** The two halves of a double click may lie this many pixels apart. */
const MOUSE_WOBBLE = 12;
const TOUCH_WOBBLE = 32;
const LEAST_SHIFT = 4;

const CONTROLS = "button, a, label, select, summary, [type=radio], [type=checkbox], [data-target]";

/**
 * @typedef {{clientX: number, clientY: number}} Point
 * @typedef {object} Press
 * @property {Point} point
 * @property {number} wobble
 * @property {Element | null} subject What was pressed.
 * @property {Set<Element | null>} around What else could be seen within the wobble.
 * @property {Map<Element, {box: DOMRect, label: string | null}>} controls All that the page had.
 */

/** @type {{press: Press, isUnmeant: boolean} | null} From a pointer's press until its click. */
let pressing = null;
/** @type {{press: Press, at: number} | null} */
let lastClick = null;
/** @type {{code: string, at: number} | null} The last key, if it gave a command. */
let lastCommand = null;

export function ignoreDoubleClicks() {
  addEventListener("pointerdown", onPointerDown, true);
  // A browser moves the focus, or opens a list, before any click.
  addEventListener("mousedown", (event) => pressing?.isUnmeant && swallow(event), true);
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKeyDown, true);
}

/** @param {PointerEvent} event */
function onPointerDown(event) {
  const press = survey(event);
  const first = lastClick && event.timeStamp - lastClick.at < DOUBLE_MS ? lastClick.press : null;
  pressing = { press, isUnmeant: first !== null && isUnmeant(first, press) };
  lastCommand = null;
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (!pressing) return;
  if (pressing.isUnmeant) swallow(event);
  else lastClick = { press: pressing.press, at: event.timeStamp };
  pressing = null;
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const { code, repeat, timeStamp } = event;
  const last = lastCommand?.code === code ? lastCommand : null;
  // A held key may have moved the focus, so that it no longer looks like a command.
  const commands = isCommand(event) || (repeat && last);
  const isAgain = repeat || (last && timeStamp - last.at < DOUBLE_MS);
  if (commands && isAgain) swallow(event);
  else lastCommand = commands ? { code, at: timeStamp } : null;
  pressing = null;
}

/** Say whether a key does more than type, scroll or move the focus. @param {KeyboardEvent} event */
function isCommand({ key, target, ctrlKey, metaKey, altKey }) {
  if (!(target instanceof Element) || ctrlKey || metaKey || altKey) return false;
  if (target.matches("[data-repeats]")) return false;
  if (key === "Enter") return true;
  if (key === " ") return target.matches(CONTROLS);
  return key?.length === 1 && !target.matches("input, select");
}

/** @param {Press} first @param {Press} second */
function isUnmeant(first, second) {
  const { subject, point } = second;
  if (!subject) return false;
  const [before, now] = [first.controls.get(subject), second.controls.get(subject)];
  const isFamiliar = Boolean(before && before.label === now?.label);
  const hasMoved = Boolean(before && now && shift(before.box, now.box) >= LEAST_SHIFT);

  if (distance(first.point, point) > second.wobble) {
    // It has slid into the place of another control, at which the player may have aimed.
    const others = [...first.controls].filter(([control]) => control !== subject);
    return isFamiliar && hasMoved && others.some(([, { box }]) => contains(box, point));
  }
  // Text and fields may be clicked twice, to select a word.
  if (subject === first.subject) return subject.matches(`:is(${CONTROLS}):not([data-repeats])`);
  const wasInSight = isFamiliar && !hasMoved && first.around.has(subject);
  return !wasInSight || subject === subjectAt(first.point);
}

/**
 * Note what the player has before them as they press.
 * @param {PointerEvent} event
 * @returns {Press}
 */
function survey({ clientX, clientY, pointerType }) {
  const wobble = pointerType === "mouse" ? MOUSE_WOBBLE : TOUCH_WOBBLE;
  const steps = [-wobble, -wobble / 2, 0, wobble / 2, wobble];
  const near = steps.flatMap((x) =>
    steps.map((y) => ({ clientX: clientX + x, clientY: clientY + y })),
  );
  const controls = new Map();
  for (const control of document.querySelectorAll(CONTROLS)) {
    const label = control.getAttribute("aria-label") ?? control.textContent;
    controls.set(control, { box: control.getBoundingClientRect(), label });
  }
  const point = { clientX, clientY };
  const around = new Set(near.map(subjectAt));
  return { point, wobble, subject: subjectAt(point), around, controls };
}

/** @param {Point} point */
function subjectAt({ clientX, clientY }) {
  const element = document.elementFromPoint(clientX, clientY);
  return element?.closest(`input, ${CONTROLS}`) ?? element;
}

/** @param {Point} a @param {Point} b */
function distance(a, b) {
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}

/** @param {DOMRect} a @param {DOMRect} b */
function shift(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** @param {DOMRect} box @param {Point} point */
function contains({ left, right, top, bottom }, { clientX, clientY }) {
  return left <= clientX && clientX <= right && top <= clientY && clientY <= bottom;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
