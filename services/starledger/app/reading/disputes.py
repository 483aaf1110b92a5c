"""Disputes as readers get them: what can still be decided, or what was, and by whom."""

from collections import defaultdict
from collections.abc import Iterator

from starledger import v1 as pb
from starledger.app.reading import views
from starledger.app.reading.facts import decider
from starledger.app.reading.games import Games
from starledger.common.people import who
from starledger.common.refusal import Refusal
from starledger.domain.game.contracts.scenario import Past
from starledger.domain.game.disputes.tally import Tally, yet_to_vote
from starledger.domain.game.game import Game
from starledger.domain.game.state.disputes import DISPUTE_EVENTS, dispute_of, follow_dispute
from starledger.domain.scoring.ledger import AMENDMENTS
from starledger.scenarios import rulings_of, scenario_of


def disputes_of(games: Games, game: Game, *, open_only: bool) -> list[pb.DisputeView]:
    """Oldest first, with what their events say."""
    after = min(game.disputes, default=game.events + 1) - 1 if open_only else 0
    scenario, disputes = scenario_of(game), dict[int, pb.Dispute]()
    found: defaultdict[int, pb.DisputeView] = defaultdict(pb.DisputeView)
    rulings = {} if open_only else dict(rulings_of(games.after_commit(game.id, 1)))
    upheld = None
    for number, event, body in games.events(game, after):
        kind = event.WhichOneof("kind")
        if upheld is not None and kind in (*AMENDMENTS, "game_reopened"):
            upheld.changes.append(views.entry(scenario, number, event, body))
            if name := event.ruling_changed.name:
                upheld.changes[-1].text += f" It was {rulings.get(name, 'as written')}."
                rulings[name] = event.ruling_changed.value
            elif kind == "rules_changed":
                rulings = dict(event.rules_changed.rulings)
            continue
        upheld = None
        if kind in DISPUTE_EVENTS and (not open_only or dispute_of(event) in game.disputes):
            follow_dispute(disputes, event, number)
            view = found[dispute_of(event)]
            view.trail.append(views.entry(scenario, number, event, body))
            if verdict := event.dispute_closed.verdict:
                is_withdrawn = verdict == pb.VERDICT_WITHDRAWN
                view.verdict = verdict
                view.closed_by = who(body.actor) if is_withdrawn else decider(game, body)
                upheld = view if verdict == pb.VERDICT_UPHELD else None
    for number, view in found.items():
        view.dispute.CopyFrom(game.disputes.get(number, disputes[number]))
    return list(found.values())


def add_prospects(view: pb.DisputeView, past: Past) -> None:
    """To an open dispute: which proposals are stale, and how any vote stands."""
    view.stale_proposals.update(_stale(view.dispute, past))
    if view.dispute.as_of:
        view.yet_to_vote.extend(yet_to_vote(view.dispute))
        view.uncounted.extend(Tally(view.dispute).uncounted())


def _stale(dispute: pb.Dispute, past: Past) -> Iterator[tuple[int, str]]:
    for proposal in dispute.proposals:
        try:
            past.correct(proposal.remedy, 0)
        except Refusal as refusal:
            yield proposal.id, refusal.message
