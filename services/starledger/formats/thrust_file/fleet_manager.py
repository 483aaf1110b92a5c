"""The designs of the Full Thrust Fleet Manager. They follow the Fleet Books."""

from starledger import v1 as pb
from starledger.common.words import fold, listed
from starledger.domain.thrust.ships import costing
from starledger.domain.thrust.ships.design import ARCS, CLASSED, Kind
from starledger.domain.thrust.ships.shipyard import MOST_MASS, MOST_POINTS, MOST_SYSTEMS, USUAL_ARCS
from starledger.formats.ship_text.values import Field, short
from starledger.formats.thrust_file.hangars import Group, Hangars, embark
from starledger.formats.thrust_file.reading import STREAMLINED, Draft

_KINDS = {
    "beam": Kind.BEAM,
    "pulse_torpedo": Kind.TORPEDO,
    "needle_beam": Kind.NEEDLE,
    "submunition": Kind.SUBMUNITION,
    "sm_launcher": Kind.LAUNCHER,
    "sm_magazine": Kind.MAGAZINE,
    "sm_rack": Kind.RACK,
    "wave_gun": Kind.WAVE_GUN,
    "pds": Kind.PDS,
    "adfc": Kind.ADFC,
    "fire_control": Kind.FIRECON,
    "screen": Kind.SCREEN,
    "hangar": Kind.HANGAR,
    "cloak": Kind.CLOAK,
    "hold": Kind.HOLD,
    "kgun": Kind.K_GUN,
    "scattergun": Kind.SCATTERGUN,
    "mkp": Kind.MKP,
    "pulser": Kind.PULSER,
    "plasma_bolt_launcher": Kind.PLASMA_BOLT,
    "vapour_shroud": Kind.SHROUD,
}
_ADVANCED_DRIVES = "kravak"
"""The race whose every ship has one."""
_COUNTED_BY = {Kind.SCREEN: "level", Kind.HANGAR: "bays"}
_NUMBERS = {"mass": "tmf", "hull": "hull_boxes"}
_STREAMLINING = {"none": 0, "partial": 10, "full": 20}
_INERT_PRICES = {"nova_cannon": 60, "minesweeper": 15, "ortillery": 9, "mt_missile": 6}
_IDS_TO_LIST = 8
_SECOND_EDITION = "ft2"
"""Its ships have four arcs, lettered beams and no hull boxes."""


def is_design(value: object) -> bool:
    return isinstance(value, dict) and "tmf" in value


def fleet_notices(file: Field) -> list[str]:
    """An exported fleet holds its owner's designs, and only the ids of those from a book."""
    if not isinstance(file.table().get("fleet"), dict):
        return []
    flown = [_uid(ship, "design_id") for ship in file.required("fleet").items("ships")]
    held = {_uid(design, "id") for design in file.items("designs")}
    absent = [f'"{short(each)}"' for each in dict.fromkeys(flown) if each not in held]
    notices = []
    if absent:
        notices.append(
            f"The fleet's file has no design for {listed(absent[:_IDS_TO_LIST])}"
            f"{', among others' * (len(absent) > _IDS_TO_LIST)}. Export each as a design."
        )
    if any(flown.count(each) > 1 for each in held):
        notices.append("Each design is read once, however many of the fleet's ships have it.")
    return notices


def read(draft: Draft) -> pb.ThrustDesign:
    return _Ship(draft).design()


def _uid(item: Field, key: str = "uid") -> str:
    return item.optional(key, "").text()


