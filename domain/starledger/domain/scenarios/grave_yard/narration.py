"""The Grave Yard's facts and awards in the players' words."""

from starledger import v1 as pb
from starledger.common.refusal import Refusal
from starledger.common.words import count, listed
from starledger.domain.game.basics.facts import kind_of, named_players, named_ship
from starledger.domain.scenarios.grave_yard import waking
from starledger.domain.scenarios.grave_yard.cards import find_card
from starledger.domain.scoring import narration

_PLAIN = {
    "board": "{player} takes {ship}",
    "contest": "{player} contests {ship}",
    "abandon": "{ship} is left empty",
    "unlock": "{ship} has its weapons unlocked",
    "release": "{ship} is no longer towed",
    "retrieve": "{ship} is retrieved",
    "disengage": "{ship} leaves the table",
    "insure": "{player} holds their side's insurance",
}
PURPOSES = {
    waking.ESCAPES: "to escape",
    waking.HUNTS_BOARDERS: "to destroy the side that boarded it",
    waking.HUNTS_EVERYBODY: "to destroy all other forces",
    waking.OBEYS: "to obey its boarders",
}


def tell(fact: pb.Fact) -> str:
    match kind_of(fact):
        case "launch":
            new = fact.launch
            hull = [_hull(new.boxes)] if new.HasField("boxes") else []
            figures = [count(new.bpv, "point"), *hull, *_figures(new)]
            return f"{new.player} launches {new.ship}: {', '.join(figures)}"
        case "deal":
            return _deal(fact.deal)
        case "automaton":
            rolled, purpose = fact.automaton, PURPOSES.get(fact.automaton.roll)
            result = f"it will wake {purpose}" if purpose else "its crew sleeps on"
            return f"{rolled.player} rolls {rolled.roll} for {rolled.ship}: {result}"
        case "tow":
            return f"{fact.tow.tug} takes {fact.tow.ship} in tow"
        case "hull-damage":  # In a refereed game, the line before has told of the loss itself.
            return f"{fact.hull_damage.ship}'s loss of {_hull(fact.hull_damage.boxes)} is noted"
        case kind if kind in _PLAIN:
            return _PLAIN[kind].format(player=listed(named_players(fact)), ship=named_ship(fact))
    return narration.tell(fact)


def _hull(boxes: int) -> str:
    return count(boxes, "hull box", "hull boxes")


def _figures(ship: pb.Launch | pb.Deal) -> list[str]:
    figures = [f"mass {ship.mass}"] if ship.mass else []
    figures += [f"thrust {ship.thrust}"] if ship.HasField("thrust") else []
    return figures + ["a tug"] * ship.tug


def _deal(deal: pb.Deal) -> str:
    try:
        face = find_card(deal.card)
    except Refusal:  # A fact is also told in order to say why it is refused.
        return f'"{deal.card}" is turned up'
    label = deal.label or face.labels[0]
    called = f" for {deal.ship}" if deal.ship not in ("", label) else ""
    figures = ", ".join([label, count(deal.points, "point"), *_figures(deal)])
    return f"{face.title} is turned up{called}: {figures}"


def show_working(award: pb.Award) -> str:
    match award.WhichOneof("working"):
        case "prize":
            how = f"towed home by {award.prize.tug}" if award.prize.tug else "flown home"
            share = f"{award.values['prize-share']} x its" if award.values else "its full"
            return f"{award.ship} is {how}; {share} {count(award.prize.points, 'point')}"
        case "loss":
            share = f"{award.values['loss-share']} x its" if award.values else "its"
            return f"{award.ship} is {award.loss.how}; {share} {count(award.loss.points, 'point')}"
        case "insurance":
            paid = award.insurance
            share = f"{paid.percent}% of {count(paid.cost, 'point')}, rounded down"
            return f"{paid.lost} of {_hull(paid.boxes)} lost; {share}"
    return narration.working_told(award)
