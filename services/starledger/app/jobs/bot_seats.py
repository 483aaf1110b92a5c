"""Playing the seats that hosts have given to bots."""

import logging
import threading
from collections import OrderedDict
from contextlib import suppress

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.projections.due_times import awaited_bot
from starledger.app.reading.boards import board_view
from starledger.app.reading.games import Current, Games
from starledger.app.workers.pool import Runner
from starledger.app.writing.commit_builder import CommitBuilder
from starledger.app.writing.requests import (
    Decision,
    NotNeeded,
)
from starledger.app.writing.writer import Writer
from starledger.bots.player import as_command
from starledger.common.messages import changed
from starledger.common.refusal import Refusal
from starledger.domain.game.access.roles import readable_seats
from starledger.domain.game.contracts.scenario import Past
from starledger.domain.game.game import Game
from starledger.scenarios import bot_for, scenario_of

RETRY_SECONDS = 1.0

_PASSING_TROUBLE = (pb.REASON_STORE_UNAVAILABLE, pb.REASON_CONTENDED, pb.REASON_STOPPING)
_WORKER_DIED = pb.REASON_INTERNAL
"""That is no reason for a bot to give a worse order. The timers will bring its game up again."""

log = logging.getLogger(__name__)


def _is_asked(game: Game, bot: pb.Grant, prompt: pb.Prompt) -> bool:
    return bool(bot.id in game.grants and game.play and game.play.prompts.get(bot.name) == prompt)


def _think(
    games: Games, game_id: str, bot: pb.Grant, prompt: pb.Prompt, seed: str
) -> pb.Command | None:
    current = games.current(game_id)
    if current is None or not _is_asked(current.game, bot, prompt):
        return None
    view = board_view(current.game, readable_seats(current.game, [bot]), (bot.name,))
    asked = next(each for each in view.prompts if each.prompt.seat == bot.name)
    player = bot_for(changed(view.game.setup, rules=current.game.house_rules), seed)
    return as_command(player(view, asked), view, asked)


class BotSeats:
    """One thread takes the games in turn, an order at a time.

    It hears of a game whenever this server loads or changes it, and from the timers if no server
    has played it. Several may answer one prompt, but they send the same request, so it is stored
    once.
    """

    def __init__(self, games: Games, writer: Writer, runner: Runner) -> None:
        self._games, self._writer, self._runner = games, writer, runner
        self._caller = Caller(games.key.secret_for("bots"))
        self._waiting: OrderedDict[str, None] = OrderedDict()
        self._news = threading.Condition()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="bots", daemon=True)
        self._thread.start()

    def notice(self, game: Game) -> None:
        if awaited_bot(game) and not scenario_of(game).missing:
            with self._news:
                self._waiting[game.id] = None
                self._news.notify()

    def stop(self) -> None:
        with self._news:
            self._stopping = True
            self._news.notify()
        self._thread.join()

    def _run(self) -> None:
        while True:
            with self._news:
                self._news.wait_for(lambda: self._waiting or self._stopping)
                if self._stopping:
                    return
                game_id, _ = self._waiting.popitem(last=False)
            try:
                self._play(game_id)
            except Refusal as refusal:
                self._recover(game_id, refusal)
            except Exception:
                log.exception("A bot could not play in game %s.", game_id)

    def _recover(self, game_id: str, refusal: Refusal) -> None:
        if refusal.reason not in _PASSING_TROUBLE:
            log.warning("A bot could not play in game %s. %s", game_id, refusal)
            return
        with self._news:
            self._news.wait_for(lambda: self._stopping, RETRY_SECONDS)
            self._waiting[game_id] = None

    def _play(self, game_id: str) -> None:
        current = self._games.current(game_id)
        if current is None or (bot := awaited_bot(current.game)) is None:
            return
        assert current.game.play
        prompt = current.game.play.prompts[bot.name]
        # An opponent who knew the seed could run the same bot, and so learn its orders.
        seed = self._caller.derive("captain", f"{game_id}:{bot.id}".encode(), 26)
        try:
            if command := self._runner.run(_think, game_id, bot, prompt, seed):
                self._send(game_id, bot, prompt, command)
        except Exception as error:
            if isinstance(error, Refusal) and error.reason in (*_PASSING_TROUBLE, _WORKER_DIED):
                raise
            log.exception("A bot takes its default in game %s.", game_id)
            self._send(game_id, bot, prompt, pb.Command(order=pb.Order(prompt=prompt.id)))

    def _send(self, game_id: str, bot: pb.Grant, prompt: pb.Prompt, command: pb.Command) -> None:
        request_id = f"bot {bot.id} {prompt.id} {command.WhichOneof('kind')}"
        request = pb.SubmitCommandRequest(game_id=game_id, request_id=request_id)

        def decide(current: Current | None, past: Past) -> Decision:
            assert current, "Games are never deleted."
            game = current.game
            if not _is_asked(game, bot, prompt):
                raise NotNeeded
            actor = pb.Actor(grant=bot, seat=bot.name)
            builder = CommitBuilder(game, scenario_of(game), past, actor, request_id)
            builder.write(command)
            return Decision(builder.game, builder.pending)

        with suppress(NotNeeded):
            self._writer.submit(game_id, self._caller, request, decide).result()
