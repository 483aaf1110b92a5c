"""One ship's weapons on one impulse: which are still free, and what there is to pay with."""

from collections.abc import Sequence
from functools import cached_property

from starledger import v1 as pb
from starledger.common.amounts import amount
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.energy.batteries import Reserve
from starledger.domain.hex.ships.weapon_kinds import Family


class Guns:
    """Like weapons, fired as they are armed."""

    def __init__(self, ship: Ship, option: pb.ShotOption) -> None:
        self.option = option
        self.free = option.shot.weapons[:]
        self.weapon = ship.design.weapons[self.free[0]]
        self.energy = amount(option.energy)
        self.damage = {each.target: each.expected_damage for each in option.targets}
        """By target, the mean of one shot."""


class GunDeck:
    def __init__(self, ship: Ship, options: Sequence[pb.ShotOption]) -> None:
        self.ship, self._options = ship, options
        self.shots: list[pb.Shot] = []
        self._capacitor, self._batteries = amount(ship.stores.capacitor), Reserve.of(ship).charge

    @cached_property
    def guns(self) -> list[Guns]:
        """A weapon that the batteries could overload, or a UIM guide, is here for each way to fire.

        Those share one list of the free.
        """
        guns, free = list[Guns](), dict[str, list[str]]()
        for option in self._options:
            shot = option.shot
            if not shot.low_power and not shot.direct and shot.load != pb.LOAD_SUICIDE:
                like = Guns(self.ship, option)
                like.free = free.setdefault(like.weapon.name, like.free)
                if not (shot.load and like.weapon.family is Family.PHOTON):
                    guns.append(like)
        return guns

    def fire(self, guns: Guns, target: str) -> bool:
        """One shot, if there is a weapon free and the energy for it."""
        stored = min(self._capacitor, guns.energy) if guns.weapon.family is Family.PHASER else 0
        if not guns.free or guns.energy - stored > self._batteries:
            return False
        self._capacitor -= stored
        self._batteries -= guns.energy - stored
        # A hellbore seeks the weakest shield, so it does best after the rest have made one.
        last = guns.weapon.spec.envelops
        load, weapons = guns.option.shot.load, [guns.free.pop(0)]
        shot = pb.Shot(ship=self.ship.name, weapons=weapons, target=target, load=load)
        shot.second_option, shot.uim = last, guns.option.shot.uim
        self.shots.append(shot)
        return True
