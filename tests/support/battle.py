"""A refereed battle with set dice, and short ways to give orders."""

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.domain.hex.battle_view import BattleView
from starledger.domain.hex.house_rules import HouseRules
from tests.support.refereed import Refereed

BOXES = {
    "left-warp": 15,
    "right-warp": 15,
    "impulse": 4,
    "apr": 2,
    "battery": 4,
    "bridge": 2,
    "emergency-bridge": 1,
    "auxiliary-control": 1,
    "lab": 4,
    "forward-hull": 10,
    "aft-hull": 6,
    "transporter": 2,
    "tractor": 2,
    "shuttle": 2,
    "probe": 1,
    "excess": 4,
}


def design(*weapons, boxes=None, **changes):
    """A cruiser with 36 power, move cost 1, turn category D and shields of 30, 24 and 20.

    A weapon is a Mount, or its kind and any arc, as "photon FA". `boxes` are changes to BOXES.
    """
    mounts = [
        each if isinstance(each, pb.Mount) else pb.Mount(kind=each.split()[0], arc=_arc(each))
        for each in weapons
    ]
    sheet = {
        "name": "Test",
        "bpv": 100,
        "size_class": 3,
        "move_cost": "1",
        "turn_mode": "D",
        "breakdown": 5,
        "crew": 30,
        "boarding_parties": 10,
        "explosion": 18,
        "shields": [30, 24, 20, 20, 20, 24],
        "sensor": [6, 6, 5, 3, 1, 0],
        "scanner": [0, 0, 1, 3, 5, 9],
        "damage_control": [4, 4, 2, 2, 2, 0],
    }
    return pb.HexDesign(**sheet | changes, boxes=BOXES | (boxes or {}), weapons=mounts)


def _arc(weapon):
    return "".join(weapon.split()[1:])


def gunboat(*weapons, boxes=None, **changes):
    """A PF with 6 warp and one box each of impulse, battery, bridge and excess damage."""
    few = {"left-warp": 2, "centre-warp": 2, "right-warp": 2, "centre-hull": 2}
    few |= dict.fromkeys(("impulse", "battery", "bridge", "excess"), 1)
    sheet = {"size_class": 5, "move_cost": "1/5", "turn_mode": "AA", "breakdown": 6}
    return design(*weapons, boxes=dict.fromkeys(BOXES, 0) | few | (boxes or {}), **sheet | changes)


def face_off(anvil=None, brand=None, distance=10, at="", facing="D", **rulings):
    """Blue's Anvil in 2020 facing A, and Red's Brand so many hexes dead ahead, or `at` a hex."""
    battle = Skirmish(**rulings).place("Blue", "Anvil", anvil or design(), "2020")
    place = at or f"20{20 - distance:02}"
    return battle.place("Red", "Brand", brand or design(), place, facing).start()


def under_way(anvil=None, rulings=None, **form):
    """Anvil in 2020 facing A with this energy form, and its enemy stopped in a far corner."""
    battle = face_off(anvil, at="0101", **rulings or {})
    battle.allocate(Anvil=form)
    return battle


def armed(*weapons, **how):
    """The arming line of an energy form, as `armed("photon1", load=pb.LOAD_OVERLOAD)`."""
    return {"arming": [pb.Arming(weapon=weapon, **how) for weapon in weapons]}


def prepared(mission, *shuttles, **how):
    """The shuttle line of an energy form, as `prepared(pb.MISSION_WEASEL)` for shuttle1."""
    names = shuttles or ["shuttle1"]
    return {"shuttles": [pb.ShuttleArming(shuttle=name, mission=mission, **how) for name in names]}


def rack(*drones):
    return pb.Mount(kind="rack-a", drones=drones)


