"""SG.52: how big a player is."""

from starledger import v1 as pb
from starledger.common.refusal import Refusal
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.scenarios.spring_cleaning.rulings import Rulings
from starledger.domain.scenarios.spring_cleaning.size_factors import size_factor


def has_nothing(force: pb.Force) -> bool:
    return not force.ships_bpv and not force.pf_bpv


def squadron_bpv(force: pb.Force, at: pb.GameTime) -> int:
    """PFs count at the highest total held at one time in this turn."""
    return max(force.pf_bpv, force.pf_peak) if force.pf_peak_turn == at.turn else force.pf_bpv


def just_lost(force: pb.Force, at: pb.GameTime) -> list[pb.LostShip]:
    """Fire is simultaneous, so a ship counts until the end of the impulse in which it is lost."""
    return list(force.lost) if force.lost_at == at else []


def size_of(player: pb.Player, at: pb.GameTime) -> int:
    if not player.HasField("force"):
        message = f"{player.name} has not launched a ship yet."
        raise Refusal(pb.REASON_UNKNOWN_PLAYER, message, field="player", rule="SG.52")
    force = player.force
    if not force.HasField("lost_at"):
        return force.ships_bpv + force.pf_bpv
    if has_nothing(force):
        return force.last_size
    lost = sum([ship.bpv for ship in just_lost(force, at)])
    return force.ships_bpv + lost + squadron_bpv(force, at)


def factor_against(
    card: Scorecard, attacker: pb.Player, target: pb.Ship, at: pb.GameTime, rulings: Rulings
) -> pb.SizeFactor:
    defender = card.player(target.controller)
    if rulings.defender_counts_fleet:
        defender_bpv = size_of(defender, at)
    else:
        defender_bpv = squadron_bpv(defender.force, at) if target.pf else target.bpv
    return size_factor(size_of(attacker, at), defender_bpv, rulings.chart)


def gain(player: pb.Player, ship: pb.Ship) -> None:
    """The player takes control of a ship. One who had nothing starts afresh."""
    if has_nothing(player.force):
        player.force.Clear()
    force = player.force
    if ship.pf:
        force.pf_bpv += ship.bpv
        return
    force.ships_bpv += ship.bpv
    # A ship that is lost and won back in one impulse counts once.
    for index, lost in enumerate(force.lost):
        if lost.id == ship.id:
            del force.lost[index]
            break


def lose(player: pb.Player, ship: pb.Ship, at: pb.GameTime) -> None:
    """The player loses a ship, in any way. One left with nothing keeps the size that they had."""
    force, size = player.force, size_of(player, at)
    if force.lost_at != at:
        del force.lost[:]
        force.lost_at.CopyFrom(at)
    if ship.pf:
        force.pf_peak = squadron_bpv(force, at)
        force.pf_peak_turn = at.turn
        force.pf_bpv -= ship.bpv
    else:
        force.lost.add(id=ship.id, name=ship.name, bpv=ship.bpv)
        force.ships_bpv -= ship.bpv
    if has_nothing(force):
        force.CopyFrom(pb.Force(last_size=size, lost_at=at))
