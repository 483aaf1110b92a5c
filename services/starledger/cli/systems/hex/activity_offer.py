"""An activity prompt in words. It comes on every impulse, so what is always open gets one line."""

import textwrap
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from starledger import v1 as pb
from starledger.cli.render.terminal import say
from starledger.cli.systems.hex.spelling import named
from starledger.common.words import count, listed

_GRIPS = {
    pb.GRIP_UNSPECIFIED: "tractor",
    pb.GRIP_RELEASE: "release",
    pb.GRIP_BREAK_FREE: "break free of",
}
_GRIP_FLAGS = {pb.GRIP_RELEASE: ["--release"], pb.GRIP_BREAK_FREE: ["--break-free"]}
_BRIEF_EXAMPLES = 2
_WIDTH = 100


class Offer(NamedTuple):
    unit: str
    deed: str
    """It follows "can"."""
    example: list[str]
    routine: bool = False


def _at(option: pb.LaunchOption | pb.CraftLaunchOption) -> str:
    weakened = {
        name: f" (ECM lets {share:.0%} through)" for name, share in option.strengths.items()
    }
    return listed([name + weakened.get(name, "") for name in option.targets], "or")


def _launches(options: Iterable[pb.LaunchOption]) -> Iterator[Offer]:
    alike: dict[tuple[str, tuple[str, ...], str, str, int], list[str]] = {}
    for each in options:
        launch = each.launch
        load = ("--drone", launch.drone) if launch.drone else ("--pseudo",) * launch.pseudo
        way = launch.ship, load, _at(each), each.targets[0], each.torpedoes
        alike.setdefault(way, []).append(launch.weapon)
    for (ship, load, targets, first, torpedoes), weapons in alike.items():
        deed = f"launch {' '.join([*weapons, *load])} at {targets}"
        deed += f", as a shotgun for up to {torpedoes} of them with --more" * bool(torpedoes)
        yield Offer(ship, deed, ["launch", ship, weapons[0], "--at", first, *load])


def _handovers(options: Iterable[pb.HandoverOption]) -> Iterator[Offer]:
    for drone in options:
        takers = f", or handed to {listed(drone.ships, 'or')}" if drone.ships else ""
        to = ["--to", drone.ships[0]] if drone.ships else ["--release"]
        yield Offer(drone.seeker, f"be released{takers}", ["handover", drone.seeker, *to], True)


def _grabs(options: Iterable[pb.Grab]) -> Iterator[Offer]:
    alike: dict[tuple[str, pb.Grip.ValueType], list[str]] = {}
    for each in options:
        alike.setdefault((each.ship, each.grip), []).append(each.target)
    for (ship, grip), targets in alike.items():
        example = ["tractor", ship, "--at", targets[0], *_GRIP_FLAGS.get(grip, ())]
        yield Offer(ship, f"{_GRIPS[grip]} {listed(targets, 'or')}", example)


def usual_parties(option: pb.TransportOption) -> int:
    return max(1, min(option.transport.parties, option.aboard - option.keep_aboard))


def _transports(options: Iterable[pb.TransportOption], in_full: bool) -> Iterator[Offer]:
    for each in options:
        ship, target = each.transport.ship, each.transport.target
        sent, most = usual_parties(each), each.transport.parties
        parties = f"{count(sent, 'party', 'parties')}, leaving {each.aboard - sent} aboard"
        more = f", or with up to {most}" * (most > sent)
        yield Offer(ship, f"board {target} with {parties}{more}", ["board", ship, "--at", target])
        if each.raids:
            boxes = f"'s {listed(each.raids, 'or')}" if in_full else ""
            yield Offer(
                ship, f"raid {target}{boxes}", ["raid", ship, each.raids[0], "--at", target]
            )


def _probings(options: Iterable[pb.Probing]) -> Iterator[Offer]:
    alike: dict[tuple[str, int], list[str]] = {}
    for each in options:
        alike.setdefault((each.ship, each.labs), []).append(each.target)
    for (ship, labs), targets in alike.items():
        deed = f"identify {listed(targets, 'or')} with {count(labs, 'lab') if labs else 'a probe'}"
        yield Offer(ship, deed, ["identify", ship, "--at", targets[0], *["--probe"] * (not labs)])


def _sorties(options: Iterable[pb.CraftLaunchOption]) -> Iterator[Offer]:
    for _, group in groupby(options, lambda x: (x.launch.ship, x.mission, x.top_speed)):
        first, *_ = alike = list(group)
        ship, names = first.launch.ship, [each.launch.shuttle for each in alike]
        mission = f" ({named(pb.Mission, first.mission)})" if first.mission else ""
        at = f" at {_at(first)}" if first.targets else ""
        deed = f"launch {listed(names, 'or')}{mission}{at}, at speed {first.top_speed} or less"
        aim = ["--at", first.targets[0]] if first.targets else []
        yield Offer(ship, deed, ["shuttle", ship, names[0], *aim], routine=not first.mission)


