"""The calls that settle arguments: what changed, why, what if, and who disputes what."""

from collections.abc import Iterable
from decimal import Decimal
from functools import cache, partial

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.paging import page_after, page_of, page_size, resume_at
from starledger.app.queries.game_queries import awards_paid
from starledger.app.reading import views
from starledger.app.reading.disputes import add_prospects, disputes_of
from starledger.app.reading.facts import FactViews
from starledger.app.reading.games import Games
from starledger.app.reading.records import record_in
from starledger.app.reading.scenes import Scene, check_event, scene_at
from starledger.app.writing.intake import stocked_remedy
from starledger.common.messages import changed
from starledger.common.points import ZERO, written
from starledger.common.refusal import Refusal, bad_value
from starledger.common.words import fold, suggestion
from starledger.domain.data.selection import facts_meeting, rolls_meeting
from starledger.domain.game.disputes.arguing import check_size
from starledger.domain.scoring.corrected_view import score_afresh
from starledger.domain.scoring.corrections import require_possible, try_remedy
from starledger.domain.scoring.ledger import Ledger
from starledger.domain.scoring.lives import Life, account_for, life_of
from starledger.domain.scoring.revisions import AwardKey, Worth, differences, key_of, keyed, pay
from starledger.domain.scoring.standings import ranks, winners
from starledger.domain.scoring.timeline import OutOfReach
from starledger.domain.scoring.what_if import standings_after, weigh_rulings
from starledger.scenarios import rulings_of, scenario_of

FACTS_PER_EXPLANATION = 100


class AuditQueries:
    def __init__(self, games: Games) -> None:
        self._games = games

    def _ledger(self, game_id: str, caller: Caller) -> Ledger:
        return self._games.ledger(self._games.view(game_id, caller))

    def get_fact(self, caller: Caller, request: pb.GetFactRequest) -> pb.GetFactResponse:
        game = self._games.view(request.game_id, caller)
        facts = FactViews(self._games, game)
        view = self._games.past(game).consult(
            lambda ledger: facts.of(ledger, ledger.fact_behind(request.id).id)
        )
        return pb.GetFactResponse(fact=view)

    def list_facts(self, caller: Caller, request: pb.ListFactsRequest) -> pb.ListFactsResponse:
        game = self._games.view(request.game_id, caller)
        check_event(game, until := request.until or game.events, "until")
        end, facts = resume_at(request) or until + 1, FactViews(self._games, game)

        if request.HasField("filter"):
            ledger = self._games.ledger(game)
            found = ledger.recall(_facts_meeting, request.filter.SerializeToString())
            page, token = page_after(request, (each for each in found if each < end), str)
            shown = (changed(facts.of(ledger, each), **found[each]) for each in page)
            return pb.ListFactsResponse(facts=shown, next_page_token=token)

        def listed(ledger: Ledger) -> pb.ListFactsResponse:
            ids = [each for each in reversed(ledger.trails) if each < end]
            if len(ids) <= page_size(request) and not ledger.is_whole:
                raise OutOfReach
            page, token = page_after(request, ids, str)
            shown = (facts.of(ledger, each) for each in page)
            return pb.ListFactsResponse(facts=shown, next_page_token=token)

        return self._games.past(game).consult(listed)

    def list_rolls(self, caller: Caller, request: pb.ListRollsRequest) -> pb.ListRollsResponse:
        ledger = self._ledger(request.game_id, caller)
        rolls = ledger.recall(_rolls_meeting, request.player, request.purpose, request.weighed)
        page, token = page_of(request, rolls)
        return pb.ListRollsResponse(rolls=page, next_page_token=token)

    def get_ship_history(
        self, caller: Caller, request: pb.GetShipHistoryRequest
    ) -> pb.GetShipHistoryResponse:
        ledger = self._ledger(request.game_id, caller)
        page, token = page_of(request, _life_asked_for(ledger, request))
        facts = FactViews(self._games, ledger.game)
        steps = [
            pb.ShipStep(
                fact=facts.of(ledger, fact.id),
                ship=ship,
                awards=[views.award_view(ledger.scenario, award) for award in awards],
            )
            for fact, ship, awards in page
        ]
        return pb.GetShipHistoryResponse(steps=steps, next_page_token=token)

    def explain(self, caller: Caller, request: pb.ExplainRequest) -> pb.ExplainResponse:
        ledger = self._ledger(request.game_id, caller)
        payments = _asked_about(ledger, request)
        page, token = page_of(request, list(payments))
        accounts = account_for(ledger, set(page))
        fact_view = cache(partial(FactViews(self._games, ledger.game).of, ledger))

        def explanation(key: AwardKey) -> pb.Explanation:
            paid = [views.award_view(ledger.scenario, ledger.payments[n], n) for n in payments[key]]
            result = pb.Explanation(payments=paid, facts=[fact_view(key[0])])
            if key in accounts:
                award, evidence = accounts[key]
                result.award.CopyFrom(views.award_view(ledger.scenario, award, paid[0].event))
                result.facts.extend(map(fact_view, evidence.facts[:FACTS_PER_EXPLANATION]))
                result.reasons.extend(evidence.reasons)
            return result

        points = (
            Decimal(ledger.payments[n].points) for numbers in payments.values() for n in numbers
        )
        return pb.ExplainResponse(
            explanations=map(explanation, page),
            total=written(sum(points, ZERO)),
            next_page_token=token,
        )

    def what_if(self, caller: Caller, request: pb.WhatIfRequest) -> pb.WhatIfResponse:
        check_size(request.remedy)
        game = self._games.view(request.game_id, caller)
        remedy = stocked_remedy(request.remedy, game)

        def difference(ledger: Ledger) -> pb.Difference:
            trial = try_remedy(ledger, remedy)
            require_possible(ledger, trial)
            return views.difference(
                trial.scenario,
                trial.rescoring.card,
                ranks(ledger.game),
                standings_after(ledger, trial),
                ((0, award) for award in trial.rescoring.differences),
                trial.amendments,
            )

        return pb.WhatIfResponse(difference=self._games.past(game).consult(difference))

    def weigh_rulings(
        self, caller: Caller, request: pb.WeighRulingsRequest
    ) -> pb.WeighRulingsResponse:
        ledger = self._ledger(request.game_id, caller)
        leaders = winners(ledger.scenario, ledger.game.card, ranks(ledger.game))
        return pb.WeighRulingsResponse(winners=leaders, effects=weigh_rulings(ledger))

    def compare_game(
        self, caller: Caller, request: pb.CompareGameRequest
    ) -> pb.CompareGameResponse:
        now = self._games.view(request.game_id, caller)
        start, end = (scene_at(self._games, now, point) for point in (request.start, request.end))
        before, after = start.game, end.game
        if before.events > after.events:
            raise bad_value("end", "The end of a comparison cannot come before its start.")
        was, is_now = (
            {ship.id: ship for ship in views.ships(game, game.card.ships.values())}
            for game in (before, after)
        )
        return pb.CompareGameResponse(
            difference=views.difference(
                scenario_of(after),
                after.card,
                ranks(before),
                ranks(after),
                self._awards_between(start, end),
                (event for _, event, _ in self._games.events(after, before.events)),
            ),
            ships=[
                pb.ShipChange(before=was.get(ship), after=is_now.get(ship))
                for ship in was | is_now
                if was.get(ship) != is_now.get(ship)
            ],
            rulings=[
                pb.RulingChoice(name=name, value=value)
                for name, value in sorted(rulings_of(after).items())
                if rulings_of(before).get(name) != value
            ],
        )

    def _awards_between(self, start: Scene, end: Scene) -> Iterable[tuple[int, pb.Award]]:
        if not start.afresh and not end.afresh:
            return awards_paid(self._games, end.game, start.game.events)
        paid, due = self._worth(start), self._worth(end)
        return ((0, a if key_of(a) in paid else due[key_of(a)]) for a in differences(paid, due))

    def _worth(self, scene: Scene) -> Worth:
        if scene.afresh:
            return keyed(scene.afresh.awards)
        worth: Worth = {}
        for _, award in awards_paid(self._games, scene.game):
            pay(worth, award)
        return worth

    def list_disputes(
        self, caller: Caller, request: pb.ListDisputesRequest
    ) -> pb.ListDisputesResponse:
        game = self._games.view(request.game_id, caller)
        page, token = page_of(request, disputes_of(self._games, game, open_only=request.open_only))
        past = self._games.past(game)
        for view in page:
            if not view.verdict:
                add_prospects(view, past)
        return pb.ListDisputesResponse(disputes=page, next_page_token=token)


