"""The options of a hex game's prompts, in words."""

from collections.abc import Sequence
from itertools import groupby

from starledger import v1 as pb
from starledger.cli.render.terminal import say, table
from starledger.cli.systems.hex import (
    activity_offer,
    battlefield,
    energy_offer,
    scenery,
    ship_sheet,
)
from starledger.cli.systems.hex.order_words import barrier_flags, shot_flags, way_word
from starledger.cli.systems.interface import Examples
from starledger.common.clock import Time
from starledger.common.words import listed
from starledger.domain.hex.field import Ship
from starledger.domain.hex.house_rules import HouseRules

NEAREST_TARGETS = 4

_A_WHILE = 4
_EVERY_IMPULSE = (pb.QUESTION_MOVE, pb.QUESTION_TAC, pb.QUESTION_ACTIVITY, pb.QUESTION_FIRE)


def offer(view: pb.BoardView, prompt: pb.PromptView, in_full: bool) -> Examples:
    match question := prompt.prompt.question:
        case pb.QUESTION_ENERGY:
            examples = energy_offer.offer(prompt)
        case pb.QUESTION_MOVE | pb.QUESTION_TAC:
            examples = _moves(view, prompt)
        case pb.QUESTION_ACTIVITY:
            examples = activity_offer.offer(prompt.hex, in_full)
        case pb.QUESTION_TRACTOR:
            examples = _bids(prompt)
        case pb.QUESTION_READY:
            examples = _ready(prompt.hex.berths)
        case pb.QUESTION_REDRAW:
            examples = _redraws(prompt.hex.berths)
        case _:
            webs = _webs(prompt.hex.webs)
            examples = _fire(prompt.hex.shots) + webs
    several = examples and len(prompt.prompt.units) > 1 and question != pb.QUESTION_REDRAW
    return Examples(
        examples,
        f"--until {_soon(view)}" if question in _EVERY_IMPULSE else "",
        "For several units, add --more to each order but the last." if several else "",
    )


def _soon(view: pb.BoardView) -> Time:
    house = HouseRules.of(view.game.setup.rulings)
    return house.time(house.tick(Time.of(view.game.clock)) + house.scaled(_A_WHILE))


def _outcome(option: pb.MoveOption, ship: Ship) -> str:
    if option.barrier:
        return f"hits the barrier, and turns to face {option.facing}"
    if not option.hex:
        return "off the map"
    place = "stays in" if option.hex == ship.helm.hex else "to"
    found = listed(scenery.contents(ship.field, option.hex))
    return f"{place} {option.hex} facing {option.facing}{found and ': '}{found}"


def _moves(view: pb.BoardView, prompt: pb.PromptView) -> list[list[str]]:
    field, pairs, flags = battlefield.field_of(view), list[str](), list[str]()
    defaults = {each.ship: way_word(each) for each in prompt.default_order.move.manoeuvres}
    for name, group in groupby(prompt.hex.moves, lambda each: each.manoeuvre.ship):
        options, ship = list(group), field.ship(name)
        words = [" ".join([way_word(x.manoeuvre), *barrier_flags(x.manoeuvre)]) for x in options]
        say(f"  {battlefield.whereabouts(ship)}")
        for word, option in zip(words, options, strict=True):
            is_default = word == defaults.get(name, "straight")
            width = max(11, *map(len, words))
            say(f"    {word:<{width}} {_outcome(option, ship)}{' (default)' * is_default}")
        for second in options[1:2]:
            pairs += [name, way_word(second.manoeuvre)]
            flags = flags or barrier_flags(second.manoeuvre)
    return [["move", *pairs[:4], *flags]] if pairs else []


def _bids(prompt: pb.PromptView) -> list[list[str]]:
    defaults = {(x.ship, x.target): x.energy for x in prompt.default_order.tractor.bids}
    for option in prompt.hex.bids:
        bid = option.bid
        aim = (
            f"hold {bid.target}, at {option.cost} a point"
            if option.holder
            else f"resist {bid.target}"
        )
        default = defaults.get((bid.ship, bid.target), bid.energy)
        say(f"  {bid.ship} can bid up to {bid.energy} to {aim}. Default: {default}.")
        if option.rotations:
            say(f"    If it wins, it can --rotate {listed(option.rotations, 'or')}.")
    first = (each.bid for each in prompt.hex.bids[:1])
    return [["bid", bid.ship, str(bid.energy), "--at", bid.target] for bid in first]


def _drawn(berth: pb.BerthOption) -> str:
    return f"{berth.berth}: {berth.seat} drew {berth.design} (BPV {berth.bpv}), for {berth.hex}."


def _ready(berths: Sequence[pb.BerthOption]) -> list[list[str]]:
    for berth in berths:
        say(f"  {_drawn(berth)} Its sheet: starledger board --ship {berth.berth}")
        for refit in berth.refits:
            say(f"    {ship_sheet.refit_told(refit)}")
    say("  The default is no refits, facing the middle of the map.")
    first = berths[0]
    taken = ["--refit", first.refits[0].name] if first.refits else []
    return [["ready", *[first.berth] * (len(berths) > 1), *taken, "--facing", "A"]]


def _redraws(berths: Sequence[pb.BerthOption]) -> list[list[str]]:
    for berth in berths:
        say(f"  {_drawn(berth)}")
    say("  It takes a majority of the other players. The default is to let every draw stand.")
    return [["redraw", berths[0].berth]]


def _webs(options: Sequence[pb.WebOption]) -> list[list[str]]:
    for each in options:
        reach = f"with {each.energy} energy, out to range {each.range}"
        say(f"  {each.cast.ship} can cast web from {each.cast.weapon}, {reach}.")
    return [["web", x.cast.ship, x.cast.weapon, "--hex", x.cast.hex] for x in options[:1]]


def _targets(option: pb.ShotOption) -> str:
    nearest = sorted(option.targets, key=lambda each: each.range)
    told = [
        f"{x.target} ({x.range}): {x.expected_damage:.1f} for {x.expected_points:+z.1f}"
        for x in nearest
    ]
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
    table(["Ship", "Weapons", ">Energy", "Target (range): mean damage of each, for points"], rows)
    say("The default is to hold fire.")
    shot = options[0].shot
    target = max(options[0].targets, key=lambda each: (each.expected_damage, -each.range)).target
    return [["fire", shot.ship, *shot.weapons, "--at", target, *shot_flags(shot)]]
