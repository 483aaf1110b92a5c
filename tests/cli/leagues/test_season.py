"""By the default scheme, three players get 10, 4 and 1, and two get 10 and 1."""

import io
import sys

FIRST = {"Red": 10, "Blue": 4, "Gold": 1}


def test_the_fixed_forms_run_a_season_with_no_terminal(club, play):
    second, third = play("Second", Bleu=9, Red=5), play("Third", Gold=7, Red=2)
    for line in (f"add {second}", f"add {third}", f"void {third}", "merge Bleu Blue"):
        assert club.json(f"league {line}")["receipt"]["entries"]
    members = club.json("league table")["members"]
    assert [(x["name"], x["games"], x["wins"], x["points"]) for x in members] == [
        ("Blue", 2, 1, 14),
        ("Red", 2, 1, 11),
        ("Gold", 1, 0, 1),
    ]
    assert members[0]["rating"] > members[2]["rating"]
    assert club.json("league games")["games"][-1]["void_reason"] == "No reason was given."


def test_a_script_that_runs_again_with_its_request_id_counts_once(online):
    for line in ("new Club --request-id a", "season Spring --request-id b"):
        assert online(f"league {line}") == online(f"league {line}")
    assert len(online.json("league list")["leagues"]) == 1


def test_a_terminal_is_asked_why_a_game_is_void(club, points, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("The wrong map\n"))
    for stream in (sys.stdin, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    club("league void first")
    assert "First: Void: The wrong map" in club("league games")
    club("league void First --undo")
    assert points() == FIRST


def test_a_reason_can_come_later_and_is_then_not_lost(club):
    assert "--reason TEXT" in club.attempt("league void First").err
    club("league void First --reason 'The wrong map'")
    assert "void already" in club.refusal("league void First")
    assert "First: Void: The wrong map" in club("league games")


def test_a_dry_run_shows_who_is_who_and_the_organiser_has_the_last_word(club, play, points):
    play("Second", Bleu=9, Visitor=7, Red=5)
    tried = club.attempt("league add --dry-run")
    assert ("Bleu became a member" in tried.out, "If that is Blue" in tried.err) == (True, True)
    assert points() == FIRST
    club("league add Second --player Bleu=Blue --guest Visitor")
    assert points() == {"Blue": 14, "Red": 11, "Gold": 1}
    club("league match Second --player Visitor=Gold")
    assert points() == {"Blue": 14, "Red": 11, "Gold": 5}


def test_a_dispute_marks_the_table_and_its_outcome_flows_through(club, points):
    club("dispute open 'A volley was missed' --adjust Gold=15:Missed")
    assert "Gold *" in club("league table")
    club("dispute uphold")
    assert ("*" in club("league table"), points()) == (False, {"Red": 10, "Gold": 4, "Blue": 1})
    assert "1 for playing + 6 x 1/2 opponents beaten = 4" in club("league explain gold")


def test_a_fork_counts_beside_its_parent_only_if_that_is_meant(club, points):
    club("fork")
    assert "add --both" in club.refusal("league add")
    club("league add --both")
    assert points()["Red"] == 20


def test_the_latest_season_is_shown_and_can_have_its_own_scheme(club, play, points):
    club("league season Spring")
    assert "--all-time" in club.attempt("league table").err
    club(f"league add {play('Second', Blue=9, Red=5)} --date 2027-03-05")
    club("league scheme --season Spring --places 5,2")
    club("league season Spring --rename Lent")
    assert (points(), points("--all-time")) == (
        {"Blue": 5, "Red": 2},
        {"Red": 12, "Blue": 9, "Gold": 1},
    )
    club("league move First --season Lent --date 2027-03-12")
    assert [each["title"] for each in club.json("league games")["games"]] == ["Second", "First"]
    club("league scheme --season Lent --reset")
    assert points() == {"Blue": 14, "Red": 11, "Gold": 1}
    assert club("league table --csv").splitlines()[1].startswith("1,Blue,2,1,14,")


def test_members_are_added_renamed_merged_and_removed(club):
    for line in ("members --add Teal", "members --add Ash", "merge Ash Red", "rename Red Rose"):
        club(f"league {line}")
    assert "Ash Rose" in " ".join(club("league members").split())
    club("league merge Ash --undo")
    club("league members --remove Teal")
    members = club.json("league members")["members"]
    assert [each["name"] for each in members] == ["Ash", "Blue", "Gold", "Rose"]


def test_a_slip_is_refused_with_its_cause_and_stores_nothing(club):
    before = club("league history")
    causes = {
        "add Frist": 'Did you mean "First"',
        "add First": "already",
        "void Second": "No game in this league",
        "match First --player Red": "PLAYER=MEMBER",
        "move First": "Give --date or --season",
        "move First --date 5/3/27": "not a date",
        "void First --undo --reason Why": "does not",
        "merge Red": "either",
        "merge Red Blue": "both played",
        "explain Bleu": 'Did you mean "Blue"',
        "table --season Spring": "Spring",
        "table --season Spring --all-time": "either",
        "table --csv --json": "either",
        "scheme --win lots": "number",
        "scheme --win 3 --reset": "either",
        "members --add A --remove B": "either",
        "use Clbu": 'Did you mean "Club"',
        "table --profile other": "No league is chosen",
    }
    club.refuses(causes, "league")
    assert club("league history") == before
