"""A short game that shows what a rules file does, by being scored with it and without it."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import cycle, product
from typing import Any

from starledger import v1 as pb
from starledger.app.reading.views import award_view
from starledger.common.clock import LONGEST_TURN, Time
from starledger.common.happenings import WHOLE_NUMBERS, filled_in, form_name
from starledger.common.messages import changed
from starledger.common.refusal import Refusal
from starledger.common.words import suggestions
from starledger.domain.game.contracts.scenario import Judgement, Scenario
from starledger.domain.game.narration.events import fact_line
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.scoring.house_rules.happenings import spelled
from starledger.domain.scoring.standings import added, changes, ranked, side_changes, winners
from starledger.formats.sheet import read_sheet
from starledger.scenarios import find_scenario

SIDES = ("North", "South")
USUAL_NUMBER = 3
AWARDS_ON_A_LINE = 12


class _Scoring:
    """The sample so far, under one set of rules."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.card = scenario, Scorecard()
        self.awards: list[pb.Award] = []
        self._scorer = scenario.scorer(scenario.newest_scorer, {})

    def timed(self, fact: pb.Fact) -> pb.Fact:
        """As far through its turn, however long that is here."""
        impulse = -(-fact.at.impulse * self._scorer.turn_length // LONGEST_TURN)
        return changed(fact, at=Time(fact.at.turn, impulse).message())

    def judge(self, fact: pb.Fact) -> Judgement | None:
        with suppress(Refusal), suggestions(wanted=False):
            return self._scorer.judge(self.card, self.timed(fact))
        return None

    def take(self, judgement: Judgement) -> None:
        self.card.apply(judgement.outcome)
        self.awards += judgement.awards

    def standings(self) -> list[pb.Standing]:
        return ranked(self.card, added({}, self.awards), fewest=self.scenario.victory.fewest)

    def explained(self, awards: Sequence[pb.Award]) -> list[pb.AwardView]:
        return [award_view(self.scenario, award) for award in awards[:AWARDS_ON_A_LINE]]


class _Comparison:
    def __init__(self, scenario: Scenario, base: Scenario) -> None:
        self.own, self.usual = _Scoring(scenario), _Scoring(base)
        self.lines: list[pb.SampleLine] = []

    def enter(self, fact: pb.Fact, *, only_if_telling: bool = False) -> bool:
        """Whether it can happen under the file."""
        fact = changed(fact, id=len(self.lines) + 1, note="")
        if (own := self.own.judge(fact)) is None:
            return False
        usual = self.usual.judge(fact)
        before = usual.awards if usual else ()
        gained, lost = _beyond(own.awards, before), _beyond(before, own.awards)
        differs = bool(gained or lost or not usual)
        if only_if_telling and not (differs or fact.HasField("custom")):
            return True
        self.own.take(own)
        if usual:
            self.usual.take(usual)
        line = pb.SampleLine(
            text=fact_line(self.own.scenario, self.own.timed(fact)),
            differs=differs,
            awards=self.own.explained(own.awards),
            award_count=len(own.awards),
            unpaid=self.usual.explained(lost),
        )
        self.lines.append(line)
        return True

    def unearned(self, rules: pb.HouseRules) -> list[pb.HouseAward]:
        paid = {spelled(award.rule) for award in self.own.awards}
        return [award for award in rules.awards if spelled(award.rule) not in paid]


def _beyond(awards: Sequence[pb.Award], others: Sequence[pb.Award]) -> list[pb.Award]:
    known = {(each.player, each.rule, each.points) for each in others}
    return [each for each in awards if (each.player, each.rule, each.points) not in known]


def sample_under(scenario: Scenario, rules: pb.HouseRules) -> pb.SampleGame:
    """The scenario's own sample, and then a made-up line for whatever that does not show."""
    base = scenario.base or scenario
    game, facts = _Comparison(scenario, base), _facts_of(base)
    for fact in (*_arrivals(scenario, facts), *facts):
        game.enter(fact)
    shown = {"join", *map(form_name, facts)}
    for form in scenario.forms:
        waiting = [x for x in game.unearned(rules) if form.name in map(spelled, x.on)]
        if waiting or form.name not in shown:
            for fact in _made_up(form, game.own.card, waiting, len(game.lines)):
                if game.enter(changed(fact, at=facts[-1].at), only_if_telling=True):
                    break
    before, after = game.usual.standings(), game.own.standings()
    return pb.SampleGame(
        lines=game.lines,
        players=changes(before, after),
        sides=side_changes(scenario, before, after),
        winners=winners(scenario, game.own.card, after),
        unearned=[award.rule for award in game.unearned(rules)],
    )


@cache
def _facts_of(base: Scenario) -> list[pb.Fact]:
    """A scenario that has no sample makes do with whatever it allows of the plain table's."""
    if not (base.sample and base.sample.sheet):
        return _facts_of(find_scenario("table"))
    return [line.fact for line in read_sheet(base.sample.sheet(), base.forms).lines]


def _arrivals(scenario: Scenario, facts: Sequence[pb.Fact]) -> Iterator[pb.Fact]:
    """Unless their launches will do, the players join first."""
    fields = [field for form in scenario.forms for field in form.fields]
    side = next((field for field in fields if field.type == pb.FIELD_TYPE_SIDE), None)
    if side or all(form.name != "launch" for form in scenario.forms):
        players = dict.fromkeys(fact.launch.player for fact in facts if fact.HasField("launch"))
        sides = cycle((side.choices or SIDES) if side else [""])
        for player in players:
            yield pb.Fact(at=facts[0].at, join=pb.Join(player=player, side=next(sides)))


def _made_up(
    form: pb.HappeningForm, card: Scorecard, awards: Sequence[pb.HouseAward], line: int
) -> Iterator[pb.Fact]:
    """Reports to try, whose numbers are enough for these awards. Players take turns at it."""
    least = [(spelled(name), n) for award in awards for name, n in award.at_least.items()]
    ships = [ship.name for ship in card.ships.values()] or [""]
    players = deque(each.name for each in card.players.values())
    players.rotate(-line)
    for player, ship in product(players, ships):
        values: dict[str, Any] = {}
        for field in form.fields:
            if field.type in WHOLE_NUMBERS and not (field.rare or field.choices):
                asked = (n for name, n in least if name == field.name)
                values[field.name] = max([USUAL_NUMBER, *asked])
            elif field.type == pb.FIELD_TYPE_ATTACKERS:
                values[field.name] = [pb.Attacker(player=player)]
            elif field.required:
                values[field.name] = _answer(field, player, ship)
        yield filled_in(form, values)


def _answer(field: pb.FormField, player: str, ship: str) -> str | int:
    if field.type in (*WHOLE_NUMBERS, pb.FIELD_TYPE_FLAG):
        is_listed = field.choices and field.type != pb.FIELD_TYPE_FLAG
        return int(field.choices[-1]) if is_listed else 1
    answers = {
        pb.FIELD_TYPE_PLAYER: player,
        pb.FIELD_TYPE_ANY_PLAYER: player,
        pb.FIELD_TYPE_SHIP: ship,
        pb.FIELD_TYPE_HEX: "0203",
        pb.FIELD_TYPE_POINTS: str(USUAL_NUMBER),
    }
    return field.choices[0] if field.choices else answers.get(field.type, "Sample")
