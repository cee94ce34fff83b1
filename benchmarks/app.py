"""The app's first visit and later starts. They are rows of python -m benchmarks.phones.

Alone, and with no need of root: python -m benchmarks.app
"""

import base64
import functools
import shutil
import subprocess
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from p2pcards.server.phones import runtime
from tests.app.host import served
from tests.app.support import App, build, chromium_with

TRIES = 3
WHEN_IN_THE_LOBBY = """new MutationObserver(() => {
  if (document.querySelector("main.lobby")) window.shownAt ??= performance.now();
}).observe(document, { subtree: true, childList: true });"""
HAS_BYTECODE = "caches.match(new URL('bytecode', document.baseURI)).then(Boolean)"
BARE_PYODIDE = """async (zipped) => {
  const library = Uint8Array.from(atob(zipped), (letter) => letter.charCodeAt(0));
  const served = fetch;
  self.fetch = (url, how) => (`${url}`.endsWith(".zip") ? new Response(library) : served(url, how));
  const start = performance.now();
  const { loadPyodide } = await import(new URL("../fetched/pyodide/pyodide.mjs", location.href));
  (await loadPyodide()).runPython("1");
  return performance.now() - start;
}"""


@functools.cache
def published_library():
    """Pyodide's standard library as its makers ship it. The one that we serve is compiled."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(runtime.RECIPE, folder, dirs_exist_ok=True)
        install = ["npm", "ci", "--silent", "--ignore-scripts", "--prefer-offline", "--no-audit"]
        subprocess.run(install, cwd=folder, check=True)
        zipped = Path(folder, "node_modules", "pyodide", "python_stdlib.zip").read_bytes()
    return base64.b64encode(zipped).decode()


def bare_pyodide_seconds(page):
    """In a worker that has nothing else to do. The page must be one of the folder `words`."""
    with page.expect_worker() as started:
        page.evaluate("void (self.w = new Worker('../phone/bytes.js', {type: 'module'}))")
    return started.value.evaluate(BARE_PYODIDE, published_library()) / 1000


def app_rows():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        return list(measured(playwright, Path(folder)))


def measured(playwright, folder):
    """Each later start has a new browser and no host. So has each baseline, from the same cache."""
    profile = folder / "profile"
    with served(build(folder / "app")) as host, chromium_with(playwright, profile) as context:
        app = App(context, host.address).come_in("Ann")
        app.until(lambda: app.page.evaluate(HAS_BYTECODE))
        words = f"{host.address}{app.version}/words/en.json"
    yield (
        "The app's first visit, from a host that gzips",
        f"{host.bytes_sent / 1e6:.1f} MB",
        "",
        "10 MB",
    )
    yield "The same, from one that doesn't", f"{host.bytes_unzipped / 1e6:.1f} MB", "", ""

    def later_start():
        with chromium_with(playwright, profile) as context:
            context.add_init_script(WHEN_IN_THE_LOBBY)
            ours = App(context, host.address).in_the_lobby().page.evaluate("shownAt") / 1000
        with chromium_with(playwright, profile) as context:
            return ours, bare_pyodide_seconds(App(context, words).page)

    ours, bare = map(median, zip(*(later_start() for _ in range(TRIES)), strict=True))
    what = "The app's later start, to its lobby"
    yield what, f"{ours:.1f} s, {ours / bare:.2f} ×", f"{bare:.1f} s", "1.3 ×"


if __name__ == "__main__":
    for cells in app_rows():
        print(f"| {' | '.join(cells)} |")
