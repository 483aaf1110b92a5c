"""Writing a plan in the usual spelling. Whatever is wrong with a message shows in its text."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from typing import Any

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.common.refusal import bad_value
from starledger.common.words import fold
from starledger.domain.hex.equipment.tractors import GRIP_WORDS
from starledger.domain.hex.plans.step_reading import CRAFT, STEERS, SYSTEMS
from starledger.domain.hex.plans.steps import AS_MANY_AS_CAN, kind_of
from starledger.domain.hex.plans.words import is_number, quoted, spelled_name

_STEERS = {steer: words for words, steer in STEERS.items()}
_SYSTEMS = {system: words for words, system in SYSTEMS.items()}
_HEADINGS = {
    pb.HEADING_UNSPECIFIED: "straight",
    pb.HEADING_PURSUE: "pursue",
    pb.HEADING_FLEE: "flee",
    pb.HEADING_FOR: "head for",
}
_LOADS = {pb.LOAD_UNSPECIFIED: "", pb.LOAD_OVERLOAD: "overloaded", pb.LOAD_SUICIDE: "suicide"}
_AMOUNT = re.compile(r"[0-9./]+")
_TARGET_FIELDS = {"web": "hex", "handovers": "seeker", "landings": "craft"}

Parts = list[str]


def write_plan(plan: pb.Plan) -> str:
    """The steps that are still to come, and then the breaks."""
    return "\n".join([*_step_lines(plan), *map(break_text, plan.breaks)])


def _step_lines(plan: pb.Plan) -> Iterator[str]:
    pending = (step for step in plan.steps if not step.state)
    for ship, steps in groupby(pending, lambda step: step.ship):
        yield from [label(ship)] * bool(ship)
        yield from ("  " * bool(ship) + step_text(step) for step in steps)


def label(ship: str) -> str:
    return ship and f"{quoted(ship) if is_number(ship) else spelled_name(ship)}:"


def action_of(step: pb.PlanStep) -> Any:
    """Its one action. For an activity, that is the one entry in it."""
    if step.WhichOneof("action") is None:
        raise bad_value("plan", "The step does not say what to do.")
    if not step.HasField("activity"):
        return getattr(step, kind_of(step))
    entries = [entry for _, listed in step.activity.ListFields() for entry in listed]
    if len(entries) != 1:
        raise bad_value("plan", f"A step has one activity, and this has {len(entries)}.")
    return entries[0]


def lifted(step: pb.PlanStep) -> pb.PlanStep:
    """With the ship and the target of its action, where it names none of its own."""
    action, kind, step = action_of(step), kind_of(step), copied(step)
    if kind != "handovers":
        step.ship = step.ship or (
            action if isinstance(action, str) else getattr(action, "ship", "")
        )
    step.target = step.target or getattr(action, _TARGET_FIELDS.get(kind, "target"), "")
    return step


def step_text(step: pb.PlanStep) -> str:
    """Without its ship."""
    action, kind = action_of(step), kind_of(step)
    target = step.target and spelled_name(step.target)
    doing = _WRITERS[kind](action, target)
    if kind == "move" and doing[0] == "straight" and not step.impulse:
        doing.insert(0, "move")
    is_aimless = kind in _AIMLESS or (kind == "course" and not action.heading)
    parts = [
        _if(step.from_impulse, f"from {step.from_impulse}:"),
        _if(step.impulse, f"{step.impulse}:"),
        _if(step.always, "always"),
        *doing,
        _if(step.HasField("within"), f"within {step.within}"),
        _if(is_aimless and target, f"of {target}"),
    ]
    return " ".join(filter(None, parts))


def break_text(asked: pb.Break) -> str:
    conditions = {
        "range": f"within {asked.range}",
        "seeker_range": f"on seekers within {asked.seeker_range}",
        "launch": _if(asked.launch, "on launch"),
        "damage": f"on damage {asked.damage}",
        "impulse": f"at {asked.impulse}",
        "dropped": _if(asked.dropped, "on drop"),
    }
    condition = asked.WhichOneof("condition") or ""
    whose = _with("of" if condition == "range" else "from", asked.target)
    return " ".join(filter(None, ["break", conditions.get(condition), whose]))


def _if(is_so: object, words: str) -> str:
    return words if is_so else ""


def _with(keyword: str, value: str) -> str:
    return value and f"{keyword} {spelled_name(value)}"


def _toward(keyword: str, direction: str) -> str:
    is_letter = len(direction) == 1 and direction.isalpha()
    return f"{keyword} {direction.upper()}" if is_letter else _with(keyword, direction)


def _known(words: Mapping[Any, str], value: int, what: str) -> str:
    if value not in words:
        raise bad_value("plan", f"{value} is not a {what} that a step can have.")
    return words[value]


def _move(move: pb.Manoeuvre, _: str) -> Parts:
    steer, then, bounce = (
        _known(_STEERS, each, "way to steer") for each in (move.steer, move.then, move.at_barrier)
    )
    return [
        _if(move.steer or not move.het, steer),
        _toward("het", move.het),
        _if(move.then, then),
        _if(move.disengage, "disengage"),
        _if(move.at_barrier, f"bounce {bounce}"),
    ]


def _course(course: pb.StandingCourse, target: str) -> Parts:
    verb = _known(_HEADINGS, course.heading, "heading")
    return [
        verb,
        _if(course.heading, target),
        _if(course.standoff, f"at {course.standoff}"),
        _if(course.avoid_asteroids, "avoiding asteroids"),
    ]


def _fire(shot: pb.Shot, target: str) -> Parts:
    return [
        "fire",
        *map(spelled_name, shot.weapons),
        _if(target, f"at {target}"),
        _if(shot.low_power, "low-power"),
        _known(_LOADS, shot.load, "load"),
        f"by {shot.overload}" if _AMOUNT.fullmatch(shot.overload) else _with("by", shot.overload),
        _if(shot.direct, "direct"),
        _if(shot.uim, "with uim"),
        _if(shot.second_option, "second-option"),
    ]


def _launch(launch: pb.SeekerLaunch, target: str) -> Parts:
    is_ambiguous = CRAFT.fullmatch(fold(launch.weapon)) or fold(launch.weapon) == "decoys"
    return [
        "launch",
        quoted(launch.weapon) if is_ambiguous else spelled_name(launch.weapon),
        _if(launch.pseudo, "decoy"),
        _with("type", launch.drone),
        _if(target, f"at {target}"),
        _toward("facing", launch.facing),
    ]


def _sortie(launch: pb.CraftLaunch, target: str) -> Parts:
    return [
        "launch",
        spelled_name(launch.shuttle or "shuttle"),
        _if(target, f"at {target}"),
        _if(launch.HasField("speed"), f"speed {launch.speed}"),
        _toward("facing", launch.facing),
        _if(launch.trigger, f"trigger {launch.trigger}"),
    ]


def _defence(defence: pb.StandingDefence, _: str) -> Parts:
    return ["defend", _if(defence.means, "with"), *map(spelled_name, defence.means)]


def _web(cast: pb.WebCast, target: str) -> Parts:
    length = _if(cast.length, f"length {cast.length}")
    return ["web", target, _toward("toward", cast.direction), length, _with("with", cast.weapon)]


def _bid(bid: pb.Bid, target: str) -> Parts:
    return [f"bid {bid.energy}", _if(target, f"against {target}"), _toward("rotate", bid.rotate)]


def _grab(grab: pb.Grab, target: str) -> Parts:
    verb = _known(GRIP_WORDS, grab.grip, "grip")
    return [verb if target else verb.removesuffix(" of"), target]


def _handover(handover: pb.Handover, target: str) -> Parts:
    return ["hand" if handover.ship else "abandon", target, _with("to", handover.ship)]


def _deceleration(deceleration: pb.Deceleration, _: str) -> Parts:
    return ["decelerate", _if(deceleration.shields, "shields"), *map(str, deceleration.shields)]


def _switch(switch: pb.Switch, _: str) -> Parts:
    verb = "raise" if switch.on else "drop"
    if switch.system == pb.SYSTEM_SHIELD:
        return [verb, f"shield {switch.shield}"]
    if switch.system == pb.SYSTEM_BOOSTER_PACKS:
        return [verb, "packs"]
    return [_known(_SYSTEMS, switch.system, "system"), "on" if switch.on else "off"]


def _retuning(retuning: pb.Retuning, _: str) -> Parts:
    given = [kind for kind in ("ecm", "eccm") if retuning.HasField(kind)]
    return [f"{kind} {getattr(retuning, kind)}" for kind in given] or ["ecm"]


def _sphere(order: pb.SphereOrder, _: str) -> Parts:
    radius = _if(order.radius or not order.drop, f"radius {order.radius}")
    return ["esg", _if(order.drop, "off"), radius, _with("with", order.weapon)]


def _probing(probing: pb.Probing, target: str) -> Parts:
    labs = _if(probing.labs not in (0, AS_MANY_AS_CAN), f"with {probing.labs}")
    return ["identify" if probing.labs else "probe", target, labs]


def _transport(sent: pb.Transport, target: str) -> Parts:
    parties = f"with {sent.parties or 1}"
    if sent.raid:
        return [
            _with("raid", sent.raid),
            _if(target, f"on {target}"),
            _if(sent.parties > 1, parties),
        ]
    return ["board", target, _if(sent.parties != AS_MANY_AS_CAN, parties)]


_WRITERS: dict[str, Callable[[Any, str], Parts]] = {
    "move": _move,
    "course": _course,
    "fire": _fire,
    "launch": _launch,
    "launches": _launch,
    "craft_launches": _sortie,
    "defence": _defence,
    "web": _web,
    "bid": _bid,
    "grabs": _grab,
    "handovers": _handover,
    "decelerations": _deceleration,
    "switches": _switch,
    "retunings": _retuning,
    "spheres": _sphere,
    "probings": _probing,
    "transports": _transport,
    "landings": lambda _, target: ["land", target],
    "self_destructs": lambda _, __: ["self-destruct"],
}
_AIMLESS = (
    "move",
    "defence",
    "decelerations",
    "switches",
    "retunings",
    "self_destructs",
    "spheres",
)
"""Their target is only what their range is measured to."""
