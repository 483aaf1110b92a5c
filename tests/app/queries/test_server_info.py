"""The reads that a frontend needs, so as to hold no rules."""

import pytest

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.reading import timelines
from starledger.client import facts
from tests.support.table import CLUB_NIGHT, refused

ANYBODY = Caller()


def course_of(server, game):
    return server.service.queries.get_timeline(ANYBODY, pb.GetTimelineRequest(game_id=game.id))


def test_the_timeline_has_each_change_of_score_and_each_turn(server, host):
    game = host.create_game("Course")
    game.report(facts.launch("Red", "Anvil", 100))
    game.report(facts.launch("Blue", "Brand", 100))
    game.report(facts.hit("Brand", by="Red", shields=5), at=(1, 3))
    second = game.report(facts.hit("Anvil", by="Blue", internals=1), at=(2, 7)).entries[0].number
    game.undo()
    course = course_of(server, game)
    assert [dict(each.totals) for each in course.scores] == [
        {"Red": "5"},
        {"Red": "5", "Blue": "2"},
        {"Red": "5", "Blue": "0"},
    ]
    assert [(each.turn, each.event) for each in course.turns] == [(1, 1), (2, second)]


def test_a_long_timeline_is_thinned_and_ends_at_the_standings(server, club_night, monkeypatch):
    monkeypatch.setattr(timelines, "MOST_POINTS", 2)
    course = course_of(server, club_night)
    assert len(course.scores) <= 2
    assert len(course.turns) <= 2
    assert {name: int(total) for name, total in course.scores[-1].totals.items()} == CLUB_NIGHT


def test_a_timeline_that_is_read_as_it_grows_is_the_same_as_one_read_at_once(
    serve, sqlite_url, server, host, monkeypatch
):
    monkeypatch.setattr(timelines, "MOST_POINTS", 4)
    game = host.create_game("Course")
    game.report(facts.launch("Red", "Anvil", 100))
    game.report(facts.launch("Blue", "Brand", 100))
    for turn in range(1, 12):
        game.report(facts.hit("Brand", by="Red", shields=1), at=(turn, 1))
        assert course_of(server, game).scores[-1].totals["Red"] == str(turn)
    assert course_of(server, game) == course_of(serve(sqlite_url), game)


def test_each_scenario_says_what_can_happen_in_it_and_what_its_arcs_are(host):
    known = {each.name: each for each in host.scenarios()}
    assert "stuff" in known["spring-cleaning"].happenings
    assert "stuff" not in known["grave-yard"].happenings
    assert pb.FiringArc(name="FA", start=-60, end=60) in known["fleet-battle"].arcs
    assert pb.FiringArc(name="FS", start=30, end=90) in known["grave-yard"].arcs


def test_each_happening_has_a_form_that_asks_only_for_fields_that_it_has(host):
    for scenario in host.scenarios():
        assert sorted(form.name for form in scenario.forms) == sorted(scenario.happenings)
        for form in scenario.forms:
            held = pb.Fact.DESCRIPTOR.fields_by_name[form.name].message_type.fields_by_name
            assert set(form.needs_one_of) <= {field.name for field in form.fields} <= set(held)
            assert form.by_another in ("", *scenario.happenings)


def test_only_hex_scenarios_can_have_plans(host):
    planned = {each.name for each in host.scenarios() if each.plans}
    assert planned == {"spring-cleaning", "fleet-battle"}


@pytest.mark.parametrize("scenario", ["fleet-battle", "grave-yard"])
def test_suggested_fleets_can_be_mustered(server, host, scenario):
    asked = pb.SuggestFleetsRequest(scenario=scenario, ships=2)
    musters = server.service.server_info.suggest_fleets(ANYBODY, asked).musters
    game = host.create_game("Fair", scenario=scenario, refereed=True)
    for muster, player in zip(musters, ["Red", "Blue"], strict=True):
        muster.player = player
        game.submit(pb.Command(muster=muster))
    game.start()
    assert sum(bool(ship.owner) for ship in game.ships()) == 4


def test_a_ship_file_is_read_into_designs(server):
    def read(file):
        return server.service.server_info.read_ship_file(ANYBODY, pb.ReadShipFileRequest(file=file))

    found = read(
        b'{"name": "Tub", "mass": 20, "hull": {"points": 4}, "weapons": [{"name": "emp"}]}'
    )
    assert [(each.name, each.hull) for each in found.thrust_designs] == [("Tub", 4)]
    assert any("emp" in notice for notice in found.notices)
    with refused("BAD_VALUE"):
        read(b'{"name": "Tub"}')
