"""Whole games in which bots use a design's own weapons, disruptors' aids and fighters' beams."""

from random import Random

import pytest

from starledger import v1 as pb
from starledger.app.offline.simulation import Entrant
from starledger.bots.captain import Captain
from starledger.domain.game.game import Game
from starledger.domain.hex.house_rules import FAST_PLAY
from starledger.formats.catalogue import find_design
from tests.support.bot_games import MatchOfPeople, setup_of
from tests.support.random_battles import _check_for_leaks, check_record

PACINGS = (pb.PACING_LIVE, pb.PACING_WINDOWS, pb.PACING_BREAKS)


def shots_in_a_game(red, blue, pacing, rulings=None, hexes=("", "")):
    """It must verify deeply, and leak nothing. Each shot comes with the name of its firer."""
    entrants = [
        Entrant(seat, Captain(seat), pb.Muster(hex={"ships": [{"design": design, "hex": at}]}))
        for seat, design, at in zip(("Red", "Blue"), (red, blue), hexes, strict=True)
    ]
    match = MatchOfPeople(setup_of("fleet-battle", 6, rulings, pacing=pacing), entrants, seed=1)
    local, reds_copy = match.local, Game(match.local.game.id)
    while not local.game.ended:
        view, asked = match.next_prompt()
        _check_for_leaks(local, reds_copy, view, asked.prompt.seat)
        match.answer(view, asked)
    check_record(local)
    bodies = (pb.CommitBody.FromString(commit.body) for commit in local.commits)
    volleys = (event.hex.fired for body in bodies for event in body.events)
    return [(volley.ship, shot) for volley in volleys for shot in volley.shots]


def duel(red, blue, pacing, **options):
    return shots_in_a_game(find_design(red), find_design(blue), pacing, **options)


@pytest.mark.long
@pytest.mark.parametrize("pacing", PACINGS)
class TestBots:
    def test_they_fire_a_designs_own_weapons(self, pacing):
        shots = duel("Just Desserts", "Architrave", pacing)
        assert {"Custard Cannon", "Hard Stare"} <= {shot.kind for _, shot in shots if shot.damage}

    def test_they_use_a_uim(self, pacing):
        """A duel may be settled inside range 3, where it is no help."""
        foes = ("Balestra", "Athanor", "Ichneumon", "Billhook", "Architrave")
        games = (duel("Stop Hit", foe, pacing) for foe in foes)
        assert any(shot.aid == "uim" for shots in games for _, shot in shots)

    def test_their_fighters_fire_fusion_beams(self, pacing):
        shots = duel("Tool Chest", "Architrave", pacing)
        assert any(ship.startswith("fighter") and shot.kind == "fusion" for ship, shot in shots)


@pytest.mark.long
@pytest.mark.parametrize("pacing", [pb.PACING_LIVE, pb.PACING_WINDOWS])
def test_bots_use_derfacs_on_a_long_approach_to_a_base(pacing):
    shots = duel("Stop Hit", "Tollhouse", pacing, hexes=("0101", "4230"))
    assert any(shot.aid == "derfacs" for _, shot in shots)


def odd_weapon(random, name):
    """Anything within the limits, however useless."""
    dice, nearest = random.randint(1, 2), random.choice([0, 0, 1, 9, 40])

    def chart():
        is_by_roll, tops = random.random() < 0.5, sorted(random.sample(range(nearest, 60), 3))
        return [
            pb.WeaponBand(
                first=first,
                last=last,
                hits_on=0 if is_by_roll else random.randint(dice, 6 * dice),
                damage=random.choices([1, 2, 5, 30], k=5 * dice + 1 if is_by_roll else 1),
            )
            for first, last in zip([nearest, *(top + 1 for top in tops)], tops, strict=False)
        ]

    weapon = pb.WeaponDesign(name=name, dice=dice, chart=chart())
    weapon.destroyed_by = random.choice(["phaser", "torp", "drone"])
    if random.random() < 0.3:
        weapon.capacitor, weapon.shots = random.choice(["0.25", "3", "100"]), random.randint(1, 4)
        return weapon
    weapon.arming.extend(random.choices([0, 1, 3, 100], [3, 3, 3, 1], k=random.randint(1, 4)))
    weapon.cools = random.random() < 0.3
    if random.random() < 0.5:
        weapon.hold = random.choice([0, 1, 9])
    if random.random() < 0.5:
        weapon.overload = weapon.arming[-1] + random.randint(1, 5)
        weapon.overload_chart.extend(chart())
    return weapon


@pytest.mark.long
@pytest.mark.parametrize("seed", range(12))
def test_bots_give_legal_orders_whatever_weapons_are_defined(seed):
    """A refused order fails the game, and so does a record that does not verify."""
    random, design = Random(seed), find_design("Architrave")
    del design.weapons[:], design.refits[:]
    for name in ("at", 'Ünï "x"; #1', "plasma-x"):
        design.own_weapons.append(odd_weapon(random, name))
        design.weapons.extend([pb.Mount(kind=name)] * 2)
    shots_in_a_game(design, design, PACINGS[seed % 3], FAST_PLAY if seed % 2 else None)
