// This module keeps Pyodide from using WebAssembly's garbage collection in WebKit, where that
// crashes the page on iOS 18 (WebKit bug 293113). It must be imported before Pyodide is.
//
// Pyodide has two small modules that need the feature, and uses JavaScript in place of any that
// fails to compile. A worker can't tell an iPad from a Mac, so every WebKit gets the JavaScript.

import { toText } from "../bytes.js";

/** Each of the two is known by a function that it exports. */
const EXPORTS = ["Jsv_GetError_import", "trampoline_call"];
const SMALL_BYTES = 1024;

/** These have been refused so far. A test sees by it that a new Pyodide is still covered. */
export const refused = new Set();

/** @param {unknown} bytes */
function refuseIfCollected(bytes) {
  const text = bytes instanceof Uint8Array && bytes.length < SMALL_BYTES ? toText(bytes) : "";
  const name = EXPORTS.find((each) => text.includes(each));
  if (!name) return;
  refused.add(name);
  throw new WebAssembly.CompileError("garbage collection is not safe in this browser");
}

// Every browser on an iPhone is WebKit. Chromium claims to be, but adds "Chrome/".
if (/AppleWebKit/.test(navigator.userAgent) && !/Chrome\//.test(navigator.userAgent)) {
  const { compile } = WebAssembly;
  WebAssembly.compile = async (bytes) => {
    refuseIfCollected(bytes);
    return compile(bytes);
  };
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
      refuseIfCollected(bytes);
      return new Module(bytes);
    },
  });
}
