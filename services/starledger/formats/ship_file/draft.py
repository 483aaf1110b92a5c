"""One ship, from its table to a checked design."""

from starledger import v1 as pb
from starledger.common.words import count, fold
from starledger.domain.hex.ships.boxes import AIDS, COUNTED
from starledger.domain.hex.ships.own_weapons import check_own_weapons
from starledger.domain.hex.ships.shipyard import FIGHTERS_CARRY, MOST_WEAPONS, checked_design
from starledger.domain.hex.ships.weapon_kinds import KINDS, UNFIRED
from starledger.domain.hex.space.arcs import arc_of
from starledger.formats.ship_file.keys import read_fields, read_fraction, read_inert, read_shields
from starledger.formats.ship_file.own_weapons import read_own_weapon
from starledger.formats.ship_file.weapons import read_removal, read_weapons
from starledger.formats.ship_file.words import (
    KEYS,
    OPTIONAL_EQUIPMENT,
    REFIT_KEYS,
    SHIP_KEYS,
    SQUADRON_KEYS,
    USUAL,
    WEAPON_KINDS,
)
from starledger.formats.ship_text.values import Field, Fields, blaming, slug

_CADET_SIZE_CLASS = 3

_NUMBERS = ("size_class", "crew", "boarding_parties", "explosion", "flotilla", "ecm")
_TRACKS = ("sensor", "scanner", "damage_control")


def _cloak_cost(field: Field) -> int:
    if field.value is True:
        raise field.refusal("Give the energy that it takes each turn, such as cloak = 20.")
    return 0 if field.value is False else field.number()


def _boxes_of(box: str, field: Field) -> int:
    """A sheet says only whether it has DERFACS."""
    return int(field.value) if box in AIDS and isinstance(field.value, bool) else field.number()


def _has_idle_arc(mount: pb.Mount) -> bool:
    """Whether it is given an arc, though it is an ESG or a rack that holds only drones."""
    kind = KINDS.get(mount.kind)
    if not kind or kind.family not in UNFIRED or (kind.rack and kind.rack.round):
        return False
    return arc_of(mount.arc.upper()) != arc_of("")


