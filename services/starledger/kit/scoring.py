"""A package's scorer, laid over the one that keeps track of players and ships."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NoReturn

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.clock import Time
from starledger.common.happenings import form_name
from starledger.common.messages import copied
from starledger.common.points import written
from starledger.common.refusal import Refusal, impossible, over_limit
from starledger.common.words import check_text, clean_text, fold
from starledger.domain.game.contracts.scenario import Evidence, Judgement, Lives
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.scenarios.table.scorer import Scorer
from starledger.domain.scoring.custom import checked_custom
from starledger.domain.scoring.house_rules.deeds import Deed, changed_ship, other_deed, volley_deed
from starledger.domain.scoring.house_rules.problems import unknown
from starledger.domain.scoring.values import Amount, Values
from starledger.kit.faults import guarded

PLACES, MOST_POINTS = 4, 10**9


@dataclass(frozen=True)
class Terms:
    """What a package has declared, whatever the version of its scorer."""

    title: str
    forms: Mapping[str, pb.HappeningForm]
    awards: Mapping[str, str]
    values: Mapping[str, Amount]


class Entry:
    """One fact, for a scorer to judge. Its messages are copies, and only its notes are kept."""

    def __init__(
        self,
        terms: Terms,
        values: Values,
        card: Scorecard,
        fact: pb.Fact,
        outcome: pb.Outcome,
        deed: Deed | None,
    ) -> None:
        self._terms, self._values, self._card = terms, values, card
        self._fact, self._outcome, self._deed = fact, outcome, deed
        self._notes = dict(card.notes)
        self._values_read: list[str] = []
        self._awards: dict[tuple[str, str], pb.Award] = {}

    @property
    def happening(self) -> str:
        return form_name(self._fact)

    @property
    def fact(self) -> pb.Fact:
        return copied(self._fact)

    @property
    def doers(self) -> Mapping[str, Mapping[str, int]]:
        """Whoever did it, each with their share of its numbers."""
        return self._deed.doers if self._deed else {}

    @property
    def player(self) -> str:
        """The first of them, if there are any."""
        return next(iter(self.doers), "")

    @property
    def ship(self) -> pb.Ship | None:
        """The one that it names, as it leaves it."""
        ship = changed_ship(self._fact, self._outcome)
        return copied(ship) if ship else None

    @property
    def players(self) -> list[pb.Player]:
        return [copied(each) for each in self._after.players.values()]

    @property
    def ships(self) -> list[pb.Ship]:
        """Those that it leaves in play."""
        return [copied(each) for each in self._after.ships.values()]

    @cached_property
    def _after(self) -> Scorecard:
        card = self._card.copy()
        card.apply(self._outcome)
        return card

    @property
    def notes(self) -> dict[str, str]:
        """All that the scorer remembers. The next fact finds them as this one leaves them."""
        return self._notes

    def value(self, name: str) -> Decimal:
        self._values_read.append(name)
        return Decimal(self._values[name])

    def award(self, rule: str, player: str, points: Decimal | int, working: str = "") -> None:
        """`working` is its arithmetic, in words. Two for one player by one rule are added up."""
        title, name = self._terms.awards[rule], self._after.player(player).name
        if not (points := round(Decimal(points), PLACES)):
            return
        working = working or f"a flat {written(points)}"
        if earlier := self._awards.get((rule, name)):
            points, working = points + Decimal(earlier.points), f"{earlier.custom.text}; {working}"
        if abs(points) > MOST_POINTS:
            raise over_limit("points in an award", MOST_POINTS)
        fact, ship = self._fact, changed_ship(self._fact, self._outcome)
        award = pb.Award(fact=fact.id, at=fact.at, player=name, rule=rule, points=written(points))
        award.ship = ship.name if ship else ""
        award.custom.title = title
        award.custom.text = clean_text(working[: limits.TEXT_LENGTH], "working")
        self._awards[rule, name] = self._values.cited(award, *self._values_read)

    def refuse(self, message: str) -> NoReturn:
        """Say, in a sentence, why it cannot have happened. Nothing is recorded."""
        raise impossible("fact", message)


def _changes(before: Mapping[str, str], after: Mapping[str, str]) -> dict[str, str]:
    if len(after) > limits.NOTES:
        raise over_limit("notes of a scorer", limits.NOTES)
    after = {**dict.fromkeys(before, ""), **after}
    changes = {name: text for name, text in after.items() if text != before.get(name, "")}
    for text in (*changes, *changes.values()):
        check_text(text, "scorer's note", limits.NOTE_LENGTH)
    return changes


class PackageScorer(Scorer):
    def __init__(
        self, terms: Terms, score: Callable[[Entry], None], rulings: Mapping[str, str]
    ) -> None:
        super().__init__(rulings)
        self._terms, self._score, self._values = terms, score, Values(terms.values, rulings)
        self._rounding = rulings["share-rounding"]

    def judge(self, card: Scorecard, fact: pb.Fact) -> Judgement:
        forms, name = self._terms.forms, form_name(fact)
        form = forms.get(name)
        if form is None or form.custom != fact.HasField("custom"):
            raise unknown("happening", name, (each.replace("_", "-") for each in forms))
        if form.custom:
            Time.of(fact.at).check(self.turn_length)
        outcome, by_hand = (
            Judgement(checked_custom(card, fact, form))
            if form.custom
            else super().judge(card, fact)
        )
        deed = self._deed(card, fact, form, outcome)
        entry = Entry(self._terms, self._values, card, fact, outcome, deed)
        if changes := guarded(self._noted, f"The scorer of {self._terms.title}", (Refusal,))(entry):
            outcome.notes.texts.update(changes)
        awards = (each for each in entry._awards.values() if each.points != "0")
        return Judgement(outcome, [*by_hand, *awards])

    def _noted(self, entry: Entry) -> dict[str, str]:
        """Have the package score it. Returns the notes that this changes."""
        self._score(entry)
        before = entry._card.notes
        return _changes(before, entry.notes) if entry.notes != before else {}

    def _deed(
        self, card: Scorecard, fact: pb.Fact, form: pb.HappeningForm, outcome: pb.Outcome
    ) -> Deed | None:
        ship = changed_ship(fact, outcome)
        if form.name != "hit":
            return other_deed(card, fact, form, ship)
        deed = volley_deed(card, fact.hit, ship, self._rounding) if ship else None
        if ship and deed:
            ship.last_hit_by[:] = deed.doers
        return deed

    def evidence(self, card: Scorecard, lives: Lives, award: pb.Award) -> Evidence:
        if not award.HasField("custom"):
            return Evidence()
        reasons = [f"{award.rule} of {self._terms.title}: {award.custom.title}."]
        reasons += [f"In this game, {name} is {x}." for name, x in sorted(award.values.items())]
        ship = card.ships.get(fold(award.ship))
        return Evidence(reasons, [ship.id] if ship else [])

    def look_alike(self, one: pb.Fact, other: pb.Fact) -> bool:
        if one.HasField("custom"):
            return one.custom == other.custom and one.at == other.at
        return super().look_alike(one, other)
