"""A prompt in words: what may be done, what happens otherwise, and what to type."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.cli.systems import system_of
from starledger.cli.terminal import say
from starledger.domain.game.clock import Time
from starledger.domain.game.play_by_play import pass_told, question_told
from starledger.domain.game.words import listed
from starledger.domain.scenarios import find_scenario


def waiting(view: pb.BoardView) -> str:
    if view.game.stage == pb.STAGE_MUSTERING:
        if not find_scenario(view.game.setup.scenario).refereeing.musters:
            return f"Waiting for {'the host to start the game' if view.seats[1:] else 'players'}."
        ready = {muster.player for muster in view.musters}
        idle = [seat.name for seat in view.seats if seat.name not in ready]
        if idle:
            return f"Waiting for {listed(idle)} to muster."
        if len({muster.side for muster in view.musters}) < 2:
            return "Waiting for fleets on two sides."
        return "Waiting for the host to start the game."
    if not (asked := [each.prompt for each in view.prompts if not each.prompt.answered]):
        return "" if view.game.stage == pb.STAGE_PLAYING else "The game has ended."
    seats = listed([each.seat for each in asked])
    return f"Waiting for {seats} to {question_told(asked[0].question)}."


def describe(
    view: pb.BoardView,
    seat: str,
    prompt: pb.PromptView | None,
    draft: pb.Order | None,
    flag: str,
    in_full: bool,
) -> None:
    """`flag` ends each command that is offered."""
    system = system_of(view)
    now = f"{Time.of(view.game.clock)} " if view.game.stage == pb.STAGE_PLAYING else ""
    if prompt and prompt.WhichOneof("options") and not prompt.prompt.answered:
        say(f"{now}{prompt.text}")
        system.offer(view, prompt, in_full).say(flag)
    else:
        say(f"{now}{waiting(view)}")
    if prompt and prompt.HasField("sealed"):
        label = f"Sealed for prompt {prompt.prompt.id}, and open to change"
        _order(label, system.order_words(prompt.sealed))
    if draft:
        _order("Drafted", system.order_words(draft))
        say(f"To send it: starledger order seal{flag}")
    if seat in view.passes:
        say(f"{seat} is passing until {pass_told(view.passes[seat])}.")


def _order(label: str, lines: Sequence[str]) -> None:
    say(f"{label}:" + ("".join(f"\n  {line}" for line in lines) or " the default."))
