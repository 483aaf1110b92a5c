"""What random play needs to know of hex games. See `random_battles`."""

from starledger import v1 as pb
from starledger.app.offline.simulation import Entrant, player_names
from starledger.common.messages import copied
from starledger.domain.hex.ships.boxes import SHIELDS, Box
from starledger.domain.hex.space.map import HEXES
from starledger.formats.catalogue import catalogue, find_design
from starledger.scenarios import bot_for, find_scenario
from tests.support.bot_games import MatchOfPeople
from tests.support.random_player import RandomPlayer

TURNS = 3
PACINGS = (pb.PACING_LIVE, pb.PACING_WINDOWS, pb.PACING_BREAKS)
FIRST_QUESTION = pb.QUESTION_ENERGY
SECRET_PARTS = (pb.Stores, pb.Payload, pb.Intel, pb.HexDefaults, pb.Supply, pb.Pile)


def _near_the_middle(random):
    return f"{random.randint(16, 26):02}{random.randint(11, 20):02}"


def _with_gadgets(random, design):
    """Rare equipment is made common."""
    design = copied(design)
    if random.random() < 0.3:
        design.cloak = 2
    if random.random() < 0.3:
        design.ecm, design.engine_doubling = 2, True
    if random.random() < 0.3:
        design.boarding_parties = 0
    if random.random() < 0.3:
        design.weapons.add(kind="web-caster", name="spinner", arc="FA")
    for kind, arc in (("rack-g", ""), ("plasma-d", "LAP"), ("plasma-r", "FP")):
        if random.random() < 0.2:
            design.weapons.add(kind=kind, name=f"spare-{kind}", arc=arc)
    for kind in ("esg", "ppd"):
        if random.random() < 0.3:
            design.weapons.add(kind=kind, name=f"spare-{kind}")
    if random.random() < 0.3 and design.boxes.get("shuttle") and not design.fighters:
        design.fighters.add(count=1, weapons=[pb.Mount(kind="fusion")] * random.randint(0, 1))
    if random.random() < 0.3 and not design.own_weapons:
        design.own_weapons.extend(find_design("Just Desserts").own_weapons)
        design.weapons.extend(pb.Mount(kind=each.name) for each in design.own_weapons)
    if random.random() < 0.3:
        design.boxes.update(uim=2, derfacs=1)
        design.weapons.add(kind="disruptor", name="sniper", range=30)
    return design


def _fleet(random):
    return [
        pb.Commission(
            design=_with_gadgets(random, design),
            refits=[refit.name for refit in design.refits if random.random() < 0.5],
            hex=_near_the_middle(random),
        )
        for design in random.choices(catalogue(), k=random.randint(1, 3))
    ]


def _crowded_arena(random):
    """The terrain and the shops are where the overrides put the ships."""
    terrains = random.sample(pb.Terrain.values()[1:], 3)
    zones = [pb.Zone(terrain=each, hexes=[_near_the_middle(random)], radius=2) for each in terrains]
    shops = random.sample(
        [f"{column}{row}" for column in range(16, 27) for row in range(11, 21)], 8
    )
    designs = [_with_gadgets(random, each) for each in random.sample(catalogue(), 6)]
    return pb.ArenaSetup(zones=zones, shops=shops, designs=designs, without_catalogue=True)


