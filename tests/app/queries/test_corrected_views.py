"""Looking back: facts as they stand, who is credited, and what disputes changed."""

import pytest

from starledger import v1 as pb
from starledger.client import StarledgerError, facts
from tests.support.duel import Duel

RENAME = pb.Amendment(rename=pb.Renaming(player="Red", to="Rosa"))


def skirmish(host, **setup):
    """Between equal ships a shield box is a point, so Red has 5."""
    game = host.create_game("Friday", **setup)
    game.report(facts.launch("Red", "Anvil", 100))
    game.report(facts.launch("Blue", "Brand", 100))
    return game, game.report(facts.hit("Brand", by="Red", shields=5)).entries[0].number


def lines(difference):
    return [(x.name, x.former_name, x.before, x.after) for x in difference.players]


def test_facts_are_listed_from_the_latest_across_pages(host):
    game, hit = skirmish(host)
    game.report(facts.hit("Anvil", by="Blue", shields=1))
    sheet = "\n".join(["turn,impulse,event,player,ship,shields", *["1,9,hit,Red,Brand,1"] * 120])
    game.import_sheet(sheet.encode())
    recorded = [entry.number for entry in game.history(kinds=["fact"])]
    assert [view.fact.id for view in game.list_facts()] == recorded[::-1]
    assert [view.fact.id for view in game.list_facts(hit)] == recorded[2::-1]
    with pytest.raises(StarledgerError, match="no event 9999"):
        list(game.list_facts(9999))


def test_a_fork_credits_its_parent_with_what_it_inherits_and_no_more(host):
    game, _ = skirmish(host)
    fork = game.fork()
    fork.report(facts.hit("Anvil", by="Blue", shields=1))
    inherited = [f"Inherited from the parent game {game.id}"]
    assert [x.credits for x in fork.list_facts()] == [["Reported by Host"], *[inherited] * 3]


def test_the_referee_is_credited_with_refereed_play(server):
    credited = {
        credit for view in Duel(server).start().host.list_facts() for credit in view.credits
    }
    assert credited == {"Recorded by the server as referee"}


def test_a_vote_is_credited_to_the_table_and_not_to_the_last_voter(server, host):
    game = host.create_game("Friday", arbiter=pb.ARBITER_VOTE)
    red, blue = (server.client().join(game.invite(), name) for name in ("Red", "Blue"))
    red.report(facts.launch("Red", "Anvil", 100))
    blue.report(facts.launch("Blue", "Brand", 100))
    hit = red.report(facts.hit("Brand", by="Red", shields=5)).entries[0].number
    dispute = blue.dispute(None, "It missed", pb.Amendment(strike=hit))
    for voter in (blue, red):
        voter.vote(dispute, dispute + 1)
    assert next(game.disputes()).closed_by == "the table's vote"
    assert game.fact(hit).credits[1] == f"Amended by the table's vote in dispute {dispute}"


def test_a_changed_ruling_is_told_with_what_it_was(host):
    game, _ = skirmish(host)
    usual = game.state().game.setup.rulings["bpv-100"]
    for value in ("cl", usual):
        ruling = pb.Amendment(ruling=pb.RulingChoice(name="bpv-100", value=value))
        game.decide(game.dispute(None, "House rule", ruling), ruling)
    assert [[x.text for x in view.changes] for view in game.disputes()] == [
        [f"The ruling bpv-100 is now cl. It was {usual}."],
        [f"The ruling bpv-100 is now {usual}. It was cl."],
    ]


def test_a_rename_moves_no_points_when_tried_at_stake_or_done(host):
    game, hit = skirmish(host)
    unmoved = [("Rosa", "Red", "5", "5"), ("Blue", "", "0", "0")]
    tried = game.what_if(RENAME)
    assert (lines(tried), tried.award_count) == (unmoved, 0)
    with_a_strike = game.what_if(pb.Amendment(strike=hit), RENAME)
    assert (lines(with_a_strike)[0], with_a_strike.award_count) == (("Rosa", "Red", "5", "0"), 1)

    dispute = game.dispute(None, "Her real name", RENAME)
    assert not any(player.stakes for player in game.standings().players)
    game.decide(dispute, RENAME)
    done = game.compare(dispute).difference
    assert (lines(done), done.award_count) == (unmoved, 0)


def test_a_short_report_keeps_the_readers_fight_before_lines_about_deadlines(server):
    duel = Duel(server, deadline_seconds=7200).start()
    duel.allocate(duel.red, "Anvil", speed=0)
    duel.fire(duel.red, "Anvil", ["ph1"], "Bolt")
    duel.go()
    for _ in range(20):
        duel.host.set_deadline(extend=60)
    report = duel.blue.situation(0, max_length=1500)
    assert report.abridged
    assert "Anvil fires" in report.text
    whole = duel.blue.situation(0, whole=True)
    assert (whole.abridged, whole.text.count("extends the deadline")) == (False, 20)
