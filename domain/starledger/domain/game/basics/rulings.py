"""Rulings: the named readings of a text that a game chooses among."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from starledger import v1 as pb
from starledger.common.messages import changed
from starledger.common.points import exact, written
from starledger.common.refusal import Refusal, bad_value
from starledger.common.words import fold, listed, suggestion

POINTS = pb.AmountRange(least=-100_000, most=100_000, places=4)
"""Small enough that no total outgrows the 28 digits in which decimals are exact."""


def offer(
    name: str,
    question: str,
    options: Mapping[str, str],
    *,
    play: bool = False,
    amount: pb.AmountRange | None = None,
    unrecorded: str = "",
    prominent: bool = False,
) -> pb.Ruling:
    """Define a ruling. `options` gives each value's meaning, with a new game's default first.

    `unrecorded` is how games were played before there was the ruling, if that is not the default.
    """
    return pb.Ruling(
        name=name,
        question=question,
        options=[pb.RulingOption(value=value, meaning=text) for value, text in options.items()],
        shapes_play=play,
        amount=amount,
        unrecorded=unrecorded,
        prominent=prominent,
    )


def offer_value(
    name: str, meaning: str, usual: Decimal | int | str, amount: pb.AmountRange = POINTS
) -> pb.Ruling:
    """Define one of a scenario's own numbers."""
    return offer(name, meaning, {written(Decimal(usual)): "as written"}, amount=amount)


def preferring(ruling: pb.Ruling, value: str | None) -> pb.Ruling:
    """The ruling with another default, if one is given. Players will want to know of that."""
    if value is None:
        return ruling
    first = pb.RulingOption(value=value, meaning="as the rules file says")
    first = next((each for each in ruling.options if each.value == value), first)
    options = [first, *(each for each in ruling.options if each != first)]
    return changed(ruling, options=options, prominent=True)


def amount_in(allowed: pb.AmountRange, text: str, field: str) -> Decimal:
    amount, places = exact(text, field), allowed.places
    if not allowed.least <= amount <= allowed.most or round(amount, places) != amount:
        kind = f"have at most {places} decimal places, and be" if places else "be a whole number"
        message = f"The {field} must {kind} from {allowed.least:,} to {allowed.most:,}."
        raise bad_value(field, message)
    return amount


def ruling_name(word: str) -> str:
    return fold(word[:100]).replace("_", "-").replace(" ", "-")


def find_ruling(offered: Sequence[pb.Ruling], name: str) -> pb.Ruling:
    for ruling in offered:
        if ruling.name == ruling_name(name):
            return ruling
    names = [ruling.name for ruling in offered]
    hint = suggestion(name, names) or f" The rulings are {listed(names)}."
    raise bad_value("ruling", f'There is no ruling called "{name[:100]}".{hint}')


def choose(offered: Sequence[pb.Ruling], name: str, value: str) -> pb.RulingChoice:
    ruling = find_ruling(offered, name)
    if ruling.HasField("amount"):
        try:
            amount = amount_in(ruling.amount, value, f"value of {ruling.name}")
        except Refusal as refusal:
            raise bad_value("ruling", refusal.message) from None
        return pb.RulingChoice(name=ruling.name, value=written(amount))
    values = [option.value for option in ruling.options]
    if ruling_name(value) not in values:
        raise bad_value("ruling", f'{ruling.name} is {listed(values, "or")}, not "{value[:100]}".')
    return pb.RulingChoice(name=ruling.name, value=ruling_name(value))


def chosen(offered: Sequence[pb.Ruling], asked: Mapping[str, str]) -> dict[str, str]:
    choices = [choose(offered, name, value) for name, value in asked.items()]
    return {choice.name: choice.value for choice in choices}


def defaults(offered: Sequence[pb.Ruling]) -> dict[str, str]:
    """What a new game gets."""
    return {ruling.name: ruling.options[0].value for ruling in offered}


def when_unrecorded(offered: Sequence[pb.Ruling]) -> dict[str, str]:
    """What holds in a game that is older than the rulings."""
    return {ruling.name: ruling.unrecorded or ruling.options[0].value for ruling in offered}


def alternatives(ruling: pb.Ruling, in_force: Mapping[str, str]) -> list[pb.RulingChoice]:
    now = in_force.get(ruling.name, ruling.options[0].value)
    values = (option.value for option in ruling.options if option.value != now)
    return [pb.RulingChoice(name=ruling.name, value=value) for value in values]