def random_match(seed, random, turns, pacing=pb.PACING_LIVE):
    """An even seed gives a fleet battle, and an odd one Spring Cleaning."""
    scenario = find_scenario("spring-cleaning" if seed % 2 else "fleet-battle")
    playing = [ruling for ruling in scenario.offered(True) if ruling.shapes_play]
    rulings = {each.name: random.choice(each.options).value for each in playing}
    rulings["energy-form"] = random.choice(["full", "full", "full", "cadet"])
    setup = pb.Setup(
        title="Random", scenario=scenario.name, rulings=rulings, turn_limit=turns, refereed=True
    )
    setup.pacing, entrants = pacing, []
    for number, name in enumerate(player_names(random.choice([2, 2, 3, 4]))):
        side = "Red" if number == 2 and random.random() < 0.5 else ""
        muster = pb.Muster(side=side, hex=None if seed % 2 else {"ships": _fleet(random)})
        entrants.append(Entrant(name, RandomPlayer(f"{seed} {name}"), muster))
    if seed % 8 in (1, 3):  # Chance alone hardly ever stuffs a ship into a shop.
        entrants.append(Entrant("Teal", bot_for(setup, str(seed))))
    arena = _crowded_arena(random) if seed % 4 == 1 else None
    return MatchOfPeople(setup, entrants, seed, pb.Start(arena=arena))


def each_option(asked):
    """An order for every option on offer, taken alone."""
    options = asked.hex
    for ship in options.energy:
        view = next(each for each in asked.default_order.energy.forms if each.ship == ship.ship)
        bare = {"ship": ship.ship, "fire_control_off": True, "shields": pb.SHIELD_LEVEL_OFF}
        forms = [pb.EnergyForm(**bare, speed=ship.top_speed, reverse=view.reverse)]
        forms += [pb.EnergyForm(**bare, arming=[each.arming]) for each in ship.arming]
        forms += [pb.EnergyForm(**bare, doubled=[each.engine]) for each in ship.doubling]
        jobs = (pb.RepairJob(box=each.box, points=1) for each in ship.repairs)
        forms += [pb.EnergyForm(**bare, repairs=[job]) for job in jobs]
        forms += [pb.EnergyForm(**bare, shuttles=[each.arming]) for each in ship.shuttles]
        yield from (pb.Order(energy=pb.Allocation(forms=[form])) for form in forms)
    yield from _each_rarer_option(asked)
    yield from _each_retuning(options)
    for move in options.moves:
        yield pb.Order(move=pb.Movement(manoeuvres=[move.manoeuvre]))
    for handover in options.handovers:
        for ship in ("", *handover.ships):
            change = pb.Handover(seeker=handover.seeker, ship=ship)
            yield pb.Order(activity=pb.Activity(handovers=[change]))
    for ship in options.decelerations:
        yield pb.Order(activity=pb.Activity(decelerations=[pb.Deceleration(ship=ship)]))
    for option in options.launches:
        for target in option.targets:
            launch = copied(option.launch)
            launch.target = target
            yield pb.Order(activity=pb.Activity(launches=[launch]))
    for option in options.shots:
        for index, target in enumerate(option.targets):
            shot, weapons = copied(option.shot), option.shot.weapons
            shot.target, shot.weapons[:] = target.target, [weapons[index % len(weapons)]]
            yield pb.Order(fire=pb.Fire(shots=[shot]))


def _each_retuning(options):
    for each in options.retunings:
        for points in ({"ecm": each.most_ecm}, {"eccm": each.most_eccm}):
            yield pb.Order(activity={"retunings": [{"ship": each.retuning.ship, **points}]})


def _each_rarer_option(asked):
    options = asked.hex
    for each in options.throttles:
        throttle = pb.Throttle(craft=each.craft, speed=each.top_speed)
        yield pb.Order(energy=pb.Allocation(throttles=[throttle]))
    for field in ("switches", "grabs", "probings", "landings", "self_destructs"):
        yield from (pb.Order(activity={field: [each]}) for each in getattr(options, field))
    yield from (pb.Order(activity={"spheres": [each.sphere]}) for each in options.spheres)
    for each in options.transports:
        ends = {"ship": each.transport.ship, "target": each.transport.target}
        for transport in (each.transport, *(pb.Transport(**ends, raid=x) for x in each.raids)):
            yield pb.Order(activity=pb.Activity(transports=[transport]))
    for each in options.craft_launches:
        for target in each.targets or [""]:
            launch = copied(each.launch)
            launch.target, launch.speed = target, each.top_speed
            yield pb.Order(activity=pb.Activity(craft_launches=[launch]))
    for each in options.bids:
        for way in ("", *each.rotations):
            bid = copied(each.bid)
            bid.rotate = way
            yield pb.Order(tractor=pb.Bidding(bids=[bid]))
    yield from (pb.Order(fire=pb.Fire(webs=[each.cast])) for each in options.webs)
    for each in options.berths:
        for refits in ([], *([refit.name] for refit in each.refits)):
            if asked.prompt.question == pb.QUESTION_READY:
                yield pb.Order(ready={"ships": [pb.Readied(berth=each.berth, refits=refits)]})
            else:
                yield pb.Order(redraw=pb.Redraw(berths=[each.berth]))


