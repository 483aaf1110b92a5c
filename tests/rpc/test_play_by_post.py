"""A whole game by post, on real server processes."""

from collections import Counter, defaultdict
from contextlib import ExitStack

import pytest
from standardwebhooks import Webhook

from starledger import v1 as pb
from starledger.app.verifying.verification import verify_export
from starledger.client import Client
from tests.support.consenting import agree
from tests.support.post import HOUR
from tests.support.servers import eventually

PRESENT, SILENT = ("Red", "Blue", "Gold", "Green", "Grey"), "Pink"


def plan_for(prompt):
    if prompt.question != pb.QUESTION_PLAN:
        return None
    return pb.Plan(text=f'"{prompt.units[0]}":\npursue')


class Club:
    """Its players answer only once their webhooks have told them to."""

    def __init__(self, spawn, options, receiver, opened):
        self._spawn, self._options, self._receiver = spawn, options, receiver
        self._server = spawn(*options)
        address = self._server.address
        self._host = opened.enter_context(Client(address, retry_seconds=120))
        self.game = self._host.create_game(
            "By post", refereed=True, turn_limit=3, pacing=pb.PACING_WINDOWS, patience=2
        )
        self.seats, self.secrets, self.asked = {}, {}, set()
        code = self.game.invite()
        for name in (*PRESENT, SILENT):
            client = opened.enter_context(Client(address, retry_seconds=120))
            self.seats[name] = client.join(code, name)
            self.secrets[name] = client.create_webhook(f"{receiver.url}/{name}").secret

    @property
    def summary(self):
        return self.game.state().game

    def posts(self, name):
        return self._receiver.at(f"/hooks/{name}")

    def crash(self):
        port = self._server.address.rpartition(":")[2]
        self._server.kill()
        self._server = self._spawn(*self._options, "--grpc-port", port, "--http-port", 0)

    def _notice(self, name, prompt):
        def arrived():
            return next((x.data for x in self.posts(name) if x.data.get("prompt") == prompt), None)

        return eventually(arrived)

    def answer(self):
        """Everybody but the silent one. Says whether play is left waiting for that one."""
        prompts = [each.prompt for each in self.game.board().prompts if not each.prompt.answered]
        self._host.webhooks()  # It has the projection catch up, which saves a second a wait.
        for prompt in prompts:
            notice = self._notice(prompt.seat, prompt.id)
            self.asked.add((prompt.seat, prompt.id))
            if prompt.seat != SILENT:
                order = pb.Order(prompt=notice["prompt"], plan=plan_for(prompt))
                self.seats[prompt.seat].order(order)
        return any(prompt.seat == SILENT for prompt in prompts)

    def let_the_deadline_pass(self, meanwhile=lambda: None):
        """On a slow machine the next wait may run out too, which makes nobody else away."""
        prompt = self.summary.wait.prompt
        self.game.submit(pb.Command(set_deadline=pb.SetDeadline(seconds=4)))
        agree(*self.seats.values())
        meanwhile()
        eventually(lambda: self.summary.wait.prompt != prompt)
        self.game.submit(pb.Command(set_deadline=pb.SetDeadline(seconds=HOUR)))


@pytest.mark.long
def test_six_seats_one_of_them_silent_finish_three_turns_across_crashes(
    spawn, sqlite_url, receiver
):
    with ExitStack() as opened:
        club = Club(
            spawn, ("--store", sqlite_url, "--allow-webhook", receiver.url), receiver, opened
        )
        receiver.answers[f"/hooks/{SILENT}"] = iter([503])
        club.game.start()
        assert club.answer()
        club.crash()
        receiver.awaiting(2, f"/hooks/{SILENT}")
        club.let_the_deadline_pass(meanwhile=club.crash)
        while club.summary.stage == pb.STAGE_PLAYING:
            if club.answer():
                club.let_the_deadline_pass()
        eventually(lambda: all("prompt" not in club.posts(x)[-1].data for x in club.seats))
        history, export = [each.event for each in club.game.history()], club.game.export()
        away = [seat.name for seat in club.game.board().seats if seat.away]

    waits = Counter(each.prompted.wait.turn for each in history if each.HasField("prompted"))
    assert (sorted(waits), away) == ([1, 2, 3], [SILENT])
    assert all(8 <= count <= 10 for count in waits.values()), waits
    missed = [each.timed_out.prompt for each in history if SILENT in each.timed_out.seats]
    assert len(missed) == len(set(missed)) == 2

    ids = defaultdict(set)
    for name, secret in club.secrets.items():
        for post in club.posts(name):
            notice = Webhook(secret).verify(post.body, post.headers)["data"]
            ids[notice.get("seat"), notice.get("prompt")].add(post.id)
    assert ids.keys() >= club.asked | {(None, None)}
    assert {len(each) for each in ids.values()} == {1}
    assert len(set.union(*ids.values())) == len(ids)
    assert verify_export(export, [], "", deep=True).ok
