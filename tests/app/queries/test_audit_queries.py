from decimal import Decimal

import pytest

from starledger import v1 as pb
from starledger.client.facts import adjust, destroyed, hit, launch, shuttle
from tests.support.table import CLUB_NIGHT, correct, refused, rule, strike, totals


def stakes(game):
    standings = game.standings()
    assert standings.provisional
    return {p.name: Decimal(stake.points) for p in standings.players for stake in p.stakes}


def test_a_shared_volley_is_explained_with_its_shares_sizes_and_reporter(club_night):
    (explanation,) = club_night.explain(13).explanations
    assert explanation.reasons == [
        "Ruling damage-points=rule-text: 2 for an internal, 1 for a shield box.",
        "SG.515: 11/26 of 8 shield boxes is 3.38, which becomes 3.",
        "SG.515: 11/26 of 18 internals is 7.62, which becomes 8.",
        "Ruling share-rounding=nearest: each share on its own, halves up.",
        "SG.52: Blue's size is 130 (CA): Bishop 130.",
        "SG.52: Green's size is 145 (CA): Cinder 145.",
        "Ruling fleet-size=both: each side counts everything that it controls.",
        "SG.521: CA on CA is x1.",
    ]
    assert [view.fact.id for view in explanation.facts] == [11, 4, 5]
    report = explanation.facts[0].trail[0]
    assert (report.actor.grant.name, report.time.seconds > 0) == ("Host", True)


@pytest.mark.parametrize(
    ("award", "saying", "facts"),
    [
        (16, "11 internals did not count", {15, 6, 3, 7}),
        (18, "Dart 2 38 and 38 more for PFs lost in this turn", {17, 7, 6, 15, 3}),
        (20, "repaired or not", {19, 5, 9, 11}),
        (25, "began at 2.9 with 3 of 3 weapons intact, at least half, and took 5", {23, 7, 21}),
        (38, "Bishop 130 and Dart 2 38 (captured)", {37, 4, 7, 36, 28}),
    ],
)
def test_each_kind_of_award_cites_the_facts_that_it_rests_on(club_night, award, saying, facts):
    (explanation,) = club_night.explain(award).explanations
    assert saying in " ".join(explanation.reasons)
    assert {view.fact.id for view in explanation.facts} == facts


def test_a_size_that_outlives_its_ships_is_explained(club_night):
    club_night.report(launch("Blue", "Bolt", 60))
    club_night.report(destroyed("Bolt"))
    award = club_night.report(hit("Bishop", "Red", shields=1)).entries[1].number
    reasons = " ".join(club_night.explain(award).explanations[0].reasons)
    assert "Red's size is 140 (CA): what they had as their last ship left, at 3.19" in reasons
    assert "Bolt 60 (lost in this impulse)" in reasons


def test_every_total_is_explained_award_by_award_through_corrections(club_night):
    club_night.report(shuttle("Blue"))
    club_night.report(adjust("Blue", "-1.5"), note="Late back from the bar.")
    club_night.decide(club_night.dispute(pb.Subject(award=38), "No."), strike(37), strike(9))
    for player, total in totals(club_night.standings()).items():
        explained = club_night.explain(player.upper())
        standing = sum(Decimal(each.award.award.points or 0) for each in explained.explanations)
        assert Decimal(explained.total) == standing == total
    (taken_back,) = club_night.explain(38).explanations
    assert [view.award.points for view in taken_back.payments] == ["63", "-63"]
    assert taken_back.facts[0].struck


def test_what_if_the_worked_examples_were_the_rule(club_night):
    head = club_night.head()
    difference = club_night.what_if(rule("damage-points", "worked-examples"))
    after = [(player.name, player.after) for player in difference.players]
    assert after == [("Green", "79"), ("Red", "39"), ("Blue", "36"), ("Gold", "2")]
    for player in difference.players:
        theirs = [
            Decimal(v.award.points) for v in difference.awards if v.award.player == player.name
        ]
        assert sum(theirs) == Decimal(player.change)
    assert (club_night.head(), totals(club_night.standings())) == (head, CLUB_NIGHT)


def test_a_what_if_that_cannot_have_happened_names_the_facts_in_the_way(club_night):
    with refused("BREAKS_LATER_FACTS") as caught:
        club_night.what_if(strike(28))
    assert [problem.event for problem in caught.value.problems] == [31, 37, 40]


def test_only_one_ruling_would_change_the_samples_winner(club_night):
    weighed = club_night.weigh_rulings()
    assert (weighed.winners, len(weighed.effects)) == (["Blue"], 6)
    swings = [(each.ruling.name, each.winners) for each in weighed.effects if each.changes_winner]
    assert swings == [("damage-points", ["Green"])]


@pytest.mark.parametrize(
    ("subject", "remedy", "expected"),
    [
        (pb.Subject(award=38), [], {"Blue": -63}),
        (pb.Subject(fact=9), [], {"Red": -22, "Green": -22}),
        (pb.Subject(ruling="tough-guy"), [], {"Red": -19, "Green": -30}),
        (
            pb.Subject(fact=9),
            [correct(9, hit("Cinder", "Red", shields=25))],
            {"Red": 3, "Green": 3},
        ),
    ],
)
def test_standings_are_provisional_and_show_the_points_at_stake(
    club_night, subject, remedy, expected
):
    dispute = club_night.dispute(subject, "I doubt it.", *remedy)
    assert stakes(club_night) == expected
    club_night.decide(dispute)
    assert not club_night.standings().provisional


def test_a_proposal_that_another_correction_has_overtaken_puts_nothing_at_stake(club_night):
    first, _ = (club_night.dispute(pb.Subject(fact=9), "No.", strike(9)) for _ in range(2))
    club_night.decide(first, strike(9))
    assert stakes(club_night) == {}


def test_disputes_are_listed_with_their_trails(club_night):
    closed = club_night.dispute(pb.Subject(fact=9), "Too many.", strike(9))
    still_open = club_night.dispute(pb.Subject(award=10), "And this.")
    club_night.submit(pb.Command(comment=pb.Comment(dispute=closed, text="I counted.")))
    club_night.decide(closed, reason="Two of us counted.")
    views = list(club_night.disputes())
    assert [(v.dispute.id, v.verdict, len(v.trail)) for v in views] == [
        (closed, pb.VERDICT_REJECTED, 4),
        (still_open, pb.VERDICT_UNSPECIFIED, 1),
    ]
    assert list(club_night.disputes(open_only=True)) == views[1:]
