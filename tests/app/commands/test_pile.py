"""The order of Spring Cleaning's pile is the server's own secret."""

import pytest

from starledger import v1 as pb
from starledger.app.verifying.verification import verify_export
from starledger.domain.game.record.envelopes import opened
from starledger.formats.export import ExportReader
from tests.support.consenting import agree
from tests.support.duel import token_of
from tests.support.forgery import exported, resealed


@pytest.fixture
def game(server):
    game = server.client().create_game("Arena", refereed=True)
    for name in ("Red", "Blue"):
        server.client(token_of(name)).join(game.invite(), name)
    game.start()
    return game


def piles_in(game):
    """Every order that the pile has in any envelope of the caller's export."""
    found = []
    for commit in ExportReader(game.export()).commits():
        for _, secrets in opened(commit, pb.CommitBody.FromString(commit.body)):
            boards = [each.contents for each in secrets.command.resume.lockers]
            boards += [event.changes for event in secrets.events]
            found += [list(x.pile.sheets) for each in boards for x in each.pieces if x.pile.sheets]
    return found


def test_not_even_a_referee_sees_the_pile_or_learns_it_from_a_fork(server, game):
    code = game.invite(pb.ROLE_REFEREE)
    agree(*(server.client(token_of(name)).game(game.id) for name in ("Red", "Blue")))
    referee = server.client().join(code, "Pat")
    assert piles_in(referee) == []
    assert [locker.seat for locker in referee.board().lockers] == ["Red", "Blue"]
    assert not any(secret.seat == "" for entry in referee.history() for secret in entry.secrets)

    fork = referee.fork()
    fork.end()
    game.end()
    pile = piles_in(game)[-1]
    assert len(pile) == 18  # Ten for each player, less the two that were drawn.
    assert all(sorted(each) == sorted(pile) and each != pile for each in piles_in(fork))
    assert verify_export(fork.export(), [], "", deep=True).ok


def test_a_stacked_pile_is_found_once_the_game_is_over(game):
    def stack(body, envelopes):
        for event in envelopes[""].events:
            for roll in event.rolls:
                roll.faces.sort()

    game.end()
    commits = list(ExportReader(game.export()).commits())
    assert verify_export(exported(commits), [], "").ok
    findings = verify_export(exported(resealed(commits, stack)), [], "")
    assert "the seed gives" in findings.problems[0].message


def test_a_pile_of_cruisers_has_no_base_and_no_ship_of_another_class(server):
    game = server.client().create_game("Arena", refereed=True)
    for name in ("Red", "Blue"):
        server.client(token_of(name)).join(game.invite(), name)
    game.start(pb.ArenaSetup(cruisers=True))
    start = pb.CommitBody.FromString(
        [*ExportReader(game.export()).commits()][-1].body
    ).command.start
    assert len(start.arena.designs) > 4
    for design in start.arena.designs:
        assert 126 <= design.bpv <= 155
        assert any("warp" in box for box in design.boxes)
