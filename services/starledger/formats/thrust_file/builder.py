"""The files of the online Full Thrust Ship Builder, which are in ftLibShip's format.

They are drawn up under Project Continuum, whose prices are not all Fleet Book 1's.
"""

from collections.abc import Callable
from fractions import Fraction
from math import ceil

from starledger import v1 as pb
from starledger.common.words import count, fold
from starledger.domain.thrust.ships import costing
from starledger.domain.thrust.ships.design import ARCS, FIGHTERS_IN_A_GROUP, Kind
from starledger.domain.thrust.ships.shipyard import MOST_MASS, USUAL_ARCS
from starledger.formats.ship_text.values import Field, short
from starledger.formats.thrust_file.hangars import Group, Hangars, embark
from starledger.formats.thrust_file.reading import STREAMLINED, Draft

_KINDS = {
    "beam": Kind.BEAM,
    "torpedoPulse": Kind.TORPEDO,
    "needle": Kind.NEEDLE,
    "submunition": Kind.SUBMUNITION,
    "salvoLauncher": Kind.LAUNCHER,
    "magazine": Kind.MAGAZINE,
    "salvo": Kind.RACK,
    "spinalWave": Kind.WAVE_GUN,
    "pds": Kind.PDS,
    "adfc": Kind.ADFC,
    "fireControl": Kind.FIRECON,
    "screen": Kind.SCREEN,
    "hangar": Kind.HANGAR,
    "cloakField": Kind.CLOAK,
    "cloakDevice": Kind.CLOAK,
    "sensors": Kind.SENSORS,
    "ecm": Kind.ECM,
    "ftl": Kind.FTL,
    "bay": Kind.HOLD,
    "kgun": Kind.K_GUN,
    "scatterGun": Kind.SCATTERGUN,
    "mkp": Kind.MKP,
    "pulser": Kind.PULSER,
    "pbl": Kind.PLASMA_BOLT,
    "shroud": Kind.SHROUD,
}
_PARTIES = {"marines": "marines", "damageControl": "damage_control"}
_SPELLINGS = {fold(name): name for name in ("drive", "turret", *_PARTIES, *_KINDS)}
_IMPROVED_BY = {Kind.SENSORS: "advanced", Kind.ECM: "area"}
_VARIANTS = ("advanced", "area", "isRack", "critRules")
_BAY_RATIOS = {"cargo": 1, "passenger": 1 / 4, "troop": 1 / 3, "boat": 1.5, "tender": 1.5}
_OWN_PRICES = {Kind.SENSORS: (8, 16), Kind.ECM: (3, 6)}
_FIGHTER_PRICES = {"standard": 18, "interceptor": 18, "attack": 24, "torpedo": 36}
_MOD_PRICES = {"fast": 6, "longRange": 6, "ftl": 6, "heavy": 18, "robot": -6}
_FLAWED = Fraction(4, 5)


def read(draft: Draft) -> pb.ThrustDesign:
    return _Ship(draft).design()


def _name_of(item: Field) -> str:
    """In the builder's own spelling, if it is known."""
    name = item.required("name").words()
    return _SPELLINGS.get(fold(short(name)), name)


def _arcs(item: Field, kind: Kind) -> list[str]:
    if kind == Kind.MKP:
        return [item.optional("arc", "F").choice(ARCS)]
    usual = ARCS if kind == Kind.PULSER else USUAL_ARCS[kind]
    number = item.optional("numArcs", len(usual)).within(1, 6)
    return _clockwise(item.optional("leftArc", usual[0]).choice(ARCS), number)


