"""What a record can and cannot get away with, by what it says of its package."""

from functools import reduce

import pytest

from starledger import v1 as pb
from starledger.app.verifying.verification import verify_export
from starledger.client.facts import hit, launch
from starledger.domain.scoring.audit.bad_event import BadEvent
from starledger.domain.scoring.audit.replay import Auditor
from starledger.scenarios import scenario_named
from tests.support.battle import Skirmish, design
from tests.support.forgery import bodies_of, exported, rechained, resealed
from tests.support.packages import RUSH, RUSH_TOTALS, altered, installed, lay_out, stake
from tests.support.table import Table, refused, totals

CLAIMED = pb.ScenarioPackage(name="elsewhere", version="1.0", title="Spring Cleaning")


def audit(bodies):
    auditor = Auditor("test", scenario_named)
    for commit in rechained(bodies):
        auditor.follow(commit)


def forged(table, place, path, value):
    """`place` counts among the events of the kind that `path` begins with."""
    bodies, (kind, *between, last) = bodies_of(table.commits), path.split(".")
    events = [event for body in bodies for event in body.events if event.HasField(kind)]
    setattr(reduce(getattr, [kind, *between], events[place]), last, value)
    return bodies


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("spring-cleaning", "it names a package, but Spring Cleaning is built in"),
        ("", "it names a package, but Spring Cleaning is built in"),
        ("Spring-Cleaning", "no package or scenario can have such a name"),
        ("spring-cleaning ", "no package or scenario can have such a name"),
    ],
)
def test_a_built_in_scenario_is_checked_whatever_package_is_claimed(name, cause, host):
    table = Table()
    table.report(launch("Red", "Anvil", 140), launch("Blue", "Bishop", 130))
    table.report(hit("Bishop", "Red", shields=8))
    bodies = forged(table, 0, "points_awarded.points", "800")
    created = bodies[0].events[0].game_created
    created.package.CopyFrom(CLAIMED)
    created.setup.scenario = name
    export = exported(rechained(bodies))
    assert cause in verify_export(export, [], "").problems[0].message
    with refused("BAD_EXPORT"):
        host.import_game(export)


def with_invented_damage(scenario):
    """The dice and the points are honest, so only deciding the order again can tell."""
    battle = Skirmish().place("Red", "Anvil", design("phaser-1"), "1010", "D")
    battle.place("Blue", "Bolt", design(), "1011").allocate()
    battle.fire("Anvil", "ph1", "Bolt")
    battle.local.send(battle.local.host, pb.Command(end=pb.End()))

    def forge(body, envelopes):
        for event in body.events:
            if event.HasField("game_created"):
                event.game_created.package.CopyFrom(CLAIMED)
                event.game_created.setup.scenario = body.command.create.setup.scenario = scenario
            for shot in event.hex.fired.shots:
                shot.damage += 5

    return exported(resealed(battle.local.commits, forge))


def test_a_claimed_package_does_not_hide_invented_damage():
    findings = verify_export(with_invented_damage("fleet-battle"), [], "", deep=True)
    assert not findings.ok
    assert "it names a package, but Fleet battle is built in" in findings.problems[0].message


def test_a_forger_who_also_renames_the_scenario_gets_no_word_that_the_record_holds():
    export = with_invented_damage("fleet-batt1e")
    findings = verify_export(export, [], "", deep=True)
    assert findings.summary.startswith("This record's scoring was NOT checked")
    assert not findings.deep
    assert not any("decided" in each or "award" in each for each in findings.proved)
    with refused("MISSING_PACKAGE", "elsewhere 1.0"):
        verify_export(export, [], "", deep=True, insist=True)


