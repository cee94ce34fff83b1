// This module is the checker, a static page that audits dropped files and sends them nowhere.

import { h, patch, wipe } from "../core/dom.js";
import { chooseFiles, packed, takeFilesWith } from "../core/files.js";
import { model } from "../core/state.js";
import { capitalised, t } from "../core/words.js";

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
/** @type {Map<number, (answer: any) => void>} */
const asked = new Map();
let lastNumber = 0;
let progress = 0;
let hasFailed = false;
/** All that were dropped are judged together. @type {File[]} */
let files = [];
/** @type {CheckedUpload | null} None while they are being judged. */
let found = {};
let shown = 0;

/** @param {object} question @returns {Promise<any>} */
function ask(question) {
  worker.postMessage({ ...question, number: ++lastNumber, language: model.language });
  return new Promise((resolve) => asked.set(lastNumber, resolve));
}

worker.onmessage = (/** @type {MessageEvent} */ { data }) => {
  asked.get(data.number)?.(data.answer);
  asked.delete(data.number);
  progress = data.progress ?? progress;
  hasFailed ||= Boolean(data.failed);
  draw();
};
worker.onerror = () => {
  hasFailed = true;
  draw();
};

/** @param {File[]} all */
async function judge(all) {
  files = all;
  found = all.length ? null : {};
  draw();
  if (!all.length) return;
  const { sizes, body } = await packed(all);
  const upload = new Uint8Array(await body.arrayBuffer());
  if (files !== all) return;
  const answer = await ask({ sizes: sizes.join(), upload });
  if (files !== all) return;
  found = answer;
  shown = answer.verdicts?.[0].place ?? 0;
  draw();
}

/** @param {string} language */
async function useLanguage(language) {
  const catalogue = await (await fetch(`words/${language}.json`)).json();
  Object.assign(model, { language, catalogue });
  document.documentElement.lang = language;
  await judge([...files]);
}

function header() {
  const [language, name] = model.language === "ru" ? ["en", "English"] : ["ru", "Русский"];
  return h(
    "header.bar",
    {},
    h("span.brand", {}, h("img", { src: "icon.svg", alt: "" }), "p2pcards"),
    h("span.spacer"),
    h("button.quiet", { lang: language, onclick: () => useLanguage(language) }, name),
  );
}

function status() {
  if (hasFailed)
    return h("p.notice.bad", { role: "alert" }, t("This browser could not run the checker. Try another."));
  if (found?.trouble) return h("p.notice.bad", { role: "alert" }, found.trouble);
  const loading = t("Loading the checker: {n}%", { n: Math.round(100 * progress) });
  return h("p.muted", { role: "status" }, progress < 1 ? loading : !found && t("Checking every proof…"));
}

/** @param {CheckedFile} each */
function verdictRow({ place, verdict, label, reason }) {
  const onclick = () => {
    shown = place;
    draw();
  };
  const tone = { good: verdict === "fair", bad: verdict === "cheated" };
  const button = h(
    "button",
    { "aria-current": place === shown, "data-verdict": verdict, onclick },
    h("span.tag", { class: tone }, capitalised(label)),
    h("bdi", {}, files[place].name),
    h("small", {}, reason),
  );
  return h("li", {}, button);
}

/** @param {number} place */
function reportFrame(place) {
  const mount = async (/** @type {HTMLIFrameElement} */ frame) => (frame.srcdoc = await ask({ place }));
  const props = { sandbox: "allow-scripts", title: files[place].name };
  return h("iframe", { key: place, ...props, mount });
}

function draw() {
  if (!model.language) return;
  const verdicts = found?.verdicts;
  const drop = h(
    "div.drop",
    {},
    h("p", {}, t("Drop transcripts or saved reports here. Copies of one match are checked against each other.")),
    h(
      "div.row",
      {},
      h("button.primary", { onclick: chooseFiles }, t("Choose files")),
      files.length > 0 && h("button", { onclick: () => judge([]) }, t("Start afresh")),
    ),
    h("small", {}, t("Every proof is checked in this browser. Nothing is uploaded.")),
  );
  const list = verdicts && h("ul.found", {}, verdicts.map(verdictRow));
  const title = h("h1", {}, t("Was the deal fair?"));
  const main = h("main.checker", {}, title, drop, status(), list, verdicts && reportFrame(shown));
  patch(document.body, [header(), main]);
}

const add = (/** @type {File[]} */ more) => more.length > 0 && judge([...files, ...more]);
takeFilesWith(add);
// What is dropped on the report is passed on by report/framed.js.
addEventListener("message", ({ source, data }) => {
  if (source === document.querySelector("iframe")?.contentWindow && data.files) add(data.files);
});
wipe(document.body);
await useLanguage(navigator.language.startsWith("ru") ? "ru" : "en");
