"""The facts of a game that stand, scored in game order, as rows of facts, awards and ships."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.messages import copied
from starledger.common.refusal import Refusal
from starledger.common.words import fold
from starledger.domain.data.facts import Facts
from starledger.domain.data.record import Record
from starledger.domain.game.basics.facts import happening_of, kind_of, player_parts
from starledger.domain.game.contracts.scenario import Judgement
from starledger.domain.game.narration.events import fact_line
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.scoring.volley import split


class Deed(NamedTuple):
    """The rows of one fact."""

    facts: list[pb.FactRow]
    awards: list[pb.AwardRow]
    departed: Sequence[pb.Ship] = ()
    last_damage: Sequence[pb.FactRow] = ()
    """The latest that its ship took in this impulse."""


def is_damage(row: pb.FactRow) -> bool:
    return bool(row.shields or row.internals)


class Reading:
    """It scores the facts that stand, in game order. It can be gone through once."""

    def __init__(self, record: Record) -> None:
        self._record, self._facts, self._card = record, Facts(record), Scorecard()
        game, scenario = record.game, record.scenario
        self._scorer = (
            scenario.tracer(record.rulings)
            if scenario.tracer
            else scenario.scorer(game.created.scorer_version, game.rulings)
        )
        self._is_a_packages = game.created.HasField("package")
        self._fleets: defaultdict[str, set[int]] = defaultdict(set)
        """By player, the ships that they control, or did in this impulse."""
        self._just_lost: list[tuple[str, int]] = []
        self._last_damage: dict[int, list[pb.FactRow]] = {}
        """By ship, in this impulse. Whoever did it earned whatever befalls the ship next."""
        self.ships: dict[int, pb.ShipRow] = {}
        """By id, as far as it has read."""

    def __iter__(self) -> Iterator[Deed]:
        now, totals = None, defaultdict[str, Decimal](Decimal)
        for position, fact in enumerate(self._facts.standing(), 1):
            if (time := Time.of(fact.at)) != now:
                now = time
                self._forget_losses()
                self._last_damage.clear()
            deed = self._deed(position, fact, time)
            for award in deed.awards:
                totals[award.player] += Decimal(award.points)
            yield deed
        paid = self._record.game.totals
        if any(totals[player] != paid.get(player, 0) for player in {*totals, *paid}):
            message = "The game's awards are not what its facts earn. Verify it to learn where."
            raise Refusal(pb.REASON_RECORD_DAMAGED, message)

    def _judge(self, fact: pb.Fact) -> Judgement:
        if not self._is_a_packages:
            return self._scorer.judge(self._card, fact)
        try:
            outcome = self._scorer.judge(self._card, fact).outcome
        except Refusal:  # Only the package's own version knows it.
            outcome = pb.Outcome()
        return Judgement(outcome, list(self._facts.paid.get(fact.id, {}).values()))

    def _deed(self, position: int, fact: pb.Fact, time: Time) -> Deed:
        card, scenario, happening = self._card, self._record.scenario, happening_of(fact)
        name = getattr(happening, "ship", "")
        is_new = isinstance(happening, pb.Launch | pb.Deal)
        before = card.known_ship(name) if name and not is_new else None
        victim = scenario.ship_at(card, before, time).controller if before else ""
        outcome, awards = self._judge(fact)
        ships = outcome.ships[:]
        card.apply(outcome)
        for each in ships:
            self._note_ship(each, time)
        ship = self.ships.get(before.id if before else fact.id)
        row = pb.FactRow(
            game_id=self._record.game.id,
            fact=fact.id,
            position=position,
            turn=time.turn,
            impulse=time.impulse,
            event=kind_of(fact),
            ship=ship.ship if ship else name,
            ship_id=ship.ship_id if ship else None,
            victim=victim,
            corrected=fact.id in self._facts.corrected,
            inherited=fact.id <= self._facts.inherited,
            text=fact_line(scenario, fact, ships),
        )
        if before and isinstance(happening, pb.Hit | pb.HullDamage):
            after = next((each for each in ships if each.id == before.id), before)
            rows = self._damage_rows(row, happening, before.taken, after.taken)
            self._last_damage[before.id] = rows
        else:
            row.player = next((self._spelled(x.player) for x in player_parts(happening)), "")
            rows = [row]
        paid = [self._award_row(award, rows) for award in awards]
        departed = [each for each in ships if each.HasField("departure")]
        return Deed(rows, paid, departed, self._last_damage.get(row.ship_id, ()))

    def _spelled(self, name: str) -> str:
        player = self._card.players.get(fold(name))
        return player.name if player else name

    def _player(self, seat: str) -> str:
        """An automaton commands itself, and is no player."""
        return seat if fold(seat) in self._card.players else ""

    def _note_ship(self, ship: pb.Ship, time: Time) -> None:
        if (row := self.ships.get(ship.id)) is None:
            row = self.ships[ship.id] = self._ship_row(ship, time)
        if row.controller != ship.controller:
            self._just_lost.append((row.controller, ship.id))
        self._fleets[ship.controller].add(ship.id)
        row.controller, taken = ship.controller, ship.taken
        row.shields, row.internals = taken.shields, taken.internals
        if ship.HasField("departure"):
            fate = pb.Fate.Name(ship.departure.fate).removeprefix("FATE_")
            row.fate, row.fate_turn = fate.lower().replace("_", "-"), time.turn
            self._just_lost.append((ship.controller, ship.id))

    def _forget_losses(self) -> None:
        """Fire is simultaneous, so a ship may have fired until the end of that impulse."""
        while self._just_lost:
            player, ship = self._just_lost.pop()
            if self.ships[ship].fate or self.ships[ship].controller != player:
                self._fleets[player].discard(ship)

    def _ship_row(self, ship: pb.Ship, time: Time) -> pb.ShipRow:
        design, ship_class = self._facts.seen.designs.get(ship.id, (ship.label, ship.label))
        if sizing := self._record.scenario.sizing:
            ship_class = sizing.class_of(self._record.rulings, ship.bpv)
        return pb.ShipRow(
            game_id=self._record.game.id,
            ship_id=ship.id,
            ship=ship.name,
            owner=ship.owner,
            controller=ship.controller,
            bpv=ship.bpv,
            ship_class=ship_class,
            design=design,
            launch_turn=time.turn,
        )

    def _ship_called(self, name: str) -> pb.ShipRow | None:
        ship = self._card.known_ship(name) if name else None
        return self.ships.get(ship.id) if ship else None

    def _only_ship(self, player: str) -> pb.ShipRow | None:
        fleet = self._fleets[player]
        return self.ships[next(iter(fleet))] if player and len(fleet) == 1 else None

    def _damage_rows(
        self, whole: pb.FactRow, damage: pb.Hit | pb.HullDamage, before: pb.Boxes, after: pb.Boxes
    ) -> list[pb.FactRow]:
        """What counts is what the scorer marked, and it is shared as the scorer shares it."""
        attacks = [
            x for x in self._facts.seen.attacks.get(whole.fact, ()) if x.target == whole.ship
        ]
        shares: dict[str, int] = {}
        if isinstance(damage, pb.Hit):
            reported = damage.internals
            for attacker in damage.attackers[:]:
                player = self._spelled(attacker.player)
                shares[player] = shares.get(player, 0) + (attacker.damage or 1)
        else:  # The fact names nobody, but it follows straight on the fire that caused it.
            reported, attacks = damage.boxes, attacks[-1:]
            shares = {self._player(x.seat): 1 for x in attacks}
        internals = after.internals - before.internals
        boxes = after.shields - before.shields, internals, reported - internals
        shares, rounding = shares or {"": 1}, self._record.rulings.get("share-rounding", "conserve")
        parts = [boxes]
        if len(shares) > 1:
            parts = list(zip(*(split(n, [*shares.values()], rounding) for n in boxes), strict=True))
        rows = [whole, *(copied(whole) for _ in parts[1:])]
        for row, player, part in zip(rows, shares, parts, strict=True):
            row.player, (row.shields, row.internals, row.overkill) = player, part
            self._name_firer(row, {x.unit for x in attacks if self._player(x.seat) == player})
        return rows

    def _name_firer(self, row: pb.FactRow, seen: set[str]) -> None:
        ship = None if seen else self._only_ship(row.player)
        if len(seen) == 1:
            (row.fired_by,) = seen
            ship = self._ship_called(row.fired_by)
        if ship:
            row.fired_by, row.fired_by_id = ship.ship, ship.ship_id

    def _earner(
        self, award: pb.Award, about: pb.ShipRow | None, rows: Sequence[pb.FactRow]
    ) -> pb.ShipRow | None:
        if about and award.player == about.owner != rows[0].player:
            return about
        for row in self._last_damage.get(rows[0].ship_id, ()) if not rows[0].player else rows:
            if row.player == award.player and not award.HasField("adjustment"):
                has_fired = row.fired_by or is_damage(row)
                return self.ships.get(row.fired_by_id) if has_fired else self._only_ship(row.player)
        return None

    def _award_row(self, award: pb.Award, rows: Sequence[pb.FactRow]) -> pb.AwardRow:
        about, fact = self._ship_called(award.ship), rows[0]
        row = pb.AwardRow(
            game_id=fact.game_id,
            fact=fact.fact,
            turn=fact.turn,
            impulse=fact.impulse,
            player=award.player,
            rule=award.rule,
            reason=award.custom.title or (award.WhichOneof("working") or "").replace("_", " "),
            points=award.points,
            ship=award.ship,
            ship_class=about.ship_class if about else "",
            working=self._record.scenario.show_working(award),
        )
        if earner := self._earner(award, about, rows):
            row.earned_by, row.earned_by_class = earner.ship, earner.ship_class
        return row
