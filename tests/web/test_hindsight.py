"""Looking back: the replay's keys, corrections, and who is credited with what."""

from playwright.sync_api import expect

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
