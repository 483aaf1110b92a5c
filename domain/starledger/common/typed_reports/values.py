"""How a report's numbers, times and attackers are typed."""

import re

from starledger import v1 as pb
from starledger.common.refusal import bad_value
from starledger.common.words import choice_called

DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
"""A phone makes a long one of two hyphens, and a word processor a shorter one of one."""
NUMBERS = (pb.FIELD_TYPE_NUMBER, pb.FIELD_TYPE_OPTIONAL_NUMBER, pb.FIELD_TYPE_COUNT)
NUMBER, COUNTING = "([0-9]{1,9})", "(0*[1-9][0-9]{0,8})"


def _signed(text: str) -> str:
    return re.sub(f"^[{DASHES}]", "-", text.strip())


def number(text: str, what: str) -> int:
    if not re.fullmatch("[-+]?[0-9]+", signed := _signed(text)):
        raise bad_value(what, f'The {what} must be a whole number, not "{text[:40]}".')
    if not re.fullmatch(f"[-+]?{NUMBER}", signed):
        message = f"The {what} must be a whole number, and {text[:40]} is out of range."
        raise bad_value(what, message)
    return int(signed)


def time(text: str) -> pb.GameTime:
    """TURN.IMPULSE, .IMPULSE in the clock's turn, or a turn alone as T2."""
    if match := re.fullmatch(f"[Tt]{COUNTING}", text.strip()):
        return pb.GameTime(turn=int(match[1]))
    if not (match := re.fullmatch(rf"{COUNTING}?\.{COUNTING}", text.strip())):
        forms = "TURN.IMPULSE, like 2.14, or .14 in this turn, or T2 for a turn alone"
        raise bad_value("at", f'Write a time as {forms}; not "{text[:40]}".')
    return pb.GameTime(turn=int(match[1] or 0), impulse=int(match[2]))


def _bpv(text: str) -> int:
    """A split one, such as 100/120, means its second value."""
    if not (match := re.fullmatch(f"(?:{NUMBER} */ *)?{NUMBER}", text.strip())):
        raise bad_value("bpv", f'"{text[:40]}" is neither a BPV nor a split one, like 100/120.')
    return int(match[2])


def _attacker(text: str) -> pb.Attacker:
    """PLAYER, or PLAYER:DAMAGE."""
    player, colon, damage = text.rpartition(":")
    if colon and re.fullmatch(f"-?{NUMBER}", damage):
        return pb.Attacker(player=player, damage=int(damage))
    return pb.Attacker(player=text)


def value_of(field: pb.FormField, *typed: str) -> object:
    """What a fact holds for what was typed. Only attackers can be typed more than once."""
    if field.type == pb.FIELD_TYPE_ATTACKERS:
        return [_attacker(each) for each in typed]
    (text,) = typed
    if field.type == pb.FIELD_TYPE_FLAG:
        if text.lower() not in ("yes", "no"):
            raise bad_value(field.name, f'{field.name} is yes or no, not "{text[:40]}".')
        return text.lower() == "yes"
    if field.type in NUMBERS:
        return number(text, field.name)
    if field.type == pb.FIELD_TYPE_BPV:
        return _bpv(text)
    if field.type == pb.FIELD_TYPE_POINTS:
        return _signed(text)
    return choice_called(text, field.choices)
