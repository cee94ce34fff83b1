"""A report holds its transcript, and an audit reads nothing else in it."""

import json

import pytest

from p2pcards.audit.verdict import judge, judge_file
from p2pcards.report import render_report
from p2pcards.store.embedded import embed
from tests.audit.support import finished
from tests.support import p2pcards


@pytest.fixture(scope="module")
def page():
    return render_report(finished().transcript(), None, "en")


def judged(tmp_path, text, encoding="utf-8"):
    (path := tmp_path / "report.html").write_bytes(text.encode(encoding))
    return judge_file(path)


def test_an_edited_report_still_gives_the_true_result(page, tmp_path):
    truth = judge(finished().transcript())
    [loser] = truth.losers
    names = truth.charter.names
    assert "proves nothing until you check it" in page and f"Lost by: {names[loser]}" in page
    judged(tmp_path, page.replace(f"Lost by: {names[loser]}", f"Lost by: {names[1 - loser]}"))
    done = p2pcards("audit", tmp_path / "report.html")
    assert done.returncode == 0 and f"Lost by: {names[loser]}" in done.stdout
    first = " ".join(done.stdout.split("\n\n")[0].split())
    assert "Played by: " in first and "Lost by: " in first and "Only the transcript" in first
    found = json.loads(p2pcards("audit", "--json", tmp_path / "report.html").stdout)
    assert (found["losers"], found["awaited"]) == ([loser], [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_survives_a_browser_and_an_editor(encoding, page, tmp_path):
    saved = "\n<!-- saved from url=(0014)about:internet -->\n" + page.replace("\n", "\r\n")
    assert judged(tmp_path, saved, encoding).verdict == "fair"


def test_a_page_with_no_transcript_or_a_changed_one_or_two_is_damaged(page, tmp_path):
    start = page.index("[p2pcards transcript]")
    flipped = page[: start + 900] + "AB"[page[start + 900] == "A"] + page[start + 901 :]
    second = embed(finished(seed=2).transcript().encode())
    for text in (page[:start], page[: start + 5000], flipped, page + second):
        assert judged(tmp_path, text).verdict == "damaged"
    assert "holds no transcript" in str(judged(tmp_path, page[:start]).reason)
