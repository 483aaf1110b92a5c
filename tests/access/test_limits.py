"""Each limit that the docs state is tried just past the number that they give for it."""

import inspect
import re
from pathlib import Path

import pytest

from starledger import v1 as pb
from starledger.app.jobs.webhooks import sender
from starledger.app.reading import reports
from starledger.formats.ship_file import read_ship_file
from starledger.formats.thrust_file import read_thrust_file
from tests.support import league_limits as league
from tests.support import limits as t
from tests.support.sheets import read_sheet

ROOT = Path(__file__).parents[2]
NUMBER = r"(\d+(?:,\d{3})*)(?: ([KM]iB))?"
UNITS = {None: 1, "KiB": 2**10, "MiB": 2**20}

# By page: its words, with a # for each number, and then a trial for each of those.
STATED = {
    "docs/api.md": [
        ("of # to # random ASCII characters", t.token(-1), t.token(+1)),
        ("gRPC itself refuses a message over #", t.file_request_bytes),
        ("A name or title; a note, reason or comment | # characters; #", t.name, t.text),
        ("A typed report | # characters", t.typed_report),
        ("A count of boxes, a BPV, or points by hand | #", t.count),
        ("events; players; ships in play | #; #; #", t.events, t.players, t.ships_in_play),
        ("grants; open invitations; open disputes | #; #; #", t.grants, t.invitations, t.disputes),
        ("seats; mustered ships; designs for a pile | #; #; #", t.seats, t.mustered_ships, t.pile),
        ("counting those for access | #; #", t.events_with_disputes, t.events_with_access),
        ("Open requests for consent in a game | #", t.requests_for_consent),
        ("Agents in one seat | #", t.agents),
        ("Choices in a table's draw | #", t.choices),
        ("boxes to lose first | #; #; #", t.zones, t.navies, t.boxes_to_lose),
        ("amendments in a remedy | #; #; #", t.attackers, t.proposals, t.amendments),
        ("a remedy or a draw | #; #", t.command_bytes, t.long_command_bytes),
        (
            "one that carries a file | #; #; #",
            t.request_bytes,
            t.command_request_bytes,
            t.file_request_bytes,
        ),
        (
            "A score sheet | #, # unzipped, and # rows",
            t.file_bytes(read_sheet),
            t.unzipped_sheet,
            t.sheet_rows,
        ),
        ("to the last filled row and column | #", t.workbook_cells),
        ("A sheet has at most # columns", t.sheet_columns),
        ("An exported game, unpacked | #", t.unpacked_export),
        (
            "events; games; members; seasons | #; #; #; #",
            *(league.events, league.games, league.members, league.seasons),
        ),
        ("names that are kept | #; #; #", league.organisers, league.codes, league.former_names),
        ("any one amount; places | #; #", league.points, league.places),
        (
            "the feed: games; kinds | #; #",
            t.feed_filter("game_ids", "games"),
            t.feed_filter("kinds", "kinds"),
        ),
        ("Calls from one address | # a second", t.calls_a_second),
        ("a whole game or file counts as #", t.slow_call_cost),
        ("Open streams on a server | #", t.streams),
        ("A request id has at most # characters", t.request_id),
        ("a deadline # days, and a pass's range #", t.deadline_days, t.pass_range),
        ("Turns run to #", t.turns),
        ("ends between turns once it has # events", t.last_turn),
        ("thinned to # points", t.timeline_points),
        ("A page has at most # items", t.page),
        ("remembers the last # ships", t.departed_ships),
    ],
    "README.md": [("A game holds up to # events and # players", t.events, t.players)],
    # Tried in tests/app/queries/test_reports.py.
    "docs/frontends.md": [("looks back at most # events", t.setting(reports, "MOST_EVENTS"))],
    "docs/spring-cleaning-rules.md": [("A game has at most # seats", t.seats)],
    "docs/score-sheet.md": [("A workbook has at most # cells", t.workbook_cells)],
    "docs/format.md": [("take it gzipped, up to #", t.unpacked_export)],
    "docs/server.md": [("`--rate-limit` | #", t.calls_a_second)],
    "docs/notices.md": [
        ("A URL | # ASCII", t.url_length),
        ("# for a token, and # in a store", t.webhooks_of_a_token, t.webhooks_in_a_store),
        ("The wait for an answer | # seconds", t.answer_seconds),
        (
            "# lines, of # bytes each",
            t.reply_headers(lambda lines: [("x-filler", "x")] * lines),
            t.reply_headers(lambda size: [("x", "x" * size)]),
        ),
        (
            "# for a webhook, and # under one",
            t.setting(sender, "POSTS_TO_A_WEBHOOK"),  # Tried in tests/app/jobs/test_webhooks.py.
            t.posts_under_a_prefix,
        ),
    ],
    "docs/plans.md": [
        (
            "# steps, # breaks, # characters, and # weapons",
            t.plan("steps", lambda n: "left;" * n),
            t.plan("breaks", lambda n: "break at 2;" * n),
            t.plan("characters", lambda n: "#" * n),
            t.plan("weapons", lambda n: f"7: fire {'ph1 ' * n}at Bolt"),
        )
    ],
    "docs/ships.md": [
        ("`movement_cost` | Up to #", t.hex_design("move_cost", str)),
        ("`bp` | Up to #", t.hex_design("crew")),
        ("`bp` | Up to #", t.hex_design("boarding_parties")),
        ("Its strength, up to #", t.hex_design("explosion")),
        ("`damcon` | Up to # boxes", t.hex_design("sensor", lambda n: [0] * n)),
        ("takes each turn, up to #", t.hex_design("cloak")),
        ("one draw in Spring Cleaning, up to #", t.hex_design("flotilla")),
        ("a key with a number up to #", t.hex_design("boxes", lambda n: {"lab": n})),
        (
            "An anti-drone | Up to #",
            t.hex_design("weapons", lambda n: [{"kind": "anti-drone", "rounds": n}]),
        ),
        ("booster packs, up to #", t.hex_design("fighters", lambda n: [{"count": 1, "speed": n}])),
        (
            "that destroy it, up to #",
            t.hex_design("fighters", lambda n: [{"count": 1, "damage": n}]),
        ),
        ("A file has at most # and # ships", t.file_bytes(read_ship_file), t.hex_ships),
        (
            "at most # weapons, # refits and # kinds of inert",
            t.hex_design("weapons", lambda n: [pb.Mount(kind="phaser-1")] * n),
            t.hex_design("refits", lambda n: [pb.Refit(name=each) for each in t.names(n)]),
            t.hex_design("inert", lambda n: dict.fromkeys(t.names(n), 1)),
        ),
        (
            "A name has at most # characters, and notes #",
            t.hex_design("name", lambda n: "x" * n),
            t.hex_design("notes", lambda n: "x" * n),
        ),
    ],
    "docs/thrust-ships.md": [
        ("`points` | Up to #", t.thrust_design("points")),
        (
            "Up to # boxes; # to # hull rows",
            t.thrust_design("armour"),
            t.thrust_design("rows", -1),
            t.thrust_design("rows"),
        ),
        ("besides the crew, up to #", t.thrust_design("marines")),
        ("besides the crew, up to #", t.thrust_design("damage_control")),
        (
            "at most # ships, and # of JSON or # of TOML",
            t.thrust_ships,
            t.file_bytes(read_thrust_file, b"{"),
            t.file_bytes(read_thrust_file, b"#"),
        ),
        (
            "at most # systems, of which # may be hangars, # launchers, # plasma bolt launchers",
            *map(t.thrust_systems, ("pds", "hangar", "launcher", "plasma-bolt")),
        ),
        ("# racks and # wave guns", *map(t.thrust_systems, ("rack", "wave-gun"))),
        ("Up to # layers", t.armour_layers),
        ("at most # items, and a share code unpacks to at most #", t.thrust_list, t.share_code),
    ],
}

