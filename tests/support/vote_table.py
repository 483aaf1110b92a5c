"""A table that votes, on a real server. Each device is a token, known by a name."""

from starledger import v1 as pb
from starledger.client import facts
from tests.support.duel import token_of
from tests.support.table import strike, totals


class VoteTable:
    """Each player launches a cruiser, and then Red hits Blue's for 10 points.

    `devices` gives each player's device, or "" for none. The host's is "Host".
    """

    def __init__(self, server, players="Red Blue Green Gold", private=False, **devices):
        self.server, self._clients = server, {}
        self.host = self.client("Host").create_game(
            "Vote", arbiter=pb.ARBITER_VOTE, private=private
        )
        self.id, self.code = self.host.id, self.host.invite()
        for player in players.split():
            if device := devices.get(player, player):
                self.join(device, player)
            self.launch(player)
        self.volley = self.host.report(facts.hit("Blue's", by="Red", shields=10)).entries[0].number

    def client(self, device):
        if device not in self._clients:
            self._clients[device] = self.server.client(token_of(device.replace(" ", "-")))
        return self._clients[device]

    def at(self, device, seat=""):
        return self.client(device).game(self.id, seat=seat)

    def join(self, device, name, code=""):
        return self.client(device).join(code or self.code, name)

    def launch(self, player):
        return self.host.report(facts.launch(player, f"{player}'s", 140)).entries[0].number

    def reissue(self, seat, device):
        self.join(device, "", self.host.invite(seat=seat))

    def revoke(self, seat):
        self.host.revoke(next(x.id for x in self.host.state().grants if x.name == seat))

    def dispute(self, *remedy, by="Host", subject=None):
        """By default, to strike out the volley."""
        subject = subject or pb.Subject(fact=self.volley)
        self.number = self.at(by).dispute(subject, "Not so.", *remedy or [strike(self.volley)])
        return self

    def uphold(self, *voters, device=""):
        self._vote(voters, device, self.number + 1)

    def reject(self, *voters, device=""):
        self._vote(voters, device, 0)

    def _vote(self, voters, device, proposal):
        for voter in voters:
            self.at(device or voter, voter).vote(self.number, proposal)

    def vouch(self, device, *voters):
        seen = [ballot for ballot in self.view.dispute.ballots if ballot.player in voters]
        self.at(device).submit(pb.Command(vouch=pb.Vouch(dispute=self.number, ballots=seen)))

    @property
    def view(self):
        return next(each for each in self.host.disputes() if each.dispute.id == self.number)

    @property
    def verdict(self):
        return (
            pb.Verdict.Name(self.view.verdict).removeprefix("VERDICT_").replace("UNSPECIFIED", "")
        )

    @property
    def totals(self):
        return totals(self.host.standings())
