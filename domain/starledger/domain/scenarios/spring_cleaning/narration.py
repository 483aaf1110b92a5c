"""Facts and awards in the players' words."""

from decimal import Decimal

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.points import written
from starledger.common.words import count
from starledger.domain.scoring import narration
from starledger.domain.scoring.narration import adjustment_told, boxes_told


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
            factor = _times(kill.basic, kill.size) if kill.HasField("size") else "not multiplied"
            return f"a {kill.craft} is {kill.basic} basic; {factor}"
        case "tough_guy":
            taken = award.tough_guy
            boxes = boxes_told(taken.shields, taken.internals)
            return f"Tough-Guy, for {award.ship} took {boxes}, at 1 each"
        case "gunner":
            gunner = award.gunner
            return (
                f"Legendary Gunner, for stripping {award.ship} of {count(gunner.intact, 'weapon')} "
                f"since {Time.of(gunner.since)} and nothing else; half of BPV {gunner.bpv}"
            )
        case "stuffing":
            bpv, size = award.stuffing.bpv, award.stuffing.size
            floor = ", but never below 0" if Decimal(size.factor) < 0 else ""
            return f"stuffing {award.ship}, BPV {bpv}; {_times(bpv, size)}{floor}"
        case _:
            return adjustment_told(award)


def _times(basic: int, size: pb.SizeFactor) -> str:
    product = written(basic * Decimal(size.factor))
    return f"{size.attacker_class} on {size.defender_class}, so {basic} x {size.factor} = {product}"


def _damage(award: pb.Award, working: pb.DamageWorking) -> str:
    boxes = f"{boxes_told(working.shields, working.internals)} on {award.ship}"
    if working.HasField("share"):
        share = working.share
        whole = boxes_told(share.total_shields, share.total_internals)
        boxes = f"{share.damage}/{share.total_damage} of {whole} is {boxes}"
    if working.overkill:
        boxes += f" ({working.overkill} more were overkill)"
    terms = [f"{working.shields} x {working.per_shield}"] if working.shields else []
    terms += [f"{working.internals} x {working.per_internal}"] if working.internals else []
    basic = working.shields * working.per_shield + working.internals * working.per_internal
    arithmetic = f"{' + '.join(terms)} = {basic}" if terms else "0"
    return f"{boxes}; {arithmetic} basic; {_times(basic, working.size)}"
