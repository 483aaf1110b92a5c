"""Write proto/gen from proto/starledger, or with --check fail if it is out of date."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROTOS = sorted((ROOT / "proto/starledger/v1").glob("*.proto"))
GENERATED = ROOT / "proto/gen"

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


def contents(folder: Path) -> dict[Path, bytes]:
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(folder): path.read_bytes() for path in files}


def update(wanted: dict[Path, bytes]) -> None:
    """Files that are current are left alone, so a running server or test is not disturbed."""
    found = contents(GENERATED)
    for path in found.keys() - wanted.keys():
        (GENERATED / path).unlink()
    for path, content in wanted.items():
        if found.get(path) != content:
            (GENERATED / path).parent.mkdir(parents=True, exist_ok=True)
            (GENERATED / path).write_bytes(content)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        fresh = Path(scratch) / "gen"
        fresh.mkdir()
        generate(fresh)
        if "--check" not in sys.argv:
            update(contents(fresh))
        elif contents(fresh) != contents(GENERATED):
            sys.exit("proto/gen is out of date: run `make generate`.")


if __name__ == "__main__":
    main()
