// This script is inlined in a report that the card table shows in a frame. Keys and drops that land
// in a frame never reach the page around it, so they are passed on. dialogs/report.js is the other
// end.

/** The frame has no origin of its own to compare with, and only the page may frame it.
 * @param {object} message */
const tellPage = (message) => parent.postMessage(message, "*");

addEventListener("keydown", (event) => {
  if (event.key === "Escape") tellPage({ close: true });
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  tellPage({ files: [...(event.dataTransfer?.files ?? [])] });
});
addEventListener("message", ({ source, data }) => {
  if (source === parent) document.dispatchEvent(new KeyboardEvent("keydown", { key: data.key }));
});
tellPage({ ready: true });
