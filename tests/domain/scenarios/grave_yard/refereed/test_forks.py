"""A fork's host can end it and read its secrets, so it must not hold the parent's cards."""

from starledger import v1 as pb
from starledger.app.verifying.verification import verify_export
from tests.support.yard import design

DERELICTS = [f"Derelict {number}" for number in range(1, 7)]


def turn_up(game, names):
    for name in names:
        change = pb.Override(reason="To see.", thrust=pb.ThrustOverride(unit=name, damage=1))
        game.submit(pb.Command(override=change))
    pieces = game.board().board.pieces
    return {piece.name: piece.salvage.card for piece in pieces if piece.salvage.card}


def test_a_fork_keeps_the_cards_that_were_shown_and_deals_the_others_again(server):
    game = server.client().create_game("Yard", scenario="grave-yard", refereed=True)
    for name in ("North", "South"):
        fleet = pb.ThrustFleet(ships=[pb.Privateer(design=design())])
        player = server.client().join(game.invite(), name)
        player.submit(pb.Command(muster=pb.Muster(thrust=fleet)))
    referee = server.client().join(game.invite(pb.ROLE_REFEREE), "Pat")
    game.start()
    shown = turn_up(referee, DERELICTS[:1])

    fork = referee.fork()
    in_the_fork = turn_up(server.client().join(fork.invite(pb.ROLE_REFEREE), "Kim"), DERELICTS[1:])
    in_the_game = turn_up(referee, DERELICTS[1:])
    assert in_the_fork["Derelict 1"] == in_the_game["Derelict 1"] == shown["Derelict 1"]
    assert len(set(in_the_fork.values())) == 6
    assert in_the_fork != in_the_game  # They match by chance once in 280 million games.
    fork.end()
    assert verify_export(fork.export(), [], "", deep=True).ok
