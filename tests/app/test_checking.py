"""The app as a checker, for somebody who gives no name."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.app.support import AN_IPHONE, App
from tests.protocol.make_vectors import FOLDER
from tests.support import p2pcards

VERDICTS = """async () => {
  const { reportOnScreen } = await import(new URL("dialogs/report.js", document.baseURI));
  const { files, verdicts } = reportOnScreen();
  const named = verdicts?.map((each) => [files[each.place].name, each.verdict]);
  return named && Object.fromEntries(named);
}"""


@pytest.mark.long
def test_it_gives_every_vector_its_verdict_and_uploads_and_stores_nothing(
    host, start_browser, tmp_path
):
    app = App(start_browser(user_agent=AN_IPHONE), host.app)
    app.sees("First, put it on your Home Screen")
    report = tmp_path / "report.html"
    p2pcards("audit", FOLDER / "cheated-chosen-coin.p2pcards", "--html", report)
    report.write_text(report.read_text("utf-8").replace("Cheated", "Fair"), "utf-8")
    expect(app.audit(report)).to_have_text(
        re.compile("^Cheated Played by: .*Only the transcript inside")
    )
    app.tap("Close")
    host.asked.clear()

    # Copies of one match are judged against each other, so those go in different drops.
    vectors = json.loads((FOLDER / "index.json").read_text(encoding="utf-8"))
    while vectors:
        batch = {each.get("match") or each["file"]: each for each in vectors}.values()
        app.audit(*(FOLDER / each["file"] for each in batch))
        found = app.until(lambda: app.page.evaluate(VERDICTS))
        assert found == {each["file"]: each["verdict"] for each in batch}
        app.tap("Close")
        vectors = [each for each in vectors if each not in batch]

    assert [path for path in host.asked if not path.endswith("service_worker.js")] == []
    assert app.stored_entries() == 0
    app.tap("Go on in the browser")
    assert app.come_in("Ann").stored_entries() > 0
