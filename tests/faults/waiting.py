"""The harness waits for conditions and never for a time, so a busy machine only slows it."""

import time

PATIENCE_SECONDS = 120


def until(condition, what, pause=0.02):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Waited {PATIENCE_SECONDS} s in vain for {what}."
        time.sleep(pause)
    return result
