"""Where a PostgreSQL URL leads: to which schema, and whether through a pooler."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

import psycopg
from psycopg.conninfo import conninfo_to_dict

from starledger.common.refusal import bad_value
from starledger.store.database import COMMITS
from starledger.store.postgres_connection import Connection

PUBLIC = "public"

# The two functions are listed too, since set-up would replace another program's.
_CONTENTS = """
    SELECT name FROM (
        SELECT tableoid AS catalog, oid, relnamespace AS namespace, relname AS name FROM pg_class
        WHERE relkind IN ('r', 'p', 'v', 'm', 'f')
        UNION ALL SELECT tableoid, oid, pronamespace, proname FROM pg_proc
        WHERE proname IN ('insert_commits', 'refuse_change')) AS objects
    WHERE namespace = quote_ident(%s)::regnamespace AND NOT EXISTS (
        SELECT FROM pg_depend WHERE classid = catalog AND objid = objects.oid AND deptype = 'e')"""
_SESSION = """
    SELECT current_schema() AS schema, quote_ident(current_schema())::regnamespace::oid AS id,
        current_setting('search_path') AS path, pg_backend_pid() AS pid"""


class Place(NamedTuple):
    schema: str
    schema_id: int
    log_schema: str
    """Of the library's tables. 0.1.0 put those in `public`, wherever the others went."""
    is_pooled: bool
    """If so, each transaction may run in another session, and must leave nothing in it."""


def parsed(url: str) -> dict[str, Any]:
    """With an @ or a / in a password, the rest of it would be taken for a name, and be shown."""
    with suppress(psycopg.Error):
        given = conninfo_to_dict(url)
        if not re.search(r"[@/].*@", url.partition("://")[2].partition("?")[0]):
            return given
    form = "postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with %40 for an @ and %2F for a /"
    raise bad_value("store", f"That PostgreSQL URL cannot be read. Write {form}.")


def contents(connection: Connection, schema: str) -> set[str]:
    """The names of its tables and views, but for those of extensions."""
    return {row["name"] for row in connection.execute(_CONTENTS, [schema])}


def find_place(connection: Connection, name: str) -> Place:
    [session] = connection.execute(_SESSION)
    schema, path = session["schema"], session["path"]
    # A pooler greets each client with a process id that it has made up.
    is_pooled = session["pid"] != connection.info.backend_pid
    if is_pooled and _asks_for_another_path(connection.info.options, path):
        message = (
            f"The pooler in front of {name} drops the search_path in the connection's options. "
            "Take it out of them, and set it with ALTER ROLE ... SET search_path."
        )
        raise bad_value("store", message)
    if schema is None:
        message = f"{name} has no schema that this user may use on the search_path ({path})."
        raise bad_value("store", f"{message} Make one with CREATE SCHEMA.")
    if "%" in schema:  # In the library's statements, it would be taken for a placeholder.
        raise bad_value("store", f"The schema {schema} has a % in its name. Use another.")
    held = contents(connection, schema)
    is_split = "refuse_change" in held and "commit_index" in held and COMMITS not in held
    return Place(schema, session["id"], PUBLIC if is_split else schema, is_pooled)


def _asks_for_another_path(options: str, path: str) -> bool:
    def names(written: str) -> list[str]:
        return re.findall(r'[^\\\s",]+', written.lower())

    asked = re.findall(r"search[_-]path=((?:\\.|\S)*)", options, re.IGNORECASE)
    return bool(asked) and names(asked[-1]) != names(path)
