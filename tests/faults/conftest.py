import tempfile
from pathlib import Path

import pytest

from tests.support import economies


@pytest.fixture
def tmp_path(tmp_path, afterwards):
    """Faults are dealt on a real disk, so that a kill can land in the middle of a sync."""
    if economies.folder_in_memory():
        return Path(afterwards.enter_context(tempfile.TemporaryDirectory()))
    return tmp_path
