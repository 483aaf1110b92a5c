"""Writing rows into a folder of tables, a few at a time. docs/data.md describes them."""

import tempfile
from collections.abc import Iterable
from contextlib import ExitStack, closing
from enum import StrEnum
from importlib import import_module
from pathlib import Path
from types import ModuleType

from starledger import v1 as pb
from starledger.common.refusal import bad_value
from starledger.fileio import disk
from starledger.fileio.tables.columns import TABLES

VIEWS = "views.sql"


class Format(StrEnum):
    CSV = "csv"
    PARQUET = "parquet"


def _module(form: Format) -> ModuleType:
    try:
        return import_module(f"{__name__}.as_{form}")
    except ImportError:
        message = (
            "Parquet needs pyarrow, which is not installed. "
            "Install Starledger with its extra, as starledger[parquet], or write CSV."
        )
        raise bad_value("format", message) from None


def _views(form: Format, folder: Path) -> str:
    def view(table: str) -> str:
        file = str(folder / f"{table}.{form}").replace("'", "''")
        query = _module(form).query(f"'{file}'", TABLES[table])
        return f"CREATE OR REPLACE VIEW {table} AS {query};\n"

    return "\n".join(["-- For DuckDB: a typed view of each table.\n", *map(view, TABLES)])


def _write(rows: Iterable[pb.DataRows], folder: Path, form: Format) -> dict[str, int]:
    counts, writers = dict.fromkeys(TABLES, 0), {}
    with ExitStack() as opened:
        for table, columns in TABLES.items():
            file = opened.enter_context((folder / f"{table}.{form}").open("wb"))
            writers[table] = opened.enter_context(closing(_module(form).Writer(file, columns)))
        for some in rows:
            for field, its_rows in some.ListFields():
                writers[field.name].write(its_rows[:])
                counts[field.name] += len(its_rows)
    return counts


def write_tables(rows: Iterable[pb.DataRows], folder: Path, form: Format) -> dict[str, int]:
    """Returns how many rows each table has. Until the last is written, the folder is as it was."""
    _module(form)
    try:
        nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
        with tempfile.TemporaryDirectory(prefix=".starledger-", dir=nearest) as scratch:
            counts = _write(rows, drafts := Path(scratch), form)
            (drafts / VIEWS).write_text(_views(form, folder), "utf-8", "surrogateescape")
            for draft in (files := sorted(drafts.iterdir())):
                if (folder / draft.name).is_dir():
                    raise bad_value("to", f"Cannot write {folder / draft.name}: it is a folder.")
                with draft.open("r+b") as file:
                    disk.sync(file.fileno())
            folder.mkdir(parents=True, exist_ok=True)
            for draft in files:
                draft.replace(folder / draft.name)
    except OSError as error:
        raise bad_value("to", f"Cannot write to {folder}: {error.strerror or error}.") from None
    return counts
