"""Reading what one step does."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.amounts import spelled, typed_amount
from starledger.common.refusal import bad_value, over_limit
from starledger.common.words import A_SLIP, suggestion
from starledger.domain.hex.equipment.spheres import RADII
from starledger.domain.hex.house_rules import FULL_TURN
from starledger.domain.hex.plans.steps import AS_MANY_AS_CAN, MOST_WEAPONS
from starledger.domain.hex.plans.weapons import OVERLOADS
from starledger.domain.hex.plans.words import Words, is_number
from starledger.domain.hex.seekers.in_flight import CONTROL_RANGE
from starledger.domain.hex.ships.weapon_groups import ALL
from starledger.domain.hex.ships.weapon_kinds import DRONES, KINDS
from starledger.domain.hex.space.webs import LONGEST_WEB

STEERS = {
    "straight": pb.STEER_UNSPECIFIED,
    "left": pb.STEER_LEFT,
    "right": pb.STEER_RIGHT,
    "slip left": pb.STEER_SLIP_LEFT,
    "slip right": pb.STEER_SLIP_RIGHT,
    "then left": pb.STEER_THEN_LEFT,
    "then right": pb.STEER_THEN_RIGHT,
}
SYSTEMS = {"fire control": pb.SYSTEM_FIRE_CONTROL, "cloak": pb.SYSTEM_CLOAK}
CRAFT = re.compile(r"(shuttle|fighter)[0-9]*|weasel|suicide-shuttle|scatter-pack")
MOST_BID = 1_000

_MOVES = (*STEERS, "het", "disengage", "bounce")
_WEAPONS = {ALL, OVERLOADS.removesuffix("s"), "phaser", *KINDS, *(x.tag for x in KINDS.values())}

Clauses = Mapping[str, Callable[[], object]]
"""By the words that begin it, what reads the rest of a clause."""


def impulse(words: Words) -> int:
    return words.number("an impulse", 1, FULL_TURN)


def distance(words: Words) -> int:
    words.take("range")
    hexes = words.number("a range", 0, limits.RANGE)
    words.take("hexes", "hex")
    words.take("or less", "or closer")
    return hexes


def _setting(message: Any, field: str, read: Callable[[], object]) -> Callable[[], None]:
    return lambda: setattr(message, field, read())


def _flag(message: Any, field: str, value: object = True) -> Callable[[], None]:
    return lambda: setattr(message, field, value)


class Reading:
    """One step, as its words are read. A method reads what follows one verb."""

    def __init__(self, words: Words, step: pb.PlanStep) -> None:
        self._words, self._step = words, step

    def read(self) -> None:
        words = self._words
        if verb := words.take(*_VERBS):
            clauses = _VERBS[verb](self, verb)
        elif words.next in (move.split()[0] for move in _MOVES):
            clauses = self.move("")
        elif words.next.removesuffix("s") == "drone":
            clauses = self.launch("")
        elif {words.next.removesuffix("s"), words.next.rstrip("0123456789")} & _WEAPONS:
            clauses = self.fire("")
        else:
            refusal = words.expected("something to do, like left, pursue or fire")
            hint = suggestion(words.next, (*_VERBS, *_MOVES), A_SLIP) if words.next else ""
            raise bad_value("plan", refusal.message + hint)
        self._read_clauses(clauses)

    def _read_clauses(self, own: Clauses) -> None:
        words, step = self._words, self._step
        clauses: Clauses = {
            "within": self._within,
            "at range": self._within,
            "on impulse": _setting(step, "impulse", lambda: impulse(words)),
            "from impulse": _setting(step, "from_impulse", lambda: impulse(words)),
            "always": _flag(step, "always"),
            **own,
        }
        left = sorted(clauses, key=len, reverse=True)
        while words.take("when", "if") or words:
            if not (clause := words.take(*left)):
                raise words.expected("the end of the step")
            left.remove(clause)
            clauses[clause]()

    def _within(self) -> None:
        if self._step.HasField("within"):
            raise bad_value("plan", "A step has one range.")
        self._step.within = distance(self._words)
        if self._words.take("of"):
            self._target()

    def _target(self) -> None:
        if (name := self._words.name()) and self._step.target not in ("", name):
            raise bad_value("plan", "A step has one target, and its range is to that.")
        self._step.target = name or self._step.target

    def _named_target(self, what: str) -> None:
        self._target()
        if not self._step.target:
            raise self._words.expected(what)

    def move(self, verb: str) -> Clauses:
        words, move = self._words, self._step.move
        if not verb and not self._step.impulse and words.take("straight"):
            if words.next not in ("disengage", "bounce"):
                self._step.course.SetInParent()
                return {}
        elif words.take("het"):
            words.take("to")
            move.het = words.direction()
        elif words.next not in ("disengage", "bounce"):
            move.steer = STEERS[words.one_of(*STEERS)]
        move.SetInParent()
        if move.steer in (pb.STEER_LEFT, pb.STEER_RIGHT):
            move.then = STEERS[words.take("then left", "then right") or "straight"]
        return {
            "disengage": _flag(move, "disengage"),
            "bounce": _setting(move, "at_barrier", lambda: STEERS[words.one_of("left", "right")]),
        }

    def pursue(self, _: str) -> Clauses:
        self._step.course.heading = pb.HEADING_PURSUE
        self._target()
        standoff = _setting(self._step.course, "standoff", lambda: distance(self._words))
        return {"at": standoff, "at range": standoff, **self._detours()}

    def flee(self, _: str) -> Clauses:
        self._step.course.heading = pb.HEADING_FLEE
        self._target()
        return self._detours()

    def _detours(self) -> Clauses:
        return {"avoiding asteroids": _flag(self._step.course, "avoid_asteroids")}

    def head_for(self, _: str) -> Clauses:
        self._step.course.heading = pb.HEADING_FOR
        self._named_target("a hex or a shop")
        return {}

    def _weapons(self) -> list[str]:
        if len(weapons := self._words.several("a weapon")) > MOST_WEAPONS:
            raise over_limit("weapons in a step", MOST_WEAPONS)
        return weapons

    def fire(self, _: str) -> Clauses:
        shot = self._step.fire
        shot.weapons.extend(self._weapons() or [ALL])
        return {
            "at": self._target,
            "low power": _flag(shot, "low_power"),
            "overloaded": self._overloaded,
            "suicide": _flag(shot, "load", pb.LOAD_SUICIDE),
            "direct": _flag(shot, "direct"),
            "with uim": _flag(shot, "uim"),
            "second option": _flag(shot, "second_option"),
        }

    def _overloaded(self) -> None:
        shot = self._step.fire
        shot.load = pb.LOAD_OVERLOAD
        if self._words.take("by"):
            shot.overload = spelled(typed_amount(self._words.word("an amount of energy"), "plan"))

    def launch(self, _: str) -> Clauses:
        words = self._words
        words.take("a")
        if words.take("suicide shuttle"):
            return self._sortie("suicide-shuttle")
        if CRAFT.fullmatch(words.next):
            return self._sortie(words.word("a shuttle"))
        launch = self._step.launch
        launch.pseudo = bool(words.take("decoys", "decoy"))
        launch.weapon = "plasma" if launch.pseudo else words.word("drones, plasma or a shuttle")
        return {
            "at": self._target,
            "decoy": _flag(launch, "pseudo"),
            "type": _setting(launch, "drone", self._drone),
            "facing": _setting(launch, "facing", words.direction),
        }

    def _drone(self) -> str:
        if self._words.next.upper() not in DRONES:
            raise self._words.expected("a type of drone, like I-M or IV-F")
        return self._words.word("a type of drone").upper()

    def _sortie(self, shuttle: str) -> Clauses:
        words, launch = self._words, self._step.activity.craft_launches.add(shuttle=shuttle)
        speed = _setting(launch, "speed", lambda: words.number("a speed", 0, FULL_TURN))
        trigger = _setting(launch, "trigger", lambda: words.number("a range", 1, CONTROL_RANGE))
        facing = _setting(launch, "facing", words.direction)
        return {
            "at": self._target,
            "at speed": speed,
            "speed": speed,
            "facing": facing,
            "trigger": trigger,
        }

    def defend(self, _: str) -> Clauses:
        defence = self._step.defence
        defence.SetInParent()
        return {"with": lambda: defence.means.extend(self._weapons())}

    def web(self, _: str) -> Clauses:
        words, cast = self._words, self._step.web
        cast.SetInParent()
        words.take("at", "in")
        self._named_target("a hex")
        return {
            "toward": _setting(cast, "direction", words.direction),
            "length": _setting(cast, "length", lambda: words.number("a length", 1, LONGEST_WEB)),
            "with": _setting(cast, "weapon", lambda: words.word("a web caster")),
        }

    def bid(self, _: str) -> Clauses:
        words, bid = self._words, self._step.bid
        words.take("up to")
        bid.energy = words.number("an amount of energy", 0, MOST_BID)
        return {"against": self._target, "rotate": _setting(bid, "rotate", words.direction)}

    def grab(self, verb: str) -> Clauses:
        grips = {"tractor": pb.GRIP_UNSPECIFIED, "release": pb.GRIP_RELEASE}
        self._step.activity.grabs.add(grip=grips.get(verb, pb.GRIP_BREAK_FREE))
        self._target()
        return {}

    def hand(self, verb: str) -> Clauses:
        handover = self._step.activity.handovers.add()
        self._named_target("a drone")
        if verb != "abandon":
            self._words.one_of("to")
            if not (ship := self._words.name()):
                raise self._words.expected("a ship")
            handover.ship = ship
        return {}

    def decelerate(self, _: str) -> Clauses:
        words, shields = self._words, self._step.activity.decelerations.add().shields
        words.take("shields", "shield")
        while is_number(words.next) and len(shields) < 6:
            shields.append(words.number("a shield", 1, 6))
        return {}

    def switch(self, verb: str) -> Clauses:
        is_on = self._words.one_of("on", "off") == "on"
        self._step.activity.switches.add(system=SYSTEMS[verb], on=is_on)
        return {}

    def retune(self, verb: str) -> Clauses:
        retuning = self._step.activity.retunings.add()
        clauses = {
            kind: _setting(retuning, kind, lambda: self._words.number("points", 0, AS_MANY_AS_CAN))
            for kind in ("ecm", "eccm")
        }
        clauses.pop(verb)()
        return clauses

    def shield(self, verb: str) -> Clauses:
        words, switch = self._words, self._step.activity.switches.add(on=verb == "raise")
        if verb == "drop" and words.take("booster packs", "packs"):
            switch.system = pb.SYSTEM_BOOSTER_PACKS
        else:
            words.one_of("shield")
            switch.system, switch.shield = pb.SYSTEM_SHIELD, words.number("a shield", 1, 6)
        return {}

    def sphere(self, _: str) -> Clauses:
        words, order = self._words, self._step.activity.spheres.add()
        order.drop = words.one_of("radius", "off") == "off"
        if not order.drop:
            order.radius = words.number("a radius", RADII[0], RADII[-1])
        return {"with": _setting(order, "weapon", lambda: words.word("an ESG"))}

    def _how_many(self, *nouns: str) -> int:
        number = self._words.number(f"a number of {nouns[0]}", 1, AS_MANY_AS_CAN)
        self._words.take(*nouns)
        return number

    def identify(self, verb: str) -> Clauses:
        probing = self._step.activity.probings.add(labs=AS_MANY_AS_CAN * (verb != "probe"))
        self._target()
        labs = _setting(probing, "labs", lambda: self._how_many("labs", "lab"))
        return {"with": labs} if probing.labs else {}

    def board(self, _: str) -> Clauses:
        sent = self._step.activity.transports.add(parties=AS_MANY_AS_CAN)
        self._target()
        return {"with": _setting(sent, "parties", lambda: self._how_many("parties", "party"))}

    def raid(self, _: str) -> Clauses:
        self._step.activity.transports.add(raid=self._words.word("a weapon or a kind of box"))
        return {"on": self._target}

    def land(self, verb: str) -> Clauses:
        step = self._step
        step.activity.landings.add()
        if verb == "land":
            self._target()
        else:
            self._named_target("a ship")
            step.ship, step.target = step.target, step.ship
        return {}

    def self_destruct(self, _: str) -> Clauses:
        self._step.activity.self_destructs.append("")
        return {}


# A verb comes before any other that it begins with.
_VERBS: dict[str, Callable[[Reading, str], Clauses]] = {
    **dict.fromkeys(("move", "go", "turn"), Reading.move),
    **dict.fromkeys(("pursue", "chase"), Reading.pursue),
    **dict.fromkeys(("flee from", "flee"), Reading.flee),
    **dict.fromkeys(("head for", "head to"), Reading.head_for),
    **dict.fromkeys(SYSTEMS, Reading.switch),
    "fire": Reading.fire,
    "launch": Reading.launch,
    "defend": Reading.defend,
    **dict.fromkeys(("web", "cast web"), Reading.web),
    "esg": Reading.sphere,
    "bid": Reading.bid,
    **dict.fromkeys(("tractor", "release", "break free of", "break free"), Reading.grab),
    **dict.fromkeys(("hand over", "hand", "abandon"), Reading.hand),
    "decelerate": Reading.decelerate,
    **dict.fromkeys(("drop", "raise"), Reading.shield),
    **dict.fromkeys(("identify", "probe"), Reading.identify),
    **dict.fromkeys(("ecm", "eccm"), Reading.retune),
    "board": Reading.board,
    "raid": Reading.raid,
    **dict.fromkeys(("land on", "land"), Reading.land),
    "self destruct": Reading.self_destruct,
}
