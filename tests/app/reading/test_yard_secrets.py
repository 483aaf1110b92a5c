"""Two Grave Yards that differ in one secret must look alike to all who may not know it."""

import pytest

from starledger import v1 as pb
from starledger.domain.game.record.dice import Dice
from tests.support.duel import Duel
from tests.support.twins import fix_ids_and_dice, seen_by
from tests.support.yard import PLAIN_CARDS, design

RAIDER = design("beam 2", "needle", "rack", "cloak", "wave-gun", "sensors +", *["firecon"] * 6)
# All that passive sensors show of them is the same.
CARDS = [
    pb.CardShips(card=card, designs=[design(*["screen"] * number, thrust=number, name=card)])
    for number, card in enumerate(PLAIN_CARDS)
]


class Salvage(Duel):
    """Red's Anvil and Blue's Bolt."""

    def __init__(self, server, anvil=RAIDER, **rulings):
        self.server = server
        self.host = self.client("Host").create_game(
            "Yard", scenario="grave-yard", refereed=True, rulings=rulings, request_id="create"
        )
        self.code = self.host.invite()
        self.red, self.blue = self.sit("Red", "Anvil", anvil), self.sit("Blue", "Bolt", RAIDER)
        self.host.start(pb.GraveYardSetup(cards=CARDS, deck=PLAIN_CARDS))
        self.go()

    def sit(self, name, ship, sheet):
        game = self.client(name).join(self.code, name, request_id="join")
        game.muster(pb.Privateer(name=ship, design=sheet))
        return game

    def plot(self, **order):
        self.order(self.red, plot=pb.Plot(ships=[pb.ShipOrder(ship="Anvil", **order)]))
        return self

    def next_turn(self):
        self.go()
        self.wait_for(pb.QUESTION_PLOT)
        return self

    def views(self):
        """Red's, and everybody else's."""
        spectator = self.admit("Sam", pb.ROLE_SPECTATOR)
        stranger = self.client("Stranger").game(self.host.id)
        others = (self.blue, self.host, spectator, stranger)
        return seen_by(self.red), [seen_by(each) for each in others]


@pytest.fixture
def twins(serve, tmp_path, monkeypatch):
    """Plays twice, with `differs` false and then true. In the second, shuffles may be reversed."""
    shuffle = Dice.shuffle

    def reversed_shuffle(dice, number, things):
        roll = shuffle(dice, number, things)
        roll.faces.reverse()
        return roll

    def play_both(play, other_cards=False):
        for differs in (False, True):
            fix_ids_and_dice(monkeypatch)
            if differs and other_cards:
                monkeypatch.setattr(Dice, "shuffle", reversed_shuffle)
            yield play(serve(f"sqlite:///{tmp_path}/{differs}.sqlite"), differs)

    return play_both


def sealed_order(server, differs):
    return Salvage(server).plot(move="P2+2" if differs else "-")


def orders_before_ships_move(server, differs):
    game = Salvage(server).plot(**{"move": "S1", "cloak": 2, "charge": True} if differs else {})
    game.go()
    assert game.prompt.question == pb.QUESTION_MISSILES
    return game


def cloaked_track(server, differs):
    return Salvage(server).plot(move="P2-2" if differs else "-", cloak=3).next_turn()


def length_of_a_cloak(server, differs):
    return Salvage(server).plot(cloak=2 + differs).next_turn()


def closed_sheet(server, differs):
    anvil = design("pds", mass=40, marines=5, thrust=8) if differs else RAIDER
    return Salvage(server, anvil, sheets="closed").next_turn()


@pytest.mark.long
@pytest.mark.parametrize(
    "secret",
    [sealed_order, orders_before_ships_move, cloaked_track, length_of_a_cloak, closed_sheet],
)
def test_two_games_that_differ_in_one_of_reds_secrets_look_alike(twins, secret):
    (red, others), (red_twin, their_twins) = (game.views() for game in twins(secret))
    assert others == their_twins
    assert red["GetBoard"] != red_twin["GetBoard"]


def test_nobody_can_tell_which_card_lies_where_until_the_game_ends(twins):
    seen, opened = [], []
    for game in twins(lambda server, _: Salvage(server).next_turn(), other_cards=True):
        seen.append(game.views())
        game.host.end()
        opened.append(game.blue.board().lockers[0])
    assert seen[0] == seen[1]
    assert opened[0] != opened[1]


def test_what_a_scan_shows_of_a_derelict_is_the_scanners_alone(twins):
    def scan(server, _):
        return Salvage(server).plot(scan=[f"Derelict {n}" for n in range(1, 7)]).next_turn()

    games = twins(scan, other_cards=True)
    (red, others), (red_twin, their_twins) = (game.views() for game in games)
    assert others == their_twins
    assert red["GetBoard"] != red_twin["GetBoard"]
