"""A node's log, as text or as JSON lines."""

import json
import logging
import sys
from datetime import UTC, datetime


class _Lines(logging.Formatter):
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
        pairs = (f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in fields.items())
        return " ".join([time, level, event, *pairs])


def log_to_stdout(as_json: bool) -> None:
    handler = logging.StreamHandler(sys.stdout)
    handler.setFormatter(_Lines(as_json))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("p2pcards").setLevel(logging.INFO)
