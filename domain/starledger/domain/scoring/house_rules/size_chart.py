"""A rules file's size chart. Whatever it leaves out is the scenario's own."""

from itertools import pairwise

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.points import written
from starledger.common.refusal import bad_value
from starledger.common.words import clean_name, count, fold
from starledger.domain.game.basics.rulings import amount_in
from starledger.domain.game.contracts.scenario import SizeChart
from starledger.domain.scoring.house_rules.problems import Problems

FACTOR = pb.AmountRange(least=-100, most=100, places=4)


def chart_of(asked: pb.SizeChart, usual: SizeChart, problems: Problems) -> SizeChart:
    """One that has a problem gives the usual chart, so that checking can go on."""
    classes, up_to = usual.classes, tuple(asked.up_to) or usual.up_to
    with problems.at("size", "classes"):
        classes = tuple(clean_name(name, "class") for name in asked.classes) or classes
        if not 1 < len(set(map(fold, classes))) == len(classes) <= limits.SIZE_CLASSES:
            raise bad_value("classes", f"Name from 2 to {limits.SIZE_CLASSES} different classes.")
    size = len(classes)
    if len(up_to) != size - 1 or any(low >= high for low, high in pairwise(up_to)):
        message = f"Give the highest BPV of each class but the last: {size - 1}, in rising order."
        problems.add(("size", "up_to"), message)
    factors = []
    for index, row in enumerate(asked.factors):
        with problems.at("size", "factors", index):
            if len(row.row) != size:
                raise bad_value("factors", f"This row needs {size}, one for each attacker's class.")
            factors.append(tuple(written(amount_in(FACTOR, each, "factor")) for each in row.row))
    if len(asked.factors or usual.factors) != size:
        message = f"The factors need {count(size, 'row')}, one for each defender's class."
        problems.add(("size", "factors"), message)
    if problems.under("size"):
        return usual
    return SizeChart(classes, up_to, tuple(factors) or usual.factors)
