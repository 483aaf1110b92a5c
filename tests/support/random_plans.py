"""Seeded random plans, in random games.

`python -m tests.support.random_plans FIRST COUNT` plays many.
"""

import re
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.refusal import Refusal
from starledger.domain.game.contracts.planner import plan_of
from starledger.domain.hex.battle_view import BattleView
from starledger.domain.hex.house_rules import HouseRules
from starledger.domain.hex.plans.steps import kind_of
from starledger.domain.hex.plans.words import quoted
from starledger.domain.hex.plans.writing import write_plan
from tests.support import random_hex
from tests.support.consenting import admit_referee
from tests.support.plans import read_plan
from tests.support.random_battles import MOST_COMMANDS_AT_ONE_TIME, check_record

PAGE = (Path(__file__).parents[2] / "docs" / "plans.md").read_text()
_ABOUT_PLANS = PAGE[: PAGE.index("\n## Orders")]  # An order also takes lines that a plan does not.
EXAMPLES = [
    example
    for cell in re.findall(r"^\| (`.*?) \|", _ABOUT_PLANS, re.MULTILINE)
    for example in re.findall("`(.*?)`", cell)
]
PACINGS = (pb.PACING_WINDOWS, pb.PACING_BREAKS, pb.PACING_LIVE)


def _line(random, battle, seat, ship):
    """An example of the docs, with other names, timing and range. It may well be bad."""
    line = random.choice(EXAMPLES)
    units = sorted(battle.units, key=ship.range_to)
    names = {
        "Brand": [x.name for x in units if x.side != ship.side][:4],
        "Bolt": [x.name for x in battle.ships_of(seat)],
        "drone-1": [x.name for x in battle.seekers],
        "shuttle-1": [x.name for x in battle.craft],
        "2215|2014": [ship.hex.step(random.randrange(6), random.randint(1, 4)).label],
        "ph[12]|photon1|rack1|plasma1|caster1": list(ship.design.weapons),
    }
    for example, choices in names.items():
        line = re.sub(example, lambda _, x=choices: quoted(random.choice(x or ["?"])), line)
    if line.startswith("break") and "free" not in line:
        return line
    line, soon = line.rpartition(": ")[2], battle.now.impulse + random.randrange(4)
    timing = random.choice(["", "", "always ", "always ", f"{soon}: ", f"from {soon}: "])
    within = f" within {random.randrange(9)}" * (random.random() < 0.3)
    return f"{quoted(ship.name)}: {timing}{line}{within}"


def random_plan(random, game, seat):
    """Its lines. Some are those of the plan in force."""
    known = game.play.position(game.clock, [seat])
    battle, old = BattleView(known, HouseRules.of(game.rulings)), plan_of(known, seat)
    own = [each for each in battle.vessels if each.seat == seat]
    is_short = old and len(old.steps) < 40 and len(old.breaks) < 5
    kept = old.text.splitlines() if is_short and random.random() < 0.5 else []
    return kept + [_line(random, battle, seat, ship) for ship in own[:5] for _ in range(12)]


def _file(local, grant, lines, random):
    """Without the lines that are refused. The rest must then be taken."""
    try:
        local.send(grant, pb.Command(file_plan=pb.Plan(text="\n".join(lines))))
    except Refusal as refusal:
        bad = {problem.row for problem in refusal.problems}
        good = "\n".join(line for row, line in enumerate(lines, 1) if row not in bad)
        command = pb.Command(file_plan=pb.Plan(text=good))
        if random.random() < 0.2:
            local.send(grant, command, dry_run=True)
        local.send(grant, command)
    plan = plan_of(local.game.play.position(local.game.clock, [grant.name]), grant.name)
    assert write_plan(read_plan(plan.text)) == plan.text


def play_by_plans(seed, turns=2):
    """Returns how many steps of each kind were done, having checked the game."""
    random, pacing = Random(seed), PACINGS[seed % 3]
    match = random_hex.random_match(seed, random, turns, pacing=pacing)
    local, commands, huddled, done = match.local, Counter(), set(), set()
    referee = admit_referee(local)
    while not (game := local.game).ended:
        commands[game.clock] += 1
        assert commands[game.clock] < MOST_COMMANDS_AT_ONE_TIME, "The game has stalled."
        assert pacing != pb.PACING_WINDOWS or game.play.wait.number <= 10
        view, asked = match.next_prompt()
        seat, question = asked.prompt.seat, asked.prompt.question
        done |= {(seat, *Time.of(x.ended), kind_of(x)) for x in asked.plan.steps if x.state == 1}
        is_energy = question == pb.QUESTION_ENERGY
        if is_energy and game.clock not in huddled:
            huddled.add(game.clock)
            for override in random_hex.huddle(random, view):
                with suppress(Refusal):
                    local.send(referee, pb.Command(override=override))
            continue
        if random.random() < 0.02 and (command := random_hex.interruption(random, view, seat)):
            with suppress(Refusal):
                local.send(referee, command, seat)
            continue
        if is_energy or random.random() < (0.6 if question == pb.QUESTION_PLAN else 0.03):
            _file(local, match.grants[seat], random_plan(random, game, seat), random)
        if question != pb.QUESTION_PLAN and (
            is_energy or pacing != pb.PACING_LIVE or random.random() < 0.1
        ):
            match.answer(view, asked)
        else:
            local.send(match.grants[seat], pb.Command(order=pb.Order(prompt=asked.prompt.id)))
    check_record(local)
    return Counter(kind for *_, kind in done)


if __name__ == "__main__":
    first, games = map(int, sys.argv[1:3])
    kinds = Counter()
    for seed in range(first, first + games):
        print(seed, end=" ", flush=True)
        kinds += play_by_plans(seed)
    print(kinds)
