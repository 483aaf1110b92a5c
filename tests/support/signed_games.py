"""A game in memory whose players sign, kept by an operator who may record what they like."""

import copy
from hashlib import sha256

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from starledger import v1 as pb
from starledger.app.signing import SigningKey
from starledger.app.writing.commit_builder import CommitBuilder
from starledger.app.writing.intake import fit_to_store, sender_of, stocked
from starledger.app.writing.signatures import UNSIGNED, Signed
from starledger.common.ed25519 import KeyPair
from starledger.common.signed_commands import sign, statement_for
from starledger.common.words import tidy
from starledger.domain.scoring.standings import ranked
from starledger.domain.scoring.transcript import Transcript
from starledger.formats.export import write_export


def seed_of(name):
    return sha256(name.encode()).digest()


def server_key(name="server"):
    return SigningKey(Ed25519PrivateKey.from_private_bytes(seed_of(name)))


class SignedGame:
    """Host has created it, and Red and Blue have joined."""

    def __init__(self, game_id, **setup):
        request = pb.CreateGameRequest(request_id="1", setup=pb.Setup(host="Host", **setup))
        signed, seed = _signed(request, "Host"), seed_of(game_id).hex()
        builder = CommitBuilder.found(game_id, pb.Create(setup=request.setup), "1", seed, signed)
        self._transcript, self.grants = Transcript(game_id, builder.scenario), {}
        self._keep(builder)
        for name in ("Red", "Blue"):
            self.send("Host", invite={"role": pb.ROLE_SEAT})
            said = {"name": name, "entropy": f"{name}'s luck" if "refereed" in setup else ""}
            request = pb.JoinGameRequest(request_id=self._next_id(), **said)
            accept = pb.Accept(invitation=self.game.events, **said)
            self.record(None, pb.Command(accept=accept), _signed(request, name))

    @property
    def commits(self):
        return self._transcript.commits

    def _next_id(self):
        return str(self.game.commits + 1)

    def _keep(self, builder):
        self.game = builder.game
        self._transcript.add(builder.pending.commits[0].commit, self.game)
        self.grants = {grant.name: grant for grant in self.game.grants.values()}

    def signed(self, device, seat="", user="", **command):
        """A command as that device would send it now."""
        request = pb.SubmitCommandRequest(
            game_id=self.game.id, request_id=self._next_id(), command=command, seat=seat, user=user
        )
        return _signed(request, device, seen_commits=self.game.commits, seen_hash=self.game.hash)

    def send(self, name, **command):
        return self.take(name, self.signed(name, **command))

    def take(self, name, signed):
        return self.record(name, signed.statement.command, signed)

    def record(self, name, command, signed=UNSIGNED, seat=""):
        """Whatever the signature is of, and whoever holds the `seat`. Gives its first event."""
        game, transcript, actor = self.game, self._transcript, pb.Actor()
        if name:
            command = stocked(fit_to_store(command), game)
            actor = sender_of(command, game, [self.grants[name]], "")
            actor.seat, actor.user = seat or actor.seat, tidy(signed.statement.user)
        request_id = signed.statement.request_id or self._next_id()
        past = transcript.past()
        builder = CommitBuilder(game, transcript.scenario, past, actor, request_id, signed)
        builder.commit_holding = transcript.commit_holding
        builder.write(command)
        self._keep(builder)
        return game.events + 1

    def branch(self):
        """A copy that can go another way."""
        twin = copy.copy(self)
        twin._transcript = Transcript(self.game.id, self._transcript.scenario)
        replayed = type(self.game)(self.game.id)
        for commit in self.commits:
            replayed.follow(commit)
            twin._transcript.add(commit, replayed)
        return twin

    def export(self, key, commits=None, handovers=()):
        """`commits` are its own, with any envelopes emptied."""
        head, standings = key.sign(self.game.head, 0), ranked(self.game.card, self.game.totals)
        lines = write_export(commits or self.commits, head, standings, key.sign_text, handovers)
        return b"".join(lines)


def _signed(request, device, **seen):
    statement = statement_for(request)
    statement.MergeFrom(pb.Statement(**seen))
    request.signature.CopyFrom(sign(statement, KeyPair(seed_of(device))))
    return Signed(request)
