"""Random lines for a plan in a hex game. They need not be legal."""

from random import Random

from starledger import v1 as pb
from starledger.domain.hex.battle_view import BattleView, Ship
from starledger.domain.hex.plans.words import quoted
from starledger.domain.hex.space.map import MIDDLE

MOST_LINES = 100
LINES_A_SHIP = 8

_STEPS = {
    3: ("pursue {foe}", "fire all", "fire phasers at {foe}", "defend"),
    2: ("left", "right", "slip left", "slip right", "launch drones", "launch plasma at {foe}"),
    1: (
        *("pursue at 4", "flee", "head for {hex}", "straight", "het C", "then left"),
        *("fire {weapon} at {foe}", "fire overloads", "fire bolts", "launch {weapon}"),
        *("defend with tractors weasel", "web {hex}", "tractor {foe}", "release", "break free"),
        *("bid 2", "board {foe}", "raid {weapon}", "identify", "probe", "land"),
        *("launch shuttle", "launch fighter", "launch suicide-shuttle", "cloak on", "cloak off"),
        *("defend with plasma-d within 6", "launch plasma"),
        *("esg radius 0", "esg radius 2", "esg off", "defend with esg", "fire ppds"),
        *("ecm 4", "eccm 6", "ecm 1 eccm 2"),
        *("drop shield 1", "raise shield 1", "fire control on", "decelerate"),
    ),
}
"""By how often each is chosen."""
_CHOICES = [step for weight, steps in _STEPS.items() for step in steps * weight]
_BREAKS = ("within 6", "on seekers within 3", "on launch", "on damage 5", "at 12", "on drop")


def random_lines(random: Random, battle: BattleView, prompt: pb.Prompt) -> list[str]:
    ships = [battle.ship(name) for name in prompt.units]
    steps = [_line(random, ship) for ship in ships for _ in range(LINES_A_SHIP)]
    return steps[:MOST_LINES] + [f"break {each}" for each in _BREAKS if random.random() < 0.3]


def _line(random: Random, ship: Ship) -> str:
    foes = sorted(ship.battle.enemies_of(ship.seat), key=ship.range_to)[:3] or [ship]
    step = random.choice(_CHOICES).format(
        foe=quoted(random.choice(foes).name),
        hex=ship.hex.step(random.randrange(6), random.randint(1, 6)).label or MIDDLE.label,
        weapon=quoted(random.choice([*ship.design.weapons, "all"])),
    )
    soon = ship.battle.now.impulse + random.randrange(4)
    timing = random.choice(["", "", "always ", f"{soon}: ", f"from {soon}: "])
    within = f" within {random.randrange(12)}" * (random.random() < 0.3)
    return f"{quoted(ship.name)}: {timing}{step}{within}"
