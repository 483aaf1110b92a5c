import json

from hypothesis import strategies as st

from starledger.domain.thrust.ships.design import ARCS, Kind
from starledger.domain.thrust.ships.shipyard import checked_design
from starledger.formats import thrust_catalogue
from starledger.formats.thrust_file import is_thrust_file, read_thrust_file, write_thrust_file
from tests.support.fuzzing import fuzz, json_values, result_of, spliced, with_a_part_replaced
from tests.support.programs import EXAMPLES
from tests.support.ship_files import CODE, managed

MAGAZINE = {"uid": "m", "type": "sm_magazine", "capacity": 4, "feeds": ["l"]}
BEAM = {"uid": "b", "type": "beam", "class": 2, "arcs": ["F", "FP", "FS"]}
GANNET = (EXAMPLES / "gannet.json").read_bytes()
FLEET = {"name": "Reds", "ships": [json.loads(GANNET), managed(MAGAZINE, BEAM)]}
OWN = write_thrust_file(list(thrust_catalogue.designs())[:2]).encode()

WORDS = [*map(str, Kind), *ARCS, "named", "class", "2", "0", "-1", "\u00b2", "9" * 5000]
LINES = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=5).map(" ".join)


def own_file(line):
    ship = '[[ship]]\nname = "Skua"\nmass = 90\nhull = 20\nthrust = 4\nsystems = '
    return (ship + json.dumps([line], ensure_ascii=False)).encode()


def check(data):
    is_thrust_file(data)
    if read := result_of(read_thrust_file, data):
        assert list(map(checked_design, read.designs)) == read.designs
        assert read_thrust_file(write_thrust_file(read.designs).encode()).designs == read.designs


def test_the_unchanged_files_are_read():
    files = (OWN, json.dumps(FLEET).encode(), CODE.encode(), own_file("pds"))
    assert [len(read_thrust_file(data).designs) for data in files] == [2, 2, 1, 1]


@fuzz(250, st.binary() | spliced(OWN) | spliced(GANNET) | LINES.map(own_file))
def test_any_bytes_give_designs_that_can_be_written_again_or_a_refusal(data):
    check(data)


@fuzz(250, with_a_part_replaced(FLEET, json_values(*WORDS)))
def test_any_value_in_a_json_file_does(document):
    check(json.dumps(document).encode())


@fuzz(150, spliced(CODE, st.text("ABNZaz09+-$% \n", max_size=3)))
def test_any_share_code_does(code):
    check(code.encode())
