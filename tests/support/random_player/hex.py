"""Random choices in a hex game."""

from collections.abc import Iterator, Sequence

from starledger import v1 as pb
from starledger.common.messages import copied
from tests.support.random_player.random_orders import RandomOrders

AMOUNTS = ("0.5", "1", "1.5", "2", "3", "1/3")


class RandomHexOrders(RandomOrders):
    def additions(self, asked: pb.PromptView) -> Iterator[pb.Order]:
        for options in asked.hex.energy:
            form = pb.EnergyForm(ship=options.ship, fire_control_off=True)
            form.shields = pb.SHIELD_LEVEL_OFF
            for change in self._changes_to_form(options):
                trial = _merged(form, change)
                if self._is_legal(pb.Order(energy=pb.Allocation(forms=[trial]))):
                    form = trial
            yield pb.Order(energy=pb.Allocation(forms=[form]))
        yield from self._usual_additions(asked.hex)
        yield from self._rarer_additions(asked)

    def _six(self, most: int) -> list[int]:
        return [self._random.randint(1, most) * self._chance(0.3) for _ in range(6)]

    def _changes_to_form(self, options: pb.EnergyOptions) -> list[dict[str, object]]:
        draw, pick = self._random.randint, self._random.choice
        speed, impulse = draw(0, options.top_speed) * self._chance(0.85), draw(2, 14)
        changes = [
            pb.SpeedChange(impulse=impulse + 8 * step, speed=max(0, speed + draw(-6, 9)))
            for step in range(draw(1, 3))
        ]
        odds: list[tuple[float, dict[str, object]]] = [
            (0.9, {"fire_control_off": False}),
            (0.9, {"shields": pick([pb.SHIELD_LEVEL_UNSPECIFIED] * 5 + [pb.SHIELD_LEVEL_MINIMUM])}),
            (1.0, {"speed": speed}),
            (0.1, {"reverse": True, "speed": draw(1, 10), "braking_shortfall": pick([0, 0, 3])}),
            (0.3, {"speed_changes": changes}),
            (0.3, {"hets": 1}),
            (0.5, {"warp_tacs": draw(0, 4), "impulse_tac": self._chance(0.5)}),
            (0.8, {"phasers": pick([options.capacitor_room, *AMOUNTS[:2]])}),
            (0.3, {"general_reinforcement": draw(1, 6)}),
            (0.3, {"specific_reinforcement": self._six(4)}),
            (0.5, {"shield_repairs": self._six(1)}),
            (0.4, {"recharge": pick(AMOUNTS)}),
            (0.3, dict.fromkeys(("battery", "reserve_warp"), str(options.battery_capacity))),
            (0.005, {"self_destruct": True}),
        ]
        for payment in options.arming:
            odds.append((0.6, {"arming": [payment.arming]}))
        for job in options.repairs:
            odds.append((0.5, {"repairs": [pb.RepairJob(box=job.box, points=draw(1, job.points))]}))
        odds += self._equipment(options)
        chosen = [change for chance, change in odds if self._chance(chance)]
        return chosen[:2] + self._random.sample(chosen[2:], len(chosen[2:]))

    def _equipment(self, options: pb.EnergyOptions) -> list[tuple[float, dict[str, object]]]:
        odds: list[tuple[float, dict[str, object]]] = [
            (0.4, {"tractors": self._random.randint(1, 6)}),
            (0.4, {"transporters": options.transporters}),
            (0.5, {"cloak": True}),
            (0.4, {"probes": options.probes}),
            (0.4, {"ecm": self._random.randint(1, 6)}),
            (0.4, {"eccm": self._random.randint(1, 6)}),
            (0.4, {"doubled": [each.engine for each in self._some(options.doubling, 0.7)]}),
            (0.2, {"guards": ["ph1", "bridge"]}),
        ]
        for option in options.shuttles:
            odds.append((0.25, {"shuttles": [option.arming]}))
        return odds

    def _rarer_additions(self, asked: pb.PromptView) -> Iterator[pb.Order]:
        options, draw, pick = asked.hex, self._random.randint, self._random.choice
        for craft in self._some(options.throttles, 0.5):
            throttle = pb.Throttle(craft=craft.craft, speed=draw(0, craft.top_speed))
            yield pb.Order(energy=pb.Allocation(throttles=[throttle]))
        for contest in self._some(options.bids, 0.8):
            contest.bid.energy = draw(0, contest.bid.energy)
            contest.bid.rotate = pick(["", *contest.rotations])
            yield pb.Order(tractor=pb.Bidding(bids=[contest.bid]))
        for web in self._some(options.webs, 0.1):
            web.cast.direction, web.cast.length = pick("ABCDEF"), draw(1, 3)
            yield pb.Order(fire=pb.Fire(webs=[web.cast]))
        for berth in self._some(options.berths, 0.7):
            refits = [refit.name for refit in self._some(berth.refits, 0.5)]
            readied = pb.Readied(berth=berth.berth, refits=refits, facing=pick("ABCDEF"))
            yield pb.Order(ready=pb.Readying(ships=[readied]))
            yield pb.Order(redraw=pb.Redraw(berths=[berth.berth]))
        yield from (pb.Order(activity=activity) for activity in self._activities(options))
        for each in self._some(options.retunings, 0.03):
            each.retuning.ecm, each.retuning.eccm = draw(0, each.most_ecm), draw(0, each.most_eccm)
            yield pb.Order(activity=pb.Activity(retunings=[each.retuning]))

    def _activities(self, options: pb.HexOptions) -> Iterator[pb.Activity]:
        draw, pick = self._random.randint, self._random.choice
        for switch in options.switches:
            if self._chance(0.1 if switch.on else 0.004):
                yield pb.Activity(switches=[switch])
        for order in (copied(each.sphere) for each in options.spheres):
            if self._chance(0.01 if order.drop else 0.2):
                order.radius = 0 if order.drop else draw(0, 3)
                yield pb.Activity(spheres=[order])
        for grab in options.grabs:
            if self._chance(0.03 if grab.grip else 0.3):
                yield pb.Activity(grabs=[grab])
        yield from (pb.Activity(probings=[each]) for each in self._some(options.probings, 0.1))
        yield from (pb.Activity(landings=[each]) for each in self._some(options.landings, 0.1))
        for option in self._some(options.transports, 0.3):
            if raid := pick(["", pick(["", *option.raids])]):
                option.transport.raid, option.transport.parties = raid, 1
            yield pb.Activity(transports=[option.transport])
        for sortie in options.craft_launches:
            if self._chance(0.1 if sortie.mission else 0.01):
                launch = copied(sortie.launch)
                launch.speed, launch.target = (
                    draw(0, sortie.top_speed),
                    pick(sortie.targets or [""]),
                )
                yield pb.Activity(craft_launches=[launch])
        if options.self_destructs and self._chance(0.002):
            yield pb.Activity(self_destructs=[pick(options.self_destructs)])

    def _shuffled(self, options: Sequence[pb.MoveOption]) -> list[pb.MoveOption]:
        """A high energy turn, or leaving the map, is seldom first."""

        def lateness(option: pb.MoveOption) -> float:
            return self._random.random() + 0.8 * (bool(option.manoeuvre.het) or not option.hex)

        return sorted(options, key=lateness)

    def _usual_additions(self, options: pb.HexOptions) -> Iterator[pb.Order]:
        pick = self._random.choice
        moves = {
            each.manoeuvre.ship: each.manoeuvre for each in self._shuffled(options.moves)[::-1]
        }
        if moves:
            yield pb.Order(move=pb.Movement(manoeuvres=moves.values()))
        for handover in options.handovers:
            if self._chance(0.02):
                change = pb.Handover(seeker=handover.seeker, ship=pick(["", *handover.ships]))
                yield pb.Order(activity=pb.Activity(handovers=[change]))
        for option in options.launches:
            for _ in range(option.torpedoes or self._chance(0.15)):
                launch = copied(option.launch)
                launch.target, launch.facing = pick(option.targets), pick(["", pick("ABCDEF")])
                yield pb.Order(activity=pb.Activity(launches=[launch]))
        for ship in options.decelerations:
            if self._chance(0.005):
                stop = pb.Deceleration(ship=ship, shields=pick([[], [1], [6, 2], [3, 4, 5]]))
                yield pb.Order(activity=pb.Activity(decelerations=[stop]))
        for way in options.shots:
            if self._chance(0.1):
                shot, weapons = copied(way.shot), way.shot.weapons[:]
                shot.weapons[:] = self._random.sample(
                    weapons, self._random.randint(1, len(weapons))
                )
                shot.target = pick(way.targets).target
                yield pb.Order(fire=pb.Fire(shots=[shot]))


def _merged(form: pb.EnergyForm, change: dict[str, object]) -> pb.EnergyForm:
    merged = copied(form)
    for line, value in change.items():
        if isinstance(value, list):
            getattr(merged, line).extend(value)
        else:
            setattr(merged, line, value)
    return merged
