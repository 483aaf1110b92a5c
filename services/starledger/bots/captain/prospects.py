"""What a ship can look forward to from a position, reckoned in points of damage."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from starledger.bots.captain.intents import Intent
from starledger.bots.captain.situation import Situation
from starledger.bots.captain.spheres import ram_of
from starledger.bots.captain.tracks import ABEAM, ASTERN, Track, hexsides_off, line
from starledger.bots.captain.weapons.firepower import FARTHEST, firepower, softness
from starledger.domain.hex.battle_view import Seeker, Ship
from starledger.domain.hex.fire.charts import PLASMA, column
from starledger.domain.hex.space.map import BEARINGS, COLUMNS, HEXES, MIDDLE, ROWS, Direction, Hex

WEIGHTS = (1.0, 0.9, 0.8, 0.7, 0.6)
"""Of this move and the next few. The later are less certain."""
LONGEST_LEAD = 6
"""The most hexes for which the quarry is trusted to fly straight."""
PULL = 1.0
"""For each hex from where the ship wants to be."""
PULL_OF_A_GOAL = 4.0
CAUTION = 0.4
"""What damage taken counts for against damage done. Under 1, or neither side would ever close."""
CAUTION_WHEN_AVOIDING = 1.0
FIGHTING_RANGE = 8
"""Beyond this an attacker only closes, or one with stern guns would turn away for long shots."""
FEAR_OF_PLASMA = 3.0
BLAST_RANGE = 1
RING_MARGIN = 1
"""An enemy's ESG field is feared from this much farther out, since its ship may turn."""
ELBOW_ROOM = 3
OFF_THE_MAP = 12.0
FASTEST_ESCAPE = 0.9
"""As a share of a torpedo's speed."""
SMOOTHING = range(-2, 3)

_HEXSIDES = [hexsides_off(bearing) for bearing in range(BEARINGS)]


def _crowding(label: str) -> float:
    across, down = int(label[:2]), int(label[2:])
    return max(0, ELBOW_ROOM - min(across - 1, COLUMNS - across, down - 1, ROWS - down))


_CROWDING = {place: _crowding(label) for label, place in HEXES.items()}


class Prospects:
    def __init__(self, situation: Situation, ship: Ship, intent: Intent) -> None:
        self._intent, self._leaving, self._start = intent, intent.is_leaving, ship.hex
        self._pace, self._turn_length = ship.helm.pace, ship.battle.house.turn_length
        self._weights = WEIGHTS if self._pace else WEIGHTS[:1]
        self._softness = softness(ship)
        self._torpedoes = _salvoes(situation.plasma_after(ship))
        self._exchange = _exchange(ship, intent)
        self._quarry = (
            _straight_on(intent.quarry, self._pace) if intent.quarry else [MIDDLE] * len(WEIGHTS)
        )

    def of(self, track: Track) -> float:
        """The better of holding its course and steering for what it wants."""
        best = max(self._flown(track, steering=False), self._flown(track, steering=True))
        return (
            max(best, self._flown(track, steering=True, running=True)) if self._torpedoes else best
        )

    def _flown(self, track: Track, *, steering: bool, running: bool = False) -> float:
        standoff, goal = self._intent.standoff, self._intent.goal
        total, path, bearing = 0.0, [], self._start.bearing_to(self._quarry[0])
        for weight, there in zip(self._weights, self._quarry, strict=False):
            here, facing, mode, _ = track
            distance, latest = line(there[0] - here[0], there[1] - here[1])
            bearing = latest if distance else bearing
            if goal is None:
                course = bearing + ASTERN if distance < standoff - 1 else bearing
                to_go, pull = abs(distance - standoff), PULL
            else:
                to_go, course = line(goal[0] - here[0], goal[1] - here[1])
                pull = PULL_OF_A_GOAL
            to_go_round = mode * _HEXSIDES[(course - 4 * facing) % BEARINGS]
            merit = self._exchange(distance, bearing, facing) - pull * (to_go + to_go_round)
            total += weight * (merit - (0 if self._leaving else _CROWDING.get(here, OFF_THE_MAP)))
            path.append(track)
            if running:
                course = self._torpedoes[0][0].bearing_to(here)
            track = track.toward(course) if steering else track.ahead()
        for place, kind, flown, count in self._torpedoes:
            total -= FEAR_OF_PLASMA * count * self._burn(path, place, kind, flown)
        return total

    def _burn(self, path: Sequence[Track], start: Hex, kind: str, flown: int) -> float:
        """What a torpedo will do when it catches a ship that flies this path, and then straight."""
        share = min(FASTEST_ESCAPE, self._pace / self._turn_length)
        for moves, track in enumerate(path):
            gap, bearing = line(start[0] - track[0][0], start[1] - track[0][1])
            chased = 1 + (moves / share if moves else 0)
            if gap <= chased:
                break
        aspect = (bearing - 4 * track.facing) % BEARINGS
        opening = share * max(-1, min(1, _HEXSIDES[aspect] - _HEXSIDES[ABEAM]))
        flight = chased + max(0, gap - chased) / (1 - opening)
        return _warhead(kind, flown + int(flight)) * self._softness[aspect]


