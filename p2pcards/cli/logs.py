"""This module writes a node's log to standard output, and a table's warnings to standard error."""

import json
import logging
import sys
from datetime import UTC, datetime

from p2pcards.cli.language import language
from p2pcards.cli.streams import OutputLost
from p2pcards.errors import P2PCardsError
from p2pcards.names import visible
from p2pcards.text import Text
from p2pcards.translator import Translator


class _Lines(logging.Formatter):
    """`_Lines` formats a record as one line: its time, level, event and fields."""

    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        level = record.levelname.lower()
        event, fields = record.getMessage(), getattr(record, "fields", None)
        if fields is None:
            event, fields = "message", {"text": event}
        if self._as_json:
            return json.dumps({"time": time, "level": level, "event": event, **fields})
        # Quoted, so that a name can't pass for a field or a line of its own.
        pairs = (
            f"{key}={json.dumps(_shown(value), ensure_ascii=False)}"
            for key, value in fields.items()
        )
        return " ".join([time, level, event, *pairs])


def _shown(value: object) -> object:
    if isinstance(value, list | tuple):
        return [_shown(item) for item in value]
    return visible(value) if isinstance(value, str) else value


class _ToStdout(logging.Handler):
    """`_ToStdout` drops a line that it can't write, since tables matter more than their log."""

    _failing = False

    def emit(self, record: logging.LogRecord) -> None:
        try:
            sys.stdout.write(self.format(record) + "\n")
        except OutputLost as lost:
            if not self._failing:
                warning = Text("{why} The node goes on without its log.", why=lost.text)
                print(Translator(language())(warning), file=sys.stderr)
            self._failing = True
        except Exception:
            self.handleError(record)
        else:
            self._failing = False


class _Translated(logging.Formatter):
    """`_Translated` formats a record with its sentences in the reader's language."""

    def formatMessage(self, record: logging.LogRecord) -> str:
        if not (isinstance(record.args, tuple) and record.args):
            return record.message
        tr = Translator(language())
        values = (each.text if isinstance(each, P2PCardsError) else each for each in record.args)
        return str(record.msg) % tuple(tr(v) if isinstance(v, Text) else v for v in values)


def log_to_stderr() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Translated())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])


def log_events(as_json: bool = False, to_stderr: bool = False) -> None:
    handler = logging.StreamHandler() if to_stderr else _ToStdout()
    handler.setFormatter(_Lines(as_json))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("p2pcards").setLevel(logging.INFO)
