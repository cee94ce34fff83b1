"""All that a phone's browser keeps for a laptop's address, taken out as JSON and put back."""

from urllib.parse import urljoin

OPEN = """const opened = (name, onUpgrade) => new Promise((resolve) => {
  const opening = indexedDB.open(name, 1);
  opening.onupgradeneeded = () => onUpgrade(opening.result);
  opening.onsuccess = () => resolve(opening.result);
});
const done = (request) =>
  new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
"""
TAKE = """
const [{ name }, ...others] = await indexedDB.databases();
if (others.length) throw new Error("there are several databases");
const database = await opened(name);
const store = (name) => database.transaction(name).objectStore(name);
const base64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
const numbers = await done(store("entries").getAllKeys());
const values = await done(store("entries").getAll());
const entries = values.map((each, n) => [numbers[n], base64(each)]);
const claims = await done(store("claims").getAllKeys());
database.close();
return { name, entries, claims, localStorage: { ...localStorage } };
"""
PUT = """
const stores = ["entries", "claims"];
const makeStores = (made) => stores.map((name) => made.createObjectStore(name));
const database = await opened(given.name ?? "p2pcards", makeStores);
const transaction = database.transaction(stores, "readwrite");
for (const [number, entry] of given.entries) {
  const bytes = Uint8Array.from(atob(entry), (letter) => letter.charCodeAt(0));
  transaction.objectStore("entries").add(bytes, number);
}
for (const claim of given.claims) transaction.objectStore("claims").add(true, claim);
await new Promise((resolve) => (transaction.oncomplete = resolve));
database.close();
Object.assign(localStorage, given.localStorage);
"""
READ = """
const { phone: { vault } } = await import(new URL("phone/state.js", document.baseURI));
const database = await opened(vault.name);
const found = await done(database.transaction("entries").objectStore("entries")[given]());
database.close();
if (given === "getAllKeys") return found;
return found.filter((entry) => entry.length).map((entry) => String(vault.open(entry)));
"""


def _run(phone, script, given=None):
    return phone.page.evaluate(f"async (given) => {{ {OPEN} {script} }}", given)


def _go_to_another_page(phone, link):
    """It has the laptop's address and no engine, so nothing changes under us."""
    phone.page.route("**/blank", lambda route: route.fulfill(content_type="text/html", body=""))
    phone.page.goto(urljoin(link, "/blank"))


def take(phone, link):
    _go_to_another_page(phone, link)
    return {"origin": urljoin(link, "/").rstrip("/")} | _run(phone, TAKE)


def put(phone, kept):
    _go_to_another_page(phone, kept["origin"])
    _run(phone, PUT, kept)


def journal(phone):
    """The stored entries, unsealed by the page that is open."""
    return [bytes(map(int, entry.split(","))) for entry in _run(phone, READ, "getAll")]


def journal_length(phone):
    """Counting the entries that a whole copy has replaced."""
    phone.until(lambda: phone.page.workers)  # By then the page has its vault.
    return _run(phone, READ, "getAllKeys")[-1]
