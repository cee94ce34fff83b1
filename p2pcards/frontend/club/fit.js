// This module sets each panel of the room's screen in the largest type at which it fits. A panel
// that overflows even in the smallest is turned a page at a time, since nobody is there to scroll.

/** These are shares of the screen's height. */
const SMALLEST = 1 / 45;
const LARGEST = 1 / 15;
const HALVINGS = 7;
const PAGE_MS = 8000;

/** @type {WeakMap<Element, string>} */
const fitted = new WeakMap();

export function fitPanels() {
  for (const panel of panels()) {
    const contents = [panel.clientWidth, panel.clientHeight, panel.textContent].join();
    if (fitted.get(panel) === contents) continue;
    fitted.set(panel, contents);
    let [fitting, tooLarge] = [Number(panel.dataset.smallest ?? SMALLEST), Number(panel.dataset.largest ?? LARGEST)];
    for (let n = 0; n < HALVINGS; n++) {
      const between = (fitting + tooLarge) / 2;
      if (fitsAt(panel, between)) fitting = between;
      else tooLarge = between;
    }
    fitsAt(panel, fitting);
  }
}

function panels() {
  return /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".fitted"));
}

/** @param {HTMLElement} panel @param {number} share */
function fitsAt(panel, share) {
  panel.style.setProperty("--fitted", `${share * innerHeight}px`);
  return panel.scrollHeight <= panel.clientHeight && panel.scrollWidth <= panel.clientWidth;
}

setInterval(() => {
  for (const panel of panels()) {
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = panel;
    const top = scrollTop + clientHeight < panel.scrollHeight - 1 ? scrollTop + 0.8 * clientHeight : 0;
    const across = clientWidth + (parseFloat(getComputedStyle(panel).columnGap) || 0);
    const left = scrollLeft + clientWidth < panel.scrollWidth - 1 ? scrollLeft + across : 0;
    panel.scrollTo({ top, left, behavior: "smooth" });
  }
}, PAGE_MS);
