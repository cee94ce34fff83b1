// This module draws the app's scanner, which reads a table's code or takes its pasted link. The
// engine judges what was read. Pictures never leave this page.

import { h } from "../core/dom.js";
import { send } from "../core/link.js";
import { openDialog, redraw, ui } from "../core/state.js";
import { closeDialog, dialog, submitting } from "../core/widgets.js";
import { t } from "../core/words.js";

const FRAME_MS = 100;
/** The same code is offered again after this, since its refusal has left the screen by then. */
const AGAIN_MS = 5000;
const LONGEST_LINK = 2000;
const LONGEST_SIDE = 1280;

/** @type {"starting" | "looking" | "refused" | "missing" | "failed"} */
let camera = "starting";

export function openScanner() {
  camera = "starting";
  openDialog(scannerDialog);
}

export function closeScanner() {
  if (ui.dialog === scannerDialog) closeDialog();
}

/** @param {string} link */
export function offerLink(link) {
  send("scan", { link: link.slice(0, LONGEST_LINK) });
}

function scannerDialog() {
  const label = t("Or paste the table's link");
  const field = { required: true, inputmode: "url", autocapitalize: "off", autocomplete: "off", spellcheck: "false" };
  return dialog(
    "scanner",
    t("Join a table"),
    camera === "starting" || camera === "looking" ? viewfinder() : noCamera(),
    h(
      "form.pasting",
      { key: "form", onsubmit: submitting(offerLink) },
      h("label", { for: "pasted-link" }, label),
      h("div.row", {}, h("input", { id: "pasted-link", ...field }), h("button", {}, t("Join"))),
    ),
  );
}

function viewfinder() {
  const video = h("video", { playsinline: true, "aria-hidden": true, mount: scanWith });
  return [
    h("div.viewfinder", {}, video, h("span.sights")),
    h(
      "p.muted",
      { role: "status" },
      camera === "starting" ? t("Waiting for the camera…") : t("Point the camera at the code on the laptop."),
    ),
  ];
}

function noCamera() {
  const why =
    camera === "refused"
      ? t("The app may not use the camera. Allow it in the browser's settings for this site, or paste the link.")
      : camera === "missing"
        ? t("This device has no camera that the app can use. Paste the link.")
        : t("The camera could not be started. Close other apps that use it, or paste the link.");
  const again = h("button", { onclick: openScanner }, t("Try again"));
  return h("div.notice.mishap", { role: "alert" }, h("p", {}, why), camera !== "missing" && again);
}

/** Scan for as long as the picture is on the screen. @param {HTMLVideoElement} video */
async function scanWith(video) {
  /** @type {MediaStream | undefined} */
  let stream;
  try {
    const wanted = { facingMode: "environment", width: { ideal: LONGEST_SIDE } };
    stream = await navigator.mediaDevices.getUserMedia({ video: wanted });
    Object.assign(video, { muted: true, srcObject: stream });
    const [read] = await Promise.all([loadReader(), video.isConnected && video.play()]);
    camera = video.isConnected ? "looking" : camera;
    redraw();
    await keepReading(video, stream, read);
  } catch (error) {
    const { name } = /** @type {Error} */ (error);
    const isMissing = !navigator.mediaDevices || name === "NotFoundError";
    if (video.isConnected) camera = isMissing ? "missing" : name === "NotAllowedError" ? "refused" : "failed";
    redraw();
  } finally {
    for (const track of stream?.getTracks() ?? []) track.stop();
  }
}

/** @param {HTMLVideoElement} video @param {MediaStream} stream @param {Reader} read */
async function keepReading(video, stream, read) {
  const canvas = document.createElement("canvas");
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  let last = { text: "", at: 0 };
  while (video.isConnected) {
    if (!stream.active) throw new Error("another app has taken the camera");
    if (video.videoWidth && !document.hidden) {
      const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
      Object.assign(canvas, { width: scale * video.videoWidth, height: scale * video.videoHeight });
      context.drawImage(video, 0, 0, canvas.width, canvas.height);
      const text = await read(context.getImageData(0, 0, canvas.width, canvas.height));
      if (text && video.isConnected && (text !== last.text || Date.now() - last.at > AGAIN_MS)) {
        last = { text, at: Date.now() };
        offerLink(text);
      }
    }
    await new Promise((resolve) => setTimeout(resolve, FRAME_MS));
  }
}

/** @typedef {(picture: ImageData) => Promise<string | undefined>} Reader */

/** The library would fetch its WebAssembly from its maker's host. */
const OWN_COPY = { locateFile: () => new URL("../fetched/zxing.wasm", import.meta.url).href };

/** Safari has no reader of its own. @returns {Promise<Reader>} */
async function loadReader() {
  const { prepareZXingModule, readBarcodes } = await import("../fetched/zxing.js");
  await prepareZXingModule({ overrides: OWN_COPY, fireImmediately: true });
  return async (picture) => (await readBarcodes(picture, { formats: ["QRCode"], maxNumberOfSymbols: 1 }))[0]?.text;
}