def _facts_meeting(ledger: Ledger, wanted: bytes) -> dict[int, dict[str, object]]:
    """By id, the last recorded first, the rows for each one's view."""
    deeds = facts_meeting(record_in(ledger), pb.FactFilter.FromString(wanted))
    newest_first = sorted(deeds, key=lambda deed: -deed.facts[0].fact)
    return {x.facts[0].fact: {"rows": x.facts, "awards": x.awards} for x in newest_first}


def _rolls_meeting(ledger: Ledger, player: str, purpose: str, weighed: bool) -> list[pb.RollRow]:
    return list(rolls_meeting(record_in(ledger), player, purpose, weighed=weighed))


def _life_asked_for(ledger: Ledger, request: pb.GetShipHistoryRequest) -> Life:
    name = request.name[:200]
    if life := life_of(ledger, lambda ship: ship.id == request.id or fold(ship.name) == fold(name)):
        return life
    names = (ship.name for ship in score_afresh(ledger).ships.values())
    message = f'No ship "{name or request.id}" has been in play.{suggestion(name, names)}'
    raise Refusal(pb.REASON_UNKNOWN_SHIP, message, field="ship")


def _asked_about(ledger: Ledger, request: pb.ExplainRequest) -> dict[AwardKey, list[int]]:
    if request.HasField("player"):
        return ledger.recall(_payments, "player", ledger.game.card.player(request.player).name)
    check_event(ledger.game, request.event, "event")
    if award := ledger.payments.get(request.event):
        return {key_of(award): _payments(ledger, "fact", award.fact)[key_of(award)]}
    return _payments(ledger, "fact", ledger.fact_behind(request.event).id)


def _payments(ledger: Ledger, field: str, value: object) -> dict[AwardKey, list[int]]:
    """For each award that has this in a field, the events that paid and revised it."""
    payments: dict[AwardKey, list[int]] = {}
    for number, award in ledger.payments.items():
        if getattr(award, field) == value:
            payments.setdefault(key_of(award), []).append(number)
    return payments
