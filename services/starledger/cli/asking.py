"""A prompt in words: what may be done, what happens otherwise, and what to type."""

import shlex
from collections.abc import Iterator, Sequence
from itertools import groupby

from starledger import v1 as pb
from starledger.cli import battlefield
from starledger.cli.order_words import form_words, order_words, shot_flags, way_word
from starledger.cli.terminal import say, table
from starledger.domain.game.clock import Time
from starledger.domain.game.play_by_play import pass_told, question_told
from starledger.domain.game.words import listed
from starledger.domain.hex.arming import load_name
from starledger.domain.hex.house_rules import HouseRules

NEAREST_TARGETS = 4

_A_WHILE = 4


def waiting(view: pb.BoardView) -> str:
    if view.game.stage == pb.STAGE_MUSTERING:
        ready = {muster.player for muster in view.musters}
        idle = [seat.name for seat in view.seats if seat.name not in ready]
        if idle:
            return f"Waiting for {listed(idle)} to muster."
        if len({muster.side for muster in view.musters}) < 2:
            return "Waiting for fleets on two sides."
        return "Waiting for the host to start the game."
    if not (asked := [each.prompt for each in view.prompts if not each.prompt.answered]):
        return "" if view.game.stage == pb.STAGE_PLAYING else "The game has ended."
    seats = listed([each.seat for each in asked])
    return f"Waiting for {seats} to {question_told(asked[0].question)}."


def describe(
    view: pb.BoardView, seat: str, prompt: pb.PromptView | None, draft: pb.Order | None, flag: str
) -> None:
    """`flag` ends each command that is offered."""
    now = f"{Time.of(view.game.clock)} " if view.game.stage == pb.STAGE_PLAYING else ""
    if prompt and prompt.HasField("hex") and not prompt.prompt.answered:
        say(f"{now}{prompt.text}")
        _offer(view, prompt, flag)
    else:
        say(f"{now}{waiting(view)}")
    if prompt and prompt.HasField("sealed"):
        _order(f"Sealed for prompt {prompt.prompt.id}, and open to change", prompt.sealed)
    if draft:
        _order("Drafted", draft)
        say(f"To send it: starledger order seal{flag}")
    if seat in view.passes:
        say(f"{seat} is passing until {pass_told(view.passes[seat])}.")


def _order(label: str, order: pb.Order) -> None:
    lines = order_words(order)
    say(f"{label}:" + ("".join(f"\n  {line}" for line in lines) or " the default."))


def _offer(view: pb.BoardView, prompt: pb.PromptView, flag: str) -> None:
    match prompt.prompt.question:
        case pb.QUESTION_ENERGY:
            examples = _energy(prompt)
        case pb.QUESTION_MOVE | pb.QUESTION_TAC:
            examples = _moves(view, prompt)
        case pb.QUESTION_ACTIVITY:
            examples = _activity(prompt.hex)
        case _:
            examples = _fire(prompt.hex.shots)
    say("Type, for example:")
    for example in (*examples, ["default"]):
        say(f"  starledger order {shlex.join(example)}{flag}")
    if prompt.prompt.question != pb.QUESTION_ENERGY:
        say(f"  starledger pass --until {_soon(view)}{flag}")
    if examples and len(prompt.prompt.units) > 1:
        say("For several ships, add --more to each order but the last.")


def _soon(view: pb.BoardView) -> Time:
    house = HouseRules.of(view.game.setup.rulings)
    return house.time(house.tick(Time.of(view.game.clock)) + house.scaled(_A_WHILE))


def _power(ship: pb.EnergyOptions) -> Iterator[str]:
    total, awr = ship.warp + ship.impulse + ship.reactor, f", {ship.awr} of it AWR" * bool(ship.awr)
    yield (
        f"Power {total} ({ship.warp} warp, {ship.impulse} impulse, {ship.reactor} reactor{awr}). "
        f"Batteries {ship.battery} of {ship.battery_capacity}."
    )
    yield (
        f"Life support {ship.life_support}, shields {ship.full_shields} "
        f"(minimum {ship.minimum_shields}), fire control {ship.fire_control}. "
        f"Room for {ship.capacitor_room} in the phasers."
    )
    het = "" if ship.cadet_form else f", a high energy turn {ship.het_cost}"
    yield (
        f"Speed costs {ship.move_cost} a point, up to {ship.top_speed}; "
        f"changing direction {ship.braking}{het}."
    )
    yield from _arming(ship.arming)
    if ship.free_overload not in ("", "0"):
        yield f"This turn, {ship.free_overload} energy of photon overloads is free."
    if ship.repairs:
        jobs = ", ".join(f"{job.box} {job.points}" for job in ship.repairs)
        yield f"{ship.damage_control} repair points, toward: {jobs}."


