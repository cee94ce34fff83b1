// This module stores what browser/bytecode.py keeps, beside the files of the version that made it.

import { CACHE } from "./place.js";

const KEY = new URL("../bytecode", import.meta.url);
const STORING_MS = 2000;

/**
 * Import a module of the engine's, compiling only what no earlier start has.
 * @param {any} python @param {string} name
 */
export async function importQuickly(python, name) {
  const cache = await self.caches?.open(CACHE).catch(() => null);
  if (!cache) return python.pyimport(name);
  try {
    const stored = await (await cache.match(KEY))?.arrayBuffer();
    const given = python.toPy(new Uint8Array(stored ?? new ArrayBuffer(0)));
    const bytecode = python.pyimport("p2pcards.browser.bytecode").Bytecode(given);
    given.destroy();
    setInterval(() => {
      const news = bytecode.news();
      if (news) cache.put(KEY, new Response(news.toJs())).catch(() => {}); // It only saves time.
      news?.destroy();
    }, STORING_MS);
    return python.pyimport(name);
  } catch (error) {
    await cache.delete(KEY); // The page tries once more.
    throw error;
  }
}
