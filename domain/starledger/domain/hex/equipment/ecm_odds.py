"""What a prompt says of the enemy's ECM: what it would spoil, and how much ECCM would cancel it."""

from collections.abc import Iterator, Mapping, Sequence

from starledger import v1 as pb
from starledger.domain.hex.battle_view import BattleView, Ship
from starledger.domain.hex.equipment.jamming import SURE, ecm_shift
from starledger.domain.hex.seekers.strength import ecm_at_impact, launch_eccm, mean_strength
from starledger.domain.hex.space.sighting import own_ecm


def add_odds(battle: BattleView, seat: str, options: pb.HexOptions) -> None:
    options.shifts.extend(_shifts(battle, options))
    if options.launches or options.craft_launches:
        _add_strengths(battle, options)
    if options.energy or options.retunings:
        side = battle.sides[seat]
        _add_jammers(battle, [x for x in battle.ships if x.side != side and own_ecm(x)], options)


def _shifts(battle: BattleView, options: pb.HexOptions) -> Iterator[pb.EcmShift]:
    """Shots at seeking weapons are left out, since there each weapon has a shift of its own."""
    seekers = battle.board.parts(pb.Seeker)
    shots = ((each.shot.ship, at.target) for each in options.shots for at in each.targets)
    pairs = [
        *((ship, target) for ship, target in shots if target not in seekers),
        *((each.ship, each.target) for each in options.grabs if not each.grip),
        *((each.transport.ship, each.transport.target) for each in options.transports),
    ]
    for ship, target in dict.fromkeys(pairs):
        if target in battle.helms and (shift := ecm_shift(battle.ship(ship), battle.unit(target))):
            yield pb.EcmShift(ship=ship, target=target, shift=shift, beams_work_on=SURE - shift)


def _add_strengths(battle: BattleView, options: pb.HexOptions) -> None:
    ecm = {each.name: points for each in battle.vessels if (points := ecm_at_impact(each))}
    if not ecm:
        return
    for each in options.launches:
        eccm = launch_eccm(battle.ship(each.launch.ship), is_plasma=not each.launch.drone)
        each.strengths.update(_strengths(each.targets, ecm, eccm))
    for sortie in options.craft_launches:
        eccm = launch_eccm(battle.ship(sortie.launch.ship), is_plasma=False)
        sortie.strengths.update(_strengths(sortie.targets, ecm, eccm))


def _strengths(targets: Sequence[str], ecm: Mapping[str, int], eccm: int) -> dict[str, float]:
    return {name: mean_strength(ecm[name] - eccm) for name in targets if ecm.get(name, 0) > eccm}


def _add_jammers(battle: BattleView, jammers: Sequence[Ship], options: pb.HexOptions) -> None:
    buyers: list[tuple[str, pb.EnergyOptions | pb.RetuningOption]] = [
        *((each.ship, each) for each in options.energy if each.electronic_warfare),
        *((each.retuning.ship, each) for each in options.retunings),
    ]
    for name, option in buyers if jammers else ():
        nearest = min(jammers, key=battle.ship(name).range_to)
        option.jammer.ship, option.jammer.ecm = nearest.name, own_ecm(nearest)