class ShipDraft:
    def __init__(self, ship: Field, notices: list[str]) -> None:
        self._ship = ship
        self._notices = notices
        self._sources: Fields = {"": ship}
        self._own: list[pb.WeaponDesign] = []

    def design(self, shared: dict[str, object]) -> pb.HexDesign:
        common = read_fields(Field(shared, "", self._ship.place), SHIP_KEYS)
        own = read_fields(self._ship, SHIP_KEYS)
        for field in (each["own_weapon"] for each in (common, own) if "own_weapon" in each):
            self._define(field)
        fields = common | own
        design = self._checked(self._hull(self._completed(fields)))
        if refits := fields.get("refit"):
            self._sources["refits"] = refits
            for number, table in enumerate(refits.tables(), 1):
                table = table.by_name(refits.place)
                design.refits.append(self._refit(table, design, f"refits[{number}]"))
            design = self._checked(design)
        return design

    def _define(self, field: Field) -> None:
        self._sources["own_weapons"] = field
        for table in (each.by_name(field.place) for each in field.tables()):
            weapon, fields = read_own_weapon(table)
            if slug(weapon.name) in (slug(each.name) for each in self._own):
                raise fields["name"].refusal("Two weapons have this name.")
            self._own.append(weapon)
            path = f"own_weapons[{len(self._own)}]"
            self._sources |= {path: table} | {f"{path}.{key}": each for key, each in fields.items()}
        with blaming(self._sources):
            check_own_weapons(self._own)

    @property
    def _own_names(self) -> list[str]:
        return [each.name for each in self._own]

    def _checked(self, design: pb.HexDesign) -> pb.HexDesign:
        with blaming(self._sources):
            return checked_design(design)

    def _completed(self, fields: Fields) -> Fields:
        if "cadet" in fields and fields["cadet"].flag():
            fields.setdefault("size_class", self._ship.part("size_class", _CADET_SIZE_CLASS))
        self._ship.require(fields, ("name", "bpv", "size_class", "shields"))
        size_class = fields["size_class"].number()
        if not 1 <= size_class <= 5:
            raise fields["size_class"].refusal("It runs from 1 for a starbase to 5 for a PF.")
        usual = {key: self._ship.part(key, each[size_class - 1]) for key, each in USUAL.items()}
        return usual | fields

    def _hull(self, fields: Fields) -> pb.HexDesign:
        self._sources |= fields
        design = pb.HexDesign(
            bpv=fields["bpv"].number(r"(?:[0-9]+ ?/ ?)?([0-9]{1,9})"),
            breakdown=fields["breakdown"].number(r"([0-9])(?:\+| ?- ?6)?"),
            move_cost=read_fraction(fields["move_cost"]),
            shields=read_shields(fields["shields"]),
            boxes=self._boxes(fields, ""),
            inert=read_inert(fields),
            own_weapons=self._own,
        )
        for key, field in fields.items():
            if key in ("name", "navy", "notes", "turn_mode"):
                setattr(design, key, field.text())
            elif key in ("cadet", "nimble", "engine_doubling"):
                setattr(design, key, field.flag())
            elif key in _NUMBERS:
                setattr(design, key, field.number())
            elif key == "cloak":
                design.cloak = _cloak_cost(field)
            elif key == "fighters":
                design.fighters.extend(self._fighters(field))
            elif key in _TRACKS:
                getattr(design, key).extend(field.numbers())
        design.weapons.extend(self._weapons(fields, "", design))
        for name, boxes in sorted(design.inert.items()):
            loaded = (
                f"loaded as {count(boxes, 'inert box', 'inert boxes')}, which can only take hits"
            )
            notice = f'The referee does not know "{name}", so it is {loaded}.'
            if slug(name) in WEAPON_KINDS:
                notice = f'"{name}" is {loaded}. To use it, move it from inert to the weapons.'
            elif (key := KEYS.get(slug(name), "")) in OPTIONAL_EQUIPMENT:
                notice = f'"{name}" is {loaded}. To use it, give {key} above any [heading].'
            self._notices.append(f"{self._ship.place}: {notice}")
        return design

    def _fighters(self, field: Field) -> list[pb.Squadron]:
        if isinstance(field.value, dict | list):
            return [self._squadron(x, f"fighters[{n}]") for n, x in enumerate(field.tables(), 1)]
        self._sources["fighters[1]"] = field
        return [pb.Squadron(count=number)] if (number := field.number()) else []

    def _squadron(self, table: Field, path: str) -> pb.Squadron:
        fields = read_fields(table, SQUADRON_KEYS)
        table.require(fields, ("count",))
        self._sources |= {path: table} | {f"{path}.{key}": each for key, each in fields.items()}
        unknown = pb.HexDesign()
        squadron = pb.Squadron(weapons=self._weapons(fields, f"{path}.", unknown))
        if unknown.inert or any(each.kind in self._own_names for each in squadron.weapons):
            raise fields["weapons"].refusal(FIGHTERS_CARRY)
        for key in ("count", "speed", "damage"):
            if key in fields:
                if (number := fields[key].number()) < 1:
                    raise fields[key].refusal("It must be at least 1.")
                setattr(squadron, key, number)
        return squadron

    def _refit(self, table: Field, design: pb.HexDesign, path: str) -> pb.Refit:
        fields = read_fields(table, REFIT_KEYS)
        table.require(fields, ("name", "bpv"))
        self._sources |= {path: table} | {f"{path}.{key}": each for key, each in fields.items()}
        unknown = pb.HexDesign(inert=read_inert(fields))
        refit = pb.Refit(
            name=fields["name"].text(),
            bpv=fields["bpv"].number(),
            shields=read_shields(fields["shields"]) if "shields" in fields else (),
            boxes=self._boxes(fields, f"{path}."),
            weapons=self._weapons(fields, f"{path}.", unknown),
        )
        for line in fields["remove"].lines(MOST_WEAPONS) if "remove" in fields else ():
            aboard = [mount for mount in design.weapons if mount.name not in refit.remove]
            refit.remove.extend(read_removal(line, aboard, self._own_names))
        self._notices += (
            f'{table.place}: The referee does not know "{name}", so the refit leaves it out.'
            for name in sorted(unknown.inert)
        )
        return refit

    def _boxes(self, fields: Fields, path: str) -> dict[str, int]:
        given = {str(box): fields[box] for box in COUNTED if box in fields}
        self._sources |= {f"{path}boxes.{box}": field for box, field in given.items()}
        return {box: boxes for box, field in given.items() if (boxes := _boxes_of(box, field))}

    def _weapons(self, fields: Fields, path: str, design: pb.HexDesign) -> list[pb.Mount]:
        """Those that the referee knows. The rest join the design's inert boxes."""
        mounts: list[pb.Mount] = []
        for line in fields["weapons"].lines(MOST_WEAPONS) if "weapons" in fields else ():
            battery = read_weapons(line, self._own_names)
            if _has_idle_arc(first := battery.mounts[0]):
                notice = f"Every {first.kind} works all round, so its arc is ignored."
                self._notices.append(f"{self._ship.place}: {notice}")
            for mount in battery.mounts:
                if battery.known:
                    mounts.append(mount)
                    self._sources[f"{path}weapons[{len(mounts)}]"] = line
                else:
                    design.inert[fold(mount.kind)] += 1
                    self._sources.setdefault(f"{path}inert", line)
        return mounts
