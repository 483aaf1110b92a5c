"""The table game that most vectors begin with, and the server that keeps it."""

from collections.abc import Callable

from starledger import v1 as pb
from starledger.client.facts import hit, launch
from tests.support.forgery import exported, resealed
from tests.support.signed_games import SignedGame, server_key

KEY = server_key()


def volley(shields: int) -> pb.Fact:
    return hit("Bishop", "Red", shields=shields)


def table() -> SignedGame:
    game = SignedGame("table", title="Club night")
    game.send("Red", report=launch("Red", "Anvil", 140))
    game.send("Blue", report=launch("Blue", "Bishop", 120))
    game.send("Blue", report=hit("Anvil", "Blue", shields=5, internals=2))
    return game


def with_last_altered(game: SignedGame, alter: Callable[[pb.CommitBody], object]) -> bytes:
    """Its export, with every hash and the server's signatures made to fit."""
    last = game.game.commits
    commits = resealed(game.commits, lambda body, _: body.number == last and alter(body))
    return bytes(exported(commits, KEY))