def _turret_arcs(turret: Field) -> list[str]:
    """Newer files keep `leftArc` centred on the bow, and turn the turret with `facingArc`."""
    number = turret.optional("numArcs", 1).within(1, 6)
    left = turret.optional("leftArc", ARCS[-((number - 1) // 2)]).choice(ARCS)
    return _clockwise(turret.optional("facingArc", left).choice(ARCS), number)


def _clockwise(left: str, number: int) -> list[str]:
    return list((ARCS * 2)[ARCS.index(left) :][:number])


class _Ship:
    def __init__(self, draft: Draft) -> None:
        self._draft, self._ship = draft, draft.ship
        self._mass = self._ship.required("mass").within(1, MOST_MASS)
        self._points = self._mass
        """So far, at the builder's prices and without fighters."""
        self._all_priced = True
        self._has_drive = False
        self._hangars: Hangars = []
        self._magazines: dict[str, str] = {}
        self._launchers: list[tuple[str, pb.ThrustSystem]] = []
        self._aimed: list[tuple[object, pb.ThrustSystem]] = []
        """The systems that have arcs, each with the file's id for it."""
        self._turreted: dict[str, list[str]] = {}
        """By the id of a weapon, the arcs of its turret."""

    def design(self) -> pb.ThrustDesign:
        draft, ship = self._draft, self._ship
        draft.label(ship.optional("name", ""), ship.optional("class", ""))
        draft.design.mass = self._mass
        draft.design.merchant = ship.optional("civilian", False).flag()
        orientation = ship.optional("orientation", "alpha").choice(("alpha", "beta"))
        draft.design.turned_arcs = orientation == "beta"
        self._hull(ship.required("hull"))
        self._armour()
        for key in ("systems", "weapons", "ordnance"):
            for item in ship.items(key):
                self._item(item)
        if not self._has_drive:
            draft.notice("It has no drive, so its thrust is 0.")
        self._feed_launchers()
        self._mount_in_turrets()
        if squadrons := len(ship.items("gunboatSquadrons")):
            self._unpriced(f"The referee has no gunboats: {count(squadrons, 'squadron')} left out.")
        self._price(self._fighters())
        return draft.checked()

    def _unpriced(self, notice: str) -> None:
        self._all_priced = False
        self._draft.notice(notice)

    def _hull(self, hull: Field) -> None:
        boxes, rows = hull.required("points"), hull.optional("rows", 4).within(3, 6)
        self._draft.put("hull", boxes, boxes.number())
        self._draft.design.rows = rows
        self._points += costing.hull_cost(boxes.number(), rows).points
        if hull.optional("stealth", 0).number():
            self._unpriced("Its stealth hull is played as an ordinary one.")
        if hull.optional("streamlining", "none").text() != "none":
            self._draft.notice(STREAMLINED)

    def _armour(self) -> None:
        """Old files have a bare number for a layer."""
        layers = [
            [boxes.within(0, MOST_MASS) for boxes in layer.tables()[:2]]
            for layer in self._ship.items("armour")
        ]
        boxes = list(map(sum, layers))
        self._draft.put("armour_layers", self._ship.optional("armour", []), boxes)
        self._points += costing.armour_cost(boxes).points
        if any(any(layer[1:]) for layer in layers):
            self._unpriced("Its regenerating armour is played as plain boxes.")

    def _item(self, item: Field) -> None:
        name, design = _name_of(item), self._draft.design
        if name == "drive":
            self._drive(item)
        elif name == "turret":
            self._turret(item)
        elif party := _PARTIES.get(name):
            self._draft.put(party, item, getattr(design, party) + 1)
            self._points += costing.PARTY_POINTS
        elif kind := _KINDS.get(name):
            for _ in range(item.optional("level", 1).within(1, 6) if kind == Kind.SCREEN else 1):
                self._system(item, name, kind)
        else:
            self._all_priced = False
            self._draft.fit_inert(item, name)

    def _drive(self, item: Field) -> None:
        if self._has_drive:
            self._unpriced("It has several drives, and only the first is played.")
            return
        self._has_drive = True
        thrust, advanced = item.required("thrust"), item.optional("advanced", False).flag()
        self._draft.put("thrust", thrust, thrust.number())
        self._draft.design.advanced_drive = advanced
        self._points += costing.drive_cost(self._mass, thrust.number(), advanced=advanced).points

    def _turret(self, item: Field) -> None:
        arcs = _turret_arcs(item)
        self._turreted |= {weapon.text(): arcs for weapon in item.items("weapons")}
        self._draft.fit(item, pb.ThrustSystem(kind=Kind.INERT, label="turret"))
        self._unpriced("A turret's weapons have its arcs. The turret itself only takes hits.")

    def _mount_in_turrets(self) -> None:
        """After they are priced, since the builder prices them by their own arcs."""
        for weapon, system in self._aimed:
            if isinstance(weapon, str) and weapon in self._turreted:
                system.arcs[:] = self._turreted[weapon]

    def _system(self, item: Field, name: str, kind: Kind) -> None:
        system = self._draft.fit_next(item, kind)
        if kind in USUAL_ARCS:
            system.arcs[:] = _arcs(item, kind)
            self._aimed.append((item.optional("id", None).value, system))
        variants = [flag for flag in _VARIANTS if item.optional(flag, False).flag()]
        if (modifier := item.optional("modifier", "none").words()) not in ("none", ""):
            variants.append(short(modifier))
        improver = "er" if kind in (Kind.MAGAZINE, Kind.RACK) else _IMPROVED_BY.get(kind)
        system.improved = improver in variants
        for variant in (each for each in variants if each != improver):
            self._unpriced(f'Its "{variant}" {name} is played as an ordinary one.')
        readers: dict[Kind, Callable[[Field, pb.ThrustSystem], int]] = {
            Kind.BEAM: self._beam,
            Kind.K_GUN: self._classed,
            Kind.PLASMA_BOLT: self._classed,
            Kind.PULSER: self._pulser,
            Kind.NEEDLE: self._needle,
            Kind.LAUNCHER: self._launcher,
            Kind.MAGAZINE: self._magazine,
            Kind.HANGAR: self._hangar,
            Kind.CLOAK: self._cloak,
            Kind.FTL: self._ftl,
            Kind.HOLD: self._bay,
        }
        self._points += readers[kind](item, system) if kind in readers else self._usual(system)

    # Each of these completes a system, and returns the builder's price for it.

    def _usual(self, system: pb.ThrustSystem) -> int:
        if prices := _OWN_PRICES.get(Kind(system.kind)):
            return prices[system.improved]
        return costing.system_cost(system, self._mass).points

    def _beam(self, item: Field, system: pb.ThrustSystem) -> int:
        system.rating = item.optional("class", 1).within(1, 8)
        return 3 if system.rating == 2 and len(system.arcs) < 3 else self._usual(system)

    def _classed(self, item: Field, system: pb.ThrustSystem) -> int:
        system.rating = item.optional("class", 1).number()
        return self._usual(system)

    def _pulser(self, item: Field, system: pb.ThrustSystem) -> int:
        self._draft.set_pulser(system, item.optional("range", ""))
        return self._usual(system)

    def _needle(self, item: Field, system: pb.ThrustSystem) -> int:
        if (grade := item.optional("class", 1).number()) != 1:
            self._unpriced(f"Its class-{grade} needle is played as class 1.")
        return 3 * min(max(len(system.arcs), 2), 3)

    def _launcher(self, item: Field, system: pb.ThrustSystem) -> int:
        self._launchers.append((item.optional("magazine", "").text(), system))
        return self._usual(system)

    def _magazine(self, item: Field, system: pb.ThrustSystem) -> int:
        system.rating = item.optional("capacity", 2).number()
        self._magazines[item.optional("id", "").text()] = system.name
        return self._usual(system)

    def _hangar(self, item: Field, system: pb.ThrustSystem) -> int:
        self._hangars.append((item.optional("id", "").text(), system))
        return self._usual(system)

    def _cloak(self, item: Field, system: pb.ThrustSystem) -> int:
        if _name_of(item) == "cloakField":
            return self._mass
        self._draft.notice("Its partial cloakDevice is played as a full cloaking field.")
        return costing.share(self._mass, 50)

    def _ftl(self, item: Field, system: pb.ThrustSystem) -> int:
        system.rating = -(-item.optional("transferMass", 0).number() // 5) * 5
        return self._usual(system)

    def _bay(self, item: Field, system: pb.ThrustSystem) -> int:
        use = item.optional("type", "cargo").words()
        ratio = item.optional("ratio", _BAY_RATIOS.get(use, 1)).amount(MOST_MASS)
        system.rating = ceil(item.optional("capacity", 1).amount(10_000) * ratio)
        system.label = short(use)
        return 3 * system.rating if use == "tender" else 0

    def _feed_launchers(self) -> None:
        for magazine, launcher in self._launchers:
            launcher.magazine = self._magazines.get(magazine, "")
            if not self._magazines:
                self._draft.notice("It has a salvoLauncher but no magazine, so that cannot fire.")
            elif not launcher.magazine:
                self._draft.notice("A salvoLauncher names none of its magazines, and is given one.")

    def _fighters(self) -> int:
        groups, points = [], 0
        for item in self._ship.items("fighters"):
            kind = item.optional("type", "standard").words()
            mods = [mod.words() for mod in item.items("mods")]
            craft = item.optional("number", FIGHTERS_IN_A_GROUP).within(0, 100)
            groups.append(Group(item.optional("hangar", "").text(), [*mods, kind], craft))
            if kind in _FIGHTER_PRICES and _MOD_PRICES.keys() >= set(mods):
                points += _FIGHTER_PRICES[kind] + sum(_MOD_PRICES[mod] for mod in set(mods))
            else:
                self._all_priced = False
        embark(self._draft, self._hangars, groups)
        return points

    def _price(self, fighters: int) -> None:
        """Files from before 2026 leave fighters out of their points."""
        draft, stored = self._draft, self._ship.optional("points", 0)
        bare, whole = self._points, self._points + fighters
        if self._ship.optional("flawed", False).flag():
            draft.notice("It is a flawed design, which has no effect in play but on its points.")
            bare, whole = ceil(bare * _FLAWED), ceil(whole * _FLAWED)
        points = stored.number()
        draft.put("points", stored, points or whole)
        if not points and not self._all_priced:
            draft.notice(f"The file gives no points. The {whole} counted leave out unknown parts.")
        elif points and (points not in (bare, whole) if self._all_priced else points < bare):
            draft.notice_cost(whole if self._all_priced else f"at least {bare}")
        elif points == bare < whole:
            draft.notice_unpaid_fighters(whole - bare)
