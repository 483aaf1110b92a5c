"""Looking back: the replay's keys, corrections, and who is credited with what."""

import re

from playwright.sync_api import expect

from starledger import v1 as pb
from starledger.client import facts
from tests.support.browser import PHONE, catch_up, overflows
from tests.support.duel import Duel, token_of
from tests.support.forms import choose, press, type_in
from tests.web.test_replay import settled

HOLD = """async ([key, times]) => {
  for (let count = 0; count < times; count++) {
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key, repeat: true, bubbles: true}));
    await new Promise((resolve) => setTimeout(resolve, count % 3));
  }
}"""


def test_an_arrow_key_that_is_held_takes_one_step_for_each_repeat(visit, club_night):
    page = visit(f"#/game/{club_night.id}/replay?at=5")
    settled(page)
    timeline = page.get_by_label("Timeline")
    page.evaluate(HOLD, ["ArrowRight", 20])
    expect(timeline).to_have_value("25")
    page.evaluate(HOLD, ["ArrowLeft", 60])
    expect(timeline).to_have_value("1")
    settled(page)


def skirmish(host):
    """Between equal ships a shield box is a point, so Red has 5 and Blue 3."""
    game = host.create_game("Friday")
    game.report(facts.launch("Red", "Anvil", 100))
    game.report(facts.launch("Blue", "Brand", 100))
    reds = game.report(facts.hit("Brand", by="Red", shields=5), at=(1, 3)).entries[0].number
    blues = game.report(facts.hit("Anvil", by="Blue", shields=3), at=(1, 4)).entries[0].number
    return game, reds, blues


def shields(fact_id, boxes):
    fact = facts.hit("Brand", by="Red", shields=boxes)
    fact.id = fact_id
    return pb.Amendment(correct=pb.PlacedFact(fact=fact))


def test_a_correction_shows_in_its_dispute_the_list_of_facts_and_the_replay(visit, host):
    game, reds, blues = skirmish(host)
    overtaken = game.dispute(pb.Subject(fact=reds), "It was 6", shields(reds, 6))
    where = f"#/game/{game.id}"
    page = visit(f"{where}/disputes?dispute={overtaken}", PHONE, host.token)
    expect(page.get_by_role("button", name="Uphold with this")).to_be_visible()

    upheld = game.dispute(pb.Subject(fact=reds), "It was 9")
    game.decide(upheld, shields(reds, 9), pb.Amendment(strike=blues))
    expect(page.get_by_role("region", name="Proposal")).to_contain_text("can no longer be applied")
    expect(page.get_by_role("button", name="Uphold with this")).to_have_count(0)

    page.evaluate(f"location.hash = '{where}/disputes?dispute={upheld}'")
    outcome = page.get_by_role("region", name="The outcome")
    expect(outcome).to_contain_text("Closed by Host")
    changes = outcome.get_by_role("list", name="What changed").get_by_role("listitem")
    expect(changes).to_have_text(
        [re.compile("5 shield.*now reads.*9 shield"), re.compile("struck")]
    )

    page.evaluate(f"location.hash = '{where}/disputes?about=0'")
    listed = page.get_by_role("list", name="Facts").get_by_role("listitem")
    expect(listed.nth(0)).to_contain_text("Struck out")
    expect(listed.nth(1)).to_have_text(re.compile("9 shield.*As corrected"))

    page.evaluate(f"location.hash = '{where}/replay?at={blues + 1}'")
    expect(page.get_by_role("button", name="Red: 5")).to_be_visible()
    page.get_by_label("As corrected").check()
    expect(page.get_by_role("button", name="Blue: 0")).to_be_visible()
    expect(page).to_have_url(re.compile("as=corrected"))
    log = page.get_by_role("region", name="Log")
    expect(log).to_contain_text("9 shield")
    expect(log).not_to_contain_text("Red +5")
    assert not overflows(page)
    page.get_by_role("button", name="Red: 9").click()
    page.get_by_role("dialog").get_by_text("+9", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text(f"Amended by Host in dispute {upheld}")


def test_a_corrected_replay_tells_each_fact_where_it_happened(visit, host):
    game, reds, blues = skirmish(host)
    late = game.report(facts.hit("Brand", by="Red", shields=7), at=(1, 9)).entries[0].number
    added, moved = (facts.hit("Brand", by="Red", shields=boxes) for boxes in (2, 5))
    added.at.turn, added.at.impulse = 1, 2
    moved.id, moved.at.turn, moved.at.impulse = reds, 1, 6
    remedy = pb.Amendment(add=pb.PlacedFact(fact=added))
    move = pb.Amendment(correct=pb.PlacedFact(fact=moved))
    game.decide(game.dispute(pb.Subject(fact=reds), "Two slips"), remedy, move)
    page = visit(f"#/game/{game.id}/replay?at={blues}&as=corrected", PHONE, host.token)
    hits = page.get_by_role("region", name="Log").locator(".log-line", has_text=" hits ")

    def newest_first(*boxes):
        expect(hits).to_have_text([re.compile(f"for {each} shield") for each in boxes])

    newest_first(3, 2)
    for at in (late, game.state().game.events):
        page.get_by_label("Timeline").fill(str(at))
        newest_first(7, 5, 3, 2)


def test_a_shared_phone_comments_as_the_chosen_seat_on_a_rename_that_moves_no_points(
    visit, server, host
):
    game, *_ = skirmish(host)
    shared = server.client()
    for name in ("Red", "Blue"):
        shared.join(game.invite(), name)
    rename = pb.Amendment(rename=pb.Renaming(player="Red", to="Rosa"))
    dispute = game.dispute(None, "Her real name", rename)
    page = visit(f"#/game/{game.id}/disputes?dispute={dispute}", PHONE, shared.token)
    cells = page.get_by_role("region", name="Proposal").get_by_role("cell")
    expect(cells).to_have_text(["Rosa was Red", "5", "5", "none", "Blue", "3", "3", "none"])
    choose(page, "Comment as", "Red")
    type_in(page, {"Comment": "Quite so"})
    press(page, "Send")
    expect(page.get_by_role("region", name="The argument")).to_contain_text("Red, on dispute")


def test_an_inherited_fact_is_credited_to_the_parent_game(visit, host):
    game, *_ = skirmish(host)
    fork = game.fork()
    page = visit(
        f"#/game/{fork.id}/disputes?about={next(fork.list_facts()).fact.id}", token=host.token
    )
    expect(page.get_by_text(f"Inherited from the parent game {game.id}")).to_be_visible()


def test_a_long_report_outlasts_an_answer_and_expands(visit, server):
    duel = Duel(server).start()
    duel.blue.talk("First of all, good luck.")
    for _ in range(20):
        duel.blue.talk("And another thing. " * 20)
    page = visit(f"#/game/{duel.host.id}/battle", PHONE, token_of("Red"))
    opener = page.get_by_text("Since you last looked")
    expect(opener).to_be_visible()
    duel.allocate(duel.red, "Anvil", speed=0)
    page.reload()
    catch_up(page, duel.host)
    opener.click()
    report = page.get_by_role("region", name="Since you last looked")
    expect(report).to_contain_text("And another thing.")
    expect(report).not_to_contain_text("good luck")
    press(report, "Show what was left out")
    expect(report).to_contain_text("good luck")
    expect(report).not_to_contain_text("left out")
