"""A fleet battle on a real server."""

from starledger import v1 as pb
from tests.support.battle import design
from tests.support.consenting import agree, reissued

WARSHIP = design(
    "phaser-1",
    "photon FA",
    "plasma-s FA",
    pb.Mount(kind="rack-a", drones=["I-M", "IV-M"]),
)


def token_of(name):
    return f"{name}-token".ljust(32, "0")


class Duel:
    """Red's Anvil and Blue's Bolt face each other at range 6, and are asked for energy."""

    def __init__(self, server, **setup):
        self.server = server
        self.host = self.client("Host").create_game(
            "Duel", scenario="fleet-battle", request_id="create", **setup
        )
        self.code = self.host.invite()
        self.red = self.sit("Red", "Anvil", "1010", "D")
        self.blue = self.sit("Blue", "Bolt", "1016", "A")

    def client(self, name):
        return self.server.client(token_of(name))

    def sit(self, name, ship, place, facing, side=""):
        game = self.client(name).join(self.code, name, request_id="join")
        game.muster(pb.Commission(name=ship, design=WARSHIP, hex=place, facing=facing), side=side)
        return game

    def admit(self, name, role):
        code = self.host.invite(role)
        agree(self.red, self.blue)
        return self.client(name).join(code, name, request_id="join")

    def substitute(self, seat):
        return self.client("Sub").join(reissued(self.host, seat, self.red, self.blue))

    def start(self):
        self.host.start()
        return self

    @property
    def prompt(self):
        return self.host.board().prompts[0].prompt

    def order(self, game, **kind):
        return game.order(pb.Order(prompt=self.prompt.id, **kind))

    def allocate(self, game, ship, **lines):
        return self.order(game, energy=pb.Allocation(forms=[pb.EnergyForm(ship=ship, **lines)]))

    def go(self):
        """Red and Blue take the default, if they have yet to answer."""
        seats = {"Red": self.red, "Blue": self.blue}
        for each in self.host.board().prompts:
            if not each.prompt.answered:
                seats[each.prompt.seat].order(pb.Order(prompt=each.prompt.id))

    def wait_for(self, question):
        while self.prompt.question != question:
            self.go()

    def fire(self, game, ship, weapons, target):
        self.wait_for(pb.QUESTION_FIRE)
        self.order(game, fire=pb.Fire(shots=[pb.Shot(ship=ship, weapons=weapons, target=target)]))


def piece(changes, name):
    return next(each for each in changes.pieces if each.name == name)