@pytest.mark.parametrize(
    ("place", "path", "value", "cause"),
    [
        (0, "points_awarded.points", "NaN", "points that are no number"),
        (0, "points_awarded.points", "1e999999", "points that are no number"),
        (0, "points_awarded.custom.each", "many", "points that are no number"),
        (0, "points_awarded.custom.text", "\x1b[2J", "control character"),
        (0, "points_awarded.player", "Gold", 'Nobody called "Gold"'),
        (1, "points_awarded.fact", 5, "no fact earned this award"),
        (0, "points_awarded.revision.after", "10", "no fact earned this award"),
        (-1, "points_awarded.points", "40", "not the difference from what was paid"),
        (-1, "points_awarded.rule", "other", "not the difference from what was paid"),
        (0, "fact_struck.note", "Other.", "misquotes fact"),
        (0, "rescored.latest.turn", 9, "its time is not what the amended facts give"),
        (-1, "fact_recorded.fact.at.impulse", 33, "cannot have happened"),
        (0, "game_created.victory.target", "lots", "points that are no number"),
        (0, "game_created.package.name", "x; run this", "such a name"),
        (0, "game_created.package.title", "", "title is missing"),
    ],
)
def test_without_the_package_a_record_must_still_add_up(rush, place, path, value, cause):
    with pytest.raises(BadEvent, match=cause):
        audit(forged(rush, place, path, value))


@pytest.mark.usefixtures("claim_jumpers")
def test_with_the_package_its_awards_notes_and_name_are_checked(rush):
    with pytest.raises(BadEvent, match=r'the rules give "1\.1 Red \+10'):
        audit(forged(rush, 0, "points_awarded.points", "11"))
    bodies = forged(rush, 0, "game_created.package.version", "0.9")
    bodies[3].events[0].fact_recorded.outcome.notes.texts["south"] = "Blue"
    with pytest.raises(BadEvent, match="not what the rules give"):
        audit(bodies)
    bodies[0].events[0].game_created.ClearField("package")
    with pytest.raises(BadEvent, match="does not name the package"):
        audit(bodies)


DOUBLED = (
    ("{1: score}", '{1: score, 2: lambda e: (score(e), e.award("envy", "Red", 1))}'),
    ("{1: Prospecting()}", "{1: Prospecting(), 2: kit.Hooks()}"),
    ('title="Claim Jumpers"', 'title="Claim Jumpers II"'),
)


def test_a_later_version_plays_on_by_the_scorer_and_hooks_that_the_game_began_with(
    rush, match, tmp_path, serve, sqlite_url
):
    with altered(tmp_path, *DOUBLED):
        host = (server := serve(sqlite_url)).client()
        game = host.import_game(rush.export())
        game.report(stake("Red", "Anvil", "middle"))
        assert totals(game.standings()) == {"Red": 16 + 10, "Blue": 16}
        assert game.verify(deep=True).notices[-2:] == [
            "It was played with the package claim-jumpers 1.0, and checked with version 2.0.",
            "Today's scorer would differ from this game's on 7 awards.",
        ]
        server.stop()
        assert verify_export(b"".join(match.local.export()), [], "", deep=True).deep
        assert Table(scenario="claim-jumpers").report(RUSH[0]) == [("Red", "envy", 1)]


def test_a_version_that_changed_a_released_scorer_fails_the_check_and_is_named(rush, tmp_path):
    with altered(tmp_path, ("kit.Value(10,", "kit.Value(12,")):
        (problem,) = verify_export(rush.export(), [], "").problems
    assert problem.message.endswith("claim-jumpers 1.0, and checked with version 2.0.")


@pytest.mark.parametrize(
    "changes",
    [
        [("{1: score}", "{2: score}"), ("{1: Prospecting()}", "{2: Prospecting()}")],
        [('"jumped": kit.Value', '"lost": kit.Value')],
        [("    scorers=", "    victory=pb.Victory(fewest=True),\n    scorers=")],
    ],
    ids=["scorer", "value", "victory"],
)
def test_a_version_that_lacks_what_a_game_goes_by_only_reads_it(
    changes, example_site, tmp_path, serve, sqlite_url
):
    with installed(example_site):
        table = Table(scenario="claim-jumpers", jumped=4)
        table.report(*RUSH)
    with altered(tmp_path, *changes):
        game = (server := serve(sqlite_url)).client().import_game(table.export())
        assert totals(game.standings()) == RUSH_TOTALS
        with refused("MISSING_PACKAGE", "Version 2.0, which is installed here, lacks them."):
            game.undo()
        server.stop()


def test_another_package_with_that_scenario_does_not_score_it(rush, tmp_path):
    with installed(lay_out(tmp_path / "site", package="look-alike")):
        assert verify_export(rush.export(), [], "").missing_package.name == "claim-jumpers"
