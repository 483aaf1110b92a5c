"""Write docs/vectors again: `python -m tools.vectors`. Times and salts differ each time."""

from pathlib import Path

from tools.vectors import contradictions, dice, records, signatures
from tools.vectors.manifest import Manifest

manifest = Manifest()
for chapter in (records, signatures, dice, contradictions):
    chapter.add_to(manifest)
manifest.write(Path("docs/vectors"))
