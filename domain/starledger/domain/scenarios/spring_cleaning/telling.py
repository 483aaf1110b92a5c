"""Facts and awards in the players' words."""

from decimal import Decimal

from starledger import v1 as pb
from starledger.domain.game.clock import Time
from starledger.domain.game.facts import kind_of, named_players, named_ship
from starledger.domain.game.points import written
from starledger.domain.game.words import count, listed

_PLAIN = {
    "join": "{player} joins",
    "leave": "{player} leaves",
    "shuttle": "{player} destroys a shuttle",
    "fighter": "{player} destroys a fighter",
    "capture": "{player} captures {ship}",
    "chop": "{ship} enters a Chop Shop",
    "stuff": "{player} stuffs {ship} into a Chop Shop",
    "destroyed": "{ship} is destroyed",
    "self-destruct": "{ship} self-destructs",
}


def tell(fact: pb.Fact) -> str:
    match kind_of(fact):
        case "hit":
            return _hit(fact.hit)
        case "launch":
            return _launch(fact.launch)
        case "move":
            return f"{fact.move.ship} moves to {_place(fact.move)}"
        case "repair":
            return f"{fact.repair.ship} repairs {_marks(fact.repair)}"
        case "adjust":
            return f"{fact.adjust.player}'s score is adjusted by {fact.adjust.points}"
        case kind if kind in _PLAIN:
            return _PLAIN[kind].format(player=listed(named_players(fact)), ship=named_ship(fact))
    return "nothing happens"


def _place(place: pb.Launch | pb.Move) -> str:
    return " ".join(filter(None, [place.hex, place.facing and f"facing {place.facing}"]))


def _launch(launch: pb.Launch) -> str:
    details = [f"BPV {launch.bpv}"]
    if launch.HasField("weapons"):
        details.append(count(launch.weapons, "weapon"))
    if launch.HasField("boxes"):
        details.append(count(launch.boxes, "box", "boxes"))
    if launch.hex or launch.facing:
        details.append(("at " if launch.hex else "") + _place(launch))
    kind = "the PF " if launch.pf else ""
    return f"{launch.player} launches {kind}{launch.ship}: {', '.join(details)}"


def boxes_told(shields: int, internals: int) -> str:
    parts = [count(shields, "shield box", "shield boxes")] if shields else []
    parts += [count(internals, "internal")] if internals else []
    return listed(parts) or "no boxes"


def _marks(marks: pb.Hit | pb.Repair) -> str:
    weapons = f", including {count(marks.weapons, 'weapon')}" if marks.weapons else ""
    return boxes_told(marks.shields, marks.internals) + weapons


def _hit(hit: pb.Hit) -> str:
    if not hit.attackers:
        return f"{hit.ship} takes {_marks(hit)}"
    firers = [f"{a.player} ({a.damage} damage)" if a.damage else a.player for a in hit.attackers]
    verb = "hits" if len(firers) == 1 else "hit"
    return f"{listed(firers)} {verb} {hit.ship} for {_marks(hit)}"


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
            return award.adjustment.reason or "no reason was given"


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
