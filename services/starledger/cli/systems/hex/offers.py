"""The options of a hex game's prompts, in words."""

from collections.abc import Sequence
from itertools import groupby

from starledger import v1 as pb
from starledger.cli.render.terminal import say, table
from starledger.cli.systems.hex import activity_offer, energy_offer, ship_sheet
from starledger.cli.systems.hex.battlefield import Battlefield
from starledger.cli.systems.hex.spelling import label
from starledger.cli.systems.interface import Examples
from starledger.client import Game
from starledger.common.clock import Time
from starledger.common.words import listed

NEAREST_TARGETS = 4

_EVERY_IMPULSE = (pb.QUESTION_MOVE, pb.QUESTION_TAC, pb.QUESTION_ACTIVITY, pb.QUESTION_FIRE)


def offer(_game: Game, view: pb.BoardView, prompt: pb.PromptView, in_full: bool) -> Examples:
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
    _shifts(prompt.hex.shifts, of_beams=question == pb.QUESTION_ACTIVITY)
    several = examples and len(prompt.prompt.units) > 1 and question != pb.QUESTION_REDRAW
    return Examples(
        examples,
        f"--until {_soon(view)}" if question in _EVERY_IMPULSE else "",
        "For several units, add --more to each order but the last." if several else "",
    )


def _shifts(shifts: Sequence[pb.EcmShift], *, of_beams: bool) -> None:
    for ship, group in groupby(sorted(shifts, key=lambda x: x.ship), lambda x: x.ship):
        if of_beams:
            odds = [f"{x.beams_work_on} or less against {x.target}" for x in group]
            say(f"  Because of ECM, {ship}'s beams need a roll of {listed(odds)}.")
        else:
            odds = [f"{x.shift} against {x.target}" for x in group]
            say(f"  ECM worsens {ship}'s rolls by {listed(odds)}. The damage allows for that.")


def _soon(view: pb.BoardView) -> Time:
    """An eighth of a turn from now."""
    now, length = view.game.clock, view.game.turn_length
    turns, impulse = divmod(now.impulse - 1 + length // 8, length)
    return Time(now.turn + turns, impulse + 1)


def _outcome(option: pb.MoveOption, here: str) -> str:
    if option.barrier:
        return f"hits the barrier, and turns to face {option.facing}"
    if not option.hex:
        return "off the map"
    place, found = "stays in" if option.hex == here else "to", listed(option.meets)
    return f"{place} {option.hex} facing {option.facing}{found and ': '}{found}"


def _moves(view: pb.BoardView, prompt: pb.PromptView) -> list[list[str]]:
    field, lines = Battlefield(view), list[str]()
    defaults = {each.ship: each for each in prompt.default_order.move.manoeuvres}
    for name, group in groupby(prompt.hex.moves, lambda each: each.manoeuvre.ship):
        options = list(group)
        width = max(len(each.text) for each in options)
        say(f"  {field.whereabouts(name)}")
        for option in options:
            is_default = option.manoeuvre == defaults.get(name, pb.Manoeuvre(ship=name))
            outcome = _outcome(option, field.pieces[name].helm.hex)
            say(f"    {option.text:<{width}}   {outcome}{' (default)' * is_default}")
        lines += (f"{label(name)} {each.text}" for each in options[1:2])
    return [lines[:2]] if lines else []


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


def _shot_flags(shot: pb.Shot) -> list[str]:
    flags = {
        "--low-power": shot.low_power,
        "--overload": shot.load == pb.LOAD_OVERLOAD and not shot.overload,
        f"--overload-by={shot.overload}": shot.overload,
        "--suicide": shot.load == pb.LOAD_SUICIDE,
        "--direct": shot.direct,
        "--uim": shot.uim,
    }
    return [flag for flag, is_set in flags.items() if is_set]


def _fire(options: Sequence[pb.ShotOption]) -> list[list[str]]:
    if not options:
        say("  Nothing can fire.")
        return []
    alike: dict[tuple[str, str, str, str], list[str]] = {}
    for each in options:
        key = (each.shot.ship, " ".join(_shot_flags(each.shot)), each.energy, _targets(each))
        alike.setdefault(key, []).extend(each.shot.weapons)
    rows = (
        (ship, " ".join([*weapons, flags]), energy, targets)
        for (ship, flags, energy, targets), weapons in alike.items()
    )
    table(["Ship", "Weapons", ">Energy", "Target (range): mean damage of each, for points"], rows)
    say("The default is to hold fire.")
    shot = options[0].shot
    target = max(options[0].targets, key=lambda each: (each.expected_damage, -each.range)).target
    return [["fire", shot.ship, *shot.weapons, "--at", target, *_shot_flags(shot)]]
