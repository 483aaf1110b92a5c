"""Making sure that what was written outlasts a power cut."""

import os
import sys
from contextlib import suppress


def sync(descriptor: int) -> None:
    """Of an open file or folder."""
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, fsync leaves the data in the drive's cache.
        import fcntl

        with suppress(OSError):  # Network file systems cannot do more.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
