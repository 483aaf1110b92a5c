"""A server that cannot start says why, and stores nothing."""

import json
import os
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import serialization as pem

from tests.rpc.test_wire import self_signed
from tests.support.table import refused


def last_words(server):
    assert server.process.wait(60) == 1
    assert not Path(os.environ["STARLEDGER_HOME"]).exists()
    (line,) = server.output.splitlines()
    return line


def test_a_tls_key_with_a_passphrase_is_refused_with_no_prompt(spawn, serve, sqlite_url, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    private, public = self_signed()
    locked = pem.load_pem_private_key(private, None).private_bytes(
        pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.BestAvailableEncryption(b"sesame")
    )
    key.write_bytes(locked)
    certificate.write_bytes(public)
    said = last_words(spawn("--tls-key", key, "--tls-cert", certificate))
    assert said.startswith(f"Error: The TLS key {key} has a passphrase")
    with refused("BAD_VALUE", "has a passphrase"):
        serve(sqlite_url, tls=(key, certificate))


@pytest.mark.parametrize("key", ["clé", "two\tparts", "padded "])
def test_an_operators_key_that_no_client_could_send_is_refused(cli, key):
    # Were the key let through, the store would be refused, and no server left running.
    said = cli.refusal(f"serve --grpc-port 0 --store nowhere --operator-key '{key}'")
    assert ("printable ASCII" in said, key in said) == (True, False)


def test_in_a_json_log_a_failure_to_start_is_an_object_too(spawn):
    line = json.loads(last_words(spawn("--log-format", "json", "--store", "nowhere")))
    assert set(line) == {"time", "level", "logger", "message"}
    assert (line["level"], line["message"][:18]) == ("error", "A store is sqlite:")


def test_so_is_a_fault(cli, caplog, monkeypatch):
    monkeypatch.setattr("starledger.cli.commands.local.serve.Service", lambda *_, **__: 1 / 0)
    assert cli.refusal("serve --grpc-port 0 --log-format json") == ""
    assert [each.exc_info[0] for each in caplog.records] == [ZeroDivisionError]
