"""What a frontend asks before a game starts: about a code, a fleet's worth and the classes."""

import pytest

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.client import facts
from starledger.common.refusal import Refusal


def invitation(server, code, token=""):
    asked = pb.GetInvitationRequest(code=code)
    return server.service.joining.get_invitation(Caller(token), asked)


def suggested(server, **asked):
    request = pb.SuggestFleetsRequest(**asked)
    return server.service.server_info.suggest_fleets(Caller(), request).musters


def test_a_code_says_what_it_is_for_even_in_a_private_game(server, host):
    game = host.create_game("Hush", private=True)
    game.report(facts.launch("Red", "Anvil", 100))
    code = game.invite()
    server.client().join(code, "Blue")
    found = invitation(server, code.upper())
    assert (found.game_id, found.setup.title) == (game.id, "Hush")
    assert (found.invitation.role, found.free_seats, found.my_grants) == (pb.ROLE_SEAT, ["Red"], [])
    assert invitation(server, code, host.token).my_grants[0].role == pb.ROLE_HOST


def test_a_spent_or_unknown_code_tells_nothing(server, host):
    code = host.create_game("Hush", private=True).invite(pb.ROLE_REFEREE)
    server.client().join(code, "Ref")
    with pytest.raises(Refusal, match="used or taken back"):
        invitation(server, code)
    with pytest.raises(Refusal, match="No invitation has that code"):
        invitation(server, "aaaa-bbbb")


@pytest.mark.parametrize("scenario", ["fleet-battle", "grave-yard"])
@pytest.mark.parametrize("points", [100, 400, 5000])
def test_a_fleet_for_some_points_is_near_them_and_never_over(server, scenario, points):
    for muster in suggested(server, scenario=scenario, points=points, players=4):
        costs = [ship.design.bpv for ship in muster.hex.ships]
        costs += [ship.design.points for ship in muster.thrust.ships]
        assert 0.85 * points <= sum(costs) <= points


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"scenario": "grave-yard", "points": 5}, "62 to 10,000 points"),
        ({"scenario": "fleet-battle", "points": 10_001}, "not 10,001"),
        ({"scenario": "fleet-battle", "points": 300, "ships": 2}, "not both"),
        ({"scenario": "spring-cleaning", "points": 300}, "drawn"),
    ],
)
def test_points_that_buy_no_fleet_are_refused(server, asked, said):
    with pytest.raises(Refusal, match=said):
        suggested(server, **asked)


def test_the_hex_catalogue_lists_the_classes_of_a_balance(server):
    classes = server.service.server_info.list_designs(Caller(), pb.ListDesignsRequest()).classes
    assert classes[2] == pb.BpvClass(name="DD", top_bpv=100)
    assert classes[-1] == pb.BpvClass(name="Abomination")
