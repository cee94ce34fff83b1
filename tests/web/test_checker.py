"""The static site, served by Python's plain server from a folder below its root."""

import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from p2pcards.audit.verdict import judge_file
from tests.protocol.make_vectors import FOLDER
from tests.support import p2pcards
from tests.web.support import PATIENCE_MS


@pytest.mark.long
def test_it_gives_every_vector_its_verdict_and_uploads_nothing(browser, tmp_path):
    assert p2pcards("checker", "--out", tmp_path / "club" / "check").returncode == 0
    serving = [sys.executable, "-u", "-m", "http.server", "0", "--bind", "127.0.0.1"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(serving, cwd=tmp_path, text=True, **pipes) as server:
        try:
            address = re.search(r"http://\S+/", server.stdout.readline())[0]
            use_the_checker(browser.new_context(), f"{address}club/check/", tmp_path)
        finally:
            server.kill()


def use_the_checker(context, address, tmp_path):
    page, requests, faults = context.new_page(), [], []
    page.set_default_timeout(PATIENCE_MS)
    page.on("pageerror", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.goto(address)
    expect(page.get_by_role("heading", name="Was the deal fair?")).to_be_visible()
    expect(page.get_by_role("status")).to_have_text("")
    context.on("request", lambda request: requests.append(request.url))

    def drop(*files):
        page.locator("input[type=file]").set_input_files(files)
        expect(page.locator(".found button")).to_have_count(len(files))
        found = page.locator(".found button").evaluate_all(
            "all => all.map(each => [each.querySelector('bdi').textContent, each.dataset.verdict])"
        )
        return dict(found)

    # Copies of one match are judged against each other, so those go in different drops.
    vectors = json.loads((FOLDER / "index.json").read_text(encoding="utf-8"))
    while vectors:
        batch = {each.get("match") or each["file"]: each for each in vectors}.values()
        found = drop(*(FOLDER / each["file"] for each in batch))
        assert found == {each["file"]: each["verdict"] for each in batch}
        page.get_by_role("button", name="Start afresh").click()
        vectors = [each for each in vectors if each not in batch]

    report = tmp_path / "report.html"
    p2pcards("audit", FOLDER / "cheated-chosen-coin.p2pcards", "--html", report)
    report.write_text(report.read_text("utf-8").replace("Cheated", "Fair"), "utf-8")
    assert drop(report) == {"report.html": judge_file(report).verdict} == {"report.html": "cheated"}
    expect(page.frame_locator("iframe").locator("h1")).to_have_text(
        re.compile("^Cheated Played by: .*Only the transcript inside")
    )
    assert (requests, faults) == ([], [])
    page.get_by_role("button", name="Русский").click()
    expect(page.frame_locator("iframe").locator(".kicker")).to_contain_text("роверка")
    context.close()
