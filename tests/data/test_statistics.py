"""The statistics over the API. Every figure opens to the facts or rolls that make it."""

from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from pathlib import Path
from unittest.mock import Mock

import pytest

from starledger import v1 as pb
from starledger.app.offline.figures import ExportedFigures, rows_in
from starledger.app.queries import data_queries, long_reads
from starledger.client import facts
from starledger.domain.data import statistics as sums
from starledger.domain.data import tables
from tests.support.figures import columns, joined
from tests.support.forgery import database
from tests.support.table import correct, refused

ARCHIVES = Path(__file__).parents[1] / "releases/0.1.0/archives"
BATTLE = ARCHIVES / "spring-cleaning-by-post-finished.starledger.gz"


@pytest.fixture
def game(host):
    """Between equal ships a shield box is a point, and an internal is two."""
    game = host.create_game("Friday")
    game.report(facts.launch("Red", "Anvil", 140))
    game.report(facts.launch("Blue", "Brand", 140))
    game.report(facts.hit("Brand", "Red", shields=10), (1, 5))
    slip = game.report(facts.hit("Brand", "Red", internals=9), (1, 15)).entries[0].number
    game.report(facts.hit("Anvil", "Blue", shields=4), (1, 25))
    game.report(facts.hit("Anvil", shields=2), (2, 1))
    game.report(facts.adjust("Blue", "-0.5"), note="Late")
    remedy = correct(slip, facts.hit("Brand", "Red", internals=36))
    game.decide(game.dispute(None, "It was 36.", remedy), remedy)
    return game


def test_damage_and_points_are_as_corrected(game, store_url):
    figures = game.statistics()
    assert columns(figures.damage, "by to shields internals hits") == [
        ("Red", "Blue", 10, 36, 2),
        ("Blue", "Red", 4, 0, 1),
        ("", "Red", 2, 0, 1),
    ]
    assert columns(figures.points_by_rule, "player reason points") == [
        *[("Red", "damage", "72"), ("Red", "damage", "10")],
        *[("Blue", "damage", "4"), ("Blue", "adjustment", "-0.5")],
    ]
    by_class = [("Red", "CA", "82"), ("Blue", "CA", "4"), ("Blue", "", "-0.5")]
    assert columns(figures.points_by_class, "player name points") == by_class
    assert (figures.luck, figures.provisional) == ([], False)
    game.dispute(pb.Subject(ruling="bpv-100"), "Hm.")
    assert game.statistics().provisional


@pytest.mark.parametrize("file", sorted(ARCHIVES.glob("*-finished.*")), ids=lambda file: file.name)
def test_every_figure_is_the_sum_of_what_it_opens_to(host, file):
    game = host.import_game(file.read_bytes())
    figures = game.statistics()
    assert figures.damage or figures.points_by_rule
    for done in figures.damage:
        rows = [row for view in game.list_facts(where=done.facts) for row in view.rows]
        boxes = sum(x.shields for x in rows), sum(x.internals for x in rows)
        assert (*boxes, len(rows)) == (done.shields, done.internals, done.hits)
    for earned in (*figures.points_by_rule, *figures.points_by_class, *figures.points_by_target):
        awards = [x for view in game.list_facts(where=earned.facts) for x in view.awards]
        assert sum(Decimal(x.points) for x in awards) == Decimal(earned.points)
    for luck in (each for player in figures.luck for each in (player, *player.purposes)):
        rolls = list(game.rolls(luck.player, luck.purpose, weighed=True))
        assert (len(rolls), sum(x.value for x in rolls)) == (luck.rolls, luck.value)
        assert sum(x.expected for x in rolls) == pytest.approx(luck.expected)
    assert ExportedFigures(file.read_bytes()).statistics() == figures
    assert joined(rows_in(file.read_bytes())) == joined(game.data())


def test_a_game_is_summed_once_for_all_who_ask_until_it_changes(game, monkeypatch):
    summed = Mock(wraps=sums.statistics_of)
    monkeypatch.setattr(data_queries, "statistics_of", summed)
    with ThreadPoolExecutor(4) as readers:
        first, *others = readers.map(lambda _: game.statistics(), range(4))
    assert (others, summed.call_count) == ([first] * 3, 1)
    game.report(facts.hit("Anvil", "Blue", shields=1))
    assert (game.statistics().damage[1].shields, summed.call_count) == (5, 2)


def test_a_filter_takes_any_spelling_keeps_the_trail_and_pages(game, monkeypatch):
    monkeypatch.setattr("starledger.client.connection.PAGE_SIZE", 1)
    last, first = game.list_facts(where=pb.FactFilter(player="red", event="HIT"))
    assert (len(last.trail), last.rows[0].victim, first.rows[0].fired_by) == (2, "Blue", "Anvil")
    assert len(list(game.list_facts(where=pb.FactFilter(ship="Anvil")))) == 5
    assert len(list(game.list_facts(first.fact.id, where=pb.FactFilter()))) == 3
    assert not any(view.rows for view in game.list_facts())
    with refused("OVER_LIMIT", field="victim"):
        list(game.list_facts(where=pb.FactFilter(victim="x" * 201)))


def test_a_fork_says_what_it_has_from_its_parent(game):
    fork = game.fork((1, 20))
    fork.report(facts.hit("Anvil", "Blue", shields=1))
    rows = joined(fork.data())
    assert rows.games[0].parent_id == game.id
    assert columns(rows.facts[2:], "internals inherited") == [(0, True), (36, True), (0, False)]


def test_rows_come_some_at_a_time_and_a_long_list_keeps_its_largest(game, monkeypatch):
    monkeypatch.setattr(tables, "ROWS_AT_A_TIME", 5)
    monkeypatch.setattr(sums, "MOST_FIGURES", 2)
    assert len(list(game.data())) == 4  # A game, 2 players, 2 ships, 7 facts and 4 awards.
    figures = game.statistics()
    assert (figures.abridged, [x.by for x in figures.damage]) == (True, ["Red", "Blue"])


def test_a_private_game_has_no_figures_for_a_stranger(server, host):
    game = server.client().game(host.create_game("Ours", private=True).id)
    for read in (
        game.statistics,
        game.battle_report,
        lambda: [*game.data()],
        lambda: [*game.rolls()],
    ):
        with refused("GAME_NOT_FOUND"):
            read()


def test_a_commit_that_was_changed_in_the_store_is_not_summed(server, game):
    with database(server.url, unguarded=True) as run:
        run("DELETE FROM commits WHERE originator_version = 4")
    with refused("RECORD_DAMAGED"):
        game.statistics()


@pytest.mark.long
def test_a_long_game_is_read_by_a_worker_to_the_same_effect(serve, host, store_url, monkeypatch):
    def answers(game):
        found = [*game.list_facts(where=pb.FactFilter(damage=True))]
        report = game.battle_report(site="http://a")
        return [*game.data()], game.statistics(), report, [*game.rolls()], found

    expected = answers(imported := host.import_game(BATTLE.read_bytes()))
    for module in (long_reads, data_queries):
        monkeypatch.setattr(module, "LONG_GAME_EVENTS", 0)
    other = serve(store_url, workers=True)
    game = other.client().game(imported.id)
    game.head()  # The server has the present state, and from here on cannot replay.
    monkeypatch.setattr(other.service.store, "commits", None)
    assert answers(game) == expected
