"""Happenings that the protos do not name: those of rules files and of packages."""

from starledger import v1 as pb
from starledger.common.happenings import NAMES, WHOLE_NUMBERS, value_of
from starledger.common.refusal import bad_value
from starledger.common.words import check_text, listed, suggestion
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.scoring.form import check_count
from starledger.domain.scoring.ships import in_play, named_player


def checked_custom(card: Scorecard, fact: pb.Fact, form: pb.HappeningForm) -> pb.Outcome:
    """Refuse one that does not fit its form. Any ship is in the outcome, so its history has it."""
    custom, fields = fact.custom, {field.name: field for field in form.fields}
    names = [name for name in NAMES if getattr(custom, name)]
    for name in (*names, *sorted(custom.numbers), *sorted(custom.texts)):
        if name not in fields:
            hint = suggestion(name, fields) or f" It has {listed(list(fields))}."
            raise bad_value(name[:100], f'{form.title} has no "{name[:100]}".{hint}')
    for field in form.fields:
        _check_field(fact, field)
    if custom.player:
        named_player(card, custom.player)
    return pb.Outcome(ships=[in_play(card, custom.ship)] if custom.ship else ())


def _check_field(fact: pb.Fact, field: pb.FormField) -> None:
    name, value, custom = field.name, value_of(fact, field), fact.custom
    is_number = field.type in (*WHOLE_NUMBERS, pb.FIELD_TYPE_FLAG)
    if name in (custom.texts if is_number else custom.numbers) or (
        name in NAMES and name in custom.texts
    ):
        raise bad_value(name, f"The {name} is given as the wrong kind of value.")
    if field.required and not value:
        raise bad_value(name, f"The {name} is missing.")
    if is_number:
        check_count(value or 0, name)
    else:
        check_text(value, name)
    is_chosen = value and field.choices and field.type != pb.FIELD_TYPE_FLAG
    if is_chosen and str(value) not in field.choices:
        raise bad_value(name, f"The {name} is {listed(field.choices, 'or')}.")
