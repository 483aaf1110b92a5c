from starledger import v1 as pb
from tests.support.yard import design, duel, hulk

GUNS = design("beam 1", "firecon")


def test_an_illegal_order_stores_nothing_and_leaves_the_one_sealed_before_it():
    yard = duel()
    yard.plot("Anvil", "+2", go=False)
    too_much = pb.Plot(ships=[pb.ShipOrder(ship="Anvil", move="+5")])
    with yard.refuses("thrust", "+5 takes 5 thrust"):
        yard.send("South", order=pb.Order(prompt=yard.asked("South").prompt.id, plot=too_much))
    yard.go()
    assert yard.where("Anvil") == (0, -18, 12, 2)


def test_an_order_names_its_own_ships_once_each():
    yard = duel()
    for names, saying in (
        (["Brand"], '"Brand" is not one of South\'s ships. That is Anvil.'),
        (["Anvil", "ANVIL"], "Anvil has two orders"),
    ):
        plot = pb.Plot(ships=[pb.ShipOrder(ship=name) for name in names])
        with yard.refuses("orders", saying):
            yard.answer(pb.QUESTION_PLOT, "Anvil", plot=plot)


def test_written_orders_are_secret_until_the_ships_move():
    yard = duel()
    yard.plot("Anvil", "P1+3", go=False)
    assert yard.asked("South").sealed.plot.ships[0].move == "P1+3"
    view = yard.local.view(yard.grants["North"])
    assert [each.HasField("sealed") for each in view.prompts] == [False, False]
    assert yard.where("Anvil") == (0, -20, 12, 0)


def test_a_prompt_lists_every_move_with_where_it_ends():
    (plot,) = duel(design(thrust=2)).offered("South", pb.QUESTION_PLOT).plots
    ends = {each.move: (each.at.y, each.course, each.velocity) for each in plot.courses}
    assert set(ends) == {"-", "+1", "+2", "P1", "P1+1", "S1", "S1+1"}
    assert (ends["+2"], ends["P1"]) == ((-18, 12, 2), (-20, 11, 0))


def test_an_order_for_another_step_is_refused():
    yard = duel(GUNS)
    with yard.refuses("sequence", 'takes "plot"'):
        yard.answer(pb.QUESTION_PLOT, "Anvil", broadside=pb.Broadside(ship="Anvil"))


def whole_turn(**rulings):
    anvil = design("hangar 6", "rack", "beam 1", "firecon", "screen", damaged=["screen-1"])
    yard = duel(anvil, hulk("pds", hull=200), distance=5, course=12, **rulings)
    yard.plot("Anvil", launch=["hangar-1"])
    asked = []
    while yard.now.turn == 1:
        asked.append(pb.Question.Name(yard.question).removeprefix("QUESTION_").lower())
        if yard.question == pb.QUESTION_MISSILES:
            yard.aim("Anvil", "rack-1", (0, -15))
        else:
            yard.go()
    return asked


def test_the_steps_of_a_turn():
    steps = ["flight", "missiles", "sorties", "defence", "broadside", "boarding", "repairs"]
    assert whole_turn() == steps


def test_missiles_can_be_aimed_before_fighters_move():
    assert whole_turn(missiles="before-fighters")[:3] == ["missiles", "flight", "sorties"]


def test_a_step_at_which_nobody_has_a_choice_is_skipped():
    assert duel(GUNS, distance=13).rest_of_turn() == [pb.QUESTION_PLOT]


def test_a_ship_with_no_order_holds_its_fire():
    yard = duel(GUNS)
    assert pb.QUESTION_BROADSIDE in yard.rest_of_turn()
    assert yard.scored == []
