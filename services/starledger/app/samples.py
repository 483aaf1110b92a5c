"""Games for a newcomer to look at."""

from collections.abc import Callable

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.offline.simulation import bot_match
from starledger.app.service import Service
from starledger.scenarios import SCENARIOS


def load_table_games(service: Service, token: str) -> list[str]:
    """Their ids. The token hosts them, and loading them again finds the same games."""
    host, samples = Caller(token, is_operator=True), (each.sample for each in SCENARIOS.values())
    requests = (sample.table_game() for sample in samples if sample and sample.table_game)
    return [service.commands.create_game(host, each).receipt.head.game_id for each in requests]


def load_battles(service: Service, token: str, tell: Callable[[str], None]) -> None:
    """Bots play a refereed game of each scenario, unless the store has it already."""
    for name, scenario in SCENARIOS.items():
        if not (scenario.bots and (sample := scenario.sample)):
            continue
        title = f"{scenario.title} (sample)"
        match = bot_match(
            name,
            scenario.refereeing.fast_play,
            players=sample.players,
            ships=sample.ships,
            turns=sample.turns,
            seed=1,
            title=title,
        )
        if service.store.signed_head(match.local.game.id):
            continue
        tell(f"Bots are playing {title}, this once.")
        match.play()
        request = pb.ImportGameRequest(request_id=name, file=b"".join(match.local.export()))
        service.commands.import_game(Caller(token, is_operator=True), request)
