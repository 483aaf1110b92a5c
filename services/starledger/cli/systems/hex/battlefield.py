"""A hex board as the server describes it: a list of its units, and what lies around them."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from starledger import v1 as pb
from starledger.cli.render.terminal import say, table
from starledger.cli.systems.hex.spelling import named

_DRONE, _PLASMA, _CRAFT, _OTHER_SHIP, _MIXED = "+", "*", "^", "@", "<>"
_SCENERY = {"berth": "?", "web": "&", "dock": "$"}
_RING, _ANNOUNCED_RING = "()", ",,"
_TERRAIN = {
    pb.TERRAIN_ASTEROIDS: ":",
    pb.TERRAIN_HEAT: "~",
    pb.TERRAIN_DRAG: "=",
    pb.TERRAIN_DUST: '"',
    pb.TERRAIN_NEBULA: "%",
    pb.TERRAIN_RADIATION: "!",
}
MEANINGS = {
    _DRONE: "drone",
    _PLASMA: "plasma",
    _CRAFT: "shuttle or fighter",
    _SCENERY["dock"]: "Chop Shop",
    _SCENERY["berth"]: "a ship to come",
    _SCENERY["web"]: "web",
    _RING: "ESG field",
    _ANNOUNCED_RING: "where an ESG field may form",
    **{mark: named(pb.Terrain, terrain) for terrain, mark in _TERRAIN.items()},
    _MIXED: "three or more terrains",
}


class Battlefield:
    def __init__(self, view: pb.BoardView) -> None:
        self.view = view
        self.pieces = {piece.name: piece for piece in view.board.pieces}
        self.briefs = {brief.name: brief for brief in view.hex_brief.units}
        self.space = self.pieces.get("", pb.Piece()).space
        letters = iter(ascii_lowercase)
        self.keys = {
            **{x.name: next(letters, _OTHER_SHIP) for x in self._having("ship")},
            **{x.name: _CRAFT for x in self._having("craft")},
            **{
                x.name: _DRONE if x.seeker.kind == "drone" else _PLASMA
                for x in self._having("seeker")
            },
        }
        """By unit, what stands for it on the map."""

    def _having(self, part: str) -> list[pb.Piece]:
        return [x for x in self.pieces.values() if any(f.name == part for f, _ in x.ListFields())]

    def ground(self) -> dict[str, str]:
        """By hex, what the map shows there if no unit does."""
        marks: dict[str, str] = {}
        for terrain, mark in _TERRAIN.items():
            for label in {
                x for zone in self.space.zones if zone.terrain == terrain for x in zone.hexes
            }:
                marks[label] = marks.get(label, "") + mark
        marks = {label: _MIXED if found[2:] else found for label, found in marks.items()}
        marks |= {label: _SCENERY["web"] for x in self._having("web") for label in x.web.hexes}
        rings = (ring for brief in self.briefs.values() for ring in brief.rings)
        for ring in sorted(rings, key=lambda each: not each.announced):
            marks |= dict.fromkeys(ring.hexes, _ANNOUNCED_RING if ring.announced else _RING)
        marks |= {each.helm.hex: _SCENERY["dock"] for each in self._having("dock")}
        for label in {each.berth.hex for each in self._having("berth") if each.berth.hex}:
            marks[label] = marks.get(label, "")[:1] + _SCENERY["berth"]
        return marks

    def whereabouts(self, name: str) -> str:
        brief = self.briefs[name]
        enemy, line = brief.nearest_enemy, f"{name} is in {brief.place}."
        if enemy.own_shields:
            off = _shields(enemy.own_shields)
            return f"{line} {enemy.unit} is at range {enemy.range}, off shield {off}."
        return f"{line} {enemy.unit} is at {_way_to(enemy)}." if enemy.unit else line

    def list_units(self, viewer: str) -> None:
        relative = [">Range", "Facing"] if viewer else []
        headings = ["", "Unit", "Player", "Hex", "Speed", "Shields 1-6", *relative, ""]
        table(headings, (list(self._row(name, viewer)) for name in self.keys))
        if viewer:
            say(f"Ranges are from {viewer}. Facing is its shield, and then the other's.")

    def _row(self, name: str, viewer: str) -> Iterator[object]:
        piece, brief = self.pieces[name], self.briefs[name]
        helm, seat = piece.helm, piece.ship.seat or piece.craft.seat or piece.seeker.seat
        side = next(each.side for each in self.view.seats if each.name == seat)
        yield from (self.keys[name], name, seat + f" ({side})" * (side != seat))
        yield f"{helm.hex} {helm.facing}"
        halved = f" (moves {helm.pace})" * (helm.pace != helm.speed)
        yield f"{helm.speed}{halved}{' astern' * helm.reverse}"
        yield " ".join(map(str, brief.shields))
        if viewer:
            seen = brief.seen
            facing = map(_shields, filter(None, (seen.own_shields, seen.their_shields)))
            yield from (
                seen.range if seen.unit else "",
                " to ".join(facing) if seen.own_shields else "",
            )
        secrets = [f"[secret] {', '.join(brief.secrets)}"] if brief.secrets else []
        yield ", ".join([*brief.notes, *secrets])

    def list_scenery(self) -> None:
        """Berths, webs and docks, the nearest of each first."""
        lines = []
        for part, mark in _SCENERY.items():
            briefs = (self.briefs[each.name] for each in self._having(part))
            for brief in sorted(briefs, key=lambda each: each.seen.range):
                way = [_way_to(brief.seen)] if brief.seen.unit else []
                lines.append(
                    f"{mark} {brief.name}: {', '.join([brief.place, *way, *brief.notes])}."
                )
        if lines:
            say("\n".join(["", *lines]))


def _shields(numbers: Sequence[int]) -> str:
    return "/".join(f"#{each}" for each in numbers)


def _way_to(seen: pb.HexSighting) -> str:
    return f"range {seen.range}" + (seen.direction and f", toward {seen.direction}")