# Where a page lists its limits: from these words to the next blank line, or to the next heading.
LISTS = {
    "docs/api.md": r"## Limits.*?\n#",
    "docs/notices.md": r"\| Limit \| Value \|.*?\n\n",
    "docs/plans.md": r"The limits are.*?\n\n",
    "docs/ships.md": r"A file has at most.*?(\n\n|\Z)",
    "docs/thrust-ships.md": r"A file has at most.*?(\n\n|\Z)",
}


def pattern(words):
    return NUMBER.join(re.escape(part).replace(r"\ ", r"\s+") for part in words.split("#"))


def cases():
    """A limit that two pages state alike is tried once."""
    found = {}
    for page, statements in STATED.items():
        for words, *trials in statements:
            said = re.search(pattern(words), (ROOT / page).read_text())
            parts = said.groups() if said else ()
            for trial, digits, unit in zip(trials, parts[::2], parts[1::2], strict=bool(said)):
                limit = int(digits.replace(",", "")) * UNITS[unit]
                found[trial, limit] = f"{trial.__qualname__.partition('.')[0]}-{limit}"
    return [pytest.param(*case, id=name) for case, name in found.items()]


@pytest.mark.parametrize("page", STATED)
def test_a_page_states_the_limits_that_are_tried_and_lists_no_others(page):
    text = (ROOT / page).read_text()
    untried = re.search(LISTS.get(page, ""), text, re.DOTALL)[0]
    for words, *_ in STATED[page]:
        assert re.search(pattern(words), text), words
        untried = re.sub(pattern(words), "", untried)
    assert not re.findall(r".*\d.*", untried)


@pytest.mark.parametrize(("trial", "limit"), cases())
def test_a_limit(request, trial, limit):
    _, *fixtures = inspect.signature(trial).parameters
    trial(limit, *map(request.getfixturevalue, fixtures))
