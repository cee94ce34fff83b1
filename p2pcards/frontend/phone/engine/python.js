// This module starts Pyodide, with the laptop's bundle of Python and the curve that it calls.

import "./no_wasm_gc.js";
import { loadPyodide } from "../../fetched/pyodide/pyodide.mjs";
import { toText } from "../bytes.js";
import { loadCrypto } from "./crypto.js";

const ROOT = new URL("../../", import.meta.url);
const FOLDER = "/engine";
/** Downloads are most of a first visit, and these are the large ones. */
const DOWNLOADS = 4;
const LARGE = /\.(wasm|zip|bundle|asm\.mjs)$/;

/**
 * @param {(done: number) => void} onProgress From 0 to nearly 1.
 * @returns {Promise<any>}
 */
export async function loadPython(onProgress) {
  let downloaded = 0;
  const observer = new PerformanceObserver((list) => {
    downloaded += list.getEntries().filter(({ name }) => LARGE.test(name)).length;
    if (downloaded <= DOWNLOADS) onProgress((0.6 * downloaded) / DOWNLOADS);
  });
  observer.observe({ type: "resource" });

  const [python, bundle, crypto] = await Promise.all([
    Promise.race([loadPyodide({ indexURL: new URL("fetched/pyodide/", ROOT).href }), wasmFailure()]),
    download("engine.bundle"),
    loadCrypto(),
  ]);
  observer.disconnect(); // Or its last report could come after a later one.
  onProgress(0.8);
  unpack(bundle, python.FS);
  python.registerJsModule("browser_crypto", crypto);
  python.runPython(`import sys; sys.path.insert(0, "${FOLDER}"); sys.dont_write_bytecode = True`);
  return python;
}

/** Pyodide only logs that its WebAssembly was refused, and then waits for ever. */
function wasmFailure() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (source, imports) => {
      const result = instantiate(source, imports);
      result.catch(reject);
      return result;
    };
  });
}

/** @param {string} path */
async function download(path) {
  const response = await fetch(new URL(path, ROOT));
  if (!response.ok) throw new Error(`${path} is missing`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Unpack what server/phones/bundle.py describes. @param {Uint8Array} bundle @param {any} files */
function unpack(bundle, files) {
  let at = 4 + new DataView(bundle.buffer).getUint32(0);
  for (const [name, size] of JSON.parse(toText(bundle.subarray(4, at)))) {
    const path = `${FOLDER}/${name}`;
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, bundle.subarray(at, (at += size)));
  }
}