def interruption(random, view, seat):
    """A pass, new defaults or an override. It may well be refused."""
    if not any(each.HasField("helm") for each in view.board.pieces):
        return None
    roll = random.random()
    if roll > 0.97:
        return pb.Command(retire=pb.Retire())
    if roll < 0.3:
        until = pb.GameTime(impulse=view.game.clock.impulse + random.randint(1, 6))
        passing = pb.Pass(until=until, range=random.choice([None, 2]), damage=roll < 0.2)
        passing.launch = roll < 0.1
        return pb.Command(pass_until=passing)
    if roll < 0.4:
        defaults = pb.HexDefaults(
            lose_first=random.sample(["phaser-1", "photon", "ph2", "left-warp", "awr"], 2),
            shield_ties=random.sample(range(1, 7), 3),
            reserve=random.choice(pb.ReserveUse.values()),
            keep_reserve=random.randint(0, 2),
            give_ground=roll < 0.35,
        )
        return pb.Command(set_defaults=pb.Defaults(hex=defaults))
    places = [piece.helm.hex for piece in view.board.pieces if piece.HasField("helm")]
    beside = HEXES[random.choice(places)].step(random.randrange(6), random.randrange(3)).label
    box = random.choice([*Box, *SHIELDS, "ph1", "plasma1", "rack1", "photon1"])
    change = random.choice(
        [
            {"hex": _near_the_middle(random), "facing": random.choice("ABCDEF")},
            *[{"hex": beside or "0101"}] * 3,
            {
                "boxes": dict.fromkeys(SHIELDS, 4),
                "damage": 20,
                "shield": random.randint(1, 6),
            },
            {"speed": random.randint(0, 31)},
            {"boxes": {box: random.choice([-1, 1, 1, 2])}},
            {"damage": random.randint(1, 60), "shield": random.randint(0, 6), "by": seat},
            {"damage": random.randint(1, 40)},
            random.choice([{"captor": seat}, {"remove": random.randint(1, 2)}]),
        ]
    )
    unit = random.choice([piece.name for piece in view.board.pieces if piece.HasField("helm")])
    override = pb.Override(reason="At random.", hex=pb.HexOverride(unit=unit, **change))
    return pb.Command(override=override)


def huddle(random, view):
    """Left alone, random ships seldom meet. So some are put together, open, and by any shop."""
    pieces = [each for each in view.board.pieces if each.HasField("helm")]
    shops = [each for each in pieces if each.HasField("dock")]
    centre = HEXES[random.choice(shops or pieces).helm.hex]
    for piece in (each for each in pieces if each.HasField("ship") and random.random() < 0.6):
        place = centre.step(random.randrange(6), random.randint(1, 2)).label or centre.label
        change = pb.HexOverride(unit=piece.name, hex=place)
        if random.random() < 0.5:
            left = zip(SHIELDS, piece.ship.design.shields, piece.damage.shields, strict=True)
            change.boxes.update({shield: boxes - marked for shield, boxes, marked in left})
        yield pb.Override(reason="To meet.", hex=change)


def check(game):
    assert not any(map(game.play.board.parts, SECRET_PARTS))
