"""Variants of the refereed scenarios."""

from decimal import Decimal

import pytest

from starledger import v1 as pb
from starledger.app.offline.simulation import bot_match
from starledger.client import facts
from starledger.scenarios import find_scenario
from tests.house_rules.samples import PAINTED, TUESDAY
from tests.support.table import refused, totals

LAUNCH_FEE = """
[[awards]]
rule = "H1"
on = "launch"
per = "bpv"
points = -0.25
"""
PER_BOX = """
[[awards]]
rule = "H2"
on = "{}"
to = "owner"
per = "{}"
points = 1000
"""


@pytest.mark.parametrize(
    ("scenario", "damage", "number", "turns"),
    [
        ("spring-cleaning", "hit", "shields", 2),
        ("fleet-battle", "hit", "shields", 3),
        ("grave-yard", "hull_damage", "boxes", 8),
    ],
)
def test_bots_play_a_variant_which_pays_its_awards_and_verifies(
    host, scenario, damage, number, turns
):
    rules = f'name = "Ours"\nextends = "{scenario}"\n{LAUNCH_FEE}{PER_BOX.format(damage, number)}'
    quickly = find_scenario(scenario).refereeing.fast_play
    match = bot_match("", quickly, players=2, ships=1, turns=turns, seed=1, rules=rules)
    match.play()
    game = host.import_game(b"".join(match.local.export()))
    happened = [each.fact for each in game.list_facts()]
    launches = [each.launch for each in happened if each.HasField("launch")]
    hits = [getattr(each, damage) for each in happened if each.HasField(damage)]
    owned = {each.ship for each in launches}
    boxes = sum(getattr(each, number) for each in hits if each.ship in owned)
    paid = {"H1": 0, "H2": 0}
    for award in (each.award for each in game.awards() if each.award.rule in paid):
        paid[award.rule] += Decimal(award.points)
    assert paid == {"H1": -sum(each.bpv for each in launches) / 4, "H2": 1000 * boxes}
    assert boxes
    assert game.verify(deep=True).ok


@pytest.fixture
def arena(server, host):
    """Gives the host's game and Red's, once it has started."""

    def start(**options):
        game = host.create_game("Arena", rules=TUESDAY + PAINTED, refereed=True, **options)
        red, blue = (server.client().join(game.invite(), name) for name in ("Red", "Blue"))
        with refused("IMPOSSIBLE", "has not started"):
            game.report(facts.custom("paint", "Red", models=3))
        game.start()
        return game, red, blue

    return start


def test_the_host_reports_what_the_server_cannot_see_and_play_goes_on(arena):
    game, red, blue = arena()
    shown = facts.custom("paint", "Red", models=3)
    with refused("NOT_ALLOWED", "host or referee"):
        red.report(shown)
    with refused("IMPOSSIBLE", "only reached"):
        game.report(shown, (2, 1))
    with refused("IMPOSSIBLE", "the server says what happened"):
        game.report(facts.fighter("Red"))
    prompt = game.state().game.wait.prompt
    game.report(shown)
    for seat in (red, blue):
        seat.order(pb.Order(prompt=prompt))
    assert game.state().game.wait.prompt > prompt
    assert totals(game.standings()) == {"Red": 6, "Blue": 0}
    game.end()
    assert game.verify(deep=True).ok
    assert totals(game.fork(rulings={"P1": "5"}).standings()) == {"Red": 15, "Blue": 0}
    with refused("IMPOSSIBLE", "so that one stays"):
        game.fork(rulings={"impulses": "16"})


def test_where_the_table_votes_it_votes_on_that(arena):
    game, red, blue = arena(arbiter=pb.ARBITER_VOTE)
    for seat in (red, blue):  # Only those who have launched can vote.
        seat.order(pb.Order(prompt=game.state().game.wait.prompt))
    game.report(facts.custom("paint", "Red", models=3))
    assert totals(game.standings()) == {"Red": 0, "Blue": 0}
    (dispute,) = (each.dispute for each in game.disputes())
    for seat in (red, blue):
        seat.vote(dispute.id, dispute.proposals[0].id)
    assert totals(game.standings()) == {"Red": 6, "Blue": 0}


def test_sides_that_a_file_adds_are_for_a_table(host, arena):
    teams = f"sides = true\n{TUESDAY}"
    with refused("IMPOSSIBLE", "can only be a table game"):
        host.create_game("Arena", rules=teams, refereed=True)
    with refused("IMPOSSIBLE", "could not have been a refereed game"):
        arena()[0].what_if(pb.Amendment(rules=teams))


def test_a_webhook_names_the_winner_by_the_files_rules_as_plain_text(serve, sqlite_url, receiver):
    host = serve(sqlite_url, allow_webhooks=[receiver.url]).client()
    rules = f'name = "Golf"\nextends = "table"\nwins = "fewest"\n{PAINTED}'
    game = host.create_game('"}, <b>', rules=rules)
    host.create_webhook(receiver.url)
    for name, models in (("[red]=1", 1), ("Blue", 2)):
        game.report(facts.join(name))
        game.report(facts.custom("paint", name, models=models))
    game.end()
    assert receiver.awaiting(1)[0].data["text"] == '"}, <b> is over. [red]=1 won.'
