"""A head is replaced only by one that is shown to extend it."""

import hashlib

import pytest

from starledger import v1 as pb
from starledger.app.queries.archive import Archive
from starledger.client import StarledgerError, connection
from starledger.client.witness import Seen, Witness
from starledger.common.refusal import impossible
from tests.support.duel import Duel


class Notes(Witness):
    def __init__(self):
        self.seen, self.warnings = {}, []

    def recall(self, game_id):
        return self.seen.get(game_id, Seen())

    def keep(self, game_id, before, after):
        if is_current := self.recall(game_id) == before:
            self.seen[game_id] = after
        return is_current

    def warn(self, text):
        self.warnings.append(text)


@pytest.fixture
def notes():
    return Notes()


@pytest.fixture
def answers(monkeypatch):
    """Each answer to ListLinks goes through these on its way out of the server."""
    changes, honest = [], Archive.list_links

    def list_links(self, caller, request):
        reply = honest(self, caller, request)
        for change in changes:
            change(reply)
        return reply

    monkeypatch.setattr(Archive, "list_links", list_links)
    return changes


@pytest.fixture
def game(answers, server, notes):
    return server.client(witness=notes).create_game("Club night")


def talk(text):
    return pb.Command(talk=pb.Talk(text=text))


def test_a_spectator_can_compute_the_head_from_the_links_page_by_page(
    store_url, server, monkeypatch
):
    monkeypatch.setattr(connection, "PAGE_SIZE", 2)
    duel = Duel(server)
    saved = duel.host.head().head
    duel.start()
    for remark in ("One.", "Two."):
        duel.blue.talk(remark)
    game, digest = server.client().game(duel.host.id), bytes.fromhex(saved.hash)
    pages = list(game.links(saved.commits))
    links = [link for page in pages for link in page.links]
    for link in links:
        parts = [digest, link.body_digest, *link.envelope_digests]
        digest = hashlib.sha256(b"".join(parts)).digest()
    assert len(pages) > 1
    assert any(link.envelope_digests for link in links)
    assert (pages[-1].signed_head, digest.hex()) == (game.head(), game.head().head.hash)


def test_there_are_no_links_past_the_end_or_before_the_start(game):
    (page,) = game.links(2**31 - 1)
    assert (list(page.links), page.signed_head) == ([], game.head())
    with pytest.raises(StarledgerError, match="negative"):
        list(game.links(-1))


def test_a_new_head_costs_one_call_and_a_known_or_first_one_none(answers, server, notes):
    calls = []
    answers.append(lambda reply: calls.append(len(reply.links)))
    game = server.client(witness=notes).create_game("Club night")
    game.head()
    game.submit(talk("Perhaps."), dry_run=True)
    game.standings()
    assert calls == []
    head = game.talk("Hello.").head
    assert (calls, notes.recall(game.id).expected) == ([1], (head,))


def test_forks_imports_and_streams_are_witnessed_too(game, server, serve, notes, tmp_path):
    fork = game.fork()
    assert notes.recall(fork.id).expected == (fork.receipt.head,)
    head = server.client().join(game.invite(), "Red").receipt.head
    next(each for each in game.watch() if each.HasField("caught_up"))
    assert notes.recall(game.id).expected == (head,)
    other, there = serve(f"sqlite:///{tmp_path / 'other.sqlite'}"), Notes()
    other.client(witness=there).import_game(game.export())
    assert there.recall(game.id).expected == (head,)


def test_the_older_head_of_a_retried_command_is_no_alarm(game, notes):
    first = game.submit(talk("One."), request_id="one").receipt.head
    last = game.talk("Two.").head
    assert game.submit(talk("One."), request_id="one").receipt.head == first
    assert (notes.recall(game.id).expected, notes.warnings) == ((last,), [])


def test_a_head_that_another_process_keeps_meanwhile_is_not_overwritten(game, notes, monkeypatch):
    later = []

    def keep_after_another(*arguments):
        monkeypatch.delattr(notes, "keep")
        later.append(game.talk("Two.").head)
        return notes.keep(*arguments)

    notes.keep = keep_after_another
    game.talk("One.")
    assert (list(notes.recall(game.id).expected), notes.warnings) == (later, [])


def test_few_heads_are_kept_however_long_play_goes_on(game, notes, monkeypatch):
    monkeypatch.setattr("starledger.client.witness.RECENT_HEADS", 4)
    heads = [game.receipt.head, *(game.talk(f"Remark {n}.").head for n in range(40))]
    trail = notes.recall(game.id).trail
    assert (trail[0], *trail[-4:]) == (heads[0], *heads[-4:])
    assert len(trail) <= 8


def refuse(reply):
    raise impossible("after", "No.")


def drop_a_link(reply):
    del reply.links[-1]


def change_a_link(reply):
    reply.links[-1].body_digest = bytes(32)


@pytest.mark.parametrize("cheat", [refuse, drop_a_link, change_a_link])
def test_the_servers_word_is_not_taken(game, notes, answers, cheat):
    answers.append(cheat)
    head = game.talk("One.").head
    assert notes.recall(game.id).expected == (game.receipt.head, head)
    assert "did not show" in notes.warnings.pop()
    answers.clear()
    head = game.talk("Two.").head
    assert (notes.recall(game.id).expected, notes.warnings) == ((head,), [])
