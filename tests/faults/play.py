"""The load: table games and refereed games, one after another, each with its watchers."""

import itertools
import random
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from starledger import v1 as pb
from starledger.client import facts
from starledger.domain.hex.house_rules import FAST_PLAY
from tests.faults.feed_readers import FeedReader
from tests.faults.servers import TRANSPORTS
from tests.faults.waiting import until
from tests.faults.watchers import Watcher
from tests.support.duel import token_of

HOST = token_of("Host")
PEOPLE, BOT = ("Red", "Blue"), "Ada"
HOUR = 3600
PAUSE_SECONDS = 0.1
"""At most, between a game's commands. It leaves servers the time to start."""
HITS_FOR_A_SNAPSHOT = 260


class Load:
    def __init__(self, callers, seed):
        self.callers, self.seed = callers, seed
        self.watchers, self.troubles, self.club = {}, [], None
        self.feed_readers = [
            FeedReader(callers, HOST, each, random.Random(f"{seed} {each}")) for each in TRANSPORTS
        ]
        self.stopping = threading.Event()
        self._threads, self._reading = [], []

    def read_the_feed(self):
        self._reading = [self._thread_for(each.run) for each in self.feed_readers]

    def start(self, work):
        self._threads.append(self._thread_for(work))

    def _thread_for(self, work):
        """Whatever goes wrong in it ends the run."""

        def guarded():
            try:
                work()
            except Exception:  # noqa: BLE001
                if not self.callers.giving_up.is_set():
                    self.callers.giving_up.set()
                    self.troubles.append(traceback.format_exc(limit=-4))

        thread = threading.Thread(target=guarded, daemon=True)
        thread.start()
        return thread

    def keep_playing(self, kind, name):
        def games():
            for number in itertools.count(1):
                game = kind(self, f"{name} {number}")
                game.play()
                if self.stopping.is_set():
                    game.leave()  # Unfinished, so that it has timers and notices.
                    return
                game.end()
                game.leave()

        self.start(games)

    def finish(self):
        self.stopping.set()
        self._join(self._threads)
        for each in self.feed_readers:
            each.finish()
        self._join(self._reading)

    def _join(self, threads):
        for thread in threads:
            while thread.is_alive() and not self.callers.giving_up.is_set():
                thread.join(0.1)


class _Game:
    def __init__(self, load, title, sheet=b"", **setup):
        self._load, self._callers, self._title = load, load.callers, title
        self._dice, self._numbers = random.Random(f"{load.seed} {title}"), itertools.count(1)
        setup = pb.Setup(title=title, **setup)
        create = pb.CreateGameRequest(request_id=self._request_id(), setup=setup, sheet=sheet)
        self.id = self._race([(create, HOST)] * 2)[0].receipt.head.game_id
        self._watchers = load.watchers[self.id] = [
            Watcher(self._callers, self.id, HOST, each, self._own_dice()) for each in TRANSPORTS
        ]
        for each in self._watchers:
            load.start(each.run)

    def _own_dice(self):
        """For what throws them as often as the faults make it, so that the game's stay in step."""
        return random.Random(self._dice.random())

    def _request_id(self):
        return f"{self._title}/{next(self._numbers)}"

    def _command(self, **kind):
        return pb.SubmitCommandRequest(
            game_id=self.id, request_id=self._request_id(), command=pb.Command(**kind)
        )

    def send(self, request, token=HOST):
        return self._callers.send(request, token, self._own_dice())

    def _race(self, sendings, may_meet=()):
        """All at once, through different servers as far as there are any."""
        up = self._callers.servers.at_least(1)
        firsts = itertools.cycle(self._own_dice().sample(up, len(up)))
        send = partial(self._callers.send, may_meet=may_meet)
        if len(up) > 1 and len(sendings) > 1:
            self._callers.tally.add("races through different servers")
        with ThreadPoolExecutor(len(sendings)) as pool:
            racing = [pool.submit(send, *x, self._own_dice(), next(firsts)) for x in sendings]
        return [each.result() for each in racing]

    def _now(self):
        request = pb.GetGameRequest(game_id=self.id)
        return self._callers.ask(request, HOST, random.Random()).game

    def _goes_on(self):
        return not self._load.stopping.wait(self._dice.uniform(0, PAUSE_SECONDS))

    def end(self):
        self._race([(self._command(end=pb.End()), HOST)], ["GAME_ENDED"])

    def leave(self):
        events = self._now().events
        for each in self._watchers:
            each.finish(events)


