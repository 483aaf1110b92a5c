from starledger.client.facts import automaton, board, contest, release, retrieve, tow, unlock


def test_a_derelict_can_be_boarded_or_towed_by_anybody(yard):
    assert yard["Hulk"].status.likely_next == [board("", "Hulk"), tow("", "Hulk")]
    assert not yard["Mule"].status.likely_next


def test_one_in_tow_can_be_let_go_or_brought_home(yard):
    yard.report(tow("Mule", "Hulk"))
    assert yard["Hulk"].status.likely_next == [board("", "Hulk"), release("Hulk"), retrieve("Hulk")]


def test_a_held_prize_can_be_contested_and_moya_unlocked(yard):
    yard.report(board("Ann", "Moya"))
    assert yard["Moya"].status.likely_next == [
        *(board("", "Moya"), contest("", "Moya"), tow("", "Moya")),
        *(retrieve("Moya"), unlock("Moya")),
    ]


def test_an_automatons_boarders_are_asked_for_its_roll_until_they_give_it(yard):
    yard.report(board("Ann", "Cube"))
    assert yard["Cube"].status.likely_next[0] == automaton("Ann", "Cube", 0)
    yard.report(automaton("Ann", "Cube", 1))
    assert yard["Cube"].status.likely_next[0] == board("", "Cube")