@lru_cache(maxsize=1024)
def _warhead(kind: str, flown: int) -> float:
    """Smoothed over its steps, so that every hex gained counts for something."""
    return sum(column(PLASMA[kind], flown + more) or 0 for more in SMOOTHING) / len(SMOOTHING)


def _salvoes(torpedoes: Sequence[Seeker]) -> list[tuple[Hex, str, int, int]]:
    return [
        (each.hex, each.looks.kind, each.helm.flown, 1 + each.looks.enveloping)
        for each in torpedoes
    ]


def _straight_on(quarry: Ship, our_pace: int) -> list[Hex]:
    """Where it will be after each of our next moves."""
    waves = quarry.battle.cursor.waves
    yet_to_move = quarry.is_due_to_move and any(quarry.name in wave.ships for wave in waves)
    helm, start = quarry.helm, quarry.hex
    heading, ratio, places = quarry.heading, helm.pace / max(1, our_pace), [start]
    for moves in range(len(WEIGHTS)):
        place = start.step(heading, min(LONGEST_LEAD, yet_to_move + round(moves * ratio)))
        places.append(place if place in _CROWDING else places[-1])
    return places[1:]


def _exchange(ship: Ship, intent: Intent) -> Callable[[int, int, Direction], float]:
    """From the quarry's range and bearing on the map, and our facing: who would come off better."""
    if (quarry := intent.quarry) is None:
        return lambda distance, bearing, facing: 0
    ours, theirs, its_stern = firepower(ship), firepower(quarry), 4 * quarry.facing + ASTERN
    our_sides, its_sides = softness(ship), softness(quarry)
    caution = CAUTION if intent.is_attack else CAUTION_WHEN_AVOIDING
    horizon = FIGHTING_RANGE if intent.is_attack else FARTHEST
    blast = quarry.design.sheet.explosion * quarry.damage.crippled
    (our_ring, dealt), (its_ring, feared) = ram_of(ship, quarry), ram_of(quarry, ship)
    its_ring += RING_MARGIN * bool(feared)

    def exchange(distance: int, bearing: int, facing: Direction) -> float:
        if distance > horizon:
            return 0
        ahead, aspect = (bearing - 4 * facing) % BEARINGS, (bearing - its_stern) % BEARINGS
        taken = theirs[aspect][distance] + (blast if distance <= BLAST_RANGE else 0)
        taken += feared if distance <= its_ring else 0
        given = ours[ahead][distance] + (dealt if distance <= our_ring else 0)
        return given * its_sides[aspect] - caution * taken * our_sides[ahead]

    return exchange
