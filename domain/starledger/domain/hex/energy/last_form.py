"""The legal energy form that is nearest to last turn's."""

from starledger import v1 as pb
from starledger.common.amounts import amount, spelled
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.energy.drafts import FormDraft
from starledger.domain.hex.energy.equipment_lines import ENERGY_PER_USE
from starledger.domain.hex.energy.whole_numbers import as_paid
from starledger.domain.hex.ships.boxes import Box

_ONE_OFF_LOADS = (pb.LOAD_DELAYED, pb.LOAD_SUICIDE, pb.LOAD_SHOTGUN)


def like_last_turn(ship: Ship) -> pb.EnergyForm:
    """What comes last here is cut first. Repairs, speed changes and doubling are not repeated."""
    last, draft = ship.stores.form, FormDraft(ship)
    speed = last.speed_changes[-1].speed if last.speed_changes else last.speed
    armed = {each.weapon for each in last.arming}
    draft.raise_shields(last.shields)
    if not last.fire_control_off:
        draft.power_fire_control()
    draft.keep_going()
    draft.arm(each for each in ship.weapons if each.name in armed)
    # Refilling may slow a ship, but should not stop it.
    draft.speed_up(speed // 2)
    draft.charge_phasers()
    draft.recharge()
    draft.speed_up(speed)
    for arming in last.arming:
        if (arming.load or arming.energy) and arming.load not in _ONE_OFF_LOADS:
            draft.rearm(arming)
    _repeat_extras(draft, last)
    draft.arm(each for each in ship.weapons if each.name not in armed)
    return as_paid(ship, draft.form)


def _repeat_extras(draft: FormDraft, last: pb.EnergyForm) -> None:
    def down_from(number: int, least: int = 0) -> range:
        return range(number, least, -1)

    form = pb.EnergyForm
    draft.add(*(form(hets=each) for each in down_from(last.hets)))
    draft.add(*(form(warp_tacs=each) for each in down_from(last.warp_tacs)))
    draft.add(form(impulse_tac=last.impulse_tac))
    draft.add(*(form(tractors=each) for each in down_from(last.tractors, draft.form.tractors)))
    uses = min(amount(last.transporters) // ENERGY_PER_USE, draft.ship.left(Box.TRANSPORTER))
    draft.add(*(form(transporters=spelled(each * ENERGY_PER_USE)) for each in down_from(uses)))
    draft.add(*(form(eccm=each) for each in down_from(last.eccm)))
    draft.add(*(form(ecm=each) for each in down_from(last.ecm)))
    _reinforce(draft, last)


def _reinforce(draft: FormDraft, last: pb.EnergyForm) -> None:
    spare, specific = int(draft.spare), [0] * 6
    for shield, energy in enumerate(last.specific_reinforcement):
        if draft.ship.shield_boxes(shield):
            specific[shield] = min(energy, spare - sum(specific))
    if any(specific):
        draft.add(pb.EnergyForm(specific_reinforcement=specific))
    in_pairs = draft.spare // 2 * 2
    draft.add(pb.EnergyForm(general_reinforcement=min(last.general_reinforcement, in_pairs)))