def _switches(options: Iterable[pb.Switch]) -> Iterator[Offer]:
    alike: dict[tuple[str, pb.System.ValueType, bool], list[pb.Switch]] = {}
    for each in options:
        alike.setdefault((each.ship, each.system, each.on), []).append(each)
    for (ship, system, on), (first, *others) in alike.items():
        state, verb = ("on", "raise") if on else ("off", "drop")
        deed, *flags = {
            pb.SYSTEM_FIRE_CONTROL: [
                f"turn fire control {state}",
                f"--{'no-' * (not on)}fire-control",
            ],
            pb.SYSTEM_CLOAK: [f"turn its cloak {state}", f"--{'no-' * (not on)}cloak"],
            pb.SYSTEM_SHIELD: [f"{verb} shield #{first.shield}", f"--{verb}", str(first.shield)],
            pb.SYSTEM_BOOSTER_PACKS: ["drop its booster packs", "--drop-packs"],
        }[system]
        deed = listed([deed, *(f"#{each.shield}" for each in others)], "or")
        routine = not on and system != pb.SYSTEM_CLOAK
        yield Offer(ship, deed, ["switch", ship, *flags], routine)


def _spheres(options: Iterable[pb.SphereOption]) -> Iterator[Offer]:
    for each in options:
        ship, generator = each.sphere.ship, each.sphere.weapon
        if each.sphere.drop:
            example = ["esg", ship, generator, "--drop"]
            yield Offer(ship, f"drop the field of {generator}", example, routine=True)
        else:
            strengths = "/".join(map(str, each.strengths))
            deed = f"announce {generator}, of strength {strengths} at radius 0/1/2/3"
            yield Offer(ship, deed, ["esg", ship, generator, "--radius", "1"])


def _retunings(options: Iterable[pb.RetuningOption]) -> Iterator[Offer]:
    for each in options:
        ship, jammer = each.retuning.ship, each.jammer
        if (eccm := min(jammer.ecm, each.most_eccm)) > each.retuning.eccm:
            deed = f"meet {jammer.ship}'s {jammer.ecm} ECM with {eccm} ECCM, from its batteries"
            yield Offer(ship, deed, ["switch", ship, "--eccm", str(eccm)])
        deed = (
            f"change to at most {each.most_ecm} ECM or {each.most_eccm} ECCM, {each.limit} in all, "
            f"adding up to {each.reserve} from its batteries"
        )
        yield Offer(ship, deed, ["switch", ship, "--ecm", str(each.most_ecm)], routine=True)


def _offers(options: pb.HexOptions, in_full: bool) -> Iterator[Offer]:
    yield from _launches(options.launches)
    yield from _spheres(options.spheres)
    yield from _grabs(options.grabs)
    yield from _transports(options.transports, in_full)
    yield from _probings(options.probings)
    for each in options.landings:
        yield Offer(each.craft, f"land on {each.ship}", ["land", each.craft, "--on", each.ship])
    yield from _sorties(options.craft_launches)
    yield from _switches(options.switches)
    yield from _retunings(options.retunings)
    yield from _handovers(options.handovers)
    for ship in options.decelerations:
        yield Offer(ship, "announce an emergency deceleration", ["decelerate", ship], True)
    for ship in options.self_destructs:
        yield Offer(ship, "self-destruct", ["self-destruct", ship], True)


def _wrapped(line: str) -> str:
    return textwrap.fill(
        line, _WIDTH, initial_indent=" " * 2, subsequent_indent=" " * 4, break_on_hyphens=False
    )


def offer(options: pb.HexOptions, in_full: bool) -> list[list[str]]:
    """Prints the options, and gives some orders to type."""
    offers = list(_offers(options, in_full))
    if not offers:
        say("  There is nothing that you can do.")
    shown = [each for each in offers if in_full or not each.routine]
    for unit in dict.fromkeys(each.unit for each in shown):
        deeds = [each.deed for each in shown if each.unit == unit]
        for deed in deeds if in_full else ["; ".join(deeds)]:
            say(_wrapped(f"{unit} can {deed}."))
    if others := [*dict.fromkeys(each.example[0] for each in offers if each not in shown)]:
        opening = "Also" if shown else "You can"
        say(f"  {opening} order {listed(others, 'or')}. For details: starledger prompt --all")
    examples: dict[str, list[str]] = {}
    for each in shown:
        examples.setdefault(each.example[0], each.example)
    return list(examples.values())[: None if in_full else _BRIEF_EXAMPLES]
