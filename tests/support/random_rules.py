"""Random rules files, for the facts of `random_play`."""

from starledger import v1 as pb
from starledger.formats.rules_file import write_rules

NUMBERS = {
    "hit": ["shields", "internals", "weapons", "bpv"],
    "deliver": ["crates"],
    "repair": ["internals", "bpv"],
    "launch": ["bpv"],
    "capture": ["bpv"],
    "destroyed": ["bpv"],
    "self-destruct": ["bpv"],
    "fighter": [],
}
AMOUNTS = ["1", "3", "0.5", "-2", "0.125", "10"]


def _award(dice, number):
    on = dice.choice(["hit", "hit", *NUMBERS])
    has_ship = "bpv" in NUMBERS[on]
    least = dice.choice(["", "", *NUMBERS[on]])
    return pb.HouseAward(
        rule=f"R{number}",
        on=[on],
        to=dice.choice(["player", "owner", "controller", "enemies"]) if has_ship else "",
        points=dice.choice(AMOUNTS),
        per=dice.choice(["", *NUMBERS[on]]),
        at_least={least: dice.randint(1, 5)} if least else {},
        once=dice.choice(["", "game", "player", *["ship"] * has_ship]),
    )


def random_rules(dice, extends):
    rules = pb.HouseRules(
        name="Random",
        extends=extends,
        happenings=[pb.HouseHappening(name="deliver", numbers=["crates"])],
        awards=[_award(dice, number) for number in range(dice.randint(2, 8))],
    )
    if extends == "spring-cleaning":
        for name in dice.sample(["internal", "shield", "fighter", "tough-guy-box"], 2):
            rules.values[name] = dice.choice(AMOUNTS)
        rules.off.extend(dice.sample(["tough-guy", "gunner", "SG.534"], dice.randint(0, 2)))
        if dice.random() < 0.5:
            rules.size.classes[:], rules.size.up_to[:] = ["Small", "Large"], [100]
            for _ in rules.size.classes:
                rules.size.factors.add(row=dice.sample(AMOUNTS, 2))
    return write_rules(rules)
