// The audit report, with its replay: of a past match, or of a file dropped on the page.

import { h } from "../core/dom.js";
import { openDialog, picture, showToast } from "../core/state.js";
import { dialog } from "../core/widgets.js";
import { t } from "../core/words.js";

/** As in archive.py. Checked here too, to spare the upload. */
const MAX_FILE = 32 * 1024 * 1024;

/** @param {string} match */
export function openReplay(match) {
  openReport(t("Replay"), `replay/${match}`);
}

export function chooseFile() {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = () => audit(input.files?.[0]);
  input.click();
}

export function acceptDroppedFiles() {
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (hasFiles(event)) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    audit(event.dataTransfer?.files[0]);
  });
}

/** @param {File | undefined} file */
async function audit(file) {
  if (!file) return;
  if (file.size > MAX_FILE) {
    return showToast(t("That file is too large for the page. Use: p2pcards audit FILE"));
  }
  try {
    const response = await fetch(`dropped?language=${picture.language}`, {
      method: "POST",
      body: file,
    });
    const answer = await response.text();
    if (response.ok) openReport(file.name, answer);
    else showToast(answer);
  } catch {
    showToast(t("That can't be read as a file. Choose one .p2pcards file."));
  }
}

/** @param {string} title @param {string} address */
function openReport(title, address) {
  const src = () => `${address}?language=${picture.language}`;
  openDialog(() =>
    dialog(
      "report",
      title,
      h("p.muted", {}, t("Checking every proof…")),
      h("iframe", { key: src(), title, sandbox: "allow-scripts", src: src() }),
    ),
  );
}
