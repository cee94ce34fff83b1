"""All that a phone's browser keeps for a laptop's address, taken out as JSON and put back."""

OPEN = """const opened = (onUpgrade) => new Promise((resolve) => {
  const opening = indexedDB.open("p2pcards", 1);
  opening.onupgradeneeded = () => onUpgrade(opening.result);
  opening.onsuccess = () => resolve(opening.result);
});
const done = (request) =>
  new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
"""
TAKE = """
const database = await opened();
const store = (name) => database.transaction(name).objectStore(name);
const base64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
const numbers = await done(store("entries").getAllKeys());
const values = await done(store("entries").getAll());
const entries = values.map((each, n) => [numbers[n], base64(each)]);
const claims = await done(store("claims").getAllKeys());
database.close();
return { entries, claims, localStorage: { ...localStorage } };
"""
PUT = """
const stores = ["entries", "claims"];
const database = await opened((made) => stores.map((name) => made.createObjectStore(name)));
const transaction = database.transaction(stores, "readwrite");
for (const [number, entry] of kept.entries) {
  const bytes = Uint8Array.from(atob(entry), (letter) => letter.charCodeAt(0));
  transaction.objectStore("entries").add(bytes, number);
}
for (const claim of kept.claims) transaction.objectStore("claims").add(true, claim);
await new Promise((resolve) => (transaction.oncomplete = resolve));
database.close();
Object.assign(localStorage, kept.localStorage);
"""


def _on_a_blank_page(phone, origin, script, kept=None):
    """No engine runs there, so nothing changes under us."""
    phone.page.route("**/blank", lambda route: route.fulfill(content_type="text/html", body=""))
    phone.page.goto(f"{origin}/blank")
    return phone.page.evaluate(f"async (kept) => {{ {OPEN} {script} }}", kept)


def take(phone, origin):
    return {"origin": origin} | _on_a_blank_page(phone, origin, TAKE)


def put(phone, kept):
    _on_a_blank_page(phone, kept["origin"], PUT, kept)
