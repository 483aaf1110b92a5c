"""The published test vectors."""

import json
from pathlib import Path

VECTORS = Path(__file__).parents[2] / "docs/vectors"
MANIFEST = json.loads((VECTORS / "manifest.json").read_text())


def name_of(vector):
    return " ".join([vector["file"], *vector.get("heads", ()), *["key"] * ("key" in vector)])
