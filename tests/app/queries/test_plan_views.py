from starledger import v1 as pb


def test_a_board_has_the_readers_own_plan_as_it_stands_in_this_turn(server, host):
    game = host.create_game("Duel", scenario="fleet-battle")
    red, blue = (server.client().join(game.invite(), name) for name in ("Red", "Blue"))
    red.muster(pb.Commission(catalogue="Architrave", name="Anvil"))
    blue.muster("Balestra")
    game.start()
    red.submit(pb.Command(file_plan=pb.Plan(text="2: DROP shield 1; defend within 2")))

    [seen] = red.board().plans
    assert (seen.seat, seen.step_texts) == ("Red", ["2: drop shield 1", "defend within 2"])
    assert not blue.board().plans
    assert not game.board().plans

    while (board := red.board()).game.clock.turn == 1:
        player = red if "Red" in board.game.waiting_for else blue
        player.order(pb.Order(prompt=board.game.wait.prompt))
    assert board.plans[0].step_texts == ["defend within 2"]
    assert board.plans[0].plan.text == "Anvil:\n  defend within 2"
