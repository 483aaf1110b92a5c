"""The verifier page, opened from disk."""

from importlib.resources import files
from pathlib import Path

from tests.support.vectors import VECTORS

PAGE = Path(str(files("starledger.web") / "static/verifier.html")).as_uri()


def answer_to(page, *given, key=""):
    """Each is a vector's name, or a file's contents."""
    page.reload()
    page.get_by_label("The server's key").fill(key)
    contents = [
        each if isinstance(each, bytes) else (VECTORS / each).read_bytes() for each in given
    ]
    page.get_by_label("Choose files").set_input_files(
        [{"name": f"file-{n}", "mimeType": "", "buffer": x} for n, x in enumerate(contents, 1)]
    )
    page.wait_for_selector(".answer")
    return page.locator(".answer").first


def verdict(answer):
    return answer.get_attribute("data-verdict")
