"""Situation reports."""

import pytest

from starledger import v1 as pb
from starledger.app.offline.simulation import bot_match
from starledger.app.reading import reports
from starledger.client import StarledgerError, facts
from tests.support.bot_games import MatchOfPeople
from tests.support.consenting import agree
from tests.support.duel import Duel


def section(report, name):
    return next((list(each.lines) for each in report.sections if each.name == name), [])


def file(duel, game, text):
    duel.order(game, plan=pb.Plan(text=text))


def under_way(server, pacing, **setup):
    """Anvil flies at speed 8 from 1010 toward Bolt, which stands in 1016. Plans are asked for."""
    duel = Duel(server, pacing=pacing, **setup).start()
    duel.allocate(duel.red, "Anvil", speed=8)
    duel.allocate(duel.blue, "Bolt", speed=0)
    return duel


@pytest.fixture
def duel(server):
    return Duel(server).start()


def test_it_says_what_is_asked_and_of_whom(duel):
    report = duel.red.situation()
    assert report.title == "Duel, 1.1: Red is to allocate energy"
    assert section(report, "due") == [
        "Play stopped for the start of turn 1.",
        f"You are to allocate energy for Anvil (prompt {duel.prompt.id}).",
        "Play is also waiting for Blue.",
    ]
    assert report.prompt == duel.prompt.id
    duel.allocate(duel.red, "Anvil", speed=0)
    report = duel.red.situation()
    assert (report.title, report.prompt) == ("Duel, 1.1: waiting for Blue", 0)
    assert "Your order is in." in report.text


def test_it_gives_the_deadline_or_says_that_it_is_paused(duel):
    duel.host.set_deadline(seconds=7200)
    agree(duel.red, duel.blue)
    due = duel.host.state().game.wait.deadline.ToDatetime()
    assert f"The deadline is {due:%Y-%m-%d}\u00a0{due:%H:%M} UTC." in duel.red.situation().text
    duel.host.set_deadline(paused=True)
    assert section(duel.red.situation(), "due")[-1] == "The deadlines are paused."


def test_a_window_is_told_as_where_each_ship_went_and_what_it_fired(server):
    duel = under_way(server, pb.PACING_WINDOWS, window=16)
    file(duel, duel.red, "straight; 16: fire ph1 at Bolt")
    file(duel, duel.blue, "")
    report = duel.blue.situation()
    (shot,) = next(duel.host.history(kinds=["fired"])).event.hex.fired.shots
    assert (
        section(report, "due")[0]
        == "Play stopped at 1.17 for the window that ends with impulse 32."
    )
    assert section(report, "news")[:2] == [
        "Anvil went from 1010 to 1014 facing D.",
        f"1.16 Anvil fires ph1 at Bolt, for {shot.damage}.",
    ]
    assert f"Bolt takes {shot.damage} on shield #1" in section(report, "news")[2]
    own, enemy = section(report, "position")
    assert own.startswith("Bolt (yours): 1016 facing A, speed 0; shields ")
    assert enemy.startswith("Anvil (Red): 1014 facing D, speed 8, range 2 from Bolt; shields ")
    assert ("batteries" in own, "batteries" in enemy) == (True, False)


def test_a_break_a_dropped_step_and_the_plan_are_told_to_their_owner_alone(server):
    duel = under_way(server, pb.PACING_BREAKS)
    file(duel, duel.red, "straight\n2: fire photons at Bolt\n30: fire ph1\nbreak within 4")
    file(duel, duel.blue, "")
    red, blue = duel.red.situation(), duel.blue.situation()
    assert section(red, "due")[0].startswith("Play stopped at 1.8 for your break: ")
    assert any('Of the plan: Anvil drops "2: fire photons' in line for line in section(red, "news"))
    assert any("30: fire ph1" in line for line in section(red, "plan"))
    assert section(blue, "due")[:2] == [
        "Play stopped at 1.8 for Red to file a plan.",
        "Nothing is asked of you.",
    ]
    for secret in ("break", "drops", "fire ph1"):
        assert secret not in blue.text + duel.host.situation().text


def test_news_begins_after_the_last_answer_or_where_the_client_says(duel):
    duel.host.talk("Before.")
    duel.go()
    duel.go()
    duel.host.talk("After.")
    report = duel.red.situation()
    assert ("Before." in report.text, "After." in report.text) == (False, True)
    assert "Before." in duel.red.situation(0).text
    assert not section(duel.red.situation(report.until), "news")
    with pytest.raises(StarledgerError) as caught:
        duel.red.situation(report.until + 1)
    assert caught.value.reason == "PAST_THE_END"


