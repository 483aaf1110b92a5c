"""Keep what this release promises in tests/releases, or with --check hold the tree to every one."""

import difflib
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from starledger.store import schema
from tools.surface import breaches, surface

ROOT = Path(__file__).resolve().parent.parent
RELEASES = ROOT / "tests/releases"
IMAGE, SURFACE, SCHEMA = "api.binpb.gz", "surface.txt", "schema.sql"


def first_schema() -> str:
    """What only a new database is given."""
    parts = schema._SETTINGS, schema._TABLES
    return "\n".join(f"{each.strip()};\n" for each in parts)


def write(folder: Path) -> None:
    if folder.exists():
        sys.exit(f"{folder.name} is released, and stays as it is. Raise the project's version.")
    from tests.support.stored_games import write_all  # --check runs without the tests' packages.

    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch, "release")
        draft.mkdir()
        build = ["buf", "build", "--exclude-source-info", "--output", str(draft / IMAGE)]
        subprocess.run(build, cwd=ROOT, check=True)
        (draft / SURFACE).write_text("\n".join(sorted(surface())) + "\n", encoding="utf-8")
        (draft / SCHEMA).write_text(first_schema(), encoding="utf-8")
        write_all(draft, Path(scratch))
        shutil.copytree(draft, folder)


def broken_promises(folder: Path, protos: Path = ROOT) -> list[str]:
    compare = ["buf", "breaking", "--against", str(folder / IMAGE)]
    buf = subprocess.run(compare, cwd=protos, check=False, capture_output=True, text=True)
    released = set((folder / SURFACE).read_text(encoding="utf-8").splitlines())
    of_the_api = (buf.stdout + buf.stderr or "buf failed.").splitlines() if buf.returncode else []
    return of_the_api + breaches(released, surface())


def schema_changes(folder: Path) -> list[str]:
    """0.1.0's file ends with a function, which a migration drops."""
    released = (folder / SCHEMA).read_text(encoding="utf-8").partition("\nCREATE OR REPLACE")[0]
    lines = difflib.ndiff(released.splitlines(), first_schema().splitlines())
    return [each for each in lines if each.startswith(("-", "+"))]


def check() -> None:
    folders = sorted(each.parent for each in RELEASES.glob("*/expected.json"))
    if not folders:
        sys.exit("tests/releases holds no release. Run `make release`.")
    for folder in folders:
        if changes := schema_changes(folder):
            advice = f"A database made by {folder.name} would never get this. Write a migration:"
            sys.exit("\n".join([advice, *changes]))
        if broken := broken_promises(folder):
            sys.exit("\n".join([f"This breaks programs written for {folder.name}:", *broken]))


def main() -> None:
    if "--check" in sys.argv:
        check()
    else:
        project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        write(RELEASES / project["version"])


if __name__ == "__main__":
    main()
