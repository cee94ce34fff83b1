"""Mistakes in a command line, and the system's own errors, in both languages."""

import errno
import logging
import sys

import pytest

from p2pcards.audit.verdict import judge_file
from p2pcards.cli import logs, main
from p2pcards.errors import BadInput
from p2pcards.text import Text
from p2pcards.text.causes import cause_of
from p2pcards.translator import Translator
from tests.cli.test_russian import english_in

MISTAKES = {
    "hots": "There is no command 'hots'. Did you mean host?",
    "node stats": "There is no command 'stats'. Did you mean status?",
    "--bogus": "There is no flag '--bogus'.",
    "host --phone": "There is no flag '--phone'. Did you mean --phones?",
    "host -x": "There is no flag '-x'.",
    "host --seats": "--seats needs a value.",
    "host --private=yes": "--private takes no value.",
    "host --help=yes": "--help takes no value.",
    "host --seats two": "--seats must be a whole number.",
    "host --port 70000": "--port must be a whole number from 0 to 65535.",
    "host --delay 0,5": "--delay must be a number, 0 or more, such as 0.5.",
    "arena durak greedy --jobs 0": "--jobs must be a whole number, 1 or more.",
    "arena durak greedy --games 3000000000": "--games must be a whole number from 1 to 1000000.",
    "arena durak": "BOT is missing.",
    "join Anna Maria": "'Maria' is one word too many. Put quotes round a value that has spaces.",
}


@pytest.fixture
def refusal(monkeypatch, capsys):
    monkeypatch.setenv("P2PCARDS_LANG", "en")  # So that what --lang sets is undone.
    monkeypatch.setattr(main, "take_over_streams", lambda: None)
    monkeypatch.setattr(main.invocation, "command", lambda: "p2pcards")

    def of(line):
        monkeypatch.setattr(sys, "argv", ["p2pcards", *line.split()])
        with pytest.raises(SystemExit) as stopped:
            main.run()
        assert stopped.value.code == 2
        return capsys.readouterr().err.splitlines()

    return of


@pytest.mark.parametrize("line", MISTAKES)
def test_a_mistake_is_named_in_the_readers_language(line, refusal):
    mistake, usage, advice = refusal(line)
    assert (mistake, usage[:15], advice[-7:]) == (MISTAKES[line], "Usage: p2pcards", " --help")
    mistake, usage, advice = refusal(f"{line} --lang ru")
    assert (usage[:7], advice[:9]) == ("Вызов: ", "Справка: ")
    assert english_in(mistake) <= english_in(line, "host status phones BOT")


@pytest.mark.parametrize("line", ["host --patience -1", "node --keep-days nan"])
def test_a_time_must_be_0_or_more(line, refusal):
    assert refusal(line) == [f"{line.split()[1]} must be a number, 0 or more, such as 0.5."]


@pytest.mark.parametrize("line", ["rules --lang", "--lang=de rules"])
def test_an_unknown_language_is_refused(line, refusal):
    assert refusal(line) == ["Choose --lang from: en, ru."]


def test_the_systems_reason_for_an_unreadable_file_is_translated(tmp_path):
    (tmp_path / "file").touch()
    reason = judge_file(tmp_path / "file" / "match.p2pcards").reason
    assert english_in(Translator("ru")(reason)) == set()
    assert Translator("ru")(cause_of(OSError(errno.EACCES, "Denied"))) == "нет прав доступа"
    assert cause_of(OSError(errno.EXDEV, "Cross-device link")) == "Cross-device link"


def test_a_tables_warnings_are_translated(monkeypatch):
    monkeypatch.setenv("P2PCARDS_LANG", "ru")
    said = BadInput("There is no such file. Check the path."), Text("It is a draw."), 3
    line = logs._Translated().format(logging.makeLogRecord({"msg": "%s %s %d", "args": said}))
    assert (english_in(line), line[-3:]) == (set(), ". 3")
