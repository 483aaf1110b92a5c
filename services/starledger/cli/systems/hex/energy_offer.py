"""An energy prompt in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from starledger import v1 as pb
from starledger.cli.render.terminal import say
from starledger.cli.systems.hex.spelling import named
from starledger.common.amounts import figure


def _power(ship: pb.EnergyOptions) -> Iterator[str]:
    total, awr = ship.warp + ship.impulse + ship.reactor, f", {ship.awr} of it AWR" * bool(ship.awr)
    yield (
        f"Power {total} ({ship.warp} warp, {ship.impulse} impulse, {ship.reactor} reactor{awr}). "
        f"Batteries {figure(ship.battery)} of {ship.battery_capacity}."
    )
    yield (
        f"Life support {ship.life_support}, shields {ship.full_shields} "
        f"(minimum {ship.minimum_shields}), fire control {ship.fire_control}. "
        f"Room for {figure(ship.capacitor_room)} in the phasers."
    )
    het = "" if ship.cadet_form else f", a high energy turn {figure(ship.het_cost)}"
    yield (
        f"Speed costs {figure(ship.move_cost)} a point, up to {ship.top_speed}; "
        f"changing direction {figure(ship.braking)}{het}."
    )
    if ship.whole_numbers and not ship.move_cost.isdecimal():
        yield "Each line is rounded up to a whole number."
    yield from _arming(ship.arming)
    if ship.free_overload not in ("", "0"):
        yield f"This turn, {figure(ship.free_overload)} energy of photon overloads is free."
    if ship.repairs:
        jobs = ", ".join(f"{job.box} {job.points}" for job in ship.repairs)
        yield f"{ship.damage_control} repair points, toward: {jobs}."


def _arming(options: Sequence[pb.ArmingOption]) -> Iterator[str]:
    def price(option: pb.ArmingOption) -> str:
        notes = [f"{figure(option.warp)} warp"] if option.warp not in ("", "0") else []
        notes += [] if option.ready else ["not ready this turn"]
        remark = f" ({', '.join(notes)})" if notes else ""
        return f"{named(pb.Load, option.arming.load, 'standard')} {figure(option.energy)}{remark}"

    alike: dict[str, list[str]] = {}
    for weapon, loads in groupby(options, lambda each: each.arming.weapon):
        alike.setdefault(", ".join(map(price, loads)), []).append(weapon)
    return (f"{', '.join(weapons)}: {prices}." for prices, weapons in alike.items())


def _equipment(ship: pb.EnergyOptions) -> Iterator[str]:
    lines = {
        "--tractors": ship.tractors,
        f"--transporters up to {figure(ship.transporters)}": ship.transporters not in ("", "0"),
        f"--cloak for {ship.cloak}": ship.cloak,
        f"--probes up to {ship.probes}": ship.probes,
        f"--guard up to {ship.guards} boxes": ship.guards,
        f"--ecm and --eccm up to {ship.electronic_warfare} in all": ship.electronic_warfare,
    }
    if offered := [words for words, has in lines.items() if has]:
        yield f"Also {', '.join(offered)}."
    if jammer := ship.jammer.ship:
        yield f"{jammer} has {ship.jammer.ecm} ECM just now. As much --eccm would cancel that."
    if engines := [f"{each.engine} for {each.energy} more" for each in ship.doubling]:
        yield f"--double {', '.join(engines)}. That costs boxes when the turn ends."
    alike: dict[str, list[str]] = {}
    for shuttle, options in groupby(ship.shuttles, lambda each: each.arming.shuttle):
        prices = (
            f"{named(pb.Mission, x.arming.mission)} {x.energy}{'' if x.ready else ' (not ready)'}"
            for x in options
        )
        alike.setdefault(", ".join(prices), []).append(shuttle)
    yield from (f"--shuttle {', '.join(names)}: {prices}." for prices, names in alike.items())


def offer(prompt: pb.PromptView) -> list[list[str]]:
    """Prints the options, and gives some orders to type."""
    default = prompt.default_order.energy
    for ship, form in zip(prompt.hex.energy, default.forms, strict=True):
        say(f"  {ship.ship}{', on the Cadet form' * ship.cadet_form}")
        for line in (*_power(ship), *_equipment(ship), f"Default: {ship.default_text}."):
            say(f"    {line}")
        if ship.HasField("like_last_turn") and ship.like_last_turn != form:
            say(f"    Like last turn, with --again: {ship.like_last_turn_text}.")
    for craft in prompt.hex.throttles:
        boosted = craft.without_packs < craft.top_speed
        packs = f", or {craft.without_packs} without its packs" if boosted else ""
        say(f"  {craft.craft} can fly at up to {craft.top_speed}{packs}.")
    speeds = [(form.ship, form.speed) for form in default.forms[:1]]
    speeds += [(each.craft, each.top_speed) for each in prompt.hex.throttles[:1]]
    return [["energy", name, "--speed", str(speed)] for name, speed in speeds]
