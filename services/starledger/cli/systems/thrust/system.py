"""Full Thrust games, as the command line shows them."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.cli.render.story import NO_NEWS, tell
from starledger.cli.systems.interface import System
from starledger.cli.systems.thrust import board, helm, offers


def _is_drift(entry: pb.Entry) -> bool:
    flew = entry.event.thrust.flew
    return flew.HasField("velocity") and not (flew.move or flew.target)


def _digest(entries: Sequence[pb.Entry]) -> bool:
    """Without the ships that only drift, or the score's echo of each hit."""
    return sum(tell(e, (*NO_NEWS, "hull-damage", *[e.kind] * _is_drift(e))) for e in entries) > 0


THRUST = System(
    title="Full Thrust",
    orders={
        pb.QUESTION_ENTRY: ("enter",),
        pb.QUESTION_PLOT: ("plot",),
        pb.QUESTION_FLIGHT: ("fly",),
        pb.QUESTION_MISSILES: ("salvo",),
        pb.QUESTION_SORTIES: ("attack", "fly", "land"),
        pb.QUESTION_DEFENCE: ("defend",),
        pb.QUESTION_BROADSIDE: ("fire",),
        pb.QUESTION_BOARDING: ("board",),
        pb.QUESTION_REPAIRS: ("repair",),
    },
    questions={
        "fly": pb.QUESTION_FLIGHT,
        "salvo": pb.QUESTION_MISSILES,
        "attack": pb.QUESTION_SORTIES,
        "defend": pb.QUESTION_DEFENCE,
        "fire": pb.QUESTION_BROADSIDE,
        "board": pb.QUESTION_BOARDING,
        "repair": pb.QUESTION_REPAIRS,
    },
    offer=offers.offer,
    preview=helm.preview,
    remarks=helm.remarks,
    digest=_digest,
    fleets=board.fleets,
    scene=board.scene,
    sheet=board.sheet,
)
