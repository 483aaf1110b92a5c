"""The remedies for a mistyped or a stray player: renaming, merging and removing."""

from starledger import v1 as pb
from starledger.common.refusal import impossible
from starledger.common.words import clean_name, fold
from starledger.domain.game.access.roles import holders
from starledger.domain.game.basics.facts import kind_of
from starledger.domain.game.game import Game
from starledger.domain.scoring.ships import named_player
from starledger.domain.scoring.timeline import Timeline


def checked_renaming(
    game: Game, timeline: Timeline, asked: pb.Renaming, *, merging: bool
) -> pb.Renaming:
    if game.play:
        message = "A refereed game's board goes by its seats' names, so those stay."
        raise impossible("remedy", f"{message} A player id joins up somebody's records.")
    was = named_player(game.card, asked.player).name
    now = named_player(game.card, asked.to).name if merging else clean_name(asked.to, "name")
    if now == was:
        raise impossible("remedy", f"That is {was}'s name already.")
    if not merging and fold(now) != fold(was) and fold(now) in game.card.players:
        raise impossible("remedy", f"Another player is called {now}. If they are one, merge them.")
    if merging:
        _require_peace(timeline, {was, now})
    return pb.Renaming(player=was, to=now)


def _require_peace(timeline: Timeline, pair: set[str]) -> None:
    """No remedy parts two players again, so those who have fought are not taken for one."""
    facts = {fact.id: fact for name in pair for fact in timeline.naming(name)}.values()
    owners = {fold(x.launch.ship): x.launch.player for x in facts if x.HasField("launch")}
    for fact in facts:
        target = owners.get(fold(fact.hit.ship))
        if any({target, each.player} == pair for each in fact.hit.attackers):
            message = f"They fought in fact {fact.id}, so they are two players. Or strike that out."
            raise impossible("remedy", message)


def checked_removal(game: Game, timeline: Timeline, asked: str) -> str:
    name, play = named_player(game.card, asked).name, game.play
    for fact in timeline.naming(name):
        if kind_of(fact) not in ("join", "leave"):
            message = f"{name} has a part in fact {fact.id}. Merge them, or strike that out."
            raise impossible("remedy", message)
    is_seated = play and name in play.seats
    if play and is_seated and (play.started or name in play.musters or holders(game, name)):
        raise impossible("remedy", f"{name} has a seat in this game.")
    return name
