"""An energy form in the notation: reading its lines, filling in the rest, and writing it."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from starledger import v1 as pb
from starledger.common.amounts import Energy, amount, figure, from_figure, spelled, typed_amount
from starledger.common.messages import copied
from starledger.common.refusal import Refusal, bad_value
from starledger.common.words import fold, listed
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.energy.arming import load_name
from starledger.domain.hex.energy.batteries import battery_room
from starledger.domain.hex.energy.doubling import ENGINES, can_double
from starledger.domain.hex.energy.drafts import capacitor_room
from starledger.domain.hex.energy.form import MOST_ON_A_LINE, add_up
from starledger.domain.hex.plans.step_reading import impulse
from starledger.domain.hex.plans.words import Words, is_number, quoted, spelled_name
from starledger.domain.hex.ships.boxes import WARP
from starledger.domain.hex.ships.weapon_groups import group
from starledger.domain.hex.ships.weapon_kinds import Family
from starledger.domain.hex.shuttles.special_shuttles import mission_name

# Each table has the words that begin a line, and the field of the form that they set.
_NUMBERS = {
    "speed": "speed",
    "braking-shortfall": "braking_shortfall",
    "hets": "hets",
    "tacs": "warp_tacs",
    "general": "general_reinforcement",
    "tractors": "tractors",
    "probes": "probes",
    "ecm": "ecm",
    "eccm": "eccm",
}
_AMOUNTS = {
    "phasers": "phasers",
    "transporters": "transporters",
    "recharge": "recharge",
    "reserve-warp": "reserve_warp",
    "battery": "battery",
}
_BY_SHIELD = {"reinforce": "specific_reinforcement", "repair-shield": "shield_repairs"}
_SETTINGS: dict[str, tuple[str, int]] = {
    "forward": ("reverse", False),
    "reverse": ("reverse", True),
    "impulse-tac": ("impulse_tac", True),
    "fire control on": ("fire_control_off", False),
    "fire control off": ("fire_control_off", True),
    "cloak on": ("cloak", True),
    "cloak off": ("cloak", False),
    "shields full": ("shields", pb.SHIELD_LEVEL_UNSPECIFIED),
    "shields minimum": ("shields", pb.SHIELD_LEVEL_MINIMUM),
    "shields off": ("shields", pb.SHIELD_LEVEL_OFF),
    "self destruct": ("self_destruct", True),
}
_LOADS = {load_name(load): load for load in pb.Load.values()}
_MISSIONS = {mission_name(mission): mission for mission in pb.Mission.values() if mission}
_OFF = "off"


class FormReading:
    """One ship's form. It starts as the default, less its speed, phasers and recharge."""

    def __init__(self, ship: Ship, default: pb.EnergyForm, options: pb.EnergyOptions) -> None:
        self._ship, self._default, self._options = ship, default, options
        self._form, self._given = copied(default), set[str]()
        self._form.speed, self._form.phasers, self._form.recharge = 0, "", ""

    def read(self, words: Words) -> None:
        lines: dict[str, Callable[[Words], object]] = {
            **{line: partial(self._number, line) for line in _NUMBERS},
            **{line: partial(self._amount, line) for line in _AMOUNTS},
            **{line: partial(self._by_shield, line) for line in _BY_SHIELD},
            **{line: partial(self._set, line) for line in _SETTINGS},
            "change": self._change,
            "arm": self._arm,
            "repair": self._repair,
            "shuttle": self._shuttle,
            "guard": self._guard,
            "double": self._double,
            "again": lambda _: None,
        }
        while words:
            if not (line := words.take(*lines)):
                if alike := [each for each in lines if each.startswith(f"{words.next} ")]:
                    choices = listed([*map(quoted, alike)], "or")
                    raise bad_value("text", f"This is an energy form, which takes {choices}.")
                raise words.expected("a line of an energy form, like speed 8 or arm photons")
            lines[line](words)
            self._given.add(line)

    def _number(self, line: str, words: Words) -> None:
        setattr(self._form, _NUMBERS[line], _whole(words, line))

    def _amount(self, line: str, words: Words) -> None:
        energy = words.word(f"an amount of energy for {line}")
        if "/" in words.next:
            energy += f" {words.word('a fraction')}"
        setattr(self._form, _AMOUNTS[line], from_figure(energy))

    def _by_shield(self, line: str, words: Words) -> None:
        amounts, shield = getattr(self._form, _BY_SHIELD[line]), words.number("a shield", 1, 6)
        amounts.extend([0] * (6 - len(amounts)))
        amounts[shield - 1] = _whole(words, f"shield #{shield}")

    def _set(self, line: str, _: Words) -> None:
        setattr(self._form, *_SETTINGS[line])

    def _change(self, words: Words) -> None:
        self._form.speed_changes.add(impulse=impulse(words), speed=_whole(words, "the new speed"))

    def _repair(self, words: Words) -> None:
        box = words.word("a weapon or a kind of box")
        self._form.repairs.add(box=box, points=_whole(words, box))

    def _guard(self, words: Words) -> None:
        if "guard" not in self._given:
            del self._form.guards[:]
        if (box := words.word("a weapon or a kind of box")) != _OFF:
            self._form.guards.append(box)

    def _double(self, words: Words) -> None:
        """With none to double, "warp" goes on the form to be refused."""
        named = [words.one_of("warp", *ENGINES)]
        while engine := words.take(*ENGINES):
            named.append(engine)
        warp = [each for each in can_double(self._ship) if each in WARP]
        self._form.doubled.extend(warp + named[1:] if named[0] == "warp" and warp else named)

    def _shuttle(self, words: Words) -> None:
        name, shuttles = words.word("a shuttle"), self._form.shuttles
        mission = _MISSIONS.get(words.one_of(*_MISSIONS, _OFF))
        paid = [place for place, each in enumerate(shuttles) if each.shuttle == name]
        if not mission and not paid:
            raise bad_value("text", f'No shuttle called "{name[:40]}" is being paid for.')
        for place in paid:
            del shuttles[place]
        if mission:
            shuttles.add(shuttle=name, mission=mission, energy=_optional_energy(words))

    def _arm(self, words: Words) -> None:
        fitted = self._ship.design.weapons
        names = self._armable(words.word("a weapon"))
        while words.next in fitted:
            names.append(words.word("a weapon"))
        arming = pb.Arming(load=_LOADS.get(load := words.take(*_LOADS, _OFF), pb.LOAD_UNSPECIFIED))
        if all(fitted[name].family in (Family.WEB, Family.ESG) for name in names):
            arming.energy = _optional_energy(words)
        elif is_number(words.next[:1]) or words.next.startswith("."):
            arming.overload = words.word("an amount of energy")
        kept = [copied(each) for each in self._form.arming if each.weapon not in names]
        del self._form.arming[:]
        self._form.arming.extend(kept)
        for arming.weapon in names if load != _OFF else ():
            self._form.arming.append(arming)

    def _armable(self, word: str) -> list[str]:
        kinds = {name: each.kind for name, each in self._ship.design.weapons.items()}
        offered = {each.arming.weapon for each in self._options.arming}
        if word in kinds:
            return [word]
        if names := [each for each in group(word, kinds) or () if each in offered]:
            return names
        known = listed(sorted(offered)) or "nothing"
        raise bad_value("text", f'{self._ship.name} can arm {known}, not "{word[:40]}".')

    def finished(self) -> pb.EnergyForm:
        """What is left goes to the phasers, speed and the batteries, as on the default form."""
        ship, form, given = self._ship, self._form, self._given
        if "again" in given:
            if len(given) > 1:
                raise bad_value("text", 'Give either "again" or the lines of a form.')
            has_one = self._options.HasField("like_last_turn")
            return self._options.like_last_turn if has_one else self._default
        if "speed" not in given:
            # A ship that stays still owes no braking.
            least = int(form.braking_shortfall > 0)
            form.speed = max(least, self._default.speed if form.speed_changes else 0)
        spare = self._spare_or_refusal()
        if "phasers" not in given and (phasers := min(spare, capacitor_room(ship))) > 0:
            form.phasers = spelled(phasers)
        if not given & {"speed", "change"}:
            form.speed = max(form.speed, _fastest(ship, form))
        is_left_to_us = not given & {"recharge", "reserve-warp", "battery"}
        if is_left_to_us and (recharge := min(_spare(ship, form), battery_room(ship))) > 0:
            form.recharge = spelled(recharge)
        return form

    def _spare_or_refusal(self) -> Energy:
        """A heavy weapon is never given up unasked, since that could waste turns of arming."""
        try:
            return _spare(self._ship, self._form)
        except Refusal as refusal:
            is_short = refusal.rule in ("energy", "power-types")
            if is_short and refusal.field in ("forms", "arming") and self._form.arming:
                armed = listed([each.weapon for each in self._form.arming])
                refusal.message += f' That includes {armed}. To leave one empty, arm it "off".'
            raise


