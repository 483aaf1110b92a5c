"""Games that were begun before the rules grew."""

import pytest

from starledger import v1 as pb
from starledger.app.offline.files import ExportedGame
from starledger.app.verifying.verification import verify_export
from starledger.client import StarledgerError, facts
from starledger.common.refusal import Refusal
from starledger.domain.game import talk
from starledger.domain.game.lifecycle import upgrades
from starledger.domain.game.snapshot import restore, take_snapshot
from tests.support.duel import Duel
from tests.support.later_release import add_rulings, grow_the_rules
from tests.support.table import rule


def upgrades_of(game):
    return [entry for entry in game.history() if entry.event.HasField("rules_upgraded")]


def stretches(findings):
    assert findings.ok
    return [line for line in findings.unchecked if "Older rules" in line]


def test_a_ruling_that_a_game_does_not_record_has_its_default(club_night, monkeypatch):
    before = club_night.standings().players
    add_rulings(monkeypatch)
    assert club_night.state().game.setup.rulings["tips"] == "no"
    assert club_night.standings(pb.Point(as_corrected=True)).players == before
    assert not stretches(club_night.verify(deep=True))
    assert "tips=no" in ExportedGame(club_night.export()).sheet()
    assert club_night.fork().state().game.setup.rulings["tips"] == "no"
    assert "tips" in [each.ruling.name for each in club_night.weigh_rulings().effects]
    sheet = b"turn,impulse,event,player,ruling\n,,ruling,,tips=no\n99,1,join,Newcomer,\n"
    assert club_night.import_sheet(sheet).receipt.entries


def test_a_dispute_can_change_it(club_night, monkeypatch):
    add_rulings(monkeypatch)
    start = pb.Point(event=club_night.head().head.events)
    dispute = club_night.dispute(pb.Subject(ruling="tips"), "We tip here.")
    assert list(club_night.disputes())
    club_night.decide(dispute, rule("tips", "yes"))
    assert club_night.state().game.setup.rulings["tips"] == "yes"
    assert club_night.compare(start).rulings == [pb.RulingChoice(name="tips", value="yes")]
    assert not stretches(club_night.verify(deep=True))


def test_a_refereed_game_musters_reports_and_fights_without_it(server, monkeypatch):
    duel = Duel(server)
    add_rulings(monkeypatch)
    duel.blue = duel.client("Blue").game(duel.host.id, seat="Blue")
    duel.blue.muster()
    duel.start().go()
    assert duel.red.situation().text
    duel.host.end()
    assert not stretches(duel.host.verify(deep=True))


def test_the_next_command_records_one_upgrade_and_its_receipt_is_as_ever(club_night, monkeypatch):
    events, version = club_night.head().head.events, grow_the_rules(monkeypatch)
    dispute = club_night.dispute(pb.Subject(ruling="tips"), "We tip here.")
    club_night.decide(dispute, rule("tips", "yes"))
    (upgrade,) = upgrades_of(club_night)
    assert (upgrade.number, dispute) == (events + 1, events + 2)
    assert upgrade.text == f"The game goes on under version {version} of the rules."


def test_a_read_a_dry_run_or_a_refusal_records_none(club_night, monkeypatch):
    head = club_night.head()
    grow_the_rules(monkeypatch)
    club_night.submit(pb.Command(end=pb.End()), dry_run=True)
    with pytest.raises(StarledgerError):
        club_night.report(facts.chop("No such ship"))
    assert club_night.head() == head


def test_a_new_game_needs_none(host, monkeypatch):
    grow_the_rules(monkeypatch)
    game = host.create_game("New")
    game.end()
    assert (upgrades_of(game), stretches(game.verify(deep=True))) == ([], [])


def test_an_undo_reaches_back_across_it(club_night, monkeypatch):
    before = club_night.standings().players
    club_night.report(facts.adjust(before[0].name, 5))
    grow_the_rules(monkeypatch)
    club_night.undo()
    assert club_night.standings().players == before
    assert club_night.verify(deep=True).ok


def test_a_snapshot_remembers_it(server, club_night, monkeypatch):
    version = grow_the_rules(monkeypatch)
    club_night.end()
    game = server.service.games.current(club_night.id).game
    assert restore(take_snapshot(game)).rules_version == version


def test_a_deep_check_names_only_what_older_rules_decided_otherwise(club_night, monkeypatch):
    first, _ = (club_night.talk(said).head.events for said in ("Good game.", "Another?"))
    grow_the_rules(monkeypatch)
    club_night.end()
    assert not stretches(club_night.verify(deep=True))

    monkeypatch.setattr(talk, "clean_text", lambda text, field, required: text.upper())
    (line,) = stretches(club_night.verify(deep=True))
    assert f"the events of 2 commands follow from them, the first at event {first}." in line
    assert not stretches(club_night.verify(quick=True))


def test_the_older_release_reads_an_upgraded_game_and_will_not_play_it(club_night, monkeypatch):
    with monkeypatch.context() as later:
        grow_the_rules(later)
        club_night.talk("Hello from the future.")
    findings = club_night.verify()
    assert (findings.ok, "only in part, since it claims newer" in findings.summary) == (True, True)
    for attempt in (club_night.end, lambda: club_night.verify(deep=True)):
        with pytest.raises(StarledgerError, match="needs a newer Starledger"):
            attempt()


def test_it_says_that_a_newer_games_ruling_may_be_newer_too(host, monkeypatch):
    with monkeypatch.context() as later:
        grow_the_rules(later)
        export = host.create_game("New").export()
    with pytest.raises(Refusal, match=r'"tips".*A newer Starledger'):
        verify_export(export, [], "")


def test_a_record_cannot_go_back_to_older_rules_to_escape_a_deep_check(club_night, monkeypatch):
    def go_back(draft):
        draft.record(pb.Event(rules_upgraded=pb.RulesUpgraded(rules_version=0)))

    with monkeypatch.context() as dishonest:
        dishonest.setattr(upgrades, "bring_up_to_date", go_back)
        club_night.end()
    (problem,) = club_night.verify().problems
    assert "rules that are no newer" in problem.message
