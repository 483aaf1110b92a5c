"""What can be checked of a score when its scorer's package is missing."""

import re
from collections.abc import Mapping
from decimal import Decimal

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.clock import Time
from starledger.common.words import check_name, check_text
from starledger.domain.game.basics.facts import happening_of
from starledger.domain.game.game import Game
from starledger.domain.scoring.audit.bad_event import Wrong
from starledger.domain.scoring.audit.event_form import check_rulings
from starledger.domain.scoring.audit.score_check import ScoreCheck
from starledger.domain.scoring.revisions import Worth, key_of, pay
from starledger.domain.scoring.transcript import Transcript

_POINTS = re.compile(r"-?[0-9]{1,12}(\.[0-9]{1,4})?")


def _amount(text: str) -> Decimal:
    if not _POINTS.fullmatch(text):
        raise Wrong("it has points that are no number")
    return Decimal(text)


def _check_outcome(outcome: pb.Outcome) -> None:
    for player in outcome.players:
        check_name(player.name, "player")
    for ship in outcome.ships:
        check_name(ship.name, "ship")


class SumsCheck(ScoreCheck):
    """Each award follows its fact, and each correction starts from what was paid.

    That is enough for the game to be read. It does not show that any award was earned.
    """

    def __init__(self, game: Game, transcript: Transcript, created: pb.GameCreated) -> None:
        super().__init__(game, transcript, created)
        self._is_refereed = created.setup.refereed
        self._check_terms(created.setup.rulings, created.victory)
        self._paid: Worth = {}
        self._facts: set[int] = set()
        self._last_fact = 0
        """Its id, or 0 once a correction has followed it."""

    def _check_terms(self, rulings: Mapping[str, str], victory: pb.Victory) -> None:
        check_rulings(self.scenario, rulings, refereed=self._is_refereed)
        _amount(victory.target or "0")

    def _check_ruling(self, choice: pb.RulingChoice) -> None:
        self._check_terms({choice.name: choice.value}, self._game.victory)

    def _check_rules(self, change: pb.RulesChanged) -> None:
        self._check_terms(change.rulings, change.victory)

    def _admit(self, fact: pb.Fact) -> None:
        happening_of(fact)
        Time.of(fact.at).check(self.scorer.turn_length)
        self._facts.add(fact.id)

    def _check_judgement(self, recorded: pb.FactRecorded) -> None:
        self._admit(recorded.fact)
        _check_outcome(recorded.outcome)
        self._last_fact = recorded.fact.id

    def _check_correction(self, rescored: pb.Rescored) -> None:
        timeline, _ = self._transcript.past().consult(self._amended)
        for event in self._amendments:
            if (fact := event.fact_added.fact).id or (fact := event.fact_corrected.now.fact).id:
                self._admit(fact)
        if timeline.latest != Time.of(rescored.latest):
            raise Wrong("its time is not what the amended facts give")
        _check_outcome(rescored.outcome)
        self._last_fact = 0

    def _check_award(self, award: pb.Award) -> None:
        points, paid = _amount(award.points), self._paid.get(key_of(award))
        _amount(award.custom.each or "0")
        for text in (award.rule, award.custom.title, award.custom.text):
            check_text(text, "working")
        is_in_place = self._scored_in_commit and award.HasField("revision") != bool(self._last_fact)
        if not is_in_place or award.fact not in self._facts:
            raise Wrong("no fact earned this award")
        if self._last_fact:
            self._game.card.player(award.player)
            if paid or award.fact != self._last_fact:
                raise Wrong("no fact earned this award")
        else:
            before, after = award.revision.before, award.revision.after
            moved = _amount(after or "0") - _amount(before or "0")
            if before != (paid.points if paid else "") or points != moved:
                raise Wrong("it is not the difference from what was paid")
        pay(self._paid, award)

    def end_commit(self) -> None:
        super().end_commit()
        card = self._game.card
        if len(card.players) > limits.PLAYERS or len(card.ships) > limits.SHIPS_IN_PLAY:
            raise Wrong("its commit leaves more players or ships than a game can have")
