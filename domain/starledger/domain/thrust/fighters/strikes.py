"""What fighters do to a ship, once they are past its point defence."""

from starledger import v1 as pb
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import Group
from starledger.domain.thrust.damage.hull import attack
from starledger.domain.thrust.fire.wave_gun import screens_against
from starledger.domain.thrust.fire.weapons import BEAM_DAMAGE, Hit, scored
from starledger.domain.thrust.ships.fighter_types import Arms, Chart, Fighters, with_bonus

TORPEDO_DAMAGE = (0, 0, 0, 4, 5, 6)


def damage_chart(fighters: Fighters, screens: int = 0) -> Chart:
    beams = with_bonus(BEAM_DAMAGE[screens], fighters.strafing_bonus)
    return {Arms.NONE: (0,) * 6, Arms.BEAMS: beams, Arms.TORPEDOES: TORPEDO_DAMAGE}[fighters.arms]


def strike_charts(group: Group, screens: int) -> tuple[Chart, Chart | None]:
    """For each fighter's die, and for the die that a 6 earns if it earns one."""
    fighters = group.fighters
    rerolls = group.battle.house.rerolls and fighters.arms == Arms.BEAMS
    return damage_chart(fighters, screens), damage_chart(fighters) if rerolls else None


def strafe(battle: Battle, group: Group) -> None:
    target, craft = battle.ship(group.target), group.state.craft
    if not target.has(pb.Stance):
        return
    chart, again = strike_charts(group, screens_against(target, group.at))
    if group.arms == Arms.TORPEDOES:
        hits, cause = [Hit(split=chart[face - 1]) for face in battle.faces(craft)], "torpedoes"
        battle.edit(group, pb.FighterGroup).disarmed = True
    else:
        hits, cause = [scored(battle.faces, craft, chart, again)], ""
    total = sum(hit.total for hit in hits)
    battle.tell(shot=pb.Deed(ship=group.name, target=target.name, amount=total, cause=cause))
    attack(battle, target, hits)
