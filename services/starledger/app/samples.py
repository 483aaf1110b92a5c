"""Games for a newcomer to look at."""

from collections.abc import Callable
from functools import partial
from importlib.resources import files

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.offline.simulation import bot_match
from starledger.app.service import Service
from starledger.scenarios import SCENARIOS

# Short games in which much happens.
_BATTLES = {
    "spring-cleaning": partial(bot_match, players=4, turns=5, seed=1),
    "fleet-battle": partial(bot_match, ships=2, turns=8, seed=1),
    "grave-yard": partial(bot_match, seed=1),
}


def load_club_night(service: Service, token: str) -> str:
    """A table game, hosted by this token. Loading it again finds the same game."""
    request = pb.CreateGameRequest(
        request_id="sample",
        setup=pb.Setup(title="Club night (sample)"),
        sheet=files(__package__).joinpath("club-night.csv").read_bytes(),
    )
    created = service.commands.create_game(Caller(token, is_operator=True), request)
    return created.receipt.head.game_id


def load_battles(service: Service, token: str, tell: Callable[[str], None]) -> None:
    """Bots play a refereed game of each scenario, unless the store has it already."""
    for name, set_up in _BATTLES.items():
        scenario = SCENARIOS[name]
        title = f"{scenario.title} (sample)"
        match = set_up(name, scenario.refereeing.fast_play, title=title)
        if service.store.signed_head(match.local.game.id):
            continue
        tell(f"Bots are playing {title}, this once.")
        match.play()
        request = pb.ImportGameRequest(request_id=name, file=b"".join(match.local.export()))
        service.archive.import_game(Caller(token, is_operator=True), request)
