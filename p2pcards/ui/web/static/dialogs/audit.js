// Files that are dropped or chosen. All are judged, together with whatever report is open.

import { request } from "../core/link.js";
import { redraw } from "../core/state.js";
import { listenToFrame, openReport, reportOnScreen } from "./report.js";

/** As in dropped.py. Checked here too, to spare the upload. */
const MAX_UPLOAD = 32 * 1024 * 1024;

const chooser = Object.assign(document.createElement("input"), {
  type: "file",
  multiple: true,
  hidden: true,
});
/** The peer keeps only the latest upload, so they go one at a time. */
let uploading = Promise.resolve();

export function chooseFiles() {
  chooser.value = "";
  chooser.click();
}

export function acceptDroppedFiles() {
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (hasFiles(event)) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    audit([...(event.dataTransfer?.files ?? [])]);
  });
  // Safari may never fire `change` on an input that is outside the document. It stays clear of the
  // body, all of which is drawn by `patch`.
  document.documentElement.append(chooser);
  chooser.onchange = () => audit([...(chooser.files ?? [])]);
  listenToFrame(audit);
}

/** The verdict on screen goes at once, since these files may overturn it. @param {File[]} files */
function audit(files) {
  if (!files.length) return;
  const before = reportOnScreen() ?? { match: null, files: [], back: undefined };
  const report = { match: before.match, files: [...before.files, ...files], back: before.back };
  openReport(report);
  uploading = uploading.then(() => judge(report));
}

/** @param {import("./report.js").Report} report */
async function judge(report) {
  try {
    const { sizes, body } = await packed(report.files);
    const query = { sizes: sizes.join(), ...(report.match && { match: report.match }) };
    /** @type {Verdict[]} */
    const verdicts = await request("dropped", query, { method: "POST", body });
    report.verdicts = verdicts;
    report.address = verdicts[0].address;
  } catch (error) {
    report.trouble = /** @type {Error} */ (error).message;
  }
  redraw();
}

/** The files end to end, and for each its size or why it is left out. @param {File[]} files */
async function packed(files) {
  const sizes = [];
  const contents = [];
  let room = MAX_UPLOAD;
  for (const file of files) {
    if (file.size > room) {
      sizes.push("large");
      continue;
    }
    try {
      const content = await file.arrayBuffer();
      contents.push(content);
      sizes.push(content.byteLength);
      room -= content.byteLength;
    } catch {
      sizes.push("unreadable");
    }
  }
  return { sizes, body: new Blob(contents) };
}
