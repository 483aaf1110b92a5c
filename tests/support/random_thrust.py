"""What random play needs to know of the Grave Yard. See `random_battles`."""

from starledger import v1 as pb
from starledger.app.offline.simulation import Entrant, player_names
from starledger.domain.game.record.envelopes import SERVER
from starledger.domain.game.state.board import Board
from starledger.domain.scenarios.grave_yard import waking
from starledger.domain.scenarios.grave_yard.cards import CARDS
from starledger.domain.scenarios.grave_yard.custody import found
from starledger.domain.thrust.battle_view import BattleView
from starledger.domain.thrust.house_rules import HouseRules
from starledger.domain.thrust.ships.design import CORE_SYSTEMS, DRIVE
from starledger.domain.thrust.ships.fighter_types import ROLES
from starledger.formats.thrust_catalogue import designs, privateers
from starledger.scenarios.grave_yard import GRAVE_YARD
from starledger.scenarios.grave_yard.bot import Privateer
from starledger.scenarios.grave_yard.catalogue import card_designs
from tests.support.bot_games import MatchOfPeople
from tests.support.random_player import RandomPlayer
from tests.support.yard import system

TURNS = 12
PACINGS = (pb.PACING_LIVE,)
FIRST_QUESTION = pb.QUESTION_PLOT
SECRET_PARTS = (pb.Plot, pb.Hideout, pb.Reading, pb.Deck)

_GADGETS = (
    *("cloak", "wave-gun", "needle", "submunition", "torpedo", "rack", "rack +", "adfc", "ecm"),
    *("ecm +", "sensors", "sensors +", "hangar 6", "hangar 2 +", "screen", "beam 3 A AP", "inert"),
    *("k-gun", "k-gun 4", "mkp", "scattergun", "pulser", "plasma-bolt 2", "shroud"),
)
_RARE_CARDS = [code for code, c in CARDS.items() if c.automaton or c.locked_out or c.false_mass]


def odd_design(random, design):
    """Rare equipment is made common, and now and then a figure is taken to its limit."""
    gadgets = [each for each in _GADGETS if random.random() < 0.15]
    gadgets += ["launcher", "launcher", "magazine 3"] * (random.random() < 0.15)
    design.systems.extend(map(system, gadgets))
    for hangar in (each for each in design.systems if each.kind == "hangar"):
        types = random.choice([(), *zip(ROLES)]) + random.choice([(), ("heavy",), ("long-range",)])
        hangar.fighter_types[:] = types
    oddities = {
        "thrust": [0, 1, 1, 2, 3, 12],
        "hull": [1, 2, 3, 60],
        "mass": [1, 400],
        "rows": [3, 5, 6],
        "marines": [0, 12],
        "damage_control": [2],
        "advanced_drive": [True],
        "turned_arcs": [True],
        "merchant": [True],
    }
    for field, values in oddities.items():
        if random.random() < 0.07:
            setattr(design, field, random.choice(values))
    if random.random() < 0.2:
        design.armour, design.armour_layers[:] = 0, random.choices(range(4), k=3)
    if random.random() < 0.08:
        design.damaged.append(random.choice([DRIVE, *CORE_SYSTEMS]))
    return design


def _muster(random, side):
    chosen = random.choices(
        random.choice([privateers, privateers, designs])(), k=random.randint(1, 3)
    )
    tugs = [None, None, True]
    ships = [pb.Privateer(design=odd_design(random, e), tug=random.choice(tugs)) for e in chosen]
    return pb.Muster(side=side, thrust=pb.ThrustFleet(ships=ships))


def _deck(random):
    codes = dict.fromkeys([*random.sample(_RARE_CARDS, 3), *random.sample(list(CARDS), 6)])
    cards = [
        pb.CardShips(card=code, designs=[odd_design(random, each) for each in card_designs(code)])
        for code in codes
    ]
    return pb.GraveYardSetup(cards=cards, deck=codes)


def random_match(seed, random, turns, pacing=pb.PACING_LIVE):
    """Bots take some seats, since chance alone hardly ever brings a prize home."""
    offered = GRAVE_YARD.offered(True)
    rulings = {each.name: random.choice(each.options).value for each in offered}
    rulings["points-limit"] = "none"
    setup = pb.Setup(
        title="Random", scenario=GRAVE_YARD.name, rulings=rulings, turn_limit=turns, refereed=True
    )
    setup.pacing = pacing
    entrants, names = [], player_names(random.choice([2, 2, 3, 4]))
    for number, name in enumerate(names):
        player = Privateer if seed % 3 and random.random() < seed % 3 * 0.4 else RandomPlayer
        side = ("North", "South")[number % 2] if len(names) > 2 else ""
        entrants.append(Entrant(name, player(f"{seed} {name}"), _muster(random, side)))
    return MatchOfPeople(setup, entrants, seed, pb.Start(grave_yard=_deck(random)))


def each_option(asked):
    """An order for every option on offer, taken alone."""
    options, is_flight = asked.thrust, asked.prompt.question == pb.QUESTION_FLIGHT
    for each in options.entries:
        for x in (-each.reach, each.reach):
            yield pb.Order(entry={"ships": [{"ship": each.ship, "x": x}]})
    for each in options.plots:
        yield from (pb.Order(plot={"ships": [{"ship": each.ship, **x}]}) for x in _each_plot(each))
    for each in options.groups:
        if is_flight:
            yield pb.Order(flight={"group": each.group})
        for target in each.targets:
            yield pb.Order(sorties={"groups": [{"group": each.group, "target": target}]})
    yield from _each_later_option(options)


