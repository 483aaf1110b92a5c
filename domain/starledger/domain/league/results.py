"""What a league needs to know of a game."""

from collections.abc import Container, Iterable, Mapping

from starledger import v1 as pb
from starledger.common.words import fold
from starledger.domain.game.contracts.scenario import Scenario
from starledger.domain.game.game import Game
from starledger.domain.scoring.standings import finishers, ranks, winners


def result_of(
    game: Game, scenario: Scenario, bots: Container[str], matched_as: Mapping[str, str]
) -> pb.GameResult:
    standings = ranks(game)
    won = winners(scenario, game.card, standings)
    sides = {name: x for x in finishers(scenario, game.card, standings) for name in x.players}
    players = []
    for each in standings:
        side = sides.get(each.name, pb.SideStanding())
        player = pb.PlayerResult(
            name=each.name,
            player_id=each.player_id,
            side=side.name if scenario.victory.by_side else "",
            place=side.rank,
            total=each.total,
            won=each.name in won,
            bot=each.name in bots,
            matched_as=matched_as.get(fold(each.name), ""),
        )
        players.append(player)
    return pb.GameResult(
        head=game.head,
        title=game.created.setup.title,
        scenario=game.created.setup.scenario,
        stage=game.stage,
        disputed=bool(game.disputes),
        private=game.private,
        create_time=game.create_time,
        players=sorted(players, key=lambda player: (not player.place, player.place)),
    )


def renamed(matched_as: Mapping[str, str], events: Iterable[pb.Event]) -> dict[str, str]:
    """By each player's folded name after these events, their name when they were matched.

    A match so stays with the ships and points that it was made for, whatever those are called.
    """
    names = dict(matched_as)
    for event in events:
        if event.HasField("player_renamed"):
            if was := names.pop(fold(event.player_renamed.player), ""):
                names.setdefault(fold(event.player_renamed.to), was)
        elif event.HasField("player_removed"):
            names.pop(fold(event.player_removed), None)
    return names


def is_amended(result: pb.GameResult, events: Iterable[pb.Event]) -> bool:
    """Whether a game that stood at `result` has, by these events, been changed after its end."""
    is_over = has_ended(result)
    for event in events:
        is_over |= event.HasField("game_ended")
        is_upheld = event.dispute_closed.verdict == pb.VERDICT_UPHELD
        if is_over and (is_upheld or event.HasField("game_reopened")):
            return True
    return result.amended


def has_ended(result: pb.GameResult) -> bool:
    return result.stage in (pb.STAGE_DISPUTED, pb.STAGE_FINAL)


def has_begun(result: pb.GameResult) -> bool:
    """Clubs often leave a game unended, so any score is a result."""
    return has_ended(result) or any(each.total != "0" for each in result.players)


def likeness(result: pb.GameResult) -> frozenset[tuple[str, str]]:
    """What two records of one game would share. It is empty if nobody has scored."""
    totals = frozenset((fold(each.name), each.total) for each in result.players)
    return totals if any(total != "0" for _, total in totals) else frozenset()


def outcome(result: pb.GameResult) -> object:
    """What a table rests on. It leaves out the rest, to which a later release may add."""
    finishes = [(x.name, x.side, x.place, x.total, x.won) for x in result.players]
    return result.head, result.stage, finishes
