"""The report says what happened, and nothing that a user typed can be markup in it."""

import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from starledger import v1 as pb
from starledger.client import facts
from starledger.domain.data.report.document import BREAK
from tests.support.duel import Duel
from tests.support.table import refused, strike

SITE = "https://club.example"
HOSTILE = [
    "<script>alert(1)</script>",
    "[url=http://x.example]a[/url][/list]",
    "![a](http://x.example) | `b` **c**",
    "@everyone :skull: www.x.example &lt;",
    "1. # \\",
    "See x.example/free",
]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data.replace(BREAK, "")


def night(host, red="Red", ship="Anvil", title="Friday", reason="It missed."):
    """Red leads with 10, Blue passes that with 40 for a kill, and a later hit is struck out."""
    game = host.create_game(title)
    game.report(facts.launch(red, ship, 140, boxes=20))
    game.report(facts.launch("Blue", "Brand", 140))
    game.report(facts.hit("Brand", red, shields=10), (1, 8))
    slip = game.report(facts.hit("Brand", red, shields=3), (1, 24)).entries[0].number
    game.report(facts.hit(ship, "Blue", internals=20), (2, 32))
    dispute = game.dispute(pb.Subject(fact=slip), reason)
    game.decide(dispute, strike(slip), reason=reason)
    game.end()
    return game


def test_it_has_the_result_the_score_the_turning_points_and_the_disputes(host):
    game = night(host)
    text = game.battle_report(site=SITE + "/").text
    address = f"{SITE}/#/game/{game.id}"
    for expected in (
        "Blue won, after 2 turns.",
        "| 1 | Blue | 40 |\n| 2 | Red | 10 |",
        f"| Blue | {'▁' * 24}█ | 40 |\n| Red | ▁▁▁{'▃' * 22} | 10 |",
        "- 1.8 Red hits Brand for 10 shield boxes. Red +10. Red takes the lead.",
        "20 internals. Anvil is destroyed. Blue +40. Blue takes the lead. [Replay](" + address,
        '"It missed." Upheld by Host: "It missed." Fact 7 is struck out',
        "Red -3.",
        f"[Watch the replay]({address}/replay)",
    ):
        assert expected in text
    assert "for 3 shield boxes" not in text.partition("## Disputes")[0]


def test_an_open_dispute_makes_the_result_provisional(host):
    game = night(host)
    game.dispute(pb.Subject(ruling="bpv-100"), "Hm.")
    text = game.battle_report().text
    assert "This is provisional, with 1 dispute open." in text
    assert 'Host disputed the ruling bpv-100: "Hm." It is still open.' in text


def test_a_dispute_that_changed_nothing_says_what_it_was_about(host):
    game = night(host)
    fact, award = (x.number for x in game.history() if x.text.startswith("1.8 "))
    for subject in (pb.Subject(fact=fact), pb.Subject(award=award)):
        game.dispute(subject, "Too many")
    about = '("1.8 Red hits Brand for 10 shield boxes"): "Too many". It is still open.'
    text = game.battle_report().text
    assert f"fact {fact} {about}" in text
    assert f"award {award} {about}" in text


def test_points_follow_a_new_name_which_moves_none_itself(host):
    game = night(host)
    for was, now in (("Red", "Rust"), ("Blue", "Red")):
        remedy = pb.Amendment(rename=pb.Renaming(player=was, to=now))
        game.decide(game.dispute(None, "A slip.", remedy), remedy)
    disputes = game.battle_report().text.partition("## Disputes")[2].partition("##")[0]
    assert re.findall(r"\w+ [-+]\d+", disputes) == ["Rust -3"]


def test_a_ship_that_is_reported_destroyed_is_put_down_to_whoever_had_just_hit_it(host):
    game = host.create_game("Friday")
    game.report(facts.launch("Red", "Anvil", 140))
    for ship, impulse in (("Brand", 8), ("Bolt", 20)):
        game.report(facts.launch("Blue", ship, 140))
        game.report(facts.hit(ship, "Red", internals=50), (1, impulse))
        game.report(facts.destroyed(ship), (1, 8 if ship == "Brand" else 21))
    text = game.battle_report().text
    assert "1.8 Brand is destroyed. Red hit it last. [Replay]" in text
    assert "1.21 Bolt is destroyed. [Replay]" in text


def test_a_game_with_nothing_in_it_has_a_report_too(server, host):
    assert "Nobody is ahead" in host.create_game("Empty").battle_report(pb.MARKUP_HTML).text
    assert "The game has not started." in Duel(server).host.battle_report(pb.MARKUP_BBCODE).text


@pytest.mark.parametrize("typed", HOSTILE)
def test_what_users_typed_is_shown_as_it_is_and_adds_no_markup(host, typed):
    plain, hostile = night(host), night(host, typed, typed, typed, typed)

    def written(markup):
        return [each.battle_report(markup, site=SITE).text for each in (plain, hostile)]

    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    for texts in (written(pb.MARKUP_HTML), map(markdown.render, written(pb.MARKUP_MARKDOWN))):
        usual, odd = map(Page, texts)
        assert odd.tags == usual.tags
        assert odd.text.count(typed) >= 10
        assert all(link.startswith(f"{SITE}/#/game/{hostile.id}/") for link in odd.links)
    usual, odd = (re.findall(r"\[(/?[a-z*]+)", text) for text in written(pb.MARKUP_BBCODE))
    assert odd == usual
    for _, text in (written(pb.MARKUP_MARKDOWN), written(pb.MARKUP_BBCODE)):
        assert not re.search(r"@\w|:skull:|http://|www\.|x\.example|<script", text)


def test_the_page_stands_alone(host):
    game = night(host)
    report = game.battle_report(pb.MARKUP_HTML, site=SITE)
    page = Page(report.text)
    assert (page.tags.count("polyline"), report.media_type) == (2, "text/html")
    assert {each.rpartition("/")[0] for each in page.links} == {f"{SITE}/#/game/{game.id}"}
    assert not {"script", "link", "img"} & set(page.tags)


def test_by_default_it_links_to_its_own_server(server, host):
    game = host.create_game("Friday")
    assert f"{server.site}/#/game/{game.id}/replay" in game.battle_report().text


@pytest.mark.parametrize(
    "site",
    [
        "javascript:x",
        "https://me:key@a.example",
        "http://a/?token=1",
        "http://a/#/join/code",
        "http://a/)",
    ],
)
def test_a_link_has_no_room_for_a_secret_or_a_script(host, site):
    with refused("BAD_VALUE", field="site"):
        host.create_game("Friday").battle_report(site=site)


def test_links_lead_to_the_servers_public_address_unless_another_is_given(server, host):
    server.service.server_info.public_url = SITE
    assert f"({SITE}/#/game/" in night(host).battle_report().text


@pytest.mark.parametrize("markup", ["markdown", "bbcode"])
def test_a_saved_report_is_a_proof_of_the_head(online, markup):
    online("new Friday --sheet examples/club-night.csv")
    online("export early.starledger")
    online("report adjust Red --points 1 --note Thanks")
    online("export late.starledger")
    summary = f"summary --format {markup} --site {SITE}"
    online(f"{summary} --to report.txt")
    assert Path("report.txt").read_text() == online(f"{summary} late.starledger")
    online("verify late.starledger --head report.txt")
    assert online.attempt("verify early.starledger --head report.txt").status == 1
    assert "would replace the game" in online.refusal(
        "summary late.starledger --to late.starledger"
    )
