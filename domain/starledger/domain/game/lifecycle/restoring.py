"""What a game records when it is restored from a backup, or goes on from an archive."""

from starledger import v1 as pb
from starledger.domain.game.contracts.umpire import Umpire
from starledger.domain.game.draft import Draft
from starledger.domain.game.game import Game
from starledger.domain.game.lifecycle.closing_times import give_back_time
from starledger.domain.game.record.dice import commitment_to
from starledger.domain.game.record.envelopes import SERVER


def has_live_dice(game: Game) -> bool:
    return bool(game.dice.seed) and not game.ended and not game.incomplete


def restore(draft: Draft, command: pb.Restore) -> None:
    game, after = draft.game, draft.game.events
    if command.imported:
        if has_live_dice(game):
            _change_dice(draft)
        return
    draft.record(pb.Event(game_restored=game.access))
    if has_live_dice(game):
        _change_dice(draft)
    if (lost := draft.now.seconds - game.update_time.seconds) > 0:
        give_back_time(draft, pb.GiveBackTime(seconds=lost, after=after))


def _change_dice(draft: Draft) -> None:
    """Give the game a new seed, and deal face-down cards again.

    The lost or original game may have shown players the coming rolls, the cards or the seed.
    """
    dice = pb.DiceState(commitment=commitment_to(draft.seed), seed=draft.game.dice.seed)
    draft.record(pb.Event(dice_changed=dice))
    draft.confide(SERVER, pb.Event(seed_chosen=pb.DiceState(seed=draft.seed)))
    if draft.game.play and draft.game.play.started:
        # As in a fork, what lies face down is gathered up and then dealt again.
        secrets = draft.play.lockers[SERVER].whole()
        gathered = draft.rules.for_a_fork(secrets)
        kept = {piece.name for piece in gathered.pieces}
        gone = pb.Changes(gone=[piece.name for piece in secrets.pieces if piece.name not in kept])
        draft.confide(SERVER, pb.Event(noted=pb.Noted(), changes=gone))
        draft.rules.resume(Umpire(draft))


def show_access(draft: Draft) -> None:
    """After a restore, which undoes revocations, list who has access at a host's next command."""
    grant = draft.actor.grant
    if draft.game.access_unseen and grant.role == pb.ROLE_HOST and grant.id in draft.game.grants:
        draft.record(pb.Event(access_shown=draft.game.access))
