"""The options of `order energy`. Each is a line of the notation's energy form."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from starledger.cli.options import Many, option
from starledger.cli.parse import notation
from starledger.cli.systems.hex.spelling import word
from starledger.common.amounts import from_figure

_LOADS = (
    "standard, overload, proximity, suicide, enveloping, shotgun, delayed, overload:AMOUNT or off"
)
_MISSIONS = "suicide, scatter-pack, weasel, suicide:ENERGY or off"
_SWITCHES = {
    "reverse": ("forward", "reverse"),
    "fire_control": ("fire control off", "fire control on"),
    "cloak": ("cloak off", "cloak on"),
}

_line = partial(option, panel="Either form")
_full = partial(option, panel="The full form only")


@dataclass
class Lines:
    again: Annotated[bool, _line("--again", None, "The nearest legal form to last turn's.")] = False
    speed: Annotated[int | None, _line("--speed", "N", "Default: up to its present speed.")] = None
    reverse: Annotated[bool | None, _line("--reverse/--forward", None, "Default: as now.")] = None
    arm: Annotated[Many, _line("--arm", "WEAPON=LOAD", f"{_LOADS}. Web or ESG: 1 to 5.")] = None
    phasers: Annotated[str, _line("--phasers", "ENERGY", "Default: fill the capacitor.")] = ""
    shields: Annotated[str, _line("--shields", "LEVEL", "full, minimum or off.")] = ""
    fire_control: Annotated[
        bool | None, _line("--fire-control/--no-fire-control", None, "Default: on.")
    ] = None
    recharge: Annotated[str, _line("--recharge", "ENERGY", "Default: what is left over.")] = ""
    self_destruct: Annotated[bool, _line("--self-destruct", None, "Before impulse 1.")] = False
    reinforce: Annotated[Many, _full("--reinforce", "SHIELD=ENERGY", "Like 1=4.")] = None
    general: Annotated[int, _full("--general", "ENERGY", "General reinforcement.")] = 0
    change: Annotated[Many, _full("--change", "IMPULSE=SPEED", "A plotted change of speed.")] = None
    hets: Annotated[int, _full("--hets", "N", "High energy turns.")] = 0
    tacs: Annotated[int, _full("--tacs", "N", "Warp tactical manoeuvres.")] = 0
    impulse_tac: Annotated[bool, _full("--impulse-tac", None, "The impulse one.")] = False
    braking_shortfall: Annotated[int, _full("--braking-shortfall", "N", "Braking left unpaid.")] = 0
    repair_shield: Annotated[Many, _full("--repair-shield", "SHIELD=BOXES", "At 2 each.")] = None
    repair: Annotated[Many, _full("--repair", "BOX=POINTS", "Like battery=2.")] = None
    reserve_warp: Annotated[str, _full("--reserve-warp", "ENERGY", "Warp for the batteries.")] = ""
    battery: Annotated[str, _full("--battery", "ENERGY", "Draw this, to make room for it.")] = ""
    tractors: Annotated[int | None, _full("--tractors", "ENERGY", "To hold, or to resist.")] = None
    transporters: Annotated[str, _full("--transporters", "ENERGY", "At 0.2 a use.")] = ""
    cloak: Annotated[bool | None, _full("--cloak/--no-cloak", None, "Default: if it is on.")] = None
    probes: Annotated[int | None, _full("--probes", "N", "Arm or hold so many.")] = None
    shuttle: Annotated[Many, _full("--shuttle", "NAME=MISSION", f"{_MISSIONS}.")] = None
    guard: Annotated[Many, _full("--guard", "BOXES", "Like bridge,ph1; or off.")] = None
    ecm: Annotated[int, _full("--ecm", "POINTS", "At 1 each.")] = 0
    eccm: Annotated[int, _full("--eccm", "POINTS", "At 1 each.")] = 0
    double: Annotated[Many, _full("--double", "ENGINES", "Like warp, or left-warp,impulse.")] = None

    def spelled(self) -> list[str]:
        """Such as "arm photons overload 2", for --arm photons=overload:2."""
        lines = []
        for name, given in vars(self).items():
            keyword = name.replace("_", "-")
            if given == getattr(Lines, name):
                continue
            if isinstance(given, bool):
                lines.append(_SWITCHES[name][given] if name in _SWITCHES else keyword)
            elif isinstance(given, list):
                for item in notation.items(given):
                    parts = (part.strip().removeprefix("#") for part in re.split("[=:]", item))
                    lines.append(" ".join([keyword, *map(word, parts)]))
            else:
                lines.append(f"{keyword} {word(from_figure(str(given)))}")
        return lines
