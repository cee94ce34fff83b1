"""The one setting that says where the app is hosted."""

import pytest
from typer.testing import CliRunner

from p2pcards.cli.main import app
from p2pcards.errors import BadInput
from p2pcards.report import render_report
from p2pcards.store.app_address import VARIABLE, app_address, checked_address
from p2pcards.store.home import Home
from p2pcards.store.transcript import Transcript
from tests.protocol.make_vectors import FOLDER


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("https://cards.example", "https://cards.example/"),
        (" HTTPS://Cards.Example:8443/Our/app ", "https://cards.example:8443/Our/app/"),
        ("https://cards.example/app/index.html", "https://cards.example/app/"),
        ("http://127.0.0.1:8000/", "http://127.0.0.1:8000/"),
    ],
)
def test_an_address_is_kept_as_its_folder(given, kept):
    assert checked_address(given) == kept


@pytest.mark.parametrize(
    "given",
    [
        "cards.example",
        "http://cards.example/",
        "http://127.0.0.1.cards.example/",
        "http://localhost@cards.example/",
        "javascript:alert(1)",
        'https://cards.example/"><script>',
        "https://cards.example/#code",
        "https://cards.example/" + "a" * 200,
    ],
)
def test_any_other_is_refused(given):
    with pytest.raises(BadInput, match="must start with https://"):
        checked_address(given)


def test_saved_reports_link_to_it_while_it_is_set(tmp_path, monkeypatch):
    monkeypatch.delenv(VARIABLE, raising=False)
    transcript = Transcript.read(FOLDER / "fair-resigned.p2pcards")

    def set_address(address):
        done = CliRunner().invoke(app, ["app", "--address", address, "--home", str(tmp_path)])
        assert done.exit_code == 0

    set_address("https://cards.example/app")
    with Home.peek(tmp_path) as home:
        assert 'href="https://cards.example/app/"' in render_report(transcript, home, "en")
    set_address("none")
    with Home.peek(tmp_path) as home:
        assert "href=" not in render_report(transcript, home, "en")
    set_address("https://cards.example/app")
    monkeypatch.setenv(VARIABLE, "https://other.example")
    with Home.peek(tmp_path) as home:
        assert app_address(home) == app_address(None) == "https://other.example/"


def test_a_bad_variable_stops_a_command_at_once_and_spoils_no_report(monkeypatch):
    monkeypatch.setenv(VARIABLE, "http://cards.example")
    assert "no address for the app" in str(CliRunner().invoke(app, ["history"]).exception)
    assert app_address(None) is None
