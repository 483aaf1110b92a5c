"""The options of a Full Thrust game's prompts, in words."""

from collections.abc import Sequence
from itertools import groupby

from starledger import v1 as pb
from starledger.cli.render.terminal import say, table
from starledger.cli.systems.interface import Examples
from starledger.cli.systems.thrust import helm
from starledger.cli.systems.thrust.battlefield import crews_told
from starledger.cli.systems.thrust.naming import short_name, typed_point
from starledger.common.words import count, listed
from starledger.domain.scenarios.grave_yard.refereed.briefs import field_of
from starledger.domain.scenarios.grave_yard.refereed.forecast import after, track_told
from starledger.domain.thrust.field import Field, Group, Ship, Unit
from starledger.domain.thrust.narration.orders import order_told
from starledger.domain.thrust.ships.design import Kind
from starledger.domain.thrust.space.geometry import Point

NEAREST_TARGETS = 4

Orders = list[list[str]]


def offer(view: pb.BoardView, prompt: pb.PromptView, in_full: bool) -> Examples:
    field, options, passing = field_of(view), prompt.thrust, ""
    match prompt.prompt.question:
        case pb.QUESTION_PLOT:
            return helm.offer(field, options.plots, in_full)
        case pb.QUESTION_ENTRY:
            return Examples(_entries(field, options.entries))
        case pb.QUESTION_FLIGHT:
            orders = _flights(field, options.groups)
        case pb.QUESTION_MISSILES:
            orders = _salvos(field, options.launchers)
        case pb.QUESTION_SORTIES:
            orders = _sorties(field, options.groups)
        case pb.QUESTION_DEFENCE:
            orders = _guards(field, options.guards)
        case pb.QUESTION_BROADSIDE:
            orders, passing = _broadsides(field, options.broadsides, in_full), "--ask board"
        case pb.QUESTION_BOARDING:
            orders = _crossings(field, options)
        case _:
            orders = _repairs(field, options.repairs)
    say(f"  {_default(prompt)}")
    return Examples(orders, passing)


def _default(prompt: pb.PromptView) -> str:
    order = prompt.default_order
    if order.defence.guards or order.repairs.jobs:
        return f"Default: {order_told(order)}."
    if prompt.prompt.question in (pb.QUESTION_FLIGHT, pb.QUESTION_BROADSIDE):
        return "One goes at a time. The default gives up the turns of all that are left."
    return "The default is to do nothing."


def _entries(field: Field, options: Sequence[pb.EntryOptions]) -> Orders:
    for each in options:
        say(f"  {each.ship} enters at {track_told(each.track)}, unless you say.")
    reach, adrift = options[0].reach, [ship for ship in field.ships if not ship.seat]
    say(f"  Choose its x, from {-reach:g} in the west to {reach:g} in the east.")
    for first, last in zip(adrift[:1], adrift[-1:], strict=True):
        drift = f"course {first.track.course}, velocity {first.track.velocity}"
        say(f"  The derelicts lie from {first.at} to {last.at}, on {drift}.")
    return [["enter", options[0].ship, f"{options[0].track.at.x - 6:g}"]]


def _enemies(unit: Unit) -> list[Ship]:
    """The nearest first, and prizes last."""
    enemies = (each for each in unit.field.targets_for(unit) if each.seat)
    return sorted(enemies, key=lambda each: (each.is_prize, unit.range_to(each)))


def _bound_for(unit: Unit) -> None:
    for enemy in _enemies(unit)[:NEAREST_TARGETS]:
        end = Point.of(after(enemy).at)
        say(f"    Straight on, {enemy.name} ends at {end}, {unit.at.range_to(end):.1f} MU off.")


def _quarry(unit: Unit) -> str:
    """For an example: the nearest enemy, or else a point that is dead ahead."""
    ahead = typed_point(unit.at.ahead(unit.track.course, 1))
    return next((short_name(unit.field, enemy.name) for enemy in _enemies(unit)), ahead)


def _in_reach(ship: Ship, launcher: pb.LauncherOptions) -> list[Ship]:
    ends = ((enemy, Point.of(after(enemy).at)) for enemy in _enemies(ship))
    return [
        enemy
        for enemy, end in ends
        if ship.at.is_within(launcher.range, end) and set(ship.arcs_holding(end)) & {*launcher.arcs}
    ]


def _group(group: Group, reach: int) -> None:
    strength = f"{count(group.state.craft, 'fighter')}, {group.state.endurance} endurance"
    where = f"at {group.at}, facing {group.track.course}"
    say(f"  {group.name} ({strength}) is {where}. It can fly {reach} MU.")


def _flights(field: Field, options: Sequence[pb.GroupOptions]) -> Orders:
    for each in options:
        _group(Group(field, each.group), each.reach)
        _bound_for(Group(field, each.group))
    return [["fly", x.group, "--to", _quarry(Group(field, x.group))] for x in options[:1]]