def test_the_first_news_of_a_battle_has_its_talk_and_its_ships_but_not_its_mustering(server):
    duel = Duel(server)
    duel.blue.talk("Ready?")
    assert "Blue musters Bolt (BPV 100)." in section(duel.red.situation(), "news")
    assert section(duel.start().red.situation(), "news") == [
        'Blue says: "Ready?"',
        "1.1 Battle is joined: Red against Blue.",
        "1.1 Red launches Anvil: BPV 100, 4 weapons, at 1010 facing D.",
        "1.1 Blue launches Bolt: BPV 100, 4 weapons, at 1016 facing A.",
    ]


def test_a_side_hears_its_own_talk_and_a_referee_gets_no_more_than_the_seat(server):
    duel = Duel(server)
    mate = duel.sit("Green", "Gauntlet", "2010", "D", side="Red")
    duel.red.muster()
    referee = duel.admit("Referee", pb.ROLE_REFEREE)
    duel.start()
    duel.red.talk("Go left.", to_side=True)
    assert "Go left." in mate.situation().text
    as_blue = duel.client("Referee").game(referee.id, seat="Blue").situation()
    assert as_blue == duel.blue.situation()
    for report in (as_blue, referee.situation(), duel.red.situation(public=True)):
        assert "Go left." not in report.text
    with pytest.raises(StarledgerError, match="Red's report has their secrets"):
        duel.client("Blue").game(referee.id, seat="Red").situation()


def test_a_short_report_keeps_what_is_due_and_the_latest_news(duel):
    for number in range(30):
        duel.blue.talk(f"Remark {number}. " + "Blah. " * 300)
    report = duel.red.situation(max_length=1_000)
    assert len(report.text) <= 1_000
    assert report.abridged
    assert "You are to allocate energy" in report.text
    assert ("Remark 29." in report.text, "Remark 1." in report.text) == (True, False)
    assert section(report, "news")[-1].endswith(" lines left out)")
    with pytest.raises(StarledgerError, match="1,000 to 20,000 characters"):
        duel.red.situation(max_length=999)


def test_it_looks_back_only_so_far(duel, monkeypatch):
    monkeypatch.setattr(reports, "MOST_EVENTS", 2)
    last, *_ = (duel.blue.talk(f"Remark {number}.").head.events for number in range(3))
    report = duel.red.situation(0)
    assert report.abridged
    assert section(report, "news") == [
        f"Events 1 to {last} are too far back to tell. History has them.",
        'Blue says: "Remark 1."',
        'Blue says: "Remark 2."',
    ]


def test_a_table_game_has_its_facts_and_score(club_night):
    club_night.end()
    report, standings = club_night.situation(), club_night.standings()
    assert section(report, "due") == [f"The game has ended. {standings.winners[0]} wins."]
    leader = standings.players[0]
    assert section(report, "score")[0] == f"1. {leader.name} {leader.total} (+{leader.total})"
    assert next(club_night.history(kinds=["hit"])).text in section(report, "news")


def test_a_game_that_has_not_started_says_so(server):
    assert Duel(server).red.situation().title == "Duel, 1.1: not yet started"


def test_in_a_grave_yard_a_closed_sheet_stays_closed(server, host):
    bots = bot_match("grave-yard", {"sheets": "closed"}, players=2, ships=1, seed=1)
    match = MatchOfPeople(bots.local.game.created.setup, bots.entrants, seed=1)
    while match.local.game.clock.turn < 2:
        match.answer(*match.next_prompt())
    game = host.import_game(b"".join(match.local.export()))
    red = server.client().join(game.invite(seat="Red"))
    report = red.situation(0)
    own, *others = section(report, "position")
    assert section(report, "due")[0] == "Play stopped for the start of turn 2."
    assert "(yours)" in own
    assert "; hull " in own
    assert " MU from " in (enemy := next(line for line in others if "(Blue)" in line))
    assert "hull" not in enemy
    assert section(report, "news")[0].count(" went from (") == 1
    assert not [line for line in section(game.situation(), "position") if "hull" in line]


def test_the_score_ranks_sides_where_team_mates_pool_their_points(host):
    game = host.create_game("Salvage", scenario="grave-yard")
    for name, side, points in (("Ann", "North", 30), ("Bo", "South", 40), ("Cy", "North", 20)):
        game.report(facts.join(name, side=side))
        game.report(facts.adjust(name, points))
    assert section(game.situation(), "score") == [
        "1. North 50: Ann 30 (+30), Cy 20 (+20)",
        "2. South 40: Bo 40 (+40)",
    ]
