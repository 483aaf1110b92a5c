import pytest

from starledger import v1 as pb
from starledger.domain.game.basics.handlers import Handlers, on

STRIKE = on(int, lambda who, fact: f"{who} strikes fact {fact}")


def test_a_handler_gets_the_part_that_its_kind_names():
    table = Handlers(pb.Amendment, Handlers(pb.Amendment, strike=STRIKE))
    assert table.handle("Red", pb.Amendment(strike=7), "strike") == "Red strikes fact 7"


def test_a_handler_under_the_name_of_another_type_is_refused():
    with pytest.raises(TypeError, match="rename must take a Renaming"):
        Handlers(pb.Amendment, rename=STRIKE)


def test_a_kind_cannot_have_two_handlers():
    with pytest.raises(TypeError, match=r"two handlers for \['strike'\]"):
        Handlers(pb.Amendment, Handlers(pb.Amendment, strike=STRIKE), strike=STRIKE)


def test_a_complete_table_leaves_out_no_kind():
    with pytest.raises(TypeError, match=r"no handler for .*'rename'"):
        Handlers(pb.Amendment, strike=STRIKE).complete()