def _whole(words: Words, what: str) -> int:
    return words.number(f"a whole number for {what},", 0, MOST_ON_A_LINE)


def _optional_energy(words: Words) -> int:
    """On a form, 0 means the most."""
    return words.number("an amount of energy", 1, MOST_ON_A_LINE) if is_number(words.next) else 0


def _spare(ship: Ship, form: pb.EnergyForm) -> Energy:
    budget = add_up(ship, form)
    return budget.output + amount(form.battery) - budget.used


def _fastest(ship: Ship, form: pb.EnergyForm) -> int:
    """Up to its present speed, with no more from the batteries than the form asks for."""
    trial = copied(form)

    def too_fast(speed: int) -> bool:
        trial.speed = speed
        try:
            return _spare(ship, trial) < 0
        except Refusal:
            return True

    return bisect_left(range(1, ship.helm.speed + 1), True, key=too_fast)


def form_text(form: pb.EnergyForm) -> str:
    """What it pays for, besides full shields and fire control."""
    numbers = ((line, getattr(form, field)) for line, field in _NUMBERS.items())
    amounts = ((line, getattr(form, field)) for line, field in _AMOUNTS.items())
    lines = [
        *(f"{line} {number}" for line, number in numbers if number or line == "speed"),
        *(f"change {each.impulse} {each.speed}" for each in form.speed_changes),
        *(line for line, (field, x) in _SETTINGS.items() if x and getattr(form, field) == x),
        *_arming_lines(form.arming),
        *(f"{line} {figure(typed_amount(x, line))}" for line, x in amounts if x),
        *(
            f"{line} {shield} {each}"
            for line, field in _BY_SHIELD.items()
            for shield, each in enumerate(getattr(form, field), 1)
            if each
        ),
        *(f"repair {spelled_name(job.box)} {job.points}" for job in form.repairs),
        *(
            f"shuttle {x.shuttle} {mission_name(x.mission)} {x.energy or ''}".rstrip()
            for x in form.shuttles
        ),
        *(f"double {x if x in ENGINES else quoted(x)}" for x in map(fold, form.doubled)),
        *(f"guard {spelled_name(box)}" for box in form.guards),
    ]
    return ", ".join(lines)


def _arming_lines(armings: Iterable[pb.Arming]) -> Iterator[str]:
    alike: dict[str, list[str]] = {}
    for each in armings:
        load = load_name(each.load) if each.load else ""
        way = f"{load} {each.overload or each.energy or ''}".strip()
        alike.setdefault(way, []).append(each.weapon)
    return (f"arm {' '.join(weapons)} {way}".rstrip() for way, weapons in alike.items())
