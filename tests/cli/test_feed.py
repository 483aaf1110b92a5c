import json
import signal
import subprocess

from starledger.cli.render.terminal import as_dict
from starledger.client import facts
from tests.support.feed import set_private
from tests.support.servers import STARLEDGER


def lines(printed):
    return [json.loads(line) for line in printed.splitlines()]


def test_each_event_is_a_line_and_any_line_is_a_place_to_resume(online, host, club_night):
    other = host.create_game("Other")
    told = lines(online("feed"))
    games = (club_night, other)
    assert [(x["game_id"], x["event"], x["text"]) for x in told] == [
        (game.id, entry.number, entry.text) for game in games for entry in game.history()
    ]
    assert told[0]["details"]["game_created"]["setup"]["title"] == "Club night"
    whole = as_dict(list(other.history())[-1])
    whole["details"], whole["event"] = whole["event"], whole.pop("number")
    assert told[-1] == whole | {"position": told[-1]["position"], "game_id": other.id}
    assert lines(online(f"feed --after {told[4]['position']}")) == told[5:]
    assert lines(online(f"feed --game {other.id}")) == told[-2:]
    (brief,) = lines(online(f"feed --game {other.id} --kind game-created --brief"))
    assert brief == {key: told[-2][key] for key in ("position", "game_id", "event", "kind", "text")}

    now = online.attempt("feed --after now")
    set_private(other)
    (hidden,) = lines(online(f"feed --after {now.err.split()[-1]}"))
    assert (now.out, hidden["game_id"], hidden["change"]) == ("", other.id, "hidden")
    assert "no position" in online.refusal("feed --after 5")
    assert "from its beginning" in online.refusal(f"feed --after {'0' * 12}-0-")


def test_it_takes_a_league_by_name_and_is_narrowed_by_nothing_else(online, host, monkeypatch):
    game, other = host.create_game("Admitted"), host.create_game("Other")
    online("league new Tuesday")
    online(f"league add {game.id}")
    shown, *told = lines(online("feed --league Tuesday"))
    assert (shown["change"], [each["event"] for each in told]) == ("shown", [1, 2])
    monkeypatch.setenv("STARLEDGER_GAME", game.id)
    assert {each["game_id"] for each in lines(online("feed"))} == {game.id, other.id}


def test_it_follows_until_ctrl_c(server, host):
    game = host.create_game("Live")
    command = [STARLEDGER, "feed", "--after", "now", "--follow", "--server", server.address]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as feed:
        try:
            assert feed.stderr.readline().startswith(b"Caught up at ")
            (entry,) = game.report(facts.join("Red")).entries
            assert json.loads(feed.stdout.readline())["text"] == entry.text
            feed.send_signal(signal.SIGINT)
            assert feed.wait(60) == 130
        finally:
            feed.kill()
