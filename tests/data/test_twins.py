"""Two games that differ in one secret have the same data, statistics and report, for everybody.

Every other twin test reads those too. These go on until there is something to sum, and take the
files that the command line writes.
"""

import re
from pathlib import Path

from tests.support.duel import Duel, token_of
from tests.support.figures import statistics, tables
from tests.support.refereed import SEED
from tests.support.twins import fix_ids_and_dice
from tests.support.yard import design
from tests.support.yard import duel as standoff

HASHES_AND_TIMES = re.compile(r"\b[0-9a-f]{64,}\b|\d{4}-\d\d-\d\d( [\d:.]+)?")


def spare_energy(server, differs):
    """Red keeps power for a high energy turn, or does not, and both ships fire."""
    duel = Duel(server).start()
    duel.allocate(duel.red, "Anvil", hets=int(differs))
    duel.fire(duel.red, "Anvil", ["ph1"], "Bolt")
    duel.fire(duel.blue, "Bolt", ["ph1"], "Anvil")
    return duel


def written_for(cli, duel, reader):
    cli_as = f"--server {duel.server.address} --game {duel.host.id} --token {token_of(reader)}"
    cli_as += f" --profile {reader}{Path(duel.server.url).stem}"
    cli(f"data --to out {cli_as}")
    texts = [file.read_text() for file in sorted(Path("out").iterdir())]
    lines = ["stats", "stats --json", "facts --json", "rolls --json"]
    lines += [f"summary --site http://a --format {x}" for x in ("markdown", "bbcode", "html")]
    texts += [cli(f"{line} {cli_as}") for line in lines]
    assert not any(secret in "".join(texts) for secret in (SEED, duel.code, token_of(reader)))
    return [HASHES_AND_TIMES.sub("", text) for text in texts]


def test_what_the_command_line_writes_shows_no_secret(cli, serve, tmp_path, monkeypatch):
    seen, boards = [], []
    for differs in (False, True):
        fix_ids_and_dice(monkeypatch)
        duel = spare_energy(serve(f"sqlite:///{tmp_path}/{differs}.sqlite"), differs)
        assert len(duel.host.statistics().luck) == 2
        boards.append(duel.red.board().lockers)
        seen += [written_for(cli, duel, reader) for reader in ("Red", "Blue", "Stranger")]
    assert boards[0] != boards[1]
    assert all(each == seen[0] for each in seen)


def test_the_odds_of_a_miss_do_not_show_the_screens_on_a_closed_sheet():
    seen = []
    for fitted in ("pds", "screen"):
        yard = standoff(design("beam 2", "firecon"), design(fitted, fitted), sheets="closed")
        yard.fire("Anvil", "beam-1", "Brand", dice=[1, 2])
        rows = tables(yard.local)
        assert [x.purpose for x in rows.rolls].count("fire") == 2
        seen.append((rows.rolls, rows.ships, rows.facts, statistics(yard.local)))
    assert seen[0] == seen[1]
