"""Facts and awards in the players' words."""

from decimal import Decimal

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.points import written
from starledger.common.words import count
from starledger.domain.scoring import narration
from starledger.domain.scoring.narration import boxes_told, working_told
from starledger.domain.scoring.values import Amount, value_in


def tell(fact: pb.Fact) -> str:
    match fact.WhichOneof("happening"):
        case "chop":
            return f"{fact.chop.ship} enters a Chop Shop"
        case "stuff":
            return f"{fact.stuff.player} stuffs {fact.stuff.ship} into a Chop Shop"
    return narration.tell(fact)


def show_working(award: pb.Award) -> str:
    match award.WhichOneof("working"):
        case "damage":
            return _damage(award, award.damage)
        case "kill":
            kill = award.kill
            basic = value_in(award, kill.craft, kill.basic)
            factor = _times(basic, kill.size) if kill.HasField("size") else "not multiplied"
            return f"a {kill.craft} is {basic} basic; {factor}"
        case "tough_guy":
            taken = award.tough_guy
            boxes = boxes_told(taken.shields, taken.internals)
            each = value_in(award, "tough-guy-box", 1)
            return f"Tough-Guy, for {award.ship} took {boxes}, at {each} each"
        case "gunner":
            gunner, share = award.gunner, award.values.get("gunner-share", "half")
            return (
                f"Legendary Gunner, for stripping {award.ship} of {count(gunner.intact, 'weapon')} "
                f"since {Time.of(gunner.since)} and nothing else; {share} of BPV {gunner.bpv}"
            )
        case "stuffing":
            bpv, size = award.stuffing.bpv, award.stuffing.size
            part = value_in(award, "stuffing-share", 1)
            floor = ", but never below 0" if part * Decimal(size.factor) < 0 else ""
            worth = f"{bpv} x {part}" if award.values else bpv
            return f"stuffing {award.ship}, BPV {worth}; {_times(bpv * part, size)}{floor}"
        case _:
            return working_told(award)


def _times(basic: Amount, size: pb.SizeFactor) -> str:
    product = f"{written(Decimal(basic))} x {size.factor} = {written(basic * Decimal(size.factor))}"
    return f"{size.attacker_class} on {size.defender_class}, so {product}"


def _damage(award: pb.Award, working: pb.DamageWorking) -> str:
    boxes = f"{boxes_told(working.shields, working.internals)} on {award.ship}"
    if working.HasField("share"):
        share = working.share
        whole = boxes_told(share.total_shields, share.total_internals)
        boxes = f"{share.damage}/{share.total_damage} of {whole} is {boxes}"
    if working.overkill:
        boxes += f" ({working.overkill} more were overkill)"
    per_shield = value_in(award, "shield", working.per_shield)
    per_internal = value_in(award, "internal", working.per_internal)
    terms = [f"{working.shields} x {per_shield}"] if working.shields else []
    terms += [f"{working.internals} x {per_internal}"] if working.internals else []
    basic = working.shields * per_shield + working.internals * per_internal
    arithmetic = f"{' + '.join(terms)} = {written(Decimal(basic))}" if terms else "0"
    return f"{boxes}; {arithmetic} basic; {_times(basic, working.size)}"
