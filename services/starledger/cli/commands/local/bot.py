"""Playing a seat with a bot that runs in this process."""

from starledger import v1 as pb
from starledger.bots.player import as_command
from starledger.cli.options import Commands, For
from starledger.cli.render import scores, views
from starledger.cli.render.terminal import emit, notice
from starledger.cli.seat import PANEL, Seat
from starledger.cli.session import Session
from starledger.client import Game, StarledgerError
from starledger.common.messages import changed
from starledger.common.refusal import Refusal
from starledger.scenarios import SCENARIOS, bot_for

commands = Commands()

_OVERTAKEN = ("STALE_PROMPT", "GAME_ENDED")
_REFUSED = ("ILLEGAL_ORDER", "IMPOSSIBLE", "BAD_VALUE")


@commands.add("bot", PANEL)
def bot(session: Session, seat: For = "") -> None:
    """Let the computer play your seat until the game ends, or until Ctrl-C."""
    mine = Seat(session, seat)
    mine.secrets()
    game = mine.patient_game
    if (scenario := game.scenario()).HasField("package") and scenario.name not in SCENARIOS:
        message = f"This game's bot is in the package {scenario.package.name}. Install that here."
        raise Refusal(pb.REASON_MISSING_PACKAGE, message)
    # Its orders are not printed, since its opponent may be at the same screen.
    notice(f"The bot is playing {mine.name}. Ctrl-C stops it.")
    for asked in mine.prompts():
        view = mine.view
        answer = bot_for(changed(view.game.setup, rules=scenario.rules))(view, asked)
        _obey(game, as_command(answer, view, asked), asked.prompt.id)
    result = game.standings()
    if session.json:
        emit(scores.standings_json(result, game.awards()))
    else:
        views.standings(result)


def _obey(game: Game, command: pb.Command, prompt: int) -> None:
    default = pb.Command(order=pb.Order(prompt=prompt))
    try:
        game.submit(command)
    except StarledgerError as error:
        if error.reason in _OVERTAKEN:
            return
        if command == default or error.reason not in _REFUSED:
            raise
        notice(f"Warning: The bot takes the default for prompt {prompt}. {error}")
        _obey(game, default, prompt)
