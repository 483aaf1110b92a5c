"""The options of any hex game: the fast-play house rules, and how much of the book is used."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.domain.game.basics.rulings import offer

FULL_TURN = 32

TURN_LENGTH = offer(
    "impulses",
    "How long is a turn?",
    {"32": "32 impulses", "16": "16 impulses, as in fast play"},
    play=True,
    prominent=True,
)


def electronic_warfare(*, by_default: bool) -> pb.Ruling:
    on = {"on": "yes, on the standard energy form"}
    off = {"off": "no, as in tournament play"}
    return offer(
        "electronic-warfare",
        "Can ships buy ECM and ECCM? (D6.3)",
        on | off if by_default else off | on,
        play=True,
        unrecorded="off" if by_default else "",
        prominent=by_default,
    )


ELECTRONIC_WARFARE = electronic_warfare(by_default=True)
OFFERED = (
    TURN_LENGTH,
    offer(
        "turns",
        "When may a ship turn?",
        {
            "counted": "once it has flown straight for its turn mode",
            "easy": "on every move, as in fast play",
        },
        play=True,
    ),
    offer(
        "energy-form",
        "Which energy form is used?",
        {"full": "the standard form", "cadet": "the Cadet form, as in fast play"},
        play=True,
    ),
    offer(
        "turn-speed",
        "In a turn of 16 impulses, which speed sets a full-size ship's turn mode?",
        {"before-halving": "the speed that it paid for", "after-halving": "the hexes it moves"},
        play=True,
    ),
    ELECTRONIC_WARFARE,
    offer(
        "fractions",
        "Does the standard energy form keep fractions? (B3.2)",
        {
            "rounded-up": "no: each line, and the phaser capacitor, is rounded up",
            "exact": "yes, by fractional accounting",
        },
        play=True,
        unrecorded="exact",
    ),
    offer(
        "details",
        "Which details are used for small targets, breakdowns, plasma, homing and cloaks?",
        {"book": "the book's", "simple": "simpler ones"},
        play=True,
        unrecorded="simple",
    ),
)
FAST_PLAY = {"impulses": "16", "turns": "easy", "energy-form": "cadet"}


class HouseRules(NamedTuple):
    turn_length: int
    easy_turns: bool
    cadet_form: bool
    turn_after_halving: bool
    electronic_warfare: bool
    whole_numbers: bool
    book_details: bool

    @classmethod
    def of(cls, rulings: Mapping[str, str]) -> Self:
        """A game that is older than one of the last three rulings is played without it."""
        cadet_form = rulings["energy-form"] == "cadet"
        return cls(
            turn_length=int(rulings["impulses"]),
            easy_turns=rulings["turns"] == "easy",
            cadet_form=cadet_form,
            turn_after_halving=rulings["turn-speed"] == "after-halving",
            electronic_warfare=rulings.get("electronic-warfare") == "on" and not cadet_form,
            whole_numbers=rulings.get("fractions") == "rounded-up" and not cadet_form,
            book_details=rulings.get("details") == "book",
        )

    def scaled(self, impulses: int) -> int:
        """A delay or an impulse number of the standard turn. A half rounds up."""
        return -(-impulses * self.turn_length // FULL_TURN)

    def halved(self, speed: int) -> int:
        """The hexes that a full-size unit moves in a turn. A half is dropped."""
        return speed * self.turn_length // FULL_TURN

    def pace(self, design: pb.HexDesign, speed: int) -> int:
        return speed if design.cadet else self.halved(speed)

    def tick(self, time: Time) -> int:
        return (time.turn - 1) * self.turn_length + time.impulse

    def time(self, tick: int) -> Time:
        turn, impulse = divmod(tick - 1, self.turn_length)
        return Time(turn + 1, impulse + 1)
