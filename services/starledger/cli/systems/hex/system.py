"""Hex games, as the command line shows them."""

from starledger import v1 as pb
from starledger.cli.systems.hex import board, digest, offers, plans, tallies
from starledger.cli.systems.interface import System

HEX = System(
    title="hex",
    orders={
        pb.QUESTION_ENERGY: ("energy",),
        pb.QUESTION_MOVE: ("move",),
        pb.QUESTION_TAC: ("move",),
        pb.QUESTION_ACTIVITY: (
            *("launch", "handover", "tractor", "board", "raid", "shuttle", "land"),
            *("switch", "esg", "identify", "decelerate", "self-destruct"),
        ),
        pb.QUESTION_FIRE: ("fire", "web"),
        pb.QUESTION_TRACTOR: ("bid",),
        pb.QUESTION_READY: ("ready",),
        pb.QUESTION_REDRAW: ("redraw",),
    },
    questions={
        "move": pb.QUESTION_MOVE,
        "tac": pb.QUESTION_TAC,
        "launch": pb.QUESTION_ACTIVITY,
        "fire": pb.QUESTION_FIRE,
        "bid": pb.QUESTION_TRACTOR,
        "redraw": pb.QUESTION_REDRAW,
    },
    offer=offers.offer,
    preview=tallies.add_up,
    remarks=tallies.remarks,
    digest=digest.digest,
    fleets=board.fleets,
    scene=board.scene,
    sheet=board.sheet,
    plans=plans.PLANS,
)
