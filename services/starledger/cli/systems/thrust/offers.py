"""The options of a Full Thrust game's prompts, in words."""

from collections.abc import Sequence
from itertools import groupby

from starledger import v1 as pb
from starledger.cli.render.terminal import say, table
from starledger.cli.systems.interface import Examples
from starledger.cli.systems.thrust import helm
from starledger.cli.systems.thrust.battlefield import Battlefield, Unit
from starledger.cli.systems.thrust.points import between, spot_told
from starledger.client import Game
from starledger.common.phrases import track_told
from starledger.common.words import count, listed

NEAREST_TARGETS = 4

Orders = list[list[str]]


def offer(game: Game, view: pb.BoardView, prompt: pb.PromptView, in_full: bool) -> Examples:
    field, options, passing = Battlefield(view), prompt.thrust, ""
    match prompt.prompt.question:
        case pb.QUESTION_PLOT:
            return helm.offer(game, field, prompt, in_full)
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
    say(f"  {_default(game, prompt)}")
    return Examples(orders, passing)


def _default(game: Game, prompt: pb.PromptView) -> str:
    order = prompt.default_order
    if order.defence.guards or order.repairs.jobs:
        return f"Default: {'; '.join(game.read_order(onto=order).lines)}."
    if prompt.prompt.question in (pb.QUESTION_FLIGHT, pb.QUESTION_BROADSIDE):
        return "One goes at a time. The default gives up the turns of all that are left."
    return "The default is to do nothing."


def _entries(field: Battlefield, options: Sequence[pb.EntryOptions]) -> Orders:
    for each in options:
        say(f"  {each.ship} enters at {track_told(each.track)}, unless you say.")
    reach, adrift = options[0].reach, [each for each in field.values() if not each.seat]
    say(f"  Choose its x, from {-reach:g} in the west to {reach:g} in the east.")
    for first, last in zip(adrift[:1], adrift[-1:], strict=True):
        drift = f"course {first.piece.track.course}, velocity {first.piece.track.velocity}"
        say(f"  The derelicts lie from {spot_told(first.at)} to {spot_told(last.at)}, on {drift}.")
    return [["enter", options[0].ship, f"{options[0].track.at.x - 6:g}"]]


def _bound_for(field: Battlefield, unit: Unit) -> None:
    for enemy in field.enemies(unit)[:NEAREST_TARGETS]:
        end, way = spot_told(enemy.brief.bound_for), between(unit.at, enemy.brief.bound_for)
        say(f"    Straight on, {enemy.name} ends at {end}, {way:.1f} MU off.")


def _flight(field: Battlefield, group: str) -> list[str]:
    """For an example: to the nearest enemy, or else to where it is."""
    enemies = (field.short(each.name) for each in field.enemies(field[group]))
    here = spot_told(field[group].at).strip("()").replace(" ", "")
    return ["fly", group, "--to", next(enemies, here)]


def _group(group: Unit, reach: int) -> None:
    where = f"at {spot_told(group.at)}, facing {group.piece.track.course}"
    say(f"  {group.name} ({group.brief.identity}) is {where}. It can fly {reach} MU.")


def _flights(field: Battlefield, options: Sequence[pb.GroupOptions]) -> Orders:
    for each in options:
        _group(field[each.group], each.reach)
        _bound_for(field, field[each.group])
    return [_flight(field, x.group) for x in options[:1]]


def _sorties(field: Battlefield, options: Sequence[pb.GroupOptions]) -> Orders:
    for each in options:
        _group(group := field[each.group], each.reach)
        if each.targets:
            say(f"    From there it can attack {listed(each.targets, 'or')}.")
        if each.dogfights_only:
            say("    It can attack only other fighters.")
        nearest = [] if each.dogfights_only else field.enemies(group)[:NEAREST_TARGETS]
        for enemy in (e for e in nearest if e.name not in each.targets):
            say(f"    {enemy.name} is {between(group.at, enemy.at):.1f} MU off.")
        if each.carriers:
            say(f"    There is room for it on {listed(each.carriers, 'or')}.")
    attacks = [["attack", x.group, "--at", field.short(t)] for x in options for t in x.targets]
    flights = [_flight(field, x.group) for x in options if x.reach]
    landings = [["land", x.group, "--on", ship] for x in options for ship in x.carriers]
    return (attacks or flights)[:1] + landings[:1]


def _salvos(field: Battlefield, options: Sequence[pb.LauncherOptions]) -> Orders:
    if not options:
        say("  Nothing can launch.")
    for name, launchers in groupby(options, lambda each: each.ship):
        track = field[name].piece.track
        way = f"facing {track.facing}" if track.facing else f"on course {track.course}"
        say(f"  {name} is at {spot_told(track.at)}, {way}.")
        for each in launchers:
            reach = f"reaches {each.range} MU through {listed(each.arcs)}"
            bolt = f"a class {each.bolt} bolt that bursts on all within {each.seeks} MU"
            load = bolt if each.bolt else count(each.salvos, "salvo")
            say(f"    {each.weapon} {reach}, with {load}.")
        _bound_for(field, field[name])
    orders = [
        ["salvo", field.short(each.ship), each.weapon, "--at", field.short(enemy.name)]
        for each in options
        for enemy in field.enemies(field[each.ship])
        if enemy.name in each.targets
    ]
    if options and not orders:
        say("  None of those points is in reach. To aim at another: order salvo --at X,Y")
    return orders[:1]


