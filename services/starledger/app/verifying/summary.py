"""The one sentence that an answer begins with. It claims no more than the check has shown."""

from starledger import v1 as pb
from starledger.common.words import count, listed
from starledger.domain.game.game import Game
from starledger.domain.scoring.standings import ranked_sides, ranks, winners
from starledger.scenarios import scenario_of

NOT_AS_GIVEN = "This record does NOT hold: it is not the history that was given out earlier."
NOT_THAT_SERVERS = "This record does NOT hold: it is not signed by the server that you know."
OTHER_GAME = "This record could not be checked: the head that you gave is of another game."
UNREADABLE = "This file could not be checked."


def wrong_at(event: int) -> str:
    return f"This record does NOT hold: something in it is wrong, as event {event} shows."


def package_failed_at(event: int) -> str:
    return f"This record could NOT be checked: its scenario's package fails at event {event}."


def sound(
    game: Game, findings: pb.Verification, gap: str, *, is_anchored: bool, is_suspect: bool
) -> str:
    """`gap` is any unusual reason why it is not all decided again, which a forger could make up.

    `is_anchored` says that a saved head covers the whole record.
    """
    result = _result(game)
    if findings.HasField("missing_package"):
        package = findings.missing_package
        return (
            f"This record's scoring was NOT checked, for want of the package {package.name} "
            f"{package.version}: it says that {result}."
        )
    if is_suspect:
        names = "something in it is in a player's or an official's name, and may not be theirs"
        return f"This record adds up: {result}, but {names}."
    if gap:
        return f"This record adds up: {result}, but was checked only in part, since {gap}."
    if findings.doubts:
        return f"This record adds up: {result}, provided that each new device is its player's own."
    if not findings.deep:
        return f"This record holds as far as it was checked: {result}, and the points add up."
    if not is_anchored:
        return f"This record holds: {result}, and everything in it follows the rules."
    if not findings.commands or findings.signed_commands < findings.commands:
        return f"This record holds: {result}, by the rules, and it is as it was when you saw it."
    return f"This record holds: {result}, and nothing in it was changed or invented."


def _result(game: Game) -> str:
    scenario, players = scenario_of(game), ranks(game)
    if not (best := winners(scenario, game.card, players)):
        return "nobody won" if game.ended else "nobody leads"
    sides = ranked_sides(game, scenario, players)
    own = next(each.total for each in players if each.name == best[0])
    total = next((side.total for side in sides if best[0] in side.players), own)
    points = "1 point" if total == "1" else f"{total} points"
    verb = "won" if game.ended else "leads" if len(best) == 1 else "lead"
    each = " each" * (len(best) > 1 and not sides)
    pending = f" (with {count(len(game.disputes), 'dispute')} open)" if game.disputes else ""
    return f"{listed(best)} {verb} with {points}{each}{pending}"