def _sorties(field: Field, options: Sequence[pb.GroupOptions]) -> Orders:
    for each in options:
        _group(group := Group(field, each.group), each.reach)
        if each.targets:
            say(f"    From there it can attack {listed(each.targets, 'or')}.")
        for enemy in (e for e in _enemies(group)[:NEAREST_TARGETS] if e.name not in each.targets):
            say(f"    {enemy.name} is {group.range_to(enemy):.1f} MU off.")
        if each.carriers:
            say(f"    There is room for it on {listed(each.carriers, 'or')}.")
    attacks = [
        ["attack", x.group, "--at", short_name(field, t)] for x in options for t in x.targets
    ]
    flights = [["fly", x.group, "--to", _quarry(Group(field, x.group))] for x in options if x.reach]
    landings = [["land", x.group, "--on", ship] for x in options for ship in x.carriers]
    return (attacks or flights)[:1] + landings[:1]


def _salvos(field: Field, options: Sequence[pb.LauncherOptions]) -> Orders:
    if not options:
        say("  Nothing can launch.")
    for name, launchers in groupby(options, lambda each: each.ship):
        say(f"  {name} is at {field.ship(name).at}, on course {field.ship(name).track.course}.")
        for each in launchers:
            reach = f"reaches {each.range} MU through {listed(each.arcs)}"
            say(f"    {each.weapon} {reach}, with {count(each.salvos, 'salvo')}.")
        _bound_for(field.ship(name))
    orders = [
        ["salvo", short_name(field, each.ship), each.weapon, "--at", short_name(field, enemy.name)]
        for each in options
        for enemy in _in_reach(field.ship(each.ship), each)
    ]
    if options and not orders:
        say("  None of those points is in reach. To aim at another: order salvo --at X,Y")
    return orders[:1]


def _guards(field: Field, options: Sequence[pb.GuardOptions]) -> Orders:
    orders: Orders = []
    for each in options:
        beams = f", and {listed(each.beams)} in place of a shot at a ship" if each.beams else ""
        say(f"  {each.ship} has {listed(each.pds) or 'no PDS'}{beams}.")
        if each.attackers:
            say(f"    It is attacked by {listed(each.attackers)}.")
        if each.nearby:
            say(f"    It can cover {count(each.adfc, 'friend')} from {listed(each.nearby)}.")
        if weapons := [*each.pds, *(each.beams if each.attackers else ())]:
            ship = short_name(field, each.ship)
            orders += (
                ["defend", ship, *weapons, "--at", a] for a in (*each.attackers, *each.nearby)
            )
    return orders[:1]


def _priority(field: Field, bearing: pb.Bearing) -> tuple[bool, bool, float]:
    target = field.ship(bearing.target)
    return not target.seat, target.is_prize, bearing.range


def _broadsides(field: Field, options: Sequence[pb.BroadsideOptions], in_full: bool) -> Orders:
    rows, orders, left_out = list[list[object]](), list[list[str]](), 0
    for option in options:
        aims: dict[tuple[str, bool], list[pb.Bearing]] = {}
        for each in sorted(option.bearings, key=lambda each: _priority(field, each)):
            aims.setdefault((each.target, each.kind == Kind.WAVE_GUN), []).append(each)
        shown = list(aims.items())[: None if in_full else NEAREST_TARGETS]
        left_out += len(aims) - len(shown)
        for (target, is_wave), bearings in shown:
            first, weapons = bearings[0], [each.weapon for each in bearings]
            mean = sum(each.expected for each in bearings)
            where = [target or "nothing", f"{first.range:.1f}", first.arc]
            rows.append([option.ship, option.firecons, *where, f"{mean:.1f}", " ".join(weapons)])
            aimed = weapons[:1] if is_wave else ["all", "--at", short_name(field, target)]
            if field.ship(target).seat:
                orders.append(["fire", short_name(field, option.ship), *aimed])
    if not rows:
        say("  Nothing can fire.")
        return []
    table(["Ship", ">Firecons", "Target", ">Range", "Arc", ">Mean damage", "Weapons"], rows)
    if left_out:
        say(f"  `starledger prompt --all` lists {left_out} more.")
    if not orders:
        say("  No enemy is among them.")
    return orders[:1]


def _manned(ship: Ship) -> str:
    aboard = "crew unknown" if ship.is_contact and ship.seat else crews_told(ship) or "empty"
    return f"{ship.name} ({aboard})"


def _crossings(field: Field, offered: pb.ThrustOptions) -> Orders:
    options = offered.crossings
    for name, group in groupby(options, lambda each: each.ship):
        ways = list(group)
        most = "its last factor, with --abandon," if ways[0].abandon else f"up to {ways[0].parties}"
        targets = listed([_manned(field.ship(each.target)) for each in ways], "or")
        say(f"  {name} can send {most} to {targets}.")
        ship, guard = field.ship(name), offered.keep_aboard[name]
        if 0 < guard < ship.parties_of(ship.side):
            say(f"    Unless you give --parties, it keeps at least {guard} aboard.")
    useful = sorted(options, key=lambda each: (each.abandon, bool(field.ship(each.target).seat)))
    return [
        ["board", short_name(field, x.ship), "--at", short_name(field, x.target), "--parties", "1"]
        for x in useful[:1]
        if not x.abandon
    ]


def _repairs(field: Field, options: Sequence[pb.RepairsOptions]) -> Orders:
    for each in options:
        parties = count(each.parties, "party", "parties")
        say(f"  {each.ship} has {parties}, for {listed(each.systems, 'or') or 'nothing'}.")
        if each.core:
            say("    Its power core may explode. Unless it is mended, --dump-core or --abandon.")
    return [
        ["repair", short_name(field, each.ship), system]
        for each in options
        for system in each.systems
        if each.parties
    ][:1]
