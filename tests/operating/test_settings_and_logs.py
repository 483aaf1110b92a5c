"""Settings from the environment, and what the log does and does not say."""

import json
import logging
import re
import signal
from pathlib import Path
from types import SimpleNamespace

import pytest

from starledger.app.signing import SigningKey
from starledger.cli.commands.local import logs
from starledger.cli.main import parser
from starledger.client import Client, StarledgerError
from starledger.common.refusal import illegal
from tests.support.duel import Duel, token_of
from tests.support.forgery import database
from tests.support.postgres import free_port
from tests.support.table import refused

PAGE = Path(__file__).parents[2] / "docs" / "server.md"
SECRET = "fire-everything-at-dawn"


def test_every_setting_has_a_variable_named_after_its_flag_and_is_in_the_docs():
    for option in parser().commands["serve"].params:
        flag = max(option.opts, key=len)
        assert option.envvar == "STARLEDGER_" + flag[2:].upper().replace("-", "_")
        assert f"`{flag}`" in PAGE.read_text()


def test_a_server_set_up_by_its_environment_logs_json_with_no_secrets(
    cluster, spawn, monkeypatch, tmp_path
):
    url, key, port = cluster.new_database(), tmp_path / "signing.key", free_port()
    settings = {
        "STORE": url.replace("club@", "club:database-password@"),
        "KEY": key,
        "HTTP_PORT": port,
        "GRPC_PORT": "the flag outranks this",
        "OPERATOR_KEY": "chosen-operator-key",
        "LOG_FORMAT": "json",
        "LOG_LEVEL": "debug",
    }
    for name, value in settings.items():
        monkeypatch.setenv(f"STARLEDGER_{name}", str(value))
    server = spawn()
    address = server.address.rstrip('"}')
    with Client(address) as stranger, refused("OPERATOR_ONLY"):
        stranger.create_game("Mine")

    def client(token):
        return Client(address, token, operator_key=settings["OPERATOR_KEY"], retry_seconds=0)

    duel = Duel(SimpleNamespace(client=client)).start()
    duel.red.talk(SECRET, to_side=True)
    duel.red.file_plan(f"# {SECRET}\n7: fire photons at Bolt")
    with pytest.raises(StarledgerError, match=SECRET):
        duel.allocate(duel.red, SECRET)
    with database(url) as sql:
        sql("ALTER TABLE commits ADD CHECK (state IS NULL) NOT VALID")
    with pytest.raises(StarledgerError):
        duel.red.talk(SECRET, to_side=True)
    server.process.send_signal(signal.SIGTERM)
    assert server.process.wait() == 0

    lines = [json.loads(line) for line in server.output.splitlines()]
    assert {"debug", "info"} < {line["level"] for line in lines}
    assert f"Open http://127.0.0.1:{port}" in [line["message"] for line in lines]
    calls = {(line.get("method"), line.get("code")) for line in lines}
    assert {("CreateGame", "PERMISSION_DENIED"), ("SubmitCommand", "OK")} <= calls
    secrets = [
        *(SECRET, "photons", duel.code, "database-password", settings["OPERATOR_KEY"]),
        *map(token_of, ("Host", "Red", "Blue")),
        SigningKey.at(key, create=False).operator_key,
        key.read_text().splitlines()[1],
    ]
    assert not [each for each in secrets if each in server.output]
    assert not re.search(r"\\x[0-9a-f]{8}", server.output), "It shows a row."


@pytest.mark.parametrize("password", ["hunter2", "p@hunter2", "p/hunter2", "p?hunter2", "%hunter2"])
def test_a_database_that_cannot_be_used_is_named_without_its_password(cli, cluster, password):
    url = cluster.url("missing").replace("club@", f"club:{password}@")
    assert "hunter2" not in cli.refusal(f"verify --store {url}")


@pytest.mark.parametrize("form", logs.Format)
def test_a_fault_is_logged_by_its_place_and_kind_and_not_its_words(caplog, form):
    caplog.handler.setFormatter(logs.formatter(form))
    log = logging.getLogger("starledger.test")
    try:
        try:
            {}[SECRET]
        except KeyError as error:
            raise ValueError(SECRET) from error
    except ValueError:
        log.exception("It failed.")
    log.warning("A bot could not play. %s", illegal("arming", "weapon", SECRET))
    log.error("A library's task failed.\nfuture: %r", SECRET)
    assert SECRET not in caplog.text
    for word in ("ValueError", "KeyError", "test_settings_and_logs.py", "ILLEGAL_ORDER arming"):
        assert word in caplog.text
