"""New ships: who is owed one, the draw, the table's redraw, refits and coming into play."""

from collections import Counter
from collections.abc import Iterator, Mapping

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.common.refusal import Refusal, illegal
from starledger.common.words import clean_name, fold, listed
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import BattleView, Ship
from starledger.domain.hex.ships.boxes import WARP, Box
from starledger.domain.hex.ships.commission import (
    check_place,
    commission,
    unused_name,
    why_not_named,
)
from starledger.domain.hex.ships.design import PF
from starledger.domain.hex.ships.shipyard import refitted
from starledger.domain.hex.space.map import DIRECTIONS, HEXES, MIDDLE, toward
from starledger.domain.scenarios.spring_cleaning.refereed import pile

ONLY_THE_LEADER_HAS = (Box.SHUTTLE, Box.TRACTOR, Box.TRANSPORTER)


def berths(battle: BattleView) -> Mapping[str, pb.Berth]:
    return battle.board.parts(pb.Berth)


def _draws(battle: BattleView) -> dict[str, pb.Berth]:
    """An override can book a berth after the turn's draws, and that one waits for the next."""
    return {name: berth for name, berth in berths(battle).items() if berth.HasField("design")}


def book(battle: Battle, seat: str, *, shop: str = "", place: str = "") -> None:
    """A player is owed a ship: from this shop, in this hex, or else from a random shop."""
    battle.umpire.put(battle.new_name("berth"), pb.Berth(seat=seat, shop=shop, hex=place))


def leave_play(battle: Battle, ship: Ship, *, replaced: bool, shop: str = "") -> None:
    """Call it before the ship is removed. A flotilla is replaced when its last PF goes."""
    hulls = battle.board.parts(pb.Hull)
    hull = hulls[ship.name]
    sisters = [battle.ship(x) for x, each in hulls.items() if each == hull and x != ship.name]
    if not sisters:
        pile.discard(battle.umpire, hull.sheet)
    if ship.is_captured:
        owed = replaced
    else:
        is_last = all(sister.seat != ship.seat for sister in sisters)
        owed = is_last and (replaced or ship.design.sheet.flotilla > 1)
    if owed:
        book(battle, ship.seat, shop=shop)


def draw_ships(battle: Battle) -> None:
    """SG.464: a player with no ship of their own, and none to come, gets one from a random shop."""
    provided = {ship.seat for ship in battle.ships if not ship.is_captured}
    provided |= {berth.seat for berth in berths(battle).values()}
    for seat in battle.umpire.play.seats.values():
        if seat.name not in provided and not seat.left and not seat.leaving:
            book(battle, seat.name)
    for name, berth in list(berths(battle).items()):
        if not battle.umpire.play.seats[berth.seat].leaving:
            _draw(battle, name)


def draw_for_newcomer(battle: Battle, seat: str) -> None:
    book(battle, seat)
    _draw(battle, list(berths(battle))[-1])


def _draw(battle: Battle, name: str, put_back: int | None = None) -> None:
    seat = battle.umpire.play.seats[berths(battle)[name].seat]
    sheet, design = pile.draw(battle.umpire, seat.balance, put_back)
    berth = battle.umpire.edit(name, pb.Berth)
    berth.sheet = sheet
    berth.design.CopyFrom(design)
    if not berth.hex:
        shop = battle.unit(berth.shop) if berth.shop else battle.umpire.pick(battle.docks)
        berth.shop, berth.hex = shop.name, shop.helm.hex
    battle.umpire.record(pb.Event(arena=pb.ArenaEvent(ship_drawn=_drawn(berth))))


def _drawn(berth: pb.Berth) -> pb.Drawn:
    design = berth.design
    count = design.flotilla or 1
    return pb.Drawn(seat=berth.seat, design=design.name, bpv=design.bpv, count=count, hex=berth.hex)


def berth_option(battle: BattleView, name: str) -> pb.BerthOption:
    berth, design = berths(battle)[name], berths(battle)[name].design
    return pb.BerthOption(
        berth=name,
        seat=berth.seat,
        design=design.name,
        bpv=design.bpv,
        refits=design.refits,
        hex=berth.hex,
    )


