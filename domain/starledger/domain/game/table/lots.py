"""Random draws at a table game, made with dice that can be checked."""

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.refusal import bad_value, impossible, over_limit
from starledger.common.words import check_text, clean_name
from starledger.domain.game.access.roles import PARTICIPANTS, require
from starledger.domain.game.draft import Draft
from starledger.domain.game.record.dice import commitment_to
from starledger.domain.game.record.envelopes import SERVER
from starledger.domain.game.table.reporting import require_play


def fetch_dice(draft: Draft, command: pb.FetchDice) -> None:
    """Give a table game dice. It is a separate command, so the seed is fixed before any draw."""
    require(draft.actor, PARTICIPANTS, "fetch dice")
    require_play(draft)
    if draft.game.dice.commitment:
        raise impossible("command", "The game has dice already.")
    draft.record(pb.Event(dice_fetched=pb.DiceState(commitment=commitment_to(draft.seed))))
    draft.confide(SERVER, pb.Event(seed_chosen=pb.DiceState(seed=draft.seed)))


def draw_lots(draft: Draft, asked: pb.Lots) -> None:
    require(draft.actor, PARTICIPANTS, "draw lots")
    require_play(draft)
    game, lots = draft.game, _checked(draft, asked)
    if not game.dice.commitment:
        raise impossible("command", "The game has no dice yet. Fetch them first.")
    if asked.entropy and not game.dice.rolls:
        entropy = pb.Entropy(player=draft.actor.grant.name, entropy=asked.entropy)
        draft.record(pb.Event(entropy_added=entropy))
    event = pb.Event(lots_drawn=lots)
    if not draft.dry_run:
        roll = game.dice.shuffle(game.dice.rolls + 1, len(lots.choices))
        event.rolls.append(roll)
        event.lots_drawn.drawn.extend(drawn_by(lots, roll))
    draft.record(event)


def drawn_by(lots: pb.Lots, shuffle: pb.Roll) -> list[str]:
    return [lots.choices[place - 1] for place in shuffle.faces[: lots.count]]


def _checked(draft: Draft, asked: pb.Lots) -> pb.Lots:
    check_text(asked.entropy, "entropy", limits.NAME_LENGTH)
    if len(asked.choices) > limits.LOTS:
        raise over_limit("choices in a draw", limits.LOTS, "choices")
    seated = (player.name for player in draft.game.card.players.values() if not player.left)
    choices = [clean_name(each, "choices") for each in asked.choices] or list(seated)
    if not choices:
        raise bad_value("choices", "There is nothing to draw from, and nobody is at the table.")
    if not 0 <= asked.count <= len(choices):
        raise bad_value("count", f"Up to {len(choices)} can be drawn, not {asked.count}.")
    purpose = clean_name(asked.purpose, "purpose")
    return pb.Lots(purpose=purpose, choices=choices, count=asked.count or len(choices))
