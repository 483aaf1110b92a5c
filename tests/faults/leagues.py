"""An organiser who admits table games as they begin, and voids some, through any server."""

import random
from collections import Counter

from starledger import v1 as pb
from tests.faults import checks
from tests.faults.play import HOST, PEOPLE, TableGame

VOIDS_ONE_IN = 3


class Club:
    def __init__(self, load):
        self._callers, self._dice = load.callers, random.Random(f"{load.seed} league")
        self._voiding = random.Random(load.seed)
        self.told, self._heads, self._games = [], [], {}
        self.id = self._send(pb.CreateLeagueRequest(request_id="league", league={"name": "Club"}))

    def _ask(self, request):
        return self._callers.ask(request, HOST, self._dice)

    def _send(self, request):
        """Twice, and the second answer must be the first."""
        receipt = self._ask(request).receipt
        assert self._ask(request).receipt == receipt, f"{request.request_id} had two answers."
        self.told += receipt.entries
        self._heads.append(receipt.signed_head.head)
        self._callers.tally.add("commands to a league, each sent twice")
        return receipt.league_id

    def _change(self, **command):
        name = f"league/{len(self._heads)}"
        self._send(
            pb.SubmitLeagueCommandRequest(league_id=self.id, request_id=name, command=command)
        )

    def table_game(self, load, title):
        game = TableGame(load, title)
        self._change(admit={"game_id": game.id})
        self._games[game.id] = bool(self._voiding.randrange(VOIDS_ONE_IN))
        if not self._games[game.id]:
            self._change(void={"game_id": game.id, "reason": "The wrong map"})
        return game

    def table(self, server=None):
        request = pb.GetLeagueTableRequest(league_id=self.id)
        return self._callers.ask(request, HOST, self._dice, server).table

    def _history(self):
        request = pb.ListLeagueEventsRequest(league_id=self.id)
        while True:
            page = self._ask(request)
            yield from page.entries
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    def _wins(self):
        """From the games' own standings."""
        wins = Counter()
        for game_id in (each for each, counts in self._games.items() if counts):
            players = self._ask(pb.GetStandingsRequest(game_id=game_id)).standings.players
            wins.update(x.name for x in players if x.total == players[0].total != "0")
        return wins

    def findings(self, warm):
        if list(self._history()) != self.told:
            yield "Its history is not what was acknowledged."
        table, wins = self.table(), self._wins()
        if any(each != table for each in warm):
            yield "A server had another table in memory than the store gives."
        if {x.name: x.wins for x in table.members} != {name: wins[name] for name in PEOPLE}:
            yield "Its table does not have its games' winners."
        verify = pb.VerifyLeagueRequest(league_id=self.id, saved_heads=self._heads[-5:])
        yield from checks.verification(self._ask(verify).verification)
