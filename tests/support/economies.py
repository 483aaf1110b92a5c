"""Costs that are nothing to one server, but add up over the hundreds that the tests start."""

import asyncio
import gc
import gzip
import os
import shutil
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import uvicorn.server

from starledger.app.jobs import follower
from starledger.rpc import site

_MEMORY = Path("/dev/shm")


def folder_in_memory():
    """There, fsync is free. None if it has too little room, or if TMPDIR asks for another place."""
    if "TMPDIR" in os.environ or not os.access(_MEMORY, os.W_OK):
        return None
    return _MEMORY if shutil.disk_usage(_MEMORY).free > 2 * 2**30 else None


def collect_garbage_seldom():
    """And never go through what is there by now: the modules and the collected tests."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)


def hurry_servers(monkeypatch):
    """Only those in this process. `starledger serve` is tested as it is."""

    async def nap(seconds):
        await asyncio.sleep(seconds / 20)

    # To stop, a server waits out one poll, and uvicorn sleeps a tenth of a second between looks.
    monkeypatch.setattr(follower, "POLL_SECONDS", 0.05)
    monkeypatch.setattr(
        uvicorn.server, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": nap})
    )
    # Packing the web client is most of the work of starting.
    monkeypatch.setattr(site, "gzip", SimpleNamespace(compress=cache(gzip.compress)))
