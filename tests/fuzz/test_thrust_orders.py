from hypothesis import strategies as st

from starledger.common.vector_moves import read_vector_move
from starledger.common.written_moves import read_move
from tests.support.fuzzing import fuzz, result_of

PIECES = st.sampled_from(
    [
        *"PSps+-,: 0129\u2212\u0663\u00b2\u017f\n\udcff",
        "port",
        "Stbd",
        "Roll",
        "999",
        "MD",
        "T",
        "PR",
    ]
)
ORDERS = st.text() | st.lists(PIECES | st.characters(), max_size=9).map("".join)


@fuzz(500, ORDERS)
def test_any_text_is_refused_or_is_a_move_whose_usual_spelling_means_the_same(text):
    if (move := result_of(read_move, text)) is not None:
        assert read_move(str(move)) == move._replace(before=None, after=None)
    if (vector := result_of(read_vector_move, text)) is not None:
        assert read_vector_move(str(vector)) == vector
