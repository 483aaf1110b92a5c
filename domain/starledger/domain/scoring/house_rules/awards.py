"""The awards of a rules file, checked against the happenings that earn them."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.happenings import WHOLE_NUMBERS
from starledger.common.points import written
from starledger.common.refusal import bad_value, over_limit
from starledger.common.words import clean_name, fold, listed
from starledger.domain.game.basics.rulings import POINTS, amount_in, ruling_name
from starledger.domain.scoring.house_rules.happenings import spelled
from starledger.domain.scoring.house_rules.problems import Key, Problems, unknown

PAYEES = ("player", "owner", "controller", "enemies")
ONCE = ("game", "player", "ship")
RULE_LENGTH = 20


class HouseAward(NamedTuple):
    rule: str
    title: str
    on: tuple[str, ...]
    to: str
    points: Decimal
    per: str
    at_least: tuple[tuple[str, int], ...]
    once: str

    def __str__(self) -> str:
        each = f" for each of its {self.per}" if self.per else ""
        least = listed([f"{number} {name}" for name, number in self.at_least])
        once = {"": "", "game": ", once in the game"}.get(self.once, f", once for each {self.once}")
        whom = "whoever did it" if self.to == "player" else f"the ship's {self.to}"
        on = listed(self.on, "or").replace("_", "-")
        return (
            f"on {on}{least and f' with at least {least}'}, "
            f"{written(self.points)}{each}, to {whom}{once}"
        )


def numbers_in(form: pb.HappeningForm) -> list[pb.FormField]:
    return [
        field for field in form.fields if field.type in WHOLE_NUMBERS and field.name != "overkill"
    ]


def has_ship(form: pb.HappeningForm) -> bool:
    return any(field.name == "ship" for field in form.fields)


def countable(form: pb.HappeningForm) -> list[str]:
    """What `per` and `at_least` can name."""
    return list(dict.fromkeys([*(x.name for x in numbers_in(form)), *["bpv"] * has_ship(form)]))


def awards_of(
    rules: pb.HouseRules,
    forms: Sequence[pb.HappeningForm],
    taken: Sequence[str],
    problems: Problems,
) -> list[HouseAward]:
    """An award's points can be changed as a ruling is, so no rule has a `taken` ruling's name."""
    if len(rules.awards) > limits.HOUSE_AWARDS:
        problems.add(("awards",), over_limit("awards", limits.HOUSE_AWARDS).message)
    awards: list[HouseAward] = []
    by_name = {form.name: form for form in forms}
    for index, asked in enumerate(rules.awards[: limits.HOUSE_AWARDS]):
        award = _award(asked, by_name, ("awards", index), problems)
        if award.rule and ruling_name(award.rule) in (
            *taken,
            *(ruling_name(x.rule) for x in awards),
        ):
            message = f'The name "{award.rule}" is taken. Give each award a rule of its own.'
            problems.add(("awards", index, "rule"), message)
        awards.append(award)
    return awards


def _award(
    asked: pb.HouseAward, forms: Mapping[str, pb.HappeningForm], key: Key, problems: Problems
) -> HouseAward:
    rule, title, points = "", "", Decimal(0)
    with problems.at(*key, "rule"):
        rule = clean_name(asked.rule, "rule")
        if len(rule) > RULE_LENGTH or "=" in rule:
            raise bad_value(
                "rule", f'A rule is short, such as "T1": up to {RULE_LENGTH}, with no =.'
            )
    with problems.at(*key, "title"):
        title = asked.title and clean_name(asked.title, "title")
    with problems.at(*key, "points"):
        points = amount_in(POINTS, asked.points, "points")
    on = tuple(dict.fromkeys(map(spelled, asked.on)))
    award = HouseAward(
        rule=rule,
        title=title or next((forms[name].title for name in on if name in forms), rule),
        on=on,
        to=fold(asked.to) or "player",
        points=points,
        per=spelled(asked.per),
        at_least=tuple(sorted((spelled(name), least) for name, least in asked.at_least.items())),
        once=fold(asked.once),
    )
    if award.to not in PAYEES:
        problems.add((*key, "to"), unknown("receiver", asked.to, PAYEES).message)
    if award.once not in ("", *ONCE):
        problems.add((*key, "once"), unknown("scope", asked.once, ONCE).message)
    if not asked.on:
        problems.add((*key, "on"), 'Say which happening earns it, as in on = "hit".')
    for index, name in enumerate(asked.on):
        if form := forms.get(spelled(name)):
            _check_against(form, asked, "hit" in forms, key, problems)
        else:
            known = (each.replace("_", "-") for each in forms)
            problems.add((*key, "on", index), unknown("happening", name, known).message)
    return award


def _check_against(
    form: pb.HappeningForm, asked: pb.HouseAward, has_hits: bool, key: Key, problems: Problems
) -> None:
    numbers = countable(form)
    named: list[tuple[Key, str]] = [(("at_least", name), name) for name in asked.at_least]
    for place, name in [(("per",), asked.per), *named]:
        if name and spelled(name) not in numbers:
            none = "" if numbers else f" {form.title} has none."
            problems.add((*key, *place), unknown("number", name, numbers).message + none)
    to = fold(asked.to) or "player"
    if not has_ship(form) and to in PAYEES[1:]:
        problems.add((*key, "to"), f"{form.title} names no ship, so its points go to its player.")
    if not has_ship(form) and fold(asked.once) == "ship":
        problems.add((*key, "once"), f"{form.title} names no ship.")
    if to == "player" and form.befalls and not has_hits:
        problems.add((*key, "to"), f'{form.title} does not say who did it. Did you mean "owner"?')
