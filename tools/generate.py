"""Write proto/gen and docs/reference from the protos and the scenarios' forms.

With --check, fail if they are stale.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tools import reference

ROOT = Path(__file__).resolve().parent.parent
PROTOS = sorted((ROOT / "proto/starledger/v1").glob("*.proto"))
GENERATED = ROOT / "proto/gen"
REFERENCE = ROOT / "docs/reference"

TOP_LEVEL_NAME = re.compile(r"^(?:message|enum) (\w+)|^  ([A-Z_]+) = \d+;", re.MULTILINE)


def package_index() -> str:
    """An __init__.py that offers every message, enum and enum value, and does not import gRPC."""
    lines = ['"""Generated from proto/starledger/v1. Do not edit."""', ""]
    for proto in PROTOS:
        for kind, value in TOP_LEVEL_NAME.findall(proto.read_text(encoding="utf-8")):
            name = kind or value
            lines.append(f"from starledger.v1.{proto.stem}_pb2 import {name} as {name}")
    return "\n".join(lines) + "\n"


def generate(out: Path) -> None:
    subprocess.run(["buf", "generate", "--output", out], cwd=ROOT, check=True)
    # buf has no built-in plugin for Python's gRPC stubs.
    services = [proto for proto in PROTOS if proto.stem.endswith("_service")]
    protoc = [sys.executable, "-m", "grpc_tools.protoc", f"--proto_path={ROOT / 'proto'}"]
    stubs = [f"--grpc_python_out={out}", f"--mypy_grpc_out=quiet:{out}"]
    subprocess.run([*protoc, *stubs, *map(str, services)], check=True)
    (out / "starledger/v1/__init__.py").write_text(package_index(), encoding="utf-8")
    (out / "starledger/v1/py.typed").touch()
    # In a process of its own, so that it uses the messages that were just generated.
    describe = [sys.executable, "-m", "tools.describe_scenarios"]
    scenarios = subprocess.check_output(
        describe,
        cwd=ROOT,
        env=os.environ | {"PYTHONPATH": str(out), "PYTHONDONTWRITEBYTECODE": "1"},
    )
    (out / "starledger/v1/scenarios.binpb").write_bytes(scenarios)


def contents(folder: Path) -> dict[Path, bytes]:
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(folder): path.read_bytes() for path in files}


def reference_pages() -> dict[Path, bytes]:
    build = ["buf", "build", "--as-file-descriptor-set", "--exclude-imports", "--output", "-"]
    descriptors = subprocess.run(build, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    return {Path(name): text.encode() for name, text in reference.pages(descriptors).items()}


def update(folder: Path, wanted: dict[Path, bytes]) -> None:
    """Files that are current are left alone, so a running server or test is not disturbed."""
    found = contents(folder)
    for path in found.keys() - wanted.keys():
        (folder / path).unlink()
    for path, content in wanted.items():
        if found.get(path) != content:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        generate(Path(scratch))
        wanted = {GENERATED: contents(Path(scratch)), REFERENCE: reference_pages()}
    for folder, files in wanted.items():
        if "--check" not in sys.argv:
            update(folder, files)
        elif files != contents(folder):
            sys.exit(f"{folder.relative_to(ROOT)} is out of date: run `make generate`.")


if __name__ == "__main__":
    main()
