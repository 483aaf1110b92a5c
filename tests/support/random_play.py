"""Random reports and remedies. Many are impossible, so callers try them and keep the rest."""

from contextlib import suppress

from starledger import v1 as pb
from starledger.client import facts
from starledger.common.refusal import Refusal
from starledger.domain.scenarios.spring_cleaning.rulings import OFFERED
from tests.support.table import Table, add, correct, rule, strike, timed

PLAYERS = ["Red", "Blue", "Green", "=Gold"]
SHIPS = ["Anvil", "Bishop", "Cinder", "Dart, the second", "Émile", "-Fox", "'+Gull"]
BPVS = [20, 38, 50, 51, 75, 100, 100, 125, 140, 156, 275, 401]


def random_fact(dice, card):
    player, other = dice.sample(PLAYERS, 2)
    ship = dice.choice([ship.name for ship in card.ships.values()] or SHIPS)
    shields, internals, few = dice.randint(0, 12), dice.randint(0, 9), dice.randint(1, 2)
    launch = facts.launch(
        player,
        dice.choice(SHIPS),
        dice.choice(BPVS),
        pf=dice.random() < 0.3,
        weapons=dice.choice([None, 2, 3, 6]),
        boxes=dice.choice([None, 12, 40]),
    )
    shared = {player: dice.randint(11, 15), other: dice.randint(11, 15)}
    weighted = [
        (8, launch),
        (6, facts.hit(ship, player, shields=shields, internals=internals)),
        (5, facts.hit(ship, player, internals=few, weapons=few)),
        (3, facts.hit(ship, shared, shields=shields, internals=internals)),
        (1, facts.hit(ship, shields=shields)),
        (2, facts.repair(ship, shields=dice.randint(0, 3), internals=1, weapons=few - 1)),
        (1, facts.move(ship, "0203", "B")),
        (1, dice.choice([facts.shuttle, facts.fighter])(player)),
        (2, facts.capture(player, ship)),
        (1, facts.stuff(player, ship)),
        (2, dice.choice([facts.chop, facts.destroyed, facts.self_destruct])(ship)),
        (1, dice.choice([facts.join, facts.leave])(player)),
        (1, facts.adjust(player, dice.choice(["3", "-0.25", "7.1"]))),
        (2, facts.custom("deliver", player, dice.choice(["", ship]), crates=internals)),
    ]
    weights, choices = zip(*weighted, strict=True)
    return dice.choices(choices, weights)[0]


def random_rulings(dice):
    return {ruling.name: dice.choice(ruling.options).value for ruling in OFFERED}


def next_time(dice, clock, turn_length=16):
    turn, impulse = divmod(clock.impulse - 1 + dice.choice([0, 0, 0, 1, 2, 7]), turn_length)
    return clock.turn + turn, impulse + 1


def random_game(dice, length):
    table = Table(**random_rulings(dice))
    play_on(table, dice, length)
    return table


def play_on(table, dice, length):
    for _ in range(length):
        with suppress(Refusal):
            table.report(random_fact(dice, table.game.card), at=next_time(dice, table.game.clock))


def random_amendment(dice, known, card):
    """`known` are the game's facts, struck out or not."""
    victim = dice.choice(known)
    time = victim.at.turn, victim.at.impulse
    altered = timed(victim, time)
    if altered.HasField("launch"):
        altered.launch.bpv = dice.choice(BPVS)
    elif altered.HasField("hit"):
        altered.hit.shields = dice.randint(0, 5)
    name, value = dice.choice(list(random_rulings(dice).items()))
    adjustment = pb.Adjustment(player=dice.choice(PLAYERS), points="2.5", reason="Goodwill.")
    return dice.choice(
        [
            correct(victim.id, altered),
            correct(victim.id, timed(altered, (time[0], dice.randint(1, 16)))),
            strike(victim.id),
            add(random_fact(dice, card), time),
            add(random_fact(dice, card), time, before=victim.id),
            rule(name, value),
            pb.Amendment(adjust=adjustment),
        ]
    )