def _guards(field: Battlefield, options: Sequence[pb.GuardOptions]) -> Orders:
    orders: Orders = []
    for each in options:
        guns = [x.name for x in each.weapons if x.gives_up_shot and not x.once]
        once = [x.name for x in each.weapons if x.once]
        more = f", and {listed(once)} for one shot in the game" * bool(once)
        more += f", and {listed(guns)} in place of a shot at a ship" * bool(guns)
        say(f"  {each.ship} has {listed(each.pds) or 'no PDS'}{more}.")
        if each.attackers:
            say(f"    It is attacked by {listed(each.attackers)}.")
        if each.nearby:
            say(f"    It can cover {count(each.adfc, 'friend')} from {listed(each.nearby)}.")
        threats = dict.fromkeys(name for x in each.weapons for name in x.targets)
        if others := [x for x in threats if x not in (*each.attackers, *each.nearby)]:
            say(f"    With no ADFC, {listed(once)} can cover friends from {listed(others)}.")
        for threat in threats:
            weapons = [x.name for x in each.weapons if threat in x.targets]
            weapons = [x for x in weapons if x not in once] or weapons[:1]
            weapons.sort(key=lambda name: name not in each.pds)
            orders.append(["defend", field.short(each.ship), *weapons, "--at", threat])
    return orders[:1]


def _priority(field: Battlefield, bearing: pb.Bearing) -> tuple[bool, bool, float]:
    target = field.get(bearing.target)
    return not (target and target.seat), bool(target and target.is_prize), bearing.range


def _broadsides(
    field: Battlefield, options: Sequence[pb.BroadsideOptions], in_full: bool
) -> Orders:
    rows, orders, left_out = list[list[object]](), list[list[str]](), 0
    for option in options:
        aims: dict[tuple[str, bool], list[pb.Bearing]] = {}
        for each in sorted(option.bearings, key=lambda each: _priority(field, each)):
            aims.setdefault((each.target, each.kind == "wave-gun"), []).append(each)
        shown = list(aims.items())[: None if in_full else NEAREST_TARGETS]
        left_out += len(aims) - len(shown)
        for (target, is_wave), bearings in shown:
            first, weapons = bearings[0], [each.weapon for each in bearings]
            mean = sum(each.expected for each in bearings)
            where = [target or "nothing", f"{first.range:.1f}", first.arc]
            rows.append([option.ship, option.firecons, *where, f"{mean:.1f}", " ".join(weapons)])
            aimed = weapons[:1] if is_wave else ["all", "--at", field.short(target)]
            if target and field[target].seat:
                orders.append(["fire", field.short(option.ship), *aimed])
    if not rows:
        say("  Nothing can fire.")
        return []
    table(["Ship", ">Firecons", "Target", ">Range", "Arc", ">Mean damage", "Weapons"], rows)
    if left_out:
        say(f"  `starledger prompt --all` lists {left_out} more.")
    if not orders:
        say("  No enemy is among them.")
    return orders[:1]


def _manned(ship: Unit) -> str:
    aboard = "crew unknown" if ship.seat and not ship.design.mass else ship.brief.crews or "empty"
    return f"{ship.name} ({aboard})"


def _crossings(field: Battlefield, offered: pb.ThrustOptions) -> Orders:
    options = offered.crossings
    for name, group in groupby(options, lambda each: each.ship):
        ways = list(group)
        most = "its last factor, with --abandon," if ways[0].abandon else f"up to {ways[0].parties}"
        targets = listed([_manned(field[each.target]) for each in ways], "or")
        say(f"  {name} can send {most} to {targets}.")
        if 0 < (guard := offered.keep_aboard[name]) < sum(field[name].parties.values()):
            say(f"    Unless you give --parties, it keeps at least {guard} aboard.")
    useful = sorted(options, key=lambda each: (each.abandon, bool(field[each.target].seat)))
    return [
        ["board", field.short(x.ship), "--at", field.short(x.target), "--parties", "1"]
        for x in useful[:1]
        if not x.abandon
    ]


def _repairs(field: Battlefield, options: Sequence[pb.RepairsOptions]) -> Orders:
    for each in options:
        parties = count(each.parties, "party", "parties")
        say(f"  {each.ship} has {parties}, for {listed(each.systems, 'or') or 'nothing'}.")
        if each.core:
            say("    Its power core may explode. Unless it is mended, --dump-core or --abandon.")
    return [
        ["repair", field.short(each.ship), system]
        for each in options
        for system in each.systems
        if each.parties
    ][:1]
