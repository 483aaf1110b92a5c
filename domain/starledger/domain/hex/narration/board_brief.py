"""Adding to a view what the rules make of it, so that no frontend needs them."""

from collections.abc import Iterator

from starledger import v1 as pb
from starledger.common.refusal import not_found
from starledger.common.words import fold, suggestion
from starledger.domain.game.state.board import Position
from starledger.domain.hex.battle_view import BattleView, Ship, Unit, is_ship
from starledger.domain.hex.house_rules import HouseRules
from starledger.domain.hex.narration import units
from starledger.domain.hex.narration.fields import fields_at, rings
from starledger.domain.hex.narration.stores import stores_told, weapons_told
from starledger.domain.hex.plans.energy_lines import form_text
from starledger.domain.hex.plans.order_lines import move_text
from starledger.domain.hex.ships.layout import layout_of
from starledger.domain.hex.space.facing import facing_shields
from starledger.domain.hex.space.map import HEXES, LETTERS, grid, toward

_STEERING = (pb.QUESTION_MOVE, pb.QUESTION_TAC, pb.QUESTION_PLAN)


def add_briefs(view: pb.BoardView) -> None:
    battle, brief = (
        BattleView(Position.of(view), HouseRules.of(view.game.setup.rulings)),
        view.hex_brief,
    )
    has_barrier = any(piece.space.barrier for piece in view.board.pieces)
    view.hex_grid.CopyFrom(grid(pb.BOUNDARY_BARRIER if has_barrier else pb.BOUNDARY_EXIT))
    designs = _designs(battle)
    if name := _vantage(battle, view.vantage, list(designs)):
        view.vantage.ship = name
        brief.layout.CopyFrom(layout_of(designs[name]))
    observer = battle.ship(name) if name in battle.helms else None
    lookouts = {name}
    for asked in (each for each in view.prompts if each.HasField("default_order")):
        _explain_options(battle, asked)
        lookouts.update(asked.prompt.units if asked.prompt.question in _STEERING else ())
    brief.units.extend(_unit(x, observer, x.name in lookouts) for x in battle.units)
    brief.units.extend(_scenery(battle))


def _designs(battle: BattleView) -> dict[str, pb.HexDesign]:
    berths = battle.board.parts(pb.Berth).items()
    waiting = {name: berth.design for name, berth in berths if berth.HasField("design")}
    return {each.name: each.design.sheet for each in battle.vessels} | waiting


def _vantage(battle: BattleView, asked: pb.Vantage, names: list[str]) -> str:
    if not asked.ship:
        return next((x.name for x in battle.ships if fold(x.seat) == fold(asked.seat[:200])), "")
    if name := next((each for each in names if fold(each) == fold(asked.ship[:200])), ""):
        return name
    hint = suggestion(asked.ship, names)
    raise not_found("ship", f'No ship on the map is called "{asked.ship[:40]}".{hint}')


def _explain_options(battle: BattleView, asked: pb.PromptView) -> None:
    for move in asked.hex.moves:
        move.text = move_text(move.manoeuvre)
        if move.hex:
            move.meets.extend(units.contents(battle, move.hex))
            move.meets.extend(fields_at(battle, HEXES[move.hex], but_of=move.manoeuvre.ship))
    for options, form in zip(asked.hex.energy, asked.default_order.energy.forms, strict=True):
        options.default_text = form_text(form)
        if options.HasField("like_last_turn"):
            options.like_last_turn_text = form_text(options.like_last_turn)


def _unit(unit: Unit, observer: Ship | None, is_lookout: bool) -> pb.UnitBrief:
    brief = pb.UnitBrief(
        name=unit.name,
        place=units.place(unit),
        notes=units.notes(unit),
        secrets=units.secrets(unit),
        shields=units.shields(unit) if is_ship(unit) else (),
        rings=rings(unit) if is_ship(unit) else (),
        seen=_sighting(observer, unit) if observer and observer is not unit else None,
    )
    if isinstance(unit, Ship) and units.is_known(unit):
        brief.stores.extend(stores_told(unit))
        brief.weapons.update(weapons_told(unit))
    if is_lookout and (enemies := [x for x in unit.battle.ships if x.side != unit.side]):
        brief.nearest_enemy.CopyFrom(_sighting(unit, min(enemies, key=unit.range_to)))
    return brief


def _sighting(observer: Unit, unit: Unit) -> pb.HexSighting:
    def facing(one: Unit, other: Unit) -> list[int]:
        return [each + 1 for each in facing_shields(one, other)] if is_ship(one) else []

    distance = observer.range_to(unit)
    return pb.HexSighting(
        unit=unit.name,
        range=distance,
        direction=LETTERS[toward(observer.hex, unit.hex)] if distance else "",
        own_shields=facing(observer, unit),
        their_shields=facing(unit, observer),
    )


def _scenery(battle: BattleView) -> Iterator[pb.UnitBrief]:
    for name, berth in battle.board.parts(pb.Berth).items():
        design, where = berth.design, berth.hex or berth.shop or "a random shop"
        flotilla = f"{design.flotilla} x " if design.flotilla > 1 else ""
        ship = f"{flotilla}{design.name} (BPV {design.bpv})" if design.name else "next ship"
        yield pb.UnitBrief(
            name=name, place=f"comes in at {where}", notes=[f"{berth.seat}'s {ship}"]
        )
    for name, web in battle.board.parts(pb.Web).items():
        solid, gone = (battle.house.time(tick) for tick in (web.solid_at, web.gone_at))
        notes = [f"cast by {web.ship}", f"strength {web.strength}", f"solid from {solid} to {gone}"]
        yield pb.UnitBrief(name=name, place=" ".join(web.hexes), notes=notes)
