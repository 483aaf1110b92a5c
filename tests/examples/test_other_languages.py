"""Code that protoc generates for other languages. Go's is built from Debian's packages, offline."""

import gzip
import shutil
from pathlib import Path

import pytest
from google.protobuf.descriptor_pb2 import FileDescriptorSet

from tests.support.programs import EXAMPLES, give_up, output_of, require

pytestmark = pytest.mark.long

ROOT = EXAMPLES.parent
DEBIANS_GO_CODE = Path("/usr/share/gocode")
LIBRARIES = {
    "golang-google-grpc-dev": "google.golang.org/grpc",
    "golang-google-protobuf-dev": "google.golang.org/protobuf",
    # By default gRPC's package brings 1.3, which panics on today's generated messages.
    "golang-github-golang-protobuf-1-5-dev": "github.com/golang/protobuf/proto/registry.go",
}


def protoc(*outputs):
    require("REQUIRE_GO", "protoc")
    protos = sorted((ROOT / "proto/starledger/v1").glob("*.proto"))
    output_of("protoc", "-I", ROOT / "proto", *outputs, *protos)


def test_the_go_client_scores_a_hit_and_watches_it(server, host, tmp_path):
    require("REQUIRE_GO", "go", "gofmt", "protoc-gen-go", "protoc-gen-go-grpc")
    for package, path in LIBRARIES.items():
        if not (DEBIANS_GO_CODE / "src" / path).exists():
            give_up("REQUIRE_GO", f"{package} is not installed.")
    folder = tmp_path / "src" / "starledger"
    shutil.copytree(EXAMPLES / "go", folder, ignore=shutil.ignore_patterns("gen"))
    protoc(*(f"--{each}_out=module=starledger:{folder}" for each in ("go", "go-grpc")))
    offline = {
        "GO111MODULE": "off",
        "GOPROXY": "off",
        "CGO_ENABLED": "0",
        "GOPATH": f"{tmp_path}:{DEBIANS_GO_CODE}",
        "GOCACHE": str(tmp_path / "cache"),
    }
    assert output_of("gofmt", "-d", "main.go", cwd=folder) == ""
    output_of("go", "vet", "./...", cwd=folder, **offline)
    printed = output_of("go", "run", ".", "-server", server.address, cwd=folder, **offline)

    refusal, *watched, first, second = printed.splitlines()
    assert refusal.endswith("Did you mean: hit Bishop --by Red --shields 3")
    assert [first, second] == ["1. Red 12", "2. Blue 0"]  # A point for each shield box.
    (game,) = host.games()
    assert watched == [entry.text for entry in host.game(game.game_id).history(after=2)]


@pytest.mark.parametrize("language", ["java", "csharp"])
@pytest.mark.parametrize("released", sorted(ROOT.glob("tests/releases/*/api.binpb.gz")))
def test_generated_files_keep_their_released_names(language, released, tmp_path):
    """A file's Java class is renamed, with all inside it, if a message takes the file's name."""
    then, now, api = tmp_path / "then", tmp_path / "now", tmp_path / "api.binpb"
    then.mkdir()
    now.mkdir()
    protoc(f"--{language}_out={now}")
    api.write_bytes(gzip.decompress(released.read_bytes()))
    files = FileDescriptorSet.FromString(api.read_bytes()).file
    ours = [each.name for each in files if each.package == "starledger.v1"]
    output_of("protoc", f"--descriptor_set_in={api}", f"--{language}_out={then}", *ours)
    names = [each.relative_to(then) for each in then.rglob("*.*")]
    assert len(names) == len(ours)
    assert [str(name) for name in names if not (now / name).exists()] == []
