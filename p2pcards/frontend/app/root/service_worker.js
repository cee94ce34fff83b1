// This service worker answers from the cache that app/offline.js fills, and does nothing else.
//
// A browser replaces a service worker whenever its last tab closes, even in mid-match. So this one
// knows of no version, and any version of it must be able to serve any version of the app.

/** @type {any} */
const worker = self;
const { scope } = worker.registration;

worker.oninstall = () => worker.skipWaiting();
// A first visit, and a reload that bypasses the cache, begin without a service worker.
worker.onmessage = (/** @type {any} */ event) => event.waitUntil(worker.clients.claim());
worker.onfetch = (/** @type {any} */ event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
};

/** @param {Request} request */
async function answer(request) {
  const [address] = request.url.split(request.mode === "navigate" ? /[?#]/ : "#");
  const cacheName = `p2pcards ${scope}`;
  const held = caches.match(address === scope ? `${scope}index.html` : address, { cacheName });
  return (await held.catch(() => null)) ?? fetch(request);
}
