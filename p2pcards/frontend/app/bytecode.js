// This module starts Python from what browser/bytecode.py compiled at earlier starts. That is kept
// beside the files of the version that made it, and goes with them.

import { loadPython } from "../phone/engine/python.js";
import { CACHE } from "./place.js";

const KEPT = new URL("../bytecode", import.meta.url);
/** The first screen goes first. */
const FIRST_MS = 1500;
/** The engine has the thread between two modules. */
const PAUSE_MS = 10;
/** Some modules are imported only when they are first needed. */
const LOOKING_MS = 10_000;

/** @param {(done: number) => void} onProgress @param {string} module This must be importable. */
export async function loadCompiledPython(onProgress, module) {
  const cache = await self.caches?.open(CACHE).catch(() => null);
  if (!cache) return loadPython(onProgress);
  try {
    const [python, kept] = await Promise.all([loadPython(onProgress), cache.match(KEPT)]);
    const stored = python.toPy(new Uint8Array((await kept?.arrayBuffer()) ?? new ArrayBuffer(0)));
    const compiler = python.pyimport("p2pcards.browser.bytecode").Compiler(stored);
    stored.destroy();
    python.pyimport(module);
    keepCompiling(compiler, cache).catch(() => {}); // It only saves time.
    return python;
  } catch (error) {
    await cache.delete(KEPT); // The page tries once more.
    throw error;
  }
}

/** @param {any} compiler @param {Cache} cache */
async function keepCompiling(compiler, cache) {
  for (await pause(FIRST_MS); ; await pause(LOOKING_MS)) {
    if (!compiler.compile_one()) continue;
    while (compiler.compile_one()) await pause(PAUSE_MS);
    await cache.put(KEPT, taken(compiler.packed()));
  }
}

/** @param {any} bytes Python's, which are then freed. */
function taken(bytes) {
  const response = new Response(bytes.toJs());
  bytes.destroy();
  return response;
}

/** @param {number} ms */
function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
