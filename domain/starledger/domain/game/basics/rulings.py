"""Rulings: the named readings of a text that a game chooses among."""

from collections.abc import Mapping, Sequence

from starledger import v1 as pb
from starledger.common.refusal import bad_value
from starledger.common.words import fold, listed, suggestion


def offer(name: str, question: str, options: Mapping[str, str], *, play: bool = False) -> pb.Ruling:
    """Define a ruling. `options` gives each value's meaning, with the default first.

    Games that are older than a ruling take its default, which must be how they were played.
    """
    values = [pb.RulingOption(value=value, meaning=meaning) for value, meaning in options.items()]
    return pb.Ruling(name=name, question=question, options=values, shapes_play=play)


def _spelled(word: str) -> str:
    return fold(word[:100]).replace("_", "-").replace(" ", "-")


def find_ruling(offered: Sequence[pb.Ruling], name: str) -> pb.Ruling:
    for ruling in offered:
        if ruling.name == _spelled(name):
            return ruling
    names = [ruling.name for ruling in offered]
    hint = suggestion(name, names) or f" The rulings are {listed(names)}."
    raise bad_value("ruling", f'There is no ruling called "{name[:100]}".{hint}')


def choose(offered: Sequence[pb.Ruling], name: str, value: str) -> pb.RulingChoice:
    ruling = find_ruling(offered, name)
    values = [option.value for option in ruling.options]
    if _spelled(value) not in values:
        raise bad_value("ruling", f'{ruling.name} is {listed(values, "or")}, not "{value[:100]}".')
    return pb.RulingChoice(name=ruling.name, value=_spelled(value))


def chosen(offered: Sequence[pb.Ruling], asked: Mapping[str, str]) -> dict[str, str]:
    choices = [choose(offered, name, value) for name, value in asked.items()]
    return {choice.name: choice.value for choice in choices}


def defaults(offered: Sequence[pb.Ruling]) -> dict[str, str]:
    return {ruling.name: ruling.options[0].value for ruling in offered}


def settle(offered: Sequence[pb.Ruling], asked: Mapping[str, str]) -> dict[str, str]:
    """Every ruling with its value: the one asked for, or else its default."""
    return defaults(offered) | chosen(offered, asked)


def alternatives(ruling: pb.Ruling, in_force: Mapping[str, str]) -> list[pb.RulingChoice]:
    values = (option.value for option in ruling.options if option.value != in_force[ruling.name])
    return [pb.RulingChoice(name=ruling.name, value=value) for value in values]
