import pytest

from starledger import v1 as pb
from starledger.client.facts import hit, launch
from tests.support.table import Table, correct, refused, strike


def seated(arbiter=pb.ARBITER_HOST, players=("Red", "Blue", "Green")):
    table = Table(arbiter)
    table.seats = {name: table.admit(name) for name in players}
    table.report(launch("Red", "Anvil", 140), launch("Blue", "Bishop", 130))
    table.report(hit("Bishop", "Red", shields=10))
    table.volley = table.last_fact
    return table


def vote(table, voter, dispute, proposal):
    table.send(table.seats[voter], vote=pb.Vote(dispute=dispute, proposal=proposal))


def test_play_goes_on_but_the_result_is_not_final_while_a_dispute_is_open():
    table = seated()
    dispute = table.dispute(table.volley, by=table.seats["Blue"])
    table.send(table.seats["Green"], comment=pb.Comment(dispute=dispute, text="I saw it."))
    table.report(hit("Anvil", "Blue", shields=1))
    table.send(end=pb.End())
    assert table.game.stage == pb.STAGE_DISPUTED
    table.send(decide=pb.Decide(dispute=dispute))
    assert (table.game.stage, table.totals["Red"]) == (pb.STAGE_FINAL, 10)


@pytest.mark.parametrize(
    ("subject", "reason"),
    [
        (pb.Subject(fact=999), "NOT_FOUND"),
        (pb.Subject(award=1), "NOT_FOUND"),
        (pb.Subject(ruling="luck"), "BAD_VALUE"),
        (pb.Subject(), "BAD_VALUE"),
    ],
)
def test_a_dispute_is_about_something_that_exists(subject, reason):
    with refused(reason):
        seated().send(open_dispute=pb.OpenDispute(subject=subject, reason="No."))


def test_a_dispute_needs_a_reason_and_a_remedy_that_could_be_applied():
    table = seated()
    with refused("BAD_VALUE", field="reason"):
        table.send(open_dispute=pb.OpenDispute(subject=pb.Subject(fact=table.volley)))
    with refused("UNKNOWN_SHIP"):
        table.dispute(table.volley, correct(table.volley, hit("Zephyr", "Red")))


def test_only_a_host_or_referee_decides():
    table = seated()
    decision = pb.Decide(dispute=table.dispute(table.volley))
    decision.remedy.amendments.append(strike(table.volley))
    for grant in (table.seats["Blue"], table.admit("Sam", pb.ROLE_SCOREKEEPER)):
        with refused("NOT_ALLOWED"):
            table.send(grant, decide=decision)
    with refused("NOT_ALLOWED", "no vote"):
        vote(table, "Blue", decision.dispute, 0)
    table.send(table.admit("Pat", pb.ROLE_REFEREE), decide=decision)
    assert table.totals["Red"] == 0
    with refused("NOT_FOUND", "No open dispute"):
        table.send(decide=decision)


def test_only_the_opener_may_withdraw():
    table = seated()
    withdrawal = pb.Withdraw(dispute=table.dispute(table.volley, by=table.seats["Blue"]))
    with refused("NOT_ALLOWED", "Only Blue"):
        table.send(withdraw=withdrawal)
    closed = table.send(table.seats["Blue"], withdraw=withdrawal)[0].dispute_closed
    assert closed.verdict == pb.VERDICT_WITHDRAWN


@pytest.mark.parametrize(
    "meanwhile", [strike, lambda fact: correct(fact, hit("Bishop", "Red", shields=30))]
)
def test_an_old_proposal_cannot_reverse_a_later_correction(meanwhile):
    table = seated()
    dispute = table.dispute(table.volley, correct(table.volley, hit("Bishop", "Red", shields=9)))
    (proposal,) = table.game.disputes[dispute].proposals
    table.amend(meanwhile(table.volley))
    with refused("IMPOSSIBLE", "after this was proposed"):
        table.send(decide=pb.Decide(dispute=dispute, remedy=proposal.remedy))


def test_an_official_may_vote_only_for_a_player_who_holds_no_seat():
    table = seated(pb.ARBITER_VOTE)
    table.report(launch("Gold", "Gavel", 100), hit("Gavel", "Red", shields=1))
    ballot = pb.Vote(dispute=table.dispute(table.last_fact))
    assert table.send(seat="gold", vote=ballot)[0].vote_cast.ballot.player == "Gold"
    with refused("NOT_ALLOWED", "holds their own seat"):
        table.send(seat="Red", vote=ballot)
    with refused("NOT_ALLOWED", "act for another"):
        table.send(table.seats["Red"], seat="Gold", vote=ballot)
