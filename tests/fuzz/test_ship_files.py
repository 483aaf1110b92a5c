import json

from hypothesis import strategies as st

from starledger import v1 as pb
from starledger.domain.hex.ships.boxes import COUNTED
from starledger.domain.hex.ships.shipyard import checked_design
from starledger.domain.hex.ships.weapon_kinds import KINDS
from starledger.domain.hex.space.arcs import ARCS
from starledger.formats.ship_file import read_ship_file
from tests.support.fuzzing import fuzz, result_of
from tests.support.ship_files import HERON, REFIT, wren

WORDS = st.sampled_from(
    [*KINDS, *ARCS, "range", "rounds", "named", "group", "2", "0", "-1", "2x", "IV-M", "ph1", "esg"]
)
LINES = st.lists(WORDS | st.text(max_size=4), max_size=5).map(" ".join)
KEYS = st.sampled_from(
    [*COUNTED, *pb.HexDesign.DESCRIPTOR.fields_by_name, "warp", "hull", "remove", "ship", "cloak"]
)
VALUES = st.recursive(
    (st.integers() | st.integers(0, 6) | st.booleans() | LINES | st.lists(LINES, max_size=3)).map(
        lambda value: json.dumps(value, ensure_ascii=False)
    )
    | st.floats().map(str),
    lambda inner: (
        st.lists(inner, max_size=6).map(lambda items: f"[{', '.join(items)}]")
        | st.builds("{{{} = {}}}".format, KEYS, inner)
    ),
    max_leaves=6,
)
FILES = st.one_of(
    st.binary(),
    st.builds(lambda key, value: wren(**{key: value}), KEYS, VALUES),
    st.builds(lambda key, value: wren(f"{REFIT}{key} = {value}"), KEYS, VALUES),
    st.builds(lambda line: wren(weapons=json.dumps([line])), LINES),
    st.builds(
        lambda at, gap, new: HERON.encode()[:at] + new + HERON.encode()[at + gap :],
        st.integers(0, len(HERON)),
        st.integers(0, 8),
        st.binary(max_size=3),
    ),
)


@fuzz(500, FILES)
def test_any_file_gives_checked_designs_or_a_refusal(data):
    if read := result_of(read_ship_file, data):
        assert read.designs
        assert list(map(checked_design, read.designs)) == read.designs
