"""The arena: its barrier, and its Chop Shops."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.domain.game.state.board import ITSELF
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import BattleView, Ship, Unit, is_ship
from starledger.domain.hex.movement.entering_hexes import BARRIER_DAMAGE, knock, report_place
from starledger.domain.hex.movement.speed import restart_counts
from starledger.domain.hex.movement.steering import COURSES
from starledger.domain.hex.space.map import LETTERS, MIDDLE, Direction
from starledger.domain.scenarios.spring_cleaning.refereed import berths, layout, pile

CHOP_SHOP = "Chop Shop"
REDRAWING, READYING = pb.HEX_STEP_INTERLUDE, pb.HEX_STEP_SECOND_INTERLUDE


def _came_in_tow(shop: Unit, ship: Ship) -> bool:
    return shop is ship.battle.partner_of(ship) and shop.helm.arrival == ship.helm.arrival


class ChopShopArena:
    """See `hex.battle.Arena`."""

    def __init__(self, mean_edges: bool, redraws: bool) -> None:
        self.mean_edges, self._redraws = mean_edges, redraws

    def deploy(self, battle: Battle, start: pb.Start, musters: Sequence[pb.Muster]) -> None:
        """SG.2."""
        umpire, setup = battle.umpire, start.arena
        zones = layout.lay_terrain(umpire, setup, self.mean_edges)
        space = pb.Space(zones=zones, barrier=True, booster_packs=True, self_destruct_any_time=True)
        umpire.put(ITSELF, space)
        order = umpire.shuffled(list(battle.sides))
        starts = layout.starting_places(len(order))
        shops = [place.label for place in layout.place_shops(umpire, setup, starts)]
        for number, label in enumerate(shops, 1):
            umpire.put(f"shop-{number}", pb.Dock(kind=CHOP_SHOP))
            umpire.put(f"shop-{number}", pb.Helm(hex=label, facing="A"))
        umpire.record(
            pb.Event(arena=pb.ArenaEvent(arena_built=pb.ArenaBuilt(shops=shops, order=order)))
        )
        pile.make_pile(umpire, setup.designs, len(order))
        for seat, place in zip(order, starts, strict=True):
            berths.book(battle, seat, place=place.label)
        self.between_turns(battle)

    def impulse_ends(self, battle: Battle) -> None:
        """Nothing happens."""

    def turn_ends(self, battle: Battle) -> None:
        """Nothing happens."""

    def between_turns(self, battle: Battle) -> None:
        berths.draw_ships(battle)
        self._ask_about_draws(battle)

    def welcome(self, battle: Battle, seat: str) -> None:
        berths.draw_for_newcomer(battle, seat)
        self._ask_about_draws(battle)

    def _ask_about_draws(self, battle: Battle) -> None:
        if berths.berths(battle):
            battle.edit_cursor().step = REDRAWING if self._redraws else READYING

    def off_the_map(
        self, battle: Battle, unit: Unit, heading: Direction, choice: pb.Steer.ValueType
    ) -> None:
        """SG.2: it takes the barrier's damage, stays, turns 60 degrees, and keeps its speed."""

        def from_the_middle(turn: int) -> int:
            return unit.hex.step(unit.facing + turn + 3 * unit.helm.reverse, 3).range_to(MIDDLE)

        knock(battle, unit, heading, BARRIER_DAMAGE)
        turn = COURSES[choice].before or min((-1, 1), key=from_the_middle)
        facing, helm = LETTERS[(unit.facing + turn) % 6], battle.helm(unit)
        helm.facing = facing
        restart_counts(helm)
        bounced = pb.Bounced(ship=unit.name, facing=facing)
        battle.umpire.record(pb.Event(arena=pb.ArenaEvent(bounced=bounced)))
        if is_ship(unit):
            report_place(battle, unit)

    def entered(self, battle: Battle, ship: Ship, by: Ship | None) -> None:
        """SG.46 and SG.463: a shop takes in a ship that enters its hex, or is shoved into it."""
        here = (each for each in battle.docks if each.helm.hex == ship.helm.hex)
        shop = next((each for each in here if not _came_in_tow(each, ship)), None)
        if shop is None:
            return
        berths.leave_play(battle, ship, replaced=True, shop=shop.name)
        battle.remove(ship)
        if by and by.side != ship.side:
            battle.report(stuff=pb.Seizure(player=by.seat, ship=ship.name))
        else:
            battle.report(chop=pb.Loss(ship=ship.name))

    def disengage(self, battle: Battle, ship: Ship) -> None:
        raise AssertionError("SG.41: nothing gets past the barrier.")

    def crippled(self, battle: Battle, ship: Ship) -> None:
        """That is worth nothing here."""

    def destroyed(self, battle: Battle, ship: Ship, on_purpose: bool) -> None:
        """SG.464."""
        berths.leave_play(battle, ship, replaced=on_purpose)

    def why_over(self, battle: BattleView) -> str:
        """SG.3: it goes on until everybody has had enough."""
        return ""
