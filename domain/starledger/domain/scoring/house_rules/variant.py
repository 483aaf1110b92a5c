"""The scenario that a rules file makes of the one that it extends."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.messages import copied
from starledger.common.points import written
from starledger.common.refusal import bad_value, impossible, over_limit
from starledger.common.words import clean_name, clean_text, fold, tidy
from starledger.domain.game.basics.rulings import (
    POINTS,
    amount_in,
    choose,
    defaults,
    offer_value,
    preferring,
    ruling_name,
)
from starledger.domain.game.contracts.scenario import Scenario, Scorer
from starledger.domain.game.game import Game
from starledger.domain.scoring.house_rules.awards import awards_of
from starledger.domain.scoring.house_rules.happenings import forms_of, spelled, told
from starledger.domain.scoring.house_rules.problems import Key, Problems, unknown
from starledger.domain.scoring.house_rules.reading import read_rules
from starledger.domain.scoring.house_rules.scorer import HouseScorer, Overlay
from starledger.domain.scoring.house_rules.size_chart import chart_of
from starledger.domain.scoring.narration import working_told

KEPT_FILES = 256


def under(scenario: Scenario, text: str) -> Scenario:
    """The scenario under this file, in place of any that it has. With none, as it comes."""
    if text == scenario.house_rules or scenario.missing:
        return scenario
    base = scenario.base or scenario
    return _variant(base, text) if text else base


@lru_cache(maxsize=KEPT_FILES)
def _variant(base: Scenario, text: str) -> Scenario:
    rules, problems = read_rules(text), Problems(text)
    title, description = _heading(base, rules, problems)
    resized = base
    if rules.HasField("size") and base.sizing:
        resized = base.sizing.under(chart_of(rules.size, base.sizing.chart, problems))
    elif rules.HasField("size"):
        problems.add(("size",), f"{base.title} has no size chart.")
    preferred, forms = _preferred(base, rules, problems), forms_of(rules, base.forms, problems)
    taken = ["rules", *(each.name for each in base.choices(refereed=bool(base.referee)))]
    awards = awards_of(
        rules, forms, [*taken, *(ruling_name(x.rule) for x in base.awards)], problems
    )
    says = {spelled(each.name): tidy(each.says) for each in rules.happenings}
    overlay = Overlay(
        title,
        {form.name: form for form in forms},
        frozenset(says),
        awards,
        frozenset(_switched_off(base, rules, problems)),
        [tidy(name) for name in rules.sides.names],
        base.pays_sides,
    )
    victory = _victory(base, rules, problems)
    problems.refuse_any()

    def prefer(offered: Sequence[pb.Ruling]) -> list[pb.Ruling]:
        return [preferring(each, preferred.get(each.name)) for each in offered]

    referee = None if rules.HasField("sides") else base.referee  # It seats no teams.
    points = (offer_value(ruling_name(x.rule), f"{x.title}: {x}", x.points) for x in awards)
    return replace(
        resized,
        base=base,
        house_rules=text,
        title=title,
        description=description or _described(base),
        forms=forms,
        rulings=prefer([*resized.rulings, *(x for x in base.values if x.name in preferred)]),
        values=[*(each for each in base.values if each.name not in preferred), *points],
        scorers={n: partial(_scorer, each, overlay) for n, each in resized.scorers.items()},
        tell=partial(_tell, base, says),
        show_working=partial(_show_working, base, {each.rule for each in awards}),
        table=base.table or rules.table,
        sheet=base.sheet or rules.table,
        victory=victory,
        referee=referee and referee._replace(rulings=prefer(referee.rulings)),
    )


def _described(base: Scenario) -> str:
    return f"{base.title}, under a club's own rules." if base.awards else "A club's own scenario."


def _scorer(
    base: Callable[[Mapping[str, str]], Scorer], overlay: Overlay, rulings: Mapping[str, str]
) -> Scorer:
    return HouseScorer(base(rulings), overlay, rulings)


def _tell(base: Scenario, says: Mapping[str, str], fact: pb.Fact) -> str:
    line = says.get(fact.custom.name)
    return told(line, fact.custom) if line else base.tell(fact)


def _show_working(base: Scenario, own: set[str], award: pb.Award) -> str:
    is_own = award.HasField("custom") and award.rule in own
    return working_told(award) if is_own else base.show_working(award)


def _heading(base: Scenario, rules: pb.HouseRules, problems: Problems) -> tuple[str, str]:
    title = description = ""
    with problems.at("name"):
        title = clean_name(rules.name, "name")
    with problems.at("description"):
        description = clean_text(rules.description, "description")
    if ruling_name(rules.extends) != base.name:
        problems.add(("extends",), f'This game is of "{base.name}", so its rules must extend that.')
        problems.refuse_any()
    if rules.without and base.referee:
        problems.add(("without",), f"{base.title} needs all of its happenings.")
    if rules.table and base.table:
        problems.add(("table",), f"{base.title} is played at a table already.")
    return title, description


def _preferred(base: Scenario, rules: pb.HouseRules, problems: Problems) -> dict[str, str]:
    """The rulings and values that the file sets."""
    offered, preferred = base.choices(refereed=bool(base.referee)), dict[str, str]()
    amounts = [each.name for each in offered if each.HasField("amount")]
    asked: list[tuple[Key, str, str]] = [
        ((heading, name), name, value)
        for heading, values in (("rulings", rules.rulings), ("values", rules.values))
        for name, value in sorted(values.items())
    ]
    if rules.HasField("impulses"):
        asked.append((("impulses",), "impulses", str(rules.impulses)))
    for key, name, value in asked:
        with problems.at(*key):
            if name != "impulses" and name in pb.HouseRules.DESCRIPTOR.fields_by_name:
                raise bad_value(name, f"The key {name} belongs at the top, before any [heading].")
            is_offered = any(each.name == ruling_name(name) for each in offered)
            if name == "impulses" and not is_offered:
                raise bad_value(name, f"{base.title} has whole turns, and no impulses.")
            if key[0] == "values" and ruling_name(name) not in amounts:
                if is_offered:
                    raise bad_value(name, f"The ruling {name} belongs under [rulings].")
                raise unknown("value", name, amounts)
            choice = choose(offered, name, value)
            if preferred.setdefault(choice.name, choice.value) != choice.value:
                raise bad_value(name, f"The file gives {choice.name} twice.")
    return preferred


def _switched_off(base: Scenario, rules: pb.HouseRules, problems: Problems) -> Iterator[str]:
    kinds = {
        ruling_name(word): f"custom {each.rule}" if base.package else each.name
        for each in base.awards
        for word in (each.rule, each.name)
    }
    for index, name in enumerate(rules.off):
        if kind := kinds.get(ruling_name(name)):
            yield kind
        else:
            known = (ruling_name(each.name) for each in base.awards)
            problems.add(("off", index), unknown("award", name, known).message)


def _victory(base: Scenario, rules: pb.HouseRules, problems: Problems) -> pb.Victory:
    victory = copied(base.victory)
    if rules.HasField("sides"):
        victory.by_side = True
        with problems.at("sides"):
            _check_sides(base, rules.sides.names)
    if fold(rules.wins) not in ("", "most", "fewest"):
        problems.add(("wins",), f'The "most" points win, or the "fewest": not "{rules.wins[:40]}".')
    if fold(rules.wins) == "fewest":
        victory = pb.Victory(by_side=victory.by_side, fewest=True)
    if rules.target:
        with problems.at("target"):
            victory.target = written(amount_in(POINTS, rules.target, "target"))
            victory.must_exceed = False
    return victory


def _check_sides(base: Scenario, names: Sequence[str]) -> None:
    if any(field.type == pb.FIELD_TYPE_SIDE for form in base.forms for field in form.fields):
        raise bad_value("sides", f"{base.title} has sides of its own.")
    if len(names) > limits.SEATS:
        raise over_limit("sides", limits.SEATS)
    if len({fold(clean_name(name, "side")) for name in names}) < len(names) or len(names) == 1:
        raise bad_value("sides", "Name two or more different sides, or write sides = true.")


def rules_of(old: Scenario, game: Game, text: str | None) -> pb.RulesChanged:
    """What a game would go by under another file or, with None, what it goes by now.

    The table's own rulings stay, unless the file sets them. So does how the game was played.
    """
    if text is None:
        return pb.RulesChanged(rules=game.house_rules, rulings=game.rulings, victory=game.victory)
    new = under(old, text)
    base = new.base or new
    if not (new.table or game.play):
        raise impossible("rules", f"Under {new.title}, this could not have been a table game.")
    if game.play and not new.referee:
        raise impossible("rules", f"Under {new.title}, this could not have been a refereed game.")
    usual, theirs, own = (defaults(each.rulings) for each in (base, old, new))
    rulings = {name: value for name, value in game.rulings.items() if name in usual}
    rulings = own | {name: value for name, value in rulings.items() if value != theirs[name]}
    filed = _preferred(base, read_rules(text), Problems(text)) if new.base else {}
    rulings |= {name: value for name, value in own.items() if name in filed}
    in_force, scored = old.in_force(game), {x.name for x in base.rulings if not x.shapes_play}
    played = (each.name for each in base.offered(bool(game.play)) if each.name not in scored)
    rulings |= {name: in_force[name] for name in played}
    return pb.RulesChanged(rules=text, title=new.title, rulings=rulings, victory=new.victory)
