import pytest


def test_a_fact_that_is_struck_out_comes_back_only_when_asked(night):
    night("dispute open 9 No --strike 9")
    night("dispute uphold")
    assert "Add --restore 9" in night.refusal("what-if --fix 9.shields=1")
    assert "Red +1 " in night("what-if --fix 9.shields=1 --restore 9")


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ("--fix 9.shields=25", {"Red": "3", "Green": "3"}),
        ("--fix 9.by=Blue", {"Red": "-22", "Blue": "22"}),
        ("--fix 11.by=Red:11 --fix 11.by=Blue:15", {"Red": "-6", "Blue": "6"}),
        ("--fix 7.weapons=", {"Blue": "-19"}),
        ("--fix 17.at=2.1", {"Gold": "7"}),
        ("--add 'hit Anvil --by Blue -i 2 --at 3.19' --before 33", {"Blue": "4", "Red": "2"}),
        ("--adjust 'Gold=-2.5:moved twice'", {"Gold": "-2.5"}),
    ],
)
def test_changes_are_typed_in_the_players_words(night, changes, expected):
    players = night.json(f"what-if {changes}")["players"]
    moved = {each["name"]: each["change"] for each in players if each["change"] != "0"}
    assert moved == expected


def test_a_table_votes_on_a_dispute(online):
    code = online.json("new --vote --sheet examples/club-night.csv")["invitation_code"]
    online(f"join {code} Red --profile red")
    opened = online.json("dispute open 38 'Dart 2 was not his yet' --profile red")
    number = opened["receipt"]["entries"][0]["number"]
    assert "-63 (dispute" in online("standings")
    online(f"dispute comment {number} 'It was.' --for Blue")
    assert "It was not." in online("dispute comment 'It was not.' --profile red")
    assert "missing" in online.refusal(f"dispute comment {number} --profile red")
    online("dispute propose --strike 36 --profile red")
    online("dispute vote --uphold --profile red")
    online("dispute vote --reject --for Blue")
    online("dispute vote --uphold --for Gold")
    assert "Yet to vote: Green." in online("dispute show")
    assert "Red can vouch for it." in online("dispute vote --uphold --for Green")
    online("dispute vouch --profile red")
    assert "By 3 votes of 4" in online("dispute vouch Red")
    assert online("dispute list").split()[-1] == "upheld"
    assert online.totals("standings")["Blue"] == 101 - 63 + 84


def test_a_dispute_is_rejected_or_withdrawn(night):
    night("dispute open bpv-100 'I prefer CL'")
    assert "is rejected. No matter." in night("dispute reject --reason 'No matter.'")
    night("dispute open 9 Hmm")
    assert "is withdrawn" in night("dispute withdraw")


@pytest.fixture
def voters(online):
    """Red, Blue and Gold play, each with a profile of that name."""
    code = online.json("new --vote")["invitation_code"]
    for name in ("Red", "Blue", "Gold"):
        online(f"join {code} {name} --profile {name}")
        online(f"report launch {name} {name}-1 100 --profile {name}")
    online("report hit Blue-1 --by Red -s 3 --profile Red")
    return online


def test_a_substitutes_vote_is_shown_with_the_command_that_makes_it_count(voters):
    told = voters.attempt("report adjust Red --points 5").err
    assert "Nothing changes unless the table votes" in told
    (number,) = voters.json("status")["game"]["open_disputes"]
    assert f"vote in dispute {number}" in voters("inbox --profile Red")
    voters(f"join {voters.json('invite --seat Gold')['invitation_code']} --profile sub")
    voters("dispute vote --uphold --profile Red")
    for line in ("dispute vote --uphold --profile sub", "dispute show", "dispute list"):
        shown = voters(line)
        assert f"The vote on dispute {number} closes at" in shown
        assert "Yet to vote: Blue." in shown
        assert "Gold's vote does not count yet" in shown
        assert f"  starledger dispute vouch {number} Gold" in shown
    assert "cannot vouch" in voters.refusal("dispute vouch --profile sub")
    assert "is upheld" in voters(f"dispute vouch {number} --profile Blue")
    assert voters.totals("standings")["Red"] == 3 + 5


def test_a_revoked_seat_still_votes(voters):
    voters("end")
    assert "Nothing changes unless the table votes" in voters.attempt("reopen").err
    blue = next(each for each in voters.json("status")["grants"] if each["name"] == "Blue")
    voters(f"revoke {blue['id']}")
    assert "Your seat as Blue was revoked" in voters("status --profile Blue")
    voters("dispute vote --uphold --profile Red")
    assert "is upheld" in voters("dispute vote --uphold --profile Blue")
    assert "playing" in voters("status")
