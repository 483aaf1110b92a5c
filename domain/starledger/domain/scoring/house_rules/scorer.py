"""A scenario's scorer, with a rules file's happenings and awards laid over it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.happenings import form_name
from starledger.common.messages import copied
from starledger.common.points import written
from starledger.common.refusal import bad_value
from starledger.common.words import fold, listed
from starledger.domain.game.basics.rulings import ruling_name
from starledger.domain.game.contracts.scenario import Evidence, Judgement, Lives, Scorer
from starledger.domain.game.state.scorecard import Scorecard, side_of
from starledger.domain.scoring.custom import checked_custom
from starledger.domain.scoring.house_rules.awards import HouseAward
from starledger.domain.scoring.house_rules.deeds import Deed, changed_ship, other_deed, volley_deed
from starledger.domain.scoring.house_rules.problems import unknown
from starledger.domain.scoring.revisions import kind_of_award

Payees = Iterable[tuple[str, Mapping[str, int]]]
"""Players, each with their share of a fact's numbers."""


@dataclass(frozen=True)
class Overlay:
    """What a rules file does to the scoring, whatever the rulings."""

    title: str
    forms: Mapping[str, pb.HappeningForm]
    own_happenings: frozenset[str]
    awards: Sequence[HouseAward]
    off: frozenset[str]
    """The kinds of the scenario's own awards that are not paid."""
    sides: Sequence[str]
    pays_sides: bool

    @cached_property
    def earned_by(self) -> dict[str, list[HouseAward]]:
        return {name: [x for x in self.awards if name in x.on] for name in self.forms}

    @cached_property
    def notes_attackers(self) -> bool:
        """Whether any award goes to whoever hit a ship last."""
        awards = (x for x in self.awards if x.to == "player")
        return any(self.forms[name].befalls for award in awards for name in award.on)


class HouseScorer:
    """What has been paid once is noted on the scorecard, so corrections need to know nothing."""

    def __init__(self, base: Scorer, overlay: Overlay, rulings: Mapping[str, str]) -> None:
        self._base, self._overlay, self._rulings = base, overlay, rulings
        self._rounding = rulings.get("share-rounding", "conserve")
        self.turn_length = base.turn_length

    def judge(self, card: Scorecard, fact: pb.Fact) -> Judgement:
        overlay, name = self._overlay, form_name(fact)
        form = overlay.forms.get(name)
        if form is None or form.custom != fact.HasField("custom"):
            raise unknown("happening", name, (each.replace("_", "-") for each in overlay.forms))
        if name == "join":
            fact = self._on_a_named_side(fact)
        if name in overlay.own_happenings:
            Time.of(fact.at).check(self.turn_length)
            outcome, awards = checked_custom(card, fact, form), []
        else:
            outcome, own = self._base.judge(card, fact)
            off = overlay.off
            awards = [x for x in own if kind_of_award(x) not in off] if off else list(own)
        for rules, deed in self._deeds(card, fact, form, outcome):
            for rule in rules:
                awards += self._pay(rule, card, fact, deed, outcome)
        return Judgement(outcome, awards)

    def _on_a_named_side(self, fact: pb.Fact) -> pb.Fact:
        """The join, with its side spelled as the file has it."""
        side, sides = fact.join.side, self._overlay.sides
        if not (side and sides):
            return fact
        named = next((each for each in sides if fold(each) == fold(side)), None)
        if named is None:
            raise bad_value("side", f'The sides are {listed(sides)}, not "{side[:100]}".')
        fact = copied(fact)
        fact.join.side = named
        return fact

    def _deeds(
        self, card: Scorecard, fact: pb.Fact, form: pb.HappeningForm, outcome: pb.Outcome
    ) -> list[tuple[Sequence[HouseAward], Deed]]:
        """A hit that takes a ship's last box counts as its being destroyed, too.

        A rule for both is paid once, since an award is known by its fact, player and rule.
        """
        overlay = self._overlay
        rules = [x for x in overlay.earned_by[form.name] if not _is_spent(x, card)]
        if form.name != "hit":
            deed = other_deed(card, fact, form, changed_ship(fact, outcome)) if rules else None
            return [(rules, deed)] if deed else []
        if not outcome.ships:
            return []
        after = outcome.ships[0]
        is_fatal = after.HasField("departure")
        if not (rules or is_fatal or overlay.notes_attackers):
            return []
        if not (deed := volley_deed(card, fact.hit, after, self._rounding)):
            return []
        if overlay.notes_attackers:
            after.last_hit_by[:] = deed.doers
        if not is_fatal:
            return [(rules, deed)]
        losses = overlay.earned_by.get("destroyed", ())
        losses = [x for x in losses if "hit" not in x.on and not _is_spent(x, card)]
        return [(rules, deed), (losses, Deed({}, {each: {} for each in deed.doers}, deed.ship))]

    def _points(self, rule: HouseAward) -> Decimal:
        changed = self._rulings.get(ruling_name(rule.rule))
        return rule.points if changed is None else Decimal(changed)

    def _pay(
        self, rule: HouseAward, card: Scorecard, fact: pb.Fact, deed: Deed, outcome: pb.Outcome
    ) -> list[pb.Award]:
        ship, whole = deed.ship, deed.numbers
        bpv = ship.bpv if ship else 0
        if any(whole.get(name, bpv) < least for name, least in rule.at_least):
            return []
        if rule.once == "ship" and ship and rule.rule in ship.earned:
            return []
        points, awards = self._points(rule), []
        payees = _payees(rule, card, deed)
        if self._overlay.pays_sides and rule.to != "enemies":
            payees = _with_their_sides(payees, card, deed, outcome)
        for player, share in payees:
            count = share.get(rule.per, bpv) if rule.per else 1
            has_a_part = all(share.get(name, 1) for name, least in rule.at_least if least)
            if not (points and count and has_a_part) or _has_had(rule, card, player):
                continue
            award = pb.Award(
                fact=fact.id,
                at=fact.at,
                player=player,
                rule=rule.rule,
                points=written(points * count),
                ship=ship.name if ship else "",
            )
            working = award.custom
            working.title, working.each = rule.title, written(points)
            if rule.per:
                working.per, working.count = rule.per, count
                working.whole = whole.get(rule.per, bpv)
            awards.append(award)
        if rule.once and awards:
            _note_payment(rule, card, ship, [award.player for award in awards], outcome)
        return awards

    def evidence(self, card: Scorecard, lives: Lives, award: pb.Award) -> Evidence:
        overlay = self._overlay
        rule = next((x for x in overlay.awards if x.rule == award.rule), None)
        if rule is None or not award.HasField("custom"):
            return self._base.evidence(card, lives, award)
        rule, working = rule._replace(points=self._points(rule)), award.custom
        reasons, facts = [f"{rule.rule} of {overlay.title}, {rule.title}: {rule}."], []
        earner = award.player
        if overlay.pays_sides:
            earner = side_of(card.player(award.player))
            reasons.append(f"{award.player} plays for {earner}, and has that side's points.")
        if working.whole != working.count:
            shared = f"{earner}'s share of {working.whole} {working.per} is {working.count}"
            reasons.append(f"{shared}, by damage rolled, with share-rounding={self._rounding}.")
        if ship := card.ships.get(fold(award.ship)):
            if ship.owner and (rule.to != "player" or "bpv" in (rule.per, *dict(rule.at_least))):
                reasons.append(f"{ship.name} was launched by {ship.owner}, at BPV {ship.bpv}.")
                facts.append(ship.id)
            if rule.to == "player" and "hit" not in rule.on and award.player in ship.last_hit_by:
                facts += [fact.id for fact in lives[ship.id] if fact.HasField("hit")][-1:]
        return Evidence(reasons, facts)

    def look_alike(self, one: pb.Fact, other: pb.Fact) -> bool:
        if form_name(one) in self._overlay.own_happenings:
            return one.custom == other.custom and one.at == other.at
        return self._base.look_alike(one, other)


