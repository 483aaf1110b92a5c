"""When a passing seat is asked after all, and why. A need is a rule system's reason to ask."""

from collections.abc import Sequence
from functools import partial

from starledger import v1 as pb
from starledger.common.messages import changed
from starledger.domain.game.contracts.rules import Need, Occasion, Rules
from starledger.domain.game.contracts.umpire import Umpire
from starledger.domain.game.draft import Draft
from starledger.domain.game.game import Game


def why_asked(game: Game, rules: Rules, passing: pb.Pass, prompt: pb.Prompt) -> str:
    """Why a pass does not answer a prompt, in a few words. Empty if it does."""
    if passing.stop.cause:
        return passing.stop.cause
    if prompt.question in passing.still_ask:
        return "you chose to be asked this"
    if prompt.question == pb.QUESTION_PLAN:
        return ""
    return rules.why_not_pass(game.public, passing, prompt)


def needs_of(
    draft: Draft, seat: str, prompt: pb.Prompt | None, news: Sequence[pb.Event] = ()
) -> list[Need]:
    prefix, passing = _of_this_turn(draft), draft.play.passes.get(seat, pb.Pass())
    noticed = {key.removeprefix(prefix) for key in passing.noticed}
    known = partial(draft.game.known_to, seat)
    occasion = Occasion(prompt or pb.Prompt(seat=seat), news, noticed, known)
    needs = draft.rules.needs(draft.game.public, occasion)
    return [need._replace(key=prefix + need.key) for need in needs]


def _of_this_turn(draft: Draft) -> str:
    """The prefix of the keys of this turn's needs."""
    return f"{draft.game.clock.turn}: "


def stop_for_needs(
    draft: Draft, umpire: Umpire, prompts: Sequence[pb.Prompt], news: Sequence[pb.Event]
) -> None:
    """Stop each `when_needed` pass that has a need which it has not stopped for this turn."""
    asked = {prompt.seat: prompt for prompt in prompts}
    for seat in draft.play.seats:
        passing = draft.play.passes.get(seat)
        if passing is None or not passing.when_needed:
            continue
        needs = needs_of(draft, seat, asked.get(seat), news)
        if fresh := [need for need in needs if need.key not in passing.noticed]:
            stop = _as_one([passing.stop, *(need.stop for need in fresh if not need.is_news)])
            cause = stop.cause or _as_one([need.stop for need in fresh]).cause
            earlier = (key for key in passing.noticed if key.startswith(_of_this_turn(draft)))
            noticed = dict.fromkeys([*earlier, *(need.key for need in fresh)])
            goes_on = changed(passing, stop=stop, noticed=noticed)
            umpire.confide(seat, pb.Event(woken=pb.Woken(cause=cause, goes_on=goes_on)))


def _as_one(stops: Sequence[pb.PassStop]) -> pb.PassStop:
    """Of several causes that have one target, the first stands for all."""
    firsts: dict[str, pb.PassStop] = {}
    for stop in stops:
        if stop.cause and not stop.needless:
            firsts.setdefault(stop.target or stop.cause, stop)
    if not firsts:
        return next((each for each in stops if each.needless), pb.PassStop())
    return pb.PassStop(
        cause="; ".join(each.cause for each in firsts.values()),
        target=next((each.target for each in firsts.values() if each.target), ""),
    )
