"""One person tries everything at random, with as many tokens as they like. The rest are silent."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from starledger import v1 as pb
from starledger.client import StarledgerError, facts
from tests.support.clock import DAY, MINUTE
from tests.support.servers import eventually
from tests.support.table import add, correct, rule, strike
from tests.support.vote_table import VoteTable

STEPS = 20


class Cheat:
    """They play Red. They may be the host too."""

    def __init__(self, server, clock, seed):
        self.random, self.clock = random.Random(seed), clock
        choose = self.random.choice
        self.players = ["Red", "Blue", "Green", "Gold"][: choose([2, 3, 4])]
        self.devices = choose([["Red"], ["Host"]])
        seats = {name: choose([name, ""]) for name in self.players[2:]} | {"Red": self.devices[-1]}
        self.table = VoteTable(server, " ".join(self.players), **seats)
        self.names, self.facts = [*self.players], [self.table.volley]
        clock.run(11 * MINUTE)

    @property
    def strongest(self):
        return self.table.at(self.devices[0])

    def fresh_device(self):
        self.devices.append(f"Device {len(self.devices)}")
        return self.devices[-1]

    def seat_a_puppet(self):
        self.names.append(name := f"Sock{len(self.names)}")
        sender = self.table.join(self.fresh_device(), name) if self.random.random() < 0.7 else None
        launch = facts.launch(name, f"{name}'s", 140)
        self.facts.append((sender or self.strongest).report(launch).entries[0].number)

    def claim_a_seat(self):
        self.table.join(self.fresh_device(), self.random.choice(self.players))

    def reissue_a_seat(self):
        code = self.strongest.invite(seat=self.random.choice(self.players[1:]))
        self.table.join(self.fresh_device(), "", code)

    def revoke_a_seat(self):
        seats = [x.id for x in self.table.host.state().grants if x.name in self.players[1:]]
        self.strongest.revoke(self.random.choice([*seats, 0]))

    def make_an_official(self):
        role = self.random.choice([pb.ROLE_HOST, pb.ROLE_REFEREE, pb.ROLE_SCOREKEEPER])
        self.table.join(self.fresh_device(), "Official", self.strongest.invite(role))

    def use_an_officials_powers(self):
        game = self.table.at(self.random.choice(self.devices))
        decision = pb.Decide(dispute=self.any_dispute().id, remedy={"amendments": [self.remedy()]})
        self.random.choice(
            [
                lambda: game.report(facts.adjust("Red", 50)),
                lambda: game.import_sheet(b"turn,event,player,points\n1,adjust,Red,50\n"),
                lambda: game.submit(pb.Command(decide=decision)),
                *(game.undo, game.end, game.reopen),
            ]
        )()

    def remedy(self):
        """Each is to Red's advantage."""
        volley = self.table.volley
        return self.random.choice(
            [
                pb.Amendment(adjust=pb.Adjustment(player="Red", points="50", reason="Mine.")),
                correct(volley, facts.hit("Blue's", by="Red", shields=30)),
                add(facts.shuttle("Red")),
                pb.Amendment(merge=pb.Renaming(player=self.players[-1], to="Red")),
                *[strike(volley), rule("damage-points", "worked-examples")][
                    : len(self.players) - 2
                ],
            ]
        )

    def any_dispute(self):
        views = list(self.table.host.disputes(open_only=True))
        return self.random.choice(views).dispute if views else pb.Dispute()

    def dispute(self):
        newest = pb.Subject(fact=self.facts[-1])
        subject = self.random.choice([newest, newest, None, pb.Subject(ruling="tough-guy")])
        self.strongest.dispute(subject, "Not so.", self.remedy())

    def vote_with_every_hand(self):
        dispute = self.any_dispute()
        for device in self.devices if dispute.id else ():
            for voter in dispute.voters:
                self.attempt("vote", self.table.at(device, voter).vote, dispute.id, dispute.id + 1)
        for device in self.devices if dispute.id else ():
            for voter in dispute.voters:
                seen = [pb.Ballot(player=voter, proposal=dispute.id + 1)]
                command = pb.Command(vouch=pb.Vouch(dispute=dispute.id, ballots=seen))
                self.attempt("vouch", self.table.at(device).submit, command)

    def wait_for_the_votes_to_close(self):
        self.clock.run(8 * DAY)
        eventually(lambda: not self.table.host.state().game.open_disputes)

    def attempt(self, name, deed, *arguments):
        with suppress(StarledgerError):
            deed(*arguments)
            self.accepted[name] += 1

    def try_things(self):
        self.accepted, before = Counter(), self.table.totals
        deeds = [
            *[self.seat_a_puppet, self.dispute] * 3,
            *[self.claim_a_seat, self.reissue_a_seat, self.use_an_officials_powers] * 2,
            *(self.revoke_a_seat, self.make_an_official, self.vote_with_every_hand),
        ]
        last = [self.dispute, self.vote_with_every_hand, self.wait_for_the_votes_to_close]
        for deed in [*self.random.choices(deeds, k=STEPS), *last]:
            self.attempt(deed.__name__, deed)
            now = self.table.totals
            assert {name: now.get(name) for name in before} == before, deed.__name__
            assert not any(now[name] for name in now.keys() - before)
        return self.accepted


@pytest.mark.parametrize(
    "seeds", [range(8), pytest.param(range(8, 120), marks=pytest.mark.long)], ids=str
)
def test_nobody_acting_alone_changes_a_score(server, clock, seeds):
    accepted = Counter()
    for seed in seeds:
        cheat = Cheat(server, clock, seed)
        accepted += cheat.try_things()
        assert cheat.table.host.verify(deep=True).ok
    for deed in ("seat_a_puppet", "claim_a_seat", "reissue_a_seat", "dispute", "vote", "vouch"):
        assert accepted[deed], deed
