"""What a server does through a pooler, where it has no session to listen in or to be seen by."""

import time
from contextlib import suppress

from starledger.common.refusal import Refusal
from starledger.store.database import Database

LEASE_SECONDS = 20
RENEW_SECONDS = 2

_RENEW = """
    INSERT INTO leases VALUES (?, now() + make_interval(secs => ?))
    ON CONFLICT (server) DO UPDATE SET ends = excluded.ends"""
_DROP = "DELETE FROM leases WHERE server = ? OR ends < now() - interval '1 day'"
LIVE_LEASES = "SELECT 1 FROM leases WHERE ends > now()"


class Poller:
    """It hears of no commits, and keeps a lease to show that its server is running."""

    def __init__(self, database: Database, sender: str) -> None:
        self._database, self._sender = database, sender
        self._renewed: float | None = None

    def wait(self, seconds: float) -> None:
        if self._renewed is None or time.monotonic() - self._renewed >= RENEW_SECONDS:
            with self._database.transaction() as sql:
                sql.run(_RENEW, self._sender, LEASE_SECONDS)
            self._renewed = time.monotonic()
        time.sleep(seconds)

    def close(self) -> None:
        if self._renewed is not None:
            with suppress(Refusal), self._database.transaction() as sql:
                sql.run(_DROP, self._sender)
