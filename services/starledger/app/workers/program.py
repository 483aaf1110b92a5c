"""The program that `Workers` runs: a reader of the store, which takes jobs on standard input."""

import logging
import os
import pickle
import sys
import threading
import traceback
from functools import cache
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from starledger.app.faults import WorkerFault, trace
from starledger.app.reading.games import Games
from starledger.app.signing import SigningKey
from starledger.common.refusal import Refusal
from starledger.store.store import Store

NICENESS = 10


def _listen(messages: SimpleQueue[Any]) -> None:
    """However the server ends, its pipe closes. That ends this process, even in a job."""
    try:
        while True:
            messages.put(pickle.load(sys.stdin.buffer))
    except EOFError:
        os._exit(0)
    finally:
        traceback.print_exc()
        os._exit(1)


@cache
def _games(store_url: str, key_path: Path) -> Games:
    key = SigningKey.at(key_path, create=False)
    return Games(Store(store_url, serving=True), key)


def main() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    logging.disable()  # The log is the server's, which is told of whatever fails here.
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    messages: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=[messages], daemon=True).start()
    store_url, key_path = messages.get()
    while True:
        job, args, kwargs = messages.get()
        try:
            reply = pickle.dumps(job(_games(store_url, key_path), *args, **kwargs))
        except Refusal as refusal:
            reply = pickle.dumps(refusal)
        except Exception as error:  # noqa: BLE001  The server logs it.
            reply = pickle.dumps(WorkerFault(*trace(error)))
        replies.write(reply)
        replies.flush()


if __name__ == "__main__":
    main()