def _named(names: list[str], asked: list[str], rule: str, field: str) -> list[str]:
    chosen = [fold(each[:100]) for each in asked]
    if len(set(chosen)) < len(chosen) or not set(chosen) <= set(names):
        raise illegal(rule, field, f"Name each of these at most once: {listed(names)}.")
    return chosen


# SG.73


def others_draws(battle: BattleView) -> dict[str, list[str]]:
    """By each seat that has a ship or a berth."""
    present = {ship.seat for ship in battle.ships} | {each.seat for each in berths(battle).values()}
    return {
        seat: [
            name
            for name, berth in _draws(battle).items()
            if berth.seat != seat and not berth.redrawn
        ]
        for seat in battle.sides
        if seat in present
    }


def check_redraw(battle: BattleView, seat: str, order: pb.Redraw) -> list[str]:
    return _named(others_draws(battle)[seat], order.berths[:], "SG.73", "berths")


def redraw(battle: Battle, orders: Mapping[str, pb.Order]) -> None:
    """A majority of the other players can demand it, once."""
    others = len(others_draws(battle)) - 1
    demands = Counter(
        x for seat, each in orders.items() for x in check_redraw(battle, seat, each.redraw)
    )
    for name in [name for name in berths(battle) if 2 * demands[name] > others]:
        berth = copied(berths(battle)[name])
        battle.umpire.record(pb.Event(arena=pb.ArenaEvent(redraw_demanded=_drawn(berth))))
        _draw(battle, name, put_back=berth.sheet)
        pile.discard(battle.umpire, berth.sheet)
    for name in _draws(battle):
        battle.umpire.edit(name, pb.Berth).redrawn = True


# SG.44


def own_draws(battle: BattleView) -> dict[str, list[str]]:
    return {
        seat: [x for x, each in _draws(battle).items() if each.seat == seat]
        for seat in battle.sides
    }


def check_ready(battle: BattleView, seat: str, order: pb.Readying) -> dict[str, pb.Readied]:
    names = _named(own_draws(battle)[seat], [each.berth for each in order.ships], "SG.44", "berth")
    for name, readied in zip(names, order.ships, strict=True):
        try:
            refitted(berths(battle)[name].design, readied.refits)
            check_place("", readied.facing)
            wanted = clean_name(readied.name, "name") if readied.name else ""
        except Refusal as refusal:
            raise illegal("SG.44", refusal.field, refusal.message) from None
        if reason := why_not_named(wanted, _names_in_use(battle)):
            raise illegal("orders", "name", reason)
    return dict(zip(names, order.ships, strict=True))


def _names_in_use(battle: BattleView) -> set[str]:
    return {fold(name) for name in battle.helms}


def emerge(battle: Battle, orders: Mapping[str, pb.Order]) -> None:
    """SG.461: at Weapon Status III and speed max, heading as its captain likes."""
    chosen: dict[str, pb.Readied] = {}
    for seat, order in orders.items():
        chosen |= check_ready(battle, seat, order.ready)
    for name, berth in _draws(battle).items():
        readied, place = chosen.get(name, pb.Readied()), HEXES[berth.hex]
        facing = DIRECTIONS.get(readied.facing.upper(), toward(place, MIDDLE))
        battle.umpire.remove(name)
        for sheet in _sheets(refitted(berth.design, readied.refits)):
            called = unused_name(
                clean_name(readied.name or sheet.name, "name"), _names_in_use(battle)
            )
            battle.umpire.put(called, pb.Hull(sheet=berth.sheet, draw=name))
            commission(battle, berth.seat, called, sheet, place, facing)


def _sheets(design: pb.HexDesign) -> Iterator[pb.HexDesign]:
    """SG.42: a PF has booster packs, which double its warp unless its sheet says otherwise."""
    if design.size_class == PF and not design.boxes.get(Box.PACK):
        design.boxes[Box.PACK] = sum(design.boxes.get(engine, 0) for engine in WARP)
    yield design
    follower = copied(design)
    del follower.fighters[:]
    for box in ONLY_THE_LEADER_HAS:
        follower.boxes.pop(box, None)
    yield from [follower] * (design.flotilla - 1)