class TableGame(_Game):
    """Several scorers report hits at once, and some send theirs twice."""

    def __init__(self, load, title, earlier_hits=0):
        rows = ["turn,impulse,event,player,ship,bpv,shields"]
        rows += [f"1,1,launch,{name},{name} One,100," for name in PEOPLE]
        rows += [f"{2 + n // 32},{1 + n % 32},hit,Red,Blue One,,1" for n in range(earlier_hits)]
        super().__init__(load, title, "\n".join(rows).encode())

    def hit(self):
        by, victim = self._dice.sample(PEOPLE, 2)
        return self._command(
            report=facts.hit(f"{victim} One", by, shields=self._dice.randint(1, 9))
        )

    def _volley(self):
        hits = [(self.hit(), HOST) for _ in range(self._dice.randint(1, 3))]
        self._race(hits + hits[: self._dice.randint(0, 1)])

    def play(self):
        for _ in range(self._dice.randint(5, 60)):
            if self._goes_on():
                self._volley()


class LongTableGame(TableGame):
    """It has snapshots from the start, and lasts the whole run."""

    def __init__(self, load):
        super().__init__(load, "Long table", HITS_FOR_A_SNAPSHOT)

    def play(self):
        while self._goes_on():
            self._volley()
        self.leave()


class RefereedGame(_Game):
    """Two people race their orders against each other, a bot and a deadline of one second."""

    def __init__(self, load, title):
        super().__init__(load, title, scenario="fleet-battle", rulings=FAST_PLAY, patience=10_000)
        code = self.send(self._command(invite=pb.Invite(role=pb.ROLE_SEAT))).invitation_code
        joins = [
            pb.JoinGameRequest(request_id=self._request_id(), code=code, name=x) for x in PEOPLE
        ]
        self._race([(each, token_of(each.name)) for each in joins])
        self.send(self._command(seat_bot=pb.SeatBot(seat=BOT)))
        fleet = pb.HexFleet(ships=[pb.Commission(catalogue="Inkwell")])
        for name in (*PEOPLE, BOT):
            self.send(self._command(muster=pb.Muster(player=name, hex=fleet)), self._token(name))
        self.send(self._command(start=pb.Start()))

    def _token(self, name):
        return HOST if name == BOT else token_of(name)

    def _allow(self, seconds):
        """If that is less time than they had, the people race to consent."""
        self._race(
            [(self._command(set_deadline=pb.SetDeadline(seconds=seconds)), HOST)], ["GAME_ENDED"]
        )
        for request in self._now().requests:
            consent = pb.Consent(request=request.id)
            self._race([(self._command(consent=consent), token_of(x)) for x in request.waiting_for])

    def _await(self, condition, what):
        def reached():
            game = self._now()
            return (game.stage != pb.STAGE_PLAYING or condition(game)) and game

        return until(reached, f"{what} in {self.id}", pause=0.1)

    def _answer(self, game):
        order = pb.Order(prompt=game.wait.prompt)
        seats = [name for name in game.waiting_for if name != BOT]
        orders = [(self._command(order=order), token_of(name)) for name in seats]
        again = [(self._command(order=order), orders[0][1]), orders[-1]]
        if not self._dice.randrange(8):  # So as to arrive with the deadline.
            time.sleep(min(1, max(0, game.wait.deadline.ToMilliseconds() / 1000 - time.time())))
        self._race([*orders, self._dice.choice(again)], ["STALE_PROMPT", "GAME_ENDED"])

    def _sit_out(self, game):
        self._await(lambda now: now.wait.prompt != game.wait.prompt, "a deadline to pass")

    def _await_bot(self):
        """With no deadline to answer for it, the bot has to play."""
        self._allow(HOUR)
        self._await(lambda now: BOT not in now.waiting_for, "the bot to play")

    def play(self):
        self._await_bot()
        self._allow(1)
        for number in range(self._dice.randint(4, 20)):
            game = self._await(lambda now: set(now.waiting_for) - {BOT}, "a person's turn")
            if game.stage != pb.STAGE_PLAYING or (not self._goes_on() and number > 1):
                break
            (self._sit_out if number % 8 == 1 else self._answer)(game)
        self._await_bot()
