"""From a report as it was typed to a fact as the record keeps it."""

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.messages import copied
from starledger.common.points import respelled
from starledger.common.words import clean_text, fold, tidy
from starledger.domain.game.basics.facts import happening_of, player_parts, ship_fields
from starledger.domain.game.state.scorecard import Scorecard


def written_up(report: pb.Fact, card: Scorecard, fact_id: int, clock: Time) -> pb.Fact:
    """A report as the record keeps it: numbered, timed, and with names spelled as before."""
    fact = copied(report)
    happening, at = happening_of(fact), fact.at
    fact.id = fact_id
    at.turn, at.impulse = clock.completing(at.turn, at.impulse)
    if fact.note:
        fact.note = clean_text(fact.note, "note")
    if fact.HasField("adjust"):
        fact.adjust.points = respelled(fact.adjust.points)
    elif fact.HasField("custom"):
        _tidy_up(fact.custom)
    for part in player_parts(happening):
        player = card.players.get(fold(part.player))
        part.player = player.name if player else tidy(part.player)
    if name := getattr(happening, "ship", ""):
        happening.ship = tidy(name)
    for field in ship_fields(fact):
        if ship := card.known_ship(getattr(happening, field)):
            setattr(happening, field, ship.name)
    return fact


def _tidy_up(custom: pb.CustomHappening) -> None:
    """So that two reports of one happening are equal."""
    custom.name = fold(custom.name[:100]).replace("-", "_")
    for name in [name for name, number in custom.numbers.items() if not number]:
        del custom.numbers[name]
    for name, text in list(custom.texts.items()):
        custom.texts[name] = clean_text(text, name[:100])