def _arming(options: Sequence[pb.ArmingOption]) -> Iterator[str]:
    def price(option: pb.ArmingOption) -> str:
        notes = [f"{option.warp} warp"] if option.warp not in ("", "0") else []
        notes += [] if option.ready else ["not ready this turn"]
        remark = f" ({', '.join(notes)})" if notes else ""
        return f"{load_name(option.arming.load)} {option.energy}{remark}"

    alike: dict[str, list[str]] = {}
    for weapon, loads in groupby(options, lambda each: each.arming.weapon):
        alike.setdefault(", ".join(map(price, loads)), []).append(weapon)
    return (f"{', '.join(weapons)}: {prices}." for prices, weapons in alike.items())


def _energy(prompt: pb.PromptView) -> list[list[str]]:
    forms = prompt.default_order.energy.forms
    for ship, form in zip(prompt.hex.energy, forms, strict=True):
        say(f"  {ship.ship}{', on the Cadet form' * ship.cadet_form}")
        for line in (*_power(ship), f"Default: {form_words(form)}."):
            say(f"    {line}")
    return [["energy", forms[0].ship, "--speed", str(forms[0].speed)]]


def _moves(view: pb.BoardView, prompt: pb.PromptView) -> list[list[str]]:
    field, examples = battlefield.field_of(view), list[str]()
    defaults = {each.ship: way_word(each) for each in prompt.default_order.move.manoeuvres}
    for name, group in groupby(prompt.hex.moves, lambda each: each.manoeuvre.ship):
        options, ship = list(group), field.ship(name)
        say(f"  {battlefield.whereabouts(ship)}")
        for option in options:
            word = way_word(option.manoeuvre)
            place = "stays in" if option.hex == ship.helm.hex else "to"
            end = f"{place} {option.hex} facing {option.facing}" if option.hex else "off the map"
            say(f"    {word:<11} {end}{' (default)' * (word == defaults.get(name, 'straight'))}")
        examples += [name, way_word(options[1].manoeuvre)] if options[1:] else []
    return [["move", *examples[:4]]] if examples else []


def _activity(options: pb.HexOptions) -> list[list[str]]:
    examples = []
    alike: dict[tuple[str, str, str], list[str]] = {}
    for each in options.launches:
        launch = each.launch
        load = f" --drone {launch.drone}" if launch.drone else " --pseudo" * launch.pseudo
        alike.setdefault((launch.ship, load, listed(each.targets, "or")), []).append(launch.weapon)
    for (ship, load, targets), weapons in alike.items():
        say(f"  {ship} can launch {' '.join(weapons)}{load} at {targets}.")
    for first in options.launches[:1]:
        words = ["launch", first.launch.ship, first.launch.weapon, "--at", first.targets[0]]
        examples.append(words + ["--pseudo"] * first.launch.pseudo)
    for drone in options.handovers:
        takers = f", or handed to {listed(drone.ships, 'or')}" if drone.ships else ""
        say(f"  {drone.seeker} can be released{takers}.")
    for drone in options.handovers[:1]:
        to = ["--to", drone.ships[0]] if drone.ships else ["--release"]
        examples.append(["handover", drone.seeker, *to])
    if options.decelerations:
        say(f"  {listed(options.decelerations)} can announce an emergency deceleration.")
        examples.append(["decelerate", options.decelerations[0]])
    say("  The default is to do nothing." if examples else "  There is nothing that you can do.")
    return examples


def _targets(option: pb.ShotOption) -> str:
    nearest = sorted(option.targets, key=lambda each: each.range)
    told = [f"{each.target} ({each.range}): {each.expected_damage:.1f}" for each in nearest]
    more = [f"{len(told) - NEAREST_TARGETS} more"] if told[NEAREST_TARGETS:] else []
    return ", ".join(told[:NEAREST_TARGETS] + more)


def _fire(options: Sequence[pb.ShotOption]) -> list[list[str]]:
    if not options:
        say("  Nothing can fire.")
        return []
    alike: dict[tuple[str, str, str, str], list[str]] = {}
    for each in options:
        key = (each.shot.ship, " ".join(shot_flags(each.shot)), each.energy, _targets(each))
        alike.setdefault(key, []).extend(each.shot.weapons)
    rows = (
        (ship, " ".join([*weapons, flags]), energy, targets)
        for (ship, flags, energy, targets), weapons in alike.items()
    )
    table(["Ship", "Weapons", ">Energy", "Target (range): mean damage of each"], rows)
    say("The default is to hold fire.")
    shot, target = options[0].shot, min(options[0].targets, key=lambda each: each.range).target
    return [["fire", shot.ship, *shot.weapons, "--at", target, *shot_flags(shot)]]