class _Ship:
    def __init__(self, draft: Draft) -> None:
        self._draft, self._ship = draft, draft.ship
        self._loadout = self._ship.optional("default_loadout", {})
        self._extra_points = 0
        """For what the design does not hold."""
        self._all_priced = True
        self._hangars: Hangars = []
        self._launchers: dict[str, pb.ThrustSystem] = {}
        self._feeds: dict[str, str] = {}

    def design(self) -> pb.ThrustDesign:
        draft, ship = self._draft, self._ship
        draft.label(ship.optional("name", ""), ship.optional("type_label", ""))
        if (rules := ship.optional("ruleset", "fb").text()) == _SECOND_EDITION:
            raise ship.refusal("It is a second-edition design. Only Fleet Book ones can be played.")
        if rules != "fb":
            draft.notice(f'It was drawn up for "{short(rules)}", and is read as a Fleet Book ship.')
        for name, key in _NUMBERS.items():
            draft.put(name, ship.required(key), ship.required(key).number())
        for key in ("armour", "thrust"):
            draft.put(key, ship.optional(key, 0), ship.optional(key, 0).number())
        self._layers()
        draft.design.advanced_drive = (
            ship.optional("race", "").text() == _ADVANCED_DRIVES
            or ship.optional("drive_advanced", False).flag()
        )
        draft.design.merchant = ship.optional("hull_kind", "").text() == "merchant"
        if ship.optional("ftl", False).flag():
            self._ftl(ship)
        if percent := _STREAMLINING[ship.optional("streamlining", "none").choice(_STREAMLINING)]:
            draft.notice(STREAMLINED)
            self._extra_points += 2 * costing.share(draft.design.mass, percent)
        for item in ship.items("systems"):
            self._item(item)
        for uid, launcher in self._launchers.items():
            launcher.magazine = self._feeds.get(uid, "")
        self._fighters()
        self._price()
        design = draft.checked()
        draft.notice_faults(design)
        return design

    def _layers(self) -> None:
        draft, layers = self._draft, [each.number() for each in self._ship.items("armour_layers")]
        if sum(layers) == draft.design.armour:
            draft.put("armour_layers", self._ship.optional("armour_layers", []), layers)
        elif layers:
            draft.notice("Its layers do not add up to its armour, which is played as one layer.")

    def _ftl(self, source: Field) -> pb.ThrustSystem:
        fitted = (each for each in self._draft.design.systems if each.kind == Kind.FTL)
        return next(fitted, None) or self._draft.fit(source, pb.ThrustSystem(kind=Kind.FTL))

    def _item(self, item: Field) -> None:
        name = fold(short(item.required("type").words()))
        if name == "tug_drive":
            self._ftl(item).rating += item.optional("tow_mass", 1).within(1, 5 * MOST_MASS)
        elif name == "tender_bay":
            bay = self._draft.fit_next(item, Kind.HOLD)
            bay.rating = costing.share(item.optional("capacity", 1).within(1, MOST_MASS), 150)
            bay.label = "tender"
            self._extra_points += 3 * bay.rating
        elif kind := _KINDS.get(name):
            key = _COUNTED_BY.get(kind)
            for _ in range(item.optional(key, 1).within(1, MOST_SYSTEMS) if key else 1):
                self._system(item, kind)
        else:
            self._draft.fit_inert(item, name)
            self._extra_points += _INERT_PRICES.get(name, 0)
            self._all_priced &= name in _INERT_PRICES

    def _system(self, item: Field, kind: Kind) -> None:
        system = self._draft.fit_next(item, kind)
        if kind in USUAL_ARCS:
            system.arcs[:] = dict.fromkeys(arc.choice(ARCS) for arc in item.items("arcs"))
        match kind:
            case _ if kind in CLASSED:
                system.rating = item.optional("class", 1).number()
            case Kind.PULSER:
                for each in self._loadout.items("pulsers"):
                    if _uid(each, "pulser") == _uid(item):
                        self._draft.set_pulser(system, each.optional("mode", ""))
            case Kind.RACK:
                system.improved = item.optional("load", "").text() == "er"
            case Kind.HOLD:
                system.rating = item.optional("mass", 1).number()
                system.label = short(item.optional("kind", "").words())
            case Kind.HANGAR:
                self._hangars.append((_uid(item), system))
            case Kind.LAUNCHER:
                self._launchers[_uid(item)] = system
            case Kind.MAGAZINE:
                self._magazine(item, system)

    def _magazine(self, item: Field, system: pb.ThrustSystem) -> None:
        """Its capacity is in mass."""
        space = item.required("capacity").within(0, MOST_MASS)
        loads = (m for m in self._loadout.items("magazines") if _uid(m, "magazine") == _uid(item))
        load = next(loads, None)
        salvos = [each.text() for each in load.items("salvos")] if load else []
        system.rating, system.improved = len(salvos) or space // 2, set(salvos) == {"er"}
        if len(set(salvos)) > 1:
            self._draft.notice("A magazine's mixed load is played as standard salvos.")
        self._extra_points += 3 * space - costing.system_cost(system, 0).points
        self._feeds |= {launcher.text(): system.name for launcher in item.items("feeds")}

    def _fighters(self) -> None:
        listed = self._loadout.items("fighters")
        groups = [
            Group(_uid(g, "hangar"), [g.optional("type", "standard").words()]) for g in listed
        ]
        embark(self._draft, self._hangars, groups)
        self._all_priced &= not any(hangar.label for _, hangar in self._hangars)

    def _price(self) -> None:
        """Only a ship from a book has points in its file, and those leave out its fighters."""
        draft, stored = self._draft, self._ship.optional("source", {}).optional("npv_book", 0)
        printed = stored.within(0, MOST_POINTS)
        draft.put("points", stored if printed else self._ship, printed)
        cost = costing.points_of(draft.checked()) + self._extra_points
        fighters = sum(costing.fighters_points(hangar) for _, hangar in self._hangars)
        if not printed:
            draft.design.points = cost
            if not self._all_priced:
                draft.notice(f"Its {cost} points leave out what is not known.")
        elif printed != cost - fighters:
            draft.notice_cost(cost if self._all_priced else f"{cost} without what is not known")
        elif fighters:
            draft.notice_unpaid_fighters(fighters)
