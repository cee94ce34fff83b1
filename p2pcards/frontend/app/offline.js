// This module keeps the app's files in the browser's cache, from which the service worker answers.
//
// A version's own folder is cached under its true addresses, beside that of any other. The few
// files at the root wait under `?VERSION` until `takeUp` copies them into place, the page last.
// The page names one folder, so that single write changes the version.

import { fromText, toHex } from "../phone/bytes.js";
import { CACHE, ROOT, VERSION } from "./place.js";

const [PAGE, LISTING] = ["index.html", "files.txt"];
/** This key holds the listing of a version that is whole, and not yet taken up. */
const NEXT = new URL(`${LISTING}?next`, ROOT);
const AT_ONCE = 6;
/** A browser insists on these types, which not every host knows. @type {Record<string, string>} */
const TYPES = {
  css: "text/css",
  html: "text/html; charset=utf-8",
  js: "text/javascript",
  mjs: "text/javascript",
  svg: "image/svg+xml",
  wasm: "application/wasm",
};

/** Plain HTTP has neither, and nor do some private windows. */
export const canWorkOffline = "serviceWorker" in navigator && "caches" in self;

/** A `Listing` is one version's list of its files, with the hash of each. */
export class Listing {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
    const lines = [...text.matchAll(/^([0-9a-f]{64}) {2}(.+)$/gm)];
    this.files = lines.map(([, hash, path]) => ({ hash, path }));
    this.version = /^\w+ {2}(\w+)\/engine\.bundle$/m.exec(text)?.[1] ?? "";
    const isWhole = this.version && this.files.some(({ path }) => path === PAGE) && text.endsWith("\n");
    if (!isWhole) throw new Error("that is no list of the app's files");
  }

  /** Return the address that a file is fetched from, and waits under. @param {string} path */
  keyOf(path) {
    return addressOf(path) + (path.startsWith(`${this.version}/`) ? "" : `?${this.version}`);
  }

  get keys() {
    return [LISTING, ...this.files.map(({ path }) => path)].map((path) => this.keyOf(path));
  }
}

/** Ask the host which version it has. The query gets past every cache. */
export async function hostsListing() {
  const response = await fetch(`${addressOf(LISTING)}?${Date.now()}`, { cache: "no-store" });
  return new Listing(await response.text());
}

/** Return the listing of the running version, if the cache has it. */
export function ownListing() {
  return listingAt(`${addressOf(LISTING)}?${VERSION}`);
}

export function nextListing() {
  return listingAt(NEXT);
}

/** Say whether this version would start with no network. */
export async function isSaved() {
  const [listing, page] = await Promise.all([ownListing(), held(addressOf(PAGE))]);
  return Boolean(listing && (await page?.text())?.includes(VERSION) && (await isWhole(listing)));
}

/**
 * Fetch whatever the cache lacks of a version. One that fails can go on later from where it was.
 * @param {Listing} listing @param {(done: number) => void} [onProgress] From 0 to 1.
 */
export async function download(listing, onProgress) {
  const cache = await caches.open(CACHE);
  const own = await ownListing();
  const alike = new Map(own?.files.map(({ hash, path }) => [hash, own.keyOf(path)]));
  // The large files take most of the time, so they count for more, and start first.
  const weight = (/** @type {{path: string}} */ { path }) => (/\.(wasm|zip|bundle|mjs)$/.test(path) ? 30 : 1);
  const waiting = [...listing.files].sort((a, b) => weight(b) - weight(a));
  const total = waiting.reduce((sum, file) => sum + weight(file), 0);
  let done = 0;

  async function work() {
    for (let file; (file = waiting.shift()); onProgress?.((done += weight(file)) / total)) {
      const key = listing.keyOf(file.path);
      if (await cache.match(key)) continue;
      const copy = await checked(await cache.match(alike.get(file.hash) ?? key), file);
      const fresh = copy ?? (await checked(await fetch(key, { cache: "no-cache" }), file));
      if (!fresh) throw new Error(`${file.path} is not as listed`);
      await cache.put(key, fresh);
    }
  }

  await Promise.all(Array.from({ length: AT_ONCE }, work));
  await cache.put(listing.keyOf(LISTING), new Response(listing.text));
  await cache.put(NEXT, new Response(listing.text));
}

/** Make a downloaded version the one that starts, and drop all others. @param {Listing} listing */
export async function takeUp(listing) {
  const cache = await caches.open(CACHE);
  await cache.delete(NEXT);
  if (!(await isWhole(listing))) throw new Error("some files have gone");
  const atTheRoot = listing.files.map(({ path }) => path).filter((path) => listing.keyOf(path) !== addressOf(path));
  for (const path of [...atTheRoot.filter((each) => each !== PAGE), PAGE])
    await cache.put(addressOf(path), /** @type {Response} */ (await cache.match(listing.keyOf(path))));
  const wanted = new Set([...listing.keys, ...atTheRoot.map(addressOf)]);
  await Promise.all((await cache.keys()).map(({ url }) => wanted.has(url) || cache.delete(url)));
}

/** Give up a version that the host no longer has. */
export async function dropNext() {
  await (await caches.open(CACHE)).delete(NEXT);
}

/** Wait until our service worker answers this page. One from a folder above may be doing so. */
export async function serveFromCache() {
  const { serviceWorker } = navigator;
  const script = addressOf("service_worker.js");
  const isOurs = () => serviceWorker.controller?.scriptURL === script;
  if (isOurs()) return;
  const registration = await serviceWorker.register(script);
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  await new Promise((resolve, reject) => {
    const follow = () => {
      if (isOurs()) resolve(null); // Another tab may have had it claim every page already.
      else if (!worker || worker.state === "redundant") reject(new Error("the service worker has failed"));
      else if (worker.state === "activated") worker.postMessage("claim");
    };
    serviceWorker.oncontrollerchange = follow;
    worker?.addEventListener("statechange", follow);
    follow();
  });
}

/** Hash the bytes that the cache serves, as the build does. Of the listing only the names are used. */
export async function hashOfHeldFiles() {
  const listing = await ownListing();
  if (!listing) return null;
  let lines = "";
  for (const { path } of listing.files) {
    const content = await (await held(addressOf(path)))?.arrayBuffer();
    if (!content) return null;
    lines += `${await digest(content)}  ${path}\n`;
  }
  return digest(fromText(lines));
}

/** @param {Listing} listing */
async function isWhole(listing) {
  const keys = new Set((await (await caches.open(CACHE)).keys()).map(({ url }) => url));
  return listing.keys.every((key) => keys.has(key));
}

/**
 * Return a response to keep, if this one has the listed hash.
 * @param {Response | undefined} response @param {{hash: string, path: string}} file
 */
async function checked(response, { hash, path }) {
  const content = await response?.arrayBuffer();
  if (!content || (await digest(content)) !== hash) return null;
  const type = TYPES[path.split(".").at(-1) ?? ""] ?? response?.headers.get("content-type") ?? "";
  return new Response(content, { headers: { "content-type": type } });
}

/** @param {string | URL} key */
async function listingAt(key) {
  const text = await (await held(key))?.text();
  return text ? new Listing(text) : null;
}

/** @param {string | URL} key */
function held(key) {
  return caches.match(key, { cacheName: CACHE });
}

/** @param {string} path */
function addressOf(path) {
  return new URL(path.replace(/[#?%]/g, encodeURIComponent), ROOT).href;
}

/** @param {BufferSource} content */
async function digest(content) {
  return toHex(new Uint8Array(await crypto.subtle.digest("SHA-256", content)));
}
