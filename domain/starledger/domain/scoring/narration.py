"""The facts and awards that any scenario can have, in the players' words."""

from decimal import Decimal

from starledger import v1 as pb
from starledger.common.points import written
from starledger.common.words import count, listed
from starledger.domain.game.basics.facts import kind_of, named_players, named_ship

_PLAIN = {
    "join": "{player} joins",
    "leave": "{player} leaves",
    "shuttle": "{player} destroys a shuttle",
    "fighter": "{player} destroys a fighter",
    "capture": "{player} captures {ship}",
    "destroyed": "{ship} is destroyed",
    "self-destruct": "{ship} self-destructs",
    "crippled": "{ship} is crippled",
    "disengage": "{ship} disengages",
}


def tell(fact: pb.Fact) -> str:
    if fact.HasField("custom"):
        return _custom(fact.custom)
    match kind_of(fact):
        case "hit":
            return _hit(fact.hit)
        case "launch":
            return _launch(fact.launch)
        case "move":
            return f"{fact.move.ship} moves to {_place(fact.move)}"
        case "repair":
            return f"{fact.repair.ship} repairs {_marks(fact.repair)}"
        case "join" if fact.join.side not in ("", fact.join.player):
            return f"{fact.join.player} joins {fact.join.side}"
        case "adjust":
            return f"{fact.adjust.player}'s score is adjusted by {fact.adjust.points}"
        case kind if kind in _PLAIN:
            return _PLAIN[kind].format(player=listed(named_players(fact)), ship=named_ship(fact))
    return "nothing happens"


def _custom(custom: pb.CustomHappening) -> str:
    """For when its own words are not at hand."""
    fields = [*sorted(custom.numbers.items()), *sorted(custom.texts.items())]
    details = filter(None, [custom.ship, *(f"{name} {value}" for name, value in fields)])
    said = ", ".join([custom.name, *details]).replace("_", " ", custom.name.count("_"))
    return f"{custom.player}: {said}" if custom.player else said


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


def working_told(award: pb.Award) -> str:
    """Of points by hand, or of a custom award."""
    if not award.HasField("custom"):
        return award.adjustment.reason or "no reason was given"
    working = award.custom
    what = ", ".join(filter(None, [working.title, award.ship]))
    if working.text or not working.per:
        return f"{what}; {working.text or f'a flat {working.each}'}"
    counted = f"{working.count} {working.per.replace('_', ' ')}"
    if working.per == "bpv":
        counted = f"BPV {working.count}"
    elif working.whole != working.count:
        counted = f"a share of {working.count} in {working.whole} {working.per}"
    product = written(working.count * Decimal(working.each))
    return f"{what}; {counted} x {working.each} = {product}"
