"""From what a package declares to a scenario like any other."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import partial

from starledger import v1 as pb
from starledger.common.points import written
from starledger.common.refusal import Refusal
from starledger.common.words import check_name, check_text, clean_name, clean_text
from starledger.domain.game.basics.rulings import POINTS, amount_in, offer_value, ruling_name
from starledger.domain.game.contracts.bots import Player
from starledger.domain.game.contracts.rules import Rules
from starledger.domain.game.contracts.scenario import SCENARIO_NAME
from starledger.domain.game.contracts.scenario import Scenario as Scenario
from starledger.domain.hex.rules import HexRules
from starledger.domain.scoring.house_rules.happenings import forms_of, spelled, told
from starledger.domain.scoring.house_rules.problems import Problems
from starledger.domain.scoring.narration import tell
from starledger.domain.scoring.values import Values, usual_values
from starledger.kit.faults import guarded
from starledger.kit.hooks import HookedSpace, Hooks
from starledger.kit.scoring import Entry, PackageScorer, Terms
from starledger.scenarios.plain import ON_HEXES
from starledger.scenarios.table import TABLE


@dataclass(frozen=True)
class Happening:
    """Something that a player does. It may name a ship, and must if `says` does."""

    name: str
    says: str
    """Its line in the history, with its fields in braces."""
    numbers: Sequence[str] = ()
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By field, the words of which it must have one."""
    title: str = ""


@dataclass(frozen=True)
class Value:
    """One of the scenario's numbers, which a host, a rules file or a dispute can change."""

    usual: Decimal | int
    meaning: str


def scenario(
    name: str,
    *,
    title: str,
    description: str,
    scorers: Mapping[int, Callable[[Entry], None]],
    awards: Mapping[str, str],
    happenings: Sequence[Happening] = (),
    values: Mapping[str, Value] | None = None,
    victory: pb.Victory | None = None,
    hooks: Mapping[int, Hooks] | None = None,
    bot: Callable[[str], Player] | None = None,
) -> Scenario:
    """What an entry point leads to. With `hooks`, it can be refereed as well as scored at a table.

    `scorers` and `hooks` are by version. A game keeps the highest that there was when it began.
    `awards` has each award's title, by its rule.
    """
    _check_parts(name, scorers, hooks, bot)
    base, victory = ON_HEXES if hooks else TABLE, victory or pb.Victory()
    try:
        forms = _forms(happenings, has_sides=victory.by_side)
        offered = _offered(values or {}, base)
        _check_words(title, description, awards, victory)
    except Refusal as refusal:
        causes = [f"{each.field}: {each.message}" for each in refusal.problems]
        raise ValueError(" ".join(causes) or refusal.message) from None
    terms = Terms(title, {form.name: form for form in forms}, awards, usual_values(offered))
    built = replace(
        base,
        name=name,
        title=title,
        description=description,
        forms=forms,
        values=offered,
        awards=[pb.AwardKind(name=rule, rule=rule, title=awards[rule]) for rule in awards],
        victory=victory,
        scorers={version: partial(PackageScorer, terms, each) for version, each in scorers.items()},
        tell=partial(_tell, {spelled(each.name): each.says for each in happenings}),
        sample=None,
        package=pb.ScenarioPackage(),
    )
    if not hooks:
        return built
    return replace(
        built,
        referee=base.refereeing._replace(rules=partial(_rules, terms, hooks)),
        bots=base.bot_setup._replace(bot=partial(_player, title, bot or base.bot_setup.bot)),
    )


def _check_parts(
    name: str, scorers: Mapping[int, object], hooks: Mapping[int, Hooks] | None, bot: object
) -> None:
    if not SCENARIO_NAME.fullmatch(name):
        raise ValueError("A name is a small letter, and then up to 39 more, digits and hyphens.")
    if not scorers or min(scorers) < 1:
        raise ValueError("Number the scorers from 1.")
    if hooks and hooks.keys() != scorers.keys():
        raise ValueError("Give hooks for each version of the scorer, and for no other.")
    if hooks and not all(isinstance(each, Hooks) for each in hooks.values()):
        raise TypeError("Each version's hooks are an instance of a subclass of Hooks.")
    if bot and not hooks:
        raise ValueError("A bot plays refereed games, so give hooks too. Hooks() will do.")


def _check_words(
    title: str, description: str, awards: Mapping[str, str], victory: pb.Victory
) -> None:
    check_name(title, "title")
    check_text(description, "description")
    for rule, purpose in awards.items():
        check_name(rule, "award's rule")
        check_name(purpose, "award's title")
    if victory.target and written(amount_in(POINTS, victory.target, "target")) != victory.target:
        raise ValueError('Write the target as a plain number, such as "25".')


def _forms(happenings: Sequence[Happening], *, has_sides: bool) -> list[pb.HappeningForm]:
    """They are made and checked as a rules file's are."""
    rules, problems = pb.HouseRules(sides=pb.Sides() if has_sides else None), Problems("")
    for each in happenings:
        clean_text(each.says, f"line of {each.name}", required=True)
        for name, words in each.choices.items():
            if isinstance(words, str) or not words or any(clean_name(x, name) != x for x in words):
                raise ValueError(f"Give a list of words for {name}.")
        rules.happenings.add(name=each.name, title=each.title, says=each.says, numbers=each.numbers)
    forms = forms_of(rules, TABLE.forms, problems, {each.name: each.choices for each in happenings})
    problems.refuse_any()
    return forms


def _offered(values: Mapping[str, Value], base: Scenario) -> list[pb.Ruling]:
    taken = [each.name for each in base.offered(refereed=bool(base.referee))]
    for name, value in values.items():
        if name in taken or name != ruling_name(name):
            raise ValueError(f'The value "{name}" needs a free name, in small letters and hyphens.')
        amount_in(POINTS, written(Decimal(value.usual)), f"value of {name}")
    return [offer_value(name, value.meaning, value.usual) for name, value in values.items()]


def _tell(says: Mapping[str, str], fact: pb.Fact) -> str:
    line = says.get(fact.custom.name)
    return told(line, fact.custom) if line else tell(fact)


def _rules(terms: Terms, hooks: Mapping[int, Hooks], rulings: Mapping[str, str]) -> Rules:
    own = {name: form for name, form in terms.forms.items() if form.custom}
    return HexRules(rulings, HookedSpace(terms.title, hooks, own, Values(terms.values, rulings)))


def _player(title: str, bot: Callable[[str], Player], seed: str) -> Player:
    what = f"The bot of {title}"
    return guarded(guarded(bot, what)(seed), what)
