import pytest

from starledger import v1 as pb
from starledger.app.verifying.verification import verify_export
from starledger.formats.export import ExportReader
from tests.support.forgery import exported, resealed
from tests.support.table import CLUB_NIGHT, refused, totals

SHIPS = ["Anvil", "Bishop", "Cleaver", "Dart", "Eel"]


def drawn(receipt):
    return list(receipt.entries[-1].event.lots_drawn.drawn)


def verify(file, deep=False):
    return verify_export(file, [], "", deep=deep)


def test_a_table_draws_its_starting_order_a_ship_and_a_shop(club_night, store_url):
    assert sorted(drawn(club_night.draw("starting order"))) == sorted(CLUB_NIGHT)
    receipt = club_night.draw("a ship", SHIPS, count=2)
    first, second = drawn(receipt)
    assert first != second
    assert receipt.entries[-1].text.startswith(f"Host draws a ship, from 5: {first}, {second}.")
    assert drawn(club_night.draw("a shop", ["1"], count=1)) == ["1"]
    assert totals(club_night.standings()) == CLUB_NIGHT

    assert (
        "3 rolls, since the seed is secret until the end." in verify(club_night.export()).unchecked
    )
    club_night.end()
    findings = verify(club_night.export(), deep=True)
    assert (findings.ok, len(findings.unchecked)) == (True, 1)  # Whether the key is the server's.


def test_the_seed_is_fixed_before_the_draw_and_hidden_until_the_end(club_night):
    club_night.draw("a ship", SHIPS, count=1)
    kinds = [entry.kind for entry in club_night.history()][-3:]
    assert kinds == ["dice-fetched", "entropy-added", "lots-drawn"]
    assert not any(entry.secrets for entry in club_night.history())
    lots = pb.Lots(purpose="a peek", choices=SHIPS)
    assert drawn(club_night.submit(pb.Command(draw_lots=lots), dry_run=True).receipt) == []
    club_night.end()
    assert [s.kind for entry in club_night.history() for s in entry.secrets] == ["seed-chosen"]


def name_another(event):
    event.lots_drawn.drawn[0] = next(x for x in SHIPS if x != event.lots_drawn.drawn[0])


def load_the_shuffle(event):
    event.rolls[0].faces.reverse()
    event.lots_drawn.drawn[0] = SHIPS[event.rolls[0].faces[0] - 1]


@pytest.mark.parametrize(
    ("forge", "saying"),
    [(name_another, "not what its shuffle gives"), (load_the_shuffle, "seed gives")],
)
def test_a_draw_that_was_fixed_is_found(club_night, forge, saying):
    club_night.draw("a ship", SHIPS, count=1)
    club_night.end()

    def alter(body, envelopes):
        for event in body.events:
            if event.HasField("lots_drawn"):
                forge(event)

    forged = resealed(list(ExportReader(club_night.export()).commits()), alter)
    assert saying in verify(exported(forged)).problems[0].message


def test_a_draw_that_makes_no_sense_is_refused(host, club_night):
    with refused("IMPOSSIBLE", "no dice yet"):
        club_night.submit(pb.Command(draw_lots=pb.Lots(purpose="a ship")))
    with refused("BAD_VALUE", "Up to 5", "count"):
        club_night.draw("a ship", SHIPS, count=6)
    with refused("OVER_LIMIT"):
        club_night.draw("a ship", map(str, range(1001)))
    with refused("BAD_VALUE", "nobody is at the table"):
        host.create_game("Empty").draw("starting order")
    with refused("IMPOSSIBLE", "the server says what happened"):
        host.create_game("Refereed", refereed=True).draw("a ship", SHIPS)
