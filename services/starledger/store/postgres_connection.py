"""A connection to PostgreSQL that gives up on a long wait, or else says that it is waiting."""

import logging
import time
from typing import TypeVar

import psycopg
from psycopg.abc import PQGen
from psycopg.pq import TransactionStatus
from psycopg.rows import DictRow

QUIET_SECONDS = 3

T = TypeVar("T")

log = logging.getLogger(__name__)


class Silence(psycopg.OperationalError):
    pass


class Connection(psycopg.Connection[DictRow]):
    patience: float | None = None
    """For one answer. A frozen database, a dead network or a full pooler gives no other sign."""
    reports_delays = True

    def wait(self, gen: PQGen[T], interval: float = 0.1, timeout: float | None = None) -> T:
        steps = self._reporting(gen) if self.reports_delays else gen
        try:
            return super().wait(steps, interval, self.patience if timeout is None else timeout)
        except psycopg.OperationalError as error:
            if error.sqlstate or self.pgconn.transaction_status != TransactionStatus.ACTIVE:
                raise
            self.pgconn.finish()
            raise Silence from error

    def _reporting(self, steps: PQGen[T]) -> PQGen[T]:
        """psycopg resumes the steps of a statement at intervals, even while nothing comes."""
        report_at = time.monotonic() + QUIET_SECONDS
        try:
            wanted = next(steps)
            while True:
                wanted = steps.send((yield wanted))
                if time.monotonic() >= report_at:
                    report_at += 20 * QUIET_SECONDS
                    log.warning(
                        "Waiting for the database %s on %s. It is busy, another session holds "
                        "a lock, or its pooler has no connection free.",
                        *(self.info.dbname, self.info.host),
                    )
        except StopIteration as finished:
            result: T = finished.value
            return result