def _each_later_option(options):
    for each in options.guards:
        for weapon, target in ((w.name, t) for w in each.weapons for t in w.targets):
            guard = pb.Guard(ship=each.ship, weapons=[weapon], target=target)
            yield pb.Order(defence={"guards": [guard]})
    for each in options.broadsides:
        yield pb.Order(broadside={"ship": each.ship})
        for shot in each.bearings:
            for mark in shot.systems or [""]:
                volley = pb.Volley(weapons=[shot.weapon], target=shot.target, system=mark)
                yield pb.Order(broadside={"ship": each.ship, "volleys": [volley]})
    yield from (pb.Order(boarding={"crossings": [each]}) for each in options.crossings)
    for each in options.repairs:
        for name in each.systems if each.parties else ():
            job = pb.WorkParty(ship=each.ship, system=name, parties=min(each.parties, 3))
            yield pb.Order(repairs={"jobs": [job]})
        for way in ("dump_core", "abandon") if each.core else ():
            yield pb.Order(repairs={way: [each.ship]})


def _each_plot(options):
    yield from ({"move": course.move} for course in options.courses)
    yield from ({"tow": name} for name in options.tow)
    yield {"scan": options.scan[: options.scans], "launch": options.launch}
    yield {"cloak": options.cloak}
    yield {"shroud": options.shroud}
    yield {"charge": options.charge, "ecm": options.ecm, "release": options.release}


def _ships(view):
    return [piece for piece in view.board.pieces if piece.HasField("stance")]


def interruption(random, view, seat):
    """A pass or an override. It may well be refused."""
    if (roll := random.random()) < 0.3:
        until = pb.GameTime(turn=view.game.clock.turn + random.randint(1, 2))
        passing = pb.Pass(until=until, range=random.choice([None, 6]), damage=roll < 0.2)
        passing.launch, passing.seeker_range = roll < 0.1, random.choice([0, 12])
        return pb.Command(pass_until=passing)
    piece = random.choice([each for each in view.board.pieces if each.HasField("track")])
    systems = [DRIVE, *CORE_SYSTEMS, *(each.name for each in piece.sheet.systems)]
    change = random.choice(
        [
            {"at": {"x": piece.track.at.x, "y": random.choice([-23, 0, 23])}},
            {"course": random.randint(1, 12), "velocity": random.randint(0, 16)},
            {"facing": random.randint(1, 12)},
            *[{"damage": random.randint(1, max(piece.sheet.hull * 2 // 3, 3))}] * 2,
            {"lose": random.choices(systems, k=2)},
            {"lose": [random.choice(CORE_SYSTEMS)]},
            {"restore": piece.condition.lost[:1]},
            *[{"parties": {random.choice(view.seats).name: random.randint(0, 4)}}] * 2,
            random.choice([{"destroy": True}, {"parties": dict.fromkeys(piece.aboard.parties, 0)}]),
        ]
    )
    change = pb.ThrustOverride(unit=piece.name, **change)
    return pb.Command(override=pb.Override(reason="At random.", thrust=change))


def huddle(random, view):
    """Left alone, random ships seldom match. So some are put alongside others."""
    ships = _ships(view)
    for piece in ships:
        if piece.colours.seat and not piece.matching.ships and random.random() < 0.15:
            track = random.choice(ships).track
            at = pb.Spot(x=track.at.x + random.choice([0, 1, -2]), y=track.at.y)
            change = {"at": at, "course": track.course, "velocity": track.velocity}
            yield pb.Override(reason="To meet.", thrust={"unit": piece.name, **change})


def check(game):
    """The score agrees with the board, and the board shows nothing of what is hidden."""
    play, turn = game.play, game.clock.turn
    battle = BattleView(play.position(game.clock, ()), HouseRules.of(game.rulings))
    scored = {ship.name for ship in game.card.ships.values() if not ship.departure.fate}
    face_down = {e.name for e in battle.ships if e.part(pb.Salvage).derelict and e.is_contact}
    assert scored == {ship.name for ship in battle.ships} - face_down
    for ship in map(battle.ship, scored):
        known = found(game.card, ship.name, turn)
        assert known.controller == (ship.seat if ship.seat != ship.name else ""), ship.name
        assert known.towed_by == ship.part(pb.Tow).tug, ship.name
        assert known.marked.internals == ship.condition.hull, ship.name
        assert known.HasField("salvage") == ship.has(pb.Salvage), ship.name
        assert known.salvage == ship.part(pb.Salvage), (ship.name, known, ship.part(pb.Salvage))
        if ship.has(pb.Salvage):
            assert ship.allowance == waking.allowance_in(known.salvage, turn), ship.name
    assert not any(map(play.board.parts, SECRET_PARTS))
    for ship in battle.ships:
        _check_hidden(ship, play.lockers.get(ship.seat, Board()))
    assert not any(play.lockers[seat].parts(pb.Salvage) for seat in play.lockers if seat != SERVER)


def _check_hidden(ship, locker):
    if ship.is_contact:
        assert not any([ship.part(pb.Salvage).card, ship.has(pb.Condition), ship.has(pb.Aboard)])
    if ship.is_cloaked and ship.seat != ship.name:
        assert not ship.track.path
        assert ship.track.at == locker.parts(pb.Hideout)[ship.name].track.path[0]
