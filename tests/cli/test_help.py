"""Every page of --help, in both languages."""

import re
import subprocess
import sys

import pytest
import typer
from typer.testing import CliRunner

from p2pcards.cli.commands.help import paragraphs
from p2pcards.cli.main import app
from p2pcards.text import catalogue
from tests.support import COMMAND


def commands(command, words=()):
    yield words, command
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, (*words, name))


COMMANDS = dict(commands(typer.main.get_command(app)))


def sentences(command):
    return [*paragraphs(command), *(each.help for each in command.params if not each.hidden)]


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("words", COMMANDS, ids=" ".join)
def test_a_page_has_every_flag_and_sentence_in_the_readers_language(words, language, monkeypatch):
    monkeypatch.setenv("P2PCARDS_LANG", language)
    command, page = COMMANDS[words], CliRunner().invoke(app, [*words, "--help"]).output
    for sentence in sentences(command):
        expected = catalogue("ru")[sentence] if language == "ru" else sentence
        assert "".join(expected.split()) in "".join(page.split())
    flags = {flag for each in command.params if not each.hidden for flag in each.opts}
    assert {flag for flag in flags if flag.startswith("-")} <= set(re.findall(r"-[-\w]+", page))
    assert ("Usage:" in page) == (language == "en") and "None" not in page


@pytest.mark.parametrize("words", ["--lang ru --help", "-h --lang=ru", "node status -h --lang ru"])
def test_the_flag_for_the_language_may_stand_anywhere(words):
    page = subprocess.check_output([*COMMAND, *words.split()], encoding="utf-8")
    assert page.startswith("Вызов: ")


def test_no_game_is_imported_until_a_program_names_one():
    program = """
import sys, p2pcards.cli.main
assert "p2pcards.games" not in sys.modules
assert p2pcards.games.Game and p2pcards.Move("pass") and "View" in dir(p2pcards)
assert not hasattr(p2pcards, "Deck")
"""
    subprocess.run([sys.executable, "-c", program], check=True)
