"""What a worker process does first. It imports little, so that this happens at once."""

import logging
import os
import signal
import sys
import threading
from multiprocessing.connection import Connection, wait

NICENESS = 10


def start_worker(server_pipe: "Connection[None, None]") -> None:
    """The server never writes to the pipe. However it ends, the pipe closes and the worker ends."""

    def exit_with_the_server() -> None:
        wait([server_pipe])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server alone to act on.
    threading.Thread(target=exit_with_the_server, daemon=True).start()
    logging.disable()  # The server logs whatever fails here.
    if sys.platform != "win32":
        os.nice(NICENESS)
