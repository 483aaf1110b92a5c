"""A server's log: a line for each record, and no secrets.

Requests are never logged. What else might quote one is left out here, where all records pass.
"""

import json
import logging
import sys
import threading
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

from starledger.app.faults import described, trace

_OWN = "starledger"


class Format(StrEnum):
    PLAIN = "plain"
    JSON = "json"


class Level(StrEnum):
    DEBUG = "debug"
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"


def _entry(record: logging.LogRecord) -> dict[str, Any]:
    message = str(record.msg)
    if isinstance(record.args, tuple) and record.args:
        message %= tuple(described(x) if isinstance(x, BaseException) else x for x in record.args)
    entry = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname.lower(),
        "logger": record.name,
        # Libraries put the values concerned on further lines.
        "message": message.strip().partition("\n")[0],
        **getattr(record, "fields", {}),
    }
    if record.exc_info:
        entry["trace"] = trace(record.exc_info[1])
    return entry


class _Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(_entry(record))


class _Plain(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = _entry(record)
        fields = (f"{name}={value}" for name, value in getattr(record, "fields", {}).items())
        line = " ".join([entry["time"], record.levelname, entry["message"], *fields])
        return "\n  ".join([line, *entry.get("trace", ())])


def formatter(form: Format) -> logging.Formatter:
    return _Json() if form is Format.JSON else _Plain()


def _thread_failed(failure: threading.ExceptHookArgs) -> None:
    logging.getLogger(_OWN).error("A thread failed.", exc_info=failure.exc_value)


def start(form: Format, level: Level) -> None:
    """To standard error. Libraries never log below a warning, since they would show requests."""
    number = logging.getLevelNamesMapping()[level.upper()]
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(formatter(form))
    logging.basicConfig(handlers=[handler], level=max(number, logging.WARNING))
    if handler in logging.root.handlers:  # A program that has set up logging keeps its own.
        logging.getLogger(_OWN).setLevel(number)
        logging.captureWarnings(True)
        threading.excepthook = _thread_failed
