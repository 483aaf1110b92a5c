"""Random choices in a Full Thrust game."""

from collections.abc import Iterator, Sequence

from starledger import v1 as pb
from starledger.domain.game.state.board import ITSELF
from starledger.domain.thrust.space.geometry import COURSES, Point
from starledger.domain.thrust.space.tracks import coasted
from tests.support.random_player.random_orders import RandomOrders

_RARE_MOVES = (
    "Roll",
    "P1 S1",
    "S1 S1+1",
    "P1-1 Roll",
    "MD1, TS5, MD1",
    "TP2, PR1, MD2",
    "MD2 Roll",
)
"""They are not among the options. Most need manoeuvres=extra or movement=vector."""


class RandomThrustOrders(RandomOrders):
    def additions(self, asked: pb.PromptView) -> Iterator[pb.Order]:
        options = asked.thrust
        for entry in self._some(options.entries, 0.8):
            place = pb.EntryPoint(ship=entry.ship, x=self._random.uniform(-1, 1) * entry.reach)
            yield pb.Order(entry=pb.Entrance(ships=[place]))
        for plot in self._some(options.plots, 0.95):
            yield pb.Order(plot=pb.Plot(ships=[self._plot(plot)]))
        yield from self._fighters(options.groups)
        for each in self._some(options.launchers, 0.6):
            aim = pb.Aim(ship=each.ship, weapon=each.weapon, at=self._spot(each.ship, each.range))
            yield pb.Order(missiles=pb.Missiles(salvos=[aim]))
        for guard in self._guards(options.guards):
            yield pb.Order(defence=pb.Defence(guards=[guard]))
        if options.broadsides and self._chance(0.9):
            yield from self._fire(self._random.choice(options.broadsides))
        for crossing in self._some(options.crossings, 0.5):
            if not crossing.abandon or self._chance(0.1):
                crossing.parties = self._random.randint(1, crossing.parties)
                yield pb.Order(boarding=pb.Boarding(crossings=[crossing]))
        for repairs in self._some(options.repairs, 0.8):
            yield from (pb.Order(repairs=each) for each in self._repairs(repairs))

    def _few(self, names: Sequence[str], odds: float) -> list[str]:
        return [name for name in names if self._chance(odds)]

    def _plot(self, options: pb.PlotOptions) -> pb.ShipOrder:
        pick, order = self._random.choice, pb.ShipOrder(ship=options.ship)
        matched = self._known.board.parts(pb.Matching).get(options.ship, pb.Matching()).ships
        tows = [name for name in options.tow if name in matched]
        changes = [
            (0.8 if tows else 0.1, pb.ShipOrder(tow=pick(tows or options.tow or [""]))),
            (0.1, pb.ShipOrder(release=options.release)),
            (0.4, pb.ShipOrder(launch=self._few(options.launch, 0.7))),
            (0.1, pb.ShipOrder(move=pick(_RARE_MOVES))),
            (0.2 if tows else 0.8, pb.ShipOrder(move=self._move(options.courses))),
            (0.3, pb.ShipOrder(cloak=min(self._random.randint(1, 3), options.cloak))),
            (0.8, pb.ShipOrder(charge=options.charge)),
            (0.3, pb.ShipOrder(shroud=options.shroud)),
            (0.4, pb.ShipOrder(ecm=options.ecm)),
            (0.3, pb.ShipOrder(scan=self._few(options.scan, 0.4)[: options.scans])),
        ]
        for odds, change in changes:
            change.MergeFrom(order)
            if self._chance(odds) and self._is_legal(pb.Order(plot=pb.Plot(ships=[change]))):
                order = change
        return order

    def _move(self, courses: Sequence[pb.Course]) -> str:
        """Seldom one that is about to leave the table."""
        edge = self._known.board.parts(pb.GraveYard)[ITSELF].edge
        staying = [each for each in courses if abs(coasted(each).y) <= edge]
        choices = staying if staying and self._chance(0.9) else courses
        return self._random.choice(choices).move if choices else ""

    def _spot(self, unit: str, reach: float) -> pb.Spot:
        """Within reach, and most often by some other unit."""
        tracks, random = self._known.board.parts(pb.Track), self._random
        start = Point.of(tracks[unit].at)
        near = [each for each in tracks.values() if start.is_within(reach, Point.of(each.at))]
        other = random.choice(near)
        mark = Point.of(other.at).ahead(other.course, other.velocity * self._chance(0.5))
        wander = random.uniform(0, 3 if self._chance(0.8) else reach)
        return start.toward(mark.ahead(random.choice(COURSES), wander), reach).spot()

    def _fighters(self, groups: Sequence[pb.GroupOptions]) -> Iterator[pb.Order]:
        pick = self._random.choice
        if groups and self._chance(0.9):
            each = pick(groups)
            to, facing = self._spot(each.group, each.reach), pick([0, pick(COURSES)])
            yield pb.Order(flight=pb.Flight(group=each.group, to=to, facing=facing))
        for each in groups:
            to, anything = (
                self._spot(each.group, each.reach),
                list(self._known.board.parts(pb.Track)),
            )
            sorties = [
                (0.3, pb.Sortie(land=pick(each.carriers or [""]))),
                (0.8, pb.Sortie(target=pick(each.targets or anything))),
                (0.6, pb.Sortie(to=to, target=pick(["", pick(anything)]))),
            ]
            for odds, sortie in sorties:
                if sortie.ByteSize() and self._chance(odds):
                    sortie.group = each.group
                    yield pb.Order(sorties=pb.Sorties(groups=[sortie]))

    def _guards(self, options: Sequence[pb.GuardOptions]) -> Iterator[pb.Guard]:
        for each in options:
            for weapon in (weapon for weapon in each.weapons if self._chance(0.6)):
                target = self._random.choice(weapon.targets)
                yield pb.Guard(ship=each.ship, weapons=[weapon.name], target=target)

    def _fire(self, options: pb.BroadsideOptions) -> Iterator[pb.Order]:
        yield pb.Order(broadside=pb.Broadside(ship=options.ship))
        for each in self._random.sample(options.bearings[:], min(len(options.bearings), 8)):
            system = self._random.choice(each.systems or [""])
            volley = pb.Volley(weapons=[each.weapon], target=each.target, system=system)
            yield pb.Order(broadside=pb.Broadside(ship=options.ship, volleys=[volley]))

    def _repairs(self, options: pb.RepairsOptions) -> Iterator[pb.Repairs]:
        for system in self._few(options.systems, 0.6):
            job = pb.WorkParty(ship=options.ship, system=system, parties=self._random.randint(1, 3))
            yield pb.Repairs(jobs=[job])
        if options.core and self._chance(0.3):
            yield pb.Repairs(dump_core=[options.ship])
        if options.core and self._chance(0.3):
            yield pb.Repairs(abandon=[options.ship])