def two_dice(*totals):
    return [face for total in totals for face in (total // 2, total - total // 2)]


class Skirmish(Refereed):
    """Place ships, then give orders. Whatever gets no order flies straight and holds its fire.

    Each order goes to the next prompt of its kind, and takes effect once the others have
    answered too: at once if `go` is left true.
    """

    scenario = "fleet-battle"

    # Setting up

    def place(self, seat, name, sheet, at, facing="A", side=""):
        if seat not in self.grants:
            self.grants[seat] = self.local.admit(seat)
        fleet = self._fleets.setdefault(seat, pb.Muster(side=side))
        fleet.hex.ships.add(name=name, design=sheet, hex=at, facing=facing)
        self.send(seat, muster=fleet)
        return self

    def start(self):
        if not self.game.play.started:
            for seat, fleet in self._fleets.items():
                if fleet.side or any(each.side == seat for each in self._fleets.values()):
                    self.send(seat, muster=pb.Muster())
            self.local.send(self.local.host, pb.Command(start=pb.Start()))
        return self

    # Looking

    @property
    def battle_view(self):
        """With every secret. It is of this moment, so ask again after an order."""
        play = self.game.play
        return BattleView(play.position(self.now, play.seats), HouseRules.of(self.game.rulings))

    def __getitem__(self, name):
        return self.battle_view.unit(name)

    @property
    def drone(self):
        """The name of the latest seeking weapon to be launched."""
        return self.events("seeker_launched")[-1].seeker

    @property
    def shuttle(self):
        """The name of the latest shuttle or fighter to be launched."""
        return self.events("craft_launched")[-1].target

    def where(self, name):
        return self[name].helm.hex, self[name].helm.facing

    def marked(self, ship):
        """The boxes marked on shields #1 to #6."""
        return self[ship].damage.shields[:]

    def spent(self, ship):
        """The lines of its latest energy form."""
        tally = [each for each in self.events("energy_allocated") if each.ship == ship][-1]
        return {line.item: line.energy for line in tally.lines}

    @property
    def scored(self):
        """The damage of each of the latest shots at one target."""
        return [shot.damage for shot in self.events("fired")[-1].shots]

    @property
    def lost(self):
        """The boxes that the latest volley destroyed."""
        return self.events("internals_scored")[-1].boxes[:]

    def seen_by(self, seat):
        """Its view and its prompts, and all that has happened in public."""
        view = self.local.view(self.grants[seat])
        bodies = (pb.CommitBody.FromString(commit.body) for commit in self.local.commits)
        public = [(each.hex, each.fact_recorded.fact) for body in bodies for each in body.events]
        return view.board, view.lockers[:], view.prompts[:], public

    def offered(self, seat, question=pb.QUESTION_ACTIVITY):
        """Its options at the next prompt of a kind."""
        self.wait_for(question)
        return self.asked(seat).hex

    def events(self, kind):
        """Every HexEvent of a kind so far, secret or not, or every Fact of a kind."""
        found = []
        for event, _ in self._record():
            for holder in (event.hex, event.fact_recorded.fact):
                if kind in (field.name for field, _ in holder.ListFields()):
                    found.append(getattr(holder, kind))
        return found

    # Playing

    def override(self, unit, **change):
        """The quick way to arrange damage or a position."""
        override = pb.Override(reason="For the example.", hex=pb.HexOverride(unit=unit, **change))
        self.start().local.send(self.referee, pb.Command(override=override))

    def internals(self, ship, *totals):
        """One volley inside the shields, with these rolls of two dice."""
        self.set_dice(*two_dice(*totals))
        self.override(ship, damage=len(totals))

    def prefer(self, seat, **defaults):
        self.send(seat, set_defaults=pb.Defaults(hex=pb.HexDefaults(**defaults)))

    def run_to(self, turn, impulse=1):
        """To the first prompt at this time or later. Ships keep their default energy forms."""
        self.start()
        while self.now < Time(turn, impulse) and not self.game.ended:
            self.go()

    def allocate(self, throttles=(), /, **forms):
        """By ship, the lines of its form, as `allocate(Anvil={"speed": 8})`. The rest stop.

        `throttles` is like {"shuttle-1": 4}.
        """
        self.wait_for(pb.QUESTION_ENERGY)
        for seat, prompt in dict(self.game.play.prompts).items():
            filled = [pb.EnergyForm(ship=ship, **forms.get(ship, {})) for ship in prompt.units]
            energy = pb.Allocation(forms=filled)
            for craft in (each for each in throttles if self[each].seat == seat):
                energy.throttles.add(craft=craft, speed=throttles[craft])
            self.send(seat, order=pb.Order(prompt=prompt.id, energy=energy))

    def move(self, ship, steer=pb.STEER_UNSPECIFIED, het="", go=True, **how):
        """On its next move or, for a high energy turn, as soon as it is asked."""
        self.wait_for(pb.QUESTION_MOVE, ship)
        while not het and not self[ship].is_due_to_move:
            self.go()
            self.wait_for(pb.QUESTION_MOVE, ship)
        manoeuvre = pb.Manoeuvre(ship=ship, steer=steer, het=het, **how)
        self._order(pb.QUESTION_MOVE, ship, go, move=pb.Movement(manoeuvres=[manoeuvre]))

    def tac(self, ship, steer, go=True):
        manoeuvre = pb.Manoeuvre(ship=ship, steer=steer)
        self._order(pb.QUESTION_TAC, ship, go, move=pb.Movement(manoeuvres=[manoeuvre]))

    def launch(self, ship, weapon, target, go=True, **how):
        launch = pb.SeekerLaunch(ship=ship, weapon=weapon, target=target, **how)
        self._order(pb.QUESTION_ACTIVITY, ship, go, activity=pb.Activity(launches=[launch]))

    def hand_over(self, drone, ship="", go=True):
        handover = pb.Handover(seeker=drone, ship=ship)
        self._order(pb.QUESTION_ACTIVITY, drone, go, activity=pb.Activity(handovers=[handover]))

    def decelerate(self, ship, *shields, go=True):
        stop = pb.Deceleration(ship=ship, shields=shields)
        self._order(pb.QUESTION_ACTIVITY, ship, go, activity=pb.Activity(decelerations=[stop]))

    def fire(self, ship, weapons, target, dice=(), go=True, **how):
        """`weapons` is like "ph1 ph2". The dice are set once the prompt is reached."""
        self.wait_for(pb.QUESTION_FIRE, ship)
        self.set_dice(*dice)
        shot = pb.Shot(ship=ship, weapons=weapons.split(), target=target, **how)
        self._order(pb.QUESTION_FIRE, ship, go, fire=pb.Fire(shots=[shot]))

    def cast(self, ship, at, direction="", length=0, weapon="caster1", go=True):
        cast = pb.WebCast(ship=ship, weapon=weapon, hex=at, direction=direction, length=length)
        self._order(pb.QUESTION_FIRE, ship, go, fire=pb.Fire(webs=[cast]))

    def act(self, ship, dice=(), go=True, **activities):
        """Any part of an Activity. The dice are set once the prompt is reached."""
        self.wait_for(pb.QUESTION_ACTIVITY, ship)
        self.set_dice(*dice)
        self._order(pb.QUESTION_ACTIVITY, ship, go, activity=pb.Activity(**activities))

    def switch(self, ship, system, on, shield=0, go=True):
        self.act(ship, go=go, switches=[pb.Switch(ship=ship, system=system, on=on, shield=shield)])

    def grab(self, ship, target, grip=pb.GRIP_UNSPECIFIED, go=True):
        self.act(ship, go=go, grabs=[pb.Grab(ship=ship, target=target, grip=grip)])

    def bid(self, ship, target, energy, rotate="", go=True):
        bid = pb.Bid(ship=ship, target=target, energy=energy, rotate=rotate)
        self._order(pb.QUESTION_TRACTOR, ship, go, tractor=pb.Bidding(bids=[bid]))

    def beam(self, ship, target, dice=(), go=True, **how):
        self.act(ship, dice, go, transports=[pb.Transport(ship=ship, target=target, **how)])

    def identify(self, ship, target, labs=0, dice=(), go=True):
        self.act(ship, dice, go, probings=[pb.Probing(ship=ship, target=target, labs=labs)])

    def launch_craft(self, ship, shuttle="shuttle1", go=True, **how):
        self.act(ship, go=go, craft_launches=[pb.CraftLaunch(ship=ship, shuttle=shuttle, **how)])

    def land(self, craft, ship, go=True):
        self.act(ship, go=go, landings=[pb.Landing(craft=craft, ship=ship)])
