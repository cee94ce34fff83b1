// This module has the peer audit files that are dropped or chosen. All are judged, together with
// whatever report is open.

import { packed, takeFilesWith } from "../core/files.js";
import { request } from "../core/link.js";
import { redraw } from "../core/state.js";
import { listenToFrame, openReport, reportOnScreen } from "./report.js";

/** The peer keeps only the latest upload, so they go one at a time. */
let uploading = Promise.resolve();

export function acceptDroppedFiles() {
  takeFilesWith(audit);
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
    const verdicts = await request("dropped", query, body);
    report.verdicts = verdicts;
    report.address = verdicts[0].address;
  } catch (error) {
    report.trouble = /** @type {Error} */ (error).message;
  }
  redraw();
}
