// This dialog frames the audit report and its replay, of a past match or of dropped files.
// report/framed.js is the frame's end of what is said between the two.

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { framing, isLinked } from "../core/link.js";
import { model, openDialog, redraw, ui } from "../core/state.js";
import { closeDialog, dialog } from "../core/widgets.js";
import { capitalised, t } from "../core/words.js";

/**
 * @typedef {object} Report
 * @property {string | null} match Whose replay was opened.
 * @property {File[]} files
 * @property {() => void} [back] Opens the dialog that this one came from.
 * @property {string} [address] What the frame shows. There is none until the files are judged.
 * @property {Verdict[]} [verdicts] Worst first.
 * @property {string} [trouble]
 */

/** @type {{report: Report, show: () => Child} | null} */
let latest = null;

/** @param {string} match @param {() => void} [back] */
export function openReplay(match, back) {
  if (isLinked()) openReport({ match, files: [], back, address: `replay/${match}` });
}

/** @param {Report} report */
export function openReport(report) {
  latest = { report, show: () => reportDialog(report) };
  openDialog(latest.show);
}

export function reportOnScreen() {
  return latest && ui.dialog === latest.show ? latest.report : null;
}

/** @param {(files: File[]) => void} onDrop */
export function listenToFrame(onDrop) {
  addEventListener("message", ({ source, data }) => {
    const frame = shownFrame();
    if (!frame || source !== frame.contentWindow) return;
    if (data.close) closeDialog();
    if (data.files) onDrop(data.files);
    if (data.ready) {
      // Until now the pointer went through it, since it would have swallowed a drop.
      frame.classList.add("ready");
      frame.focus();
    }
  });
  addEventListener("keydown", ({ key }) => {
    if (key !== "ArrowLeft" && key !== "ArrowRight") return;
    shownFrame()?.contentWindow?.postMessage({ key }, "*");
  });
}

/** It holds its transcript, so anyone can check it. @param {string} address The report's. */
export function saveReportLink(address) {
  const link = { href: `saved/${model.language}/${address}`, download: "" };
  return h("a.button.quiet.small", link, icon("save"), t("Save the report"));
}

function shownFrame() {
  return document.querySelector("dialog")?.querySelector("iframe");
}

/** @param {Report} report */
function reportDialog(report) {
  const { address, verdicts = [], trouble, back } = report;
  const title = titleOf(report);
  const key = `${address} ${model.language}`;
  const shown = dialog(
    "report",
    title,
    address && h("div.saving", {}, saveReportLink(address)),
    verdicts.length > 1 && verdictList(report, verdicts),
    h(
      "div.frame",
      {},
      trouble
        ? h("p.notice.bad", { role: "alert" }, trouble)
        : h("p.muted", {}, t("Checking every proof…")),
      address && h("iframe", { key, title, ...framing(address) }),
    ),
  );
  if (back) shown.props.onclose = () => reportOnScreen() === report && back();
  return shown;
}

/** @param {Report} report */
function titleOf({ match, files }) {
  if (!files.length) return t("Replay");
  if (files.length === 1 && !match) return files[0].name;
  return t("{n} {n|transcript|transcripts}", { n: files.length + (match ? 1 : 0) });
}

/** @param {Report} report @param {Verdict[]} verdicts */
function verdictList(report, verdicts) {
  const buttons = verdicts.map(({ place, address, verdict, label, doubted }) => {
    const name = report.files[place]?.name ?? t("Your own copy");
    const onclick = () => {
      report.address = address;
      redraw();
    };
    const tone = { good: verdict === "fair" && !doubted, bad: verdict === "cheated" };
    return h(
      "button.small",
      { title: name, "aria-current": address === report.address, onclick },
      h("span.tag", { class: tone }, capitalised(label)),
      doubted && h("span.tag", {}, t("Doubt about who played")),
      h("bdi", {}, name),
    );
  });
  return h("nav.verdicts", {}, buttons);
}