def _payees(rule: HouseAward, card: Scorecard, deed: Deed) -> Payees:
    ship = deed.ship
    if rule.to == "player" or ship is None:
        return deed.doers.items()
    if rule.to == "enemies":
        owner = card.players.get(fold(ship.owner), pb.Player(name=ship.owner))
        present = (each for each in card.players.values() if not each.left)
        return [(each.name, deed.numbers) for each in present if side_of(each) != side_of(owner)]
    player = ship.owner if rule.to == "owner" else ship.controller
    return [(player, deed.numbers)] if player else []


def _with_their_sides(payees: Payees, card: Scorecard, deed: Deed, outcome: pb.Outcome) -> Payees:
    """All who play on the payees' sides, each with their side's share. One may be joining."""
    players = {fold(each.name): each for each in outcome.players} | card.players
    shares = defaultdict[str, Counter[str]](Counter)
    for name, share in payees:
        shares[side_of(players[fold(name)])].update(share)
    for player in players.values():
        if not player.left and (side := shares.get(side_of(player))) is not None:
            yield player.name, {name: min(side[name], most) for name, most in deed.numbers.items()}


def _is_spent(rule: HouseAward, card: Scorecard) -> bool:
    return rule.once == "game" and any(rule.rule in each.earned for each in card.players.values())


def _has_had(rule: HouseAward, card: Scorecard, name: str) -> bool:
    player = card.players.get(fold(name)) if rule.once == "player" else None
    return bool(player and rule.rule in player.earned)


def _note_payment(
    rule: HouseAward, card: Scorecard, ship: pb.Ship | None, paid: list[str], outcome: pb.Outcome
) -> None:
    if rule.once == "ship" and ship:
        if all(each.id != ship.id for each in outcome.ships):
            outcome.ships.append(copied(ship))
        next(each for each in outcome.ships if each.id == ship.id).earned.append(rule.rule)
        return
    for name in paid:
        if all(each.name != name for each in outcome.players):
            outcome.players.append(card.player(name))
        next(each for each in outcome.players if each.name == name).earned.append(rule.rule)
