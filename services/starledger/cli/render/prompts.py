"""A prompt in words: what may be done, what happens otherwise, and what to type."""

import shlex
from collections.abc import Sequence

from starledger import v1 as pb
from starledger.cli.render.terminal import say
from starledger.cli.render.waits import wait_told
from starledger.cli.systems.interface import Plans
from starledger.cli.systems.registry import system_of
from starledger.client import Game
from starledger.common.clock import Time
from starledger.common.phrases import pass_told, question_told
from starledger.common.words import listed


def waiting(view: pb.BoardView) -> str:
    if view.game.stage == pb.STAGE_MUSTERING:
        if not view.game.musters:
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
    game: Game,
    view: pb.BoardView,
    prompt: pb.PromptView | None,
    seat: str,
    flag: str,
    in_full: bool,
) -> None:
    """`flag` ends each command that is offered."""
    system = system_of(view)
    now = f"{Time.of(view.game.clock)} " if view.game.stage == pb.STAGE_PLAYING else ""
    if prompt and prompt.HasField("default_order") and not prompt.prompt.answered:
        say(f"{now}{prompt.text}")
        if prompt.prompt.question == pb.QUESTION_PLAN and system.plans:
            _ask_for_a_plan(view, prompt, system.plans, flag)
        else:
            system.offer(game, view, prompt, in_full).say(flag)
        if prompt.no_choice:
            say("You have no choice here. You are asked so that nobody else can tell.")
    else:
        say(f"{now}{waiting(view)}")
    if told := wait_told(view):
        say(" ".join(told))
    if any(each.away for each in view.seats if each.name == seat):
        say(f"To be waited for again, send any order or plan{flag and f', with{flag}'}.")


def describe_pass(view: pb.BoardView, seat: str) -> None:
    if seat in view.passes:
        passing = view.passes[seat]
        say(f"{seat} is passing until {pass_told(passing)}.")
        if passing.stop.cause:
            say(f"The pass stops: {passing.stop.cause}.")
        if pb.QUESTION_BROADSIDE in system_of(view).questions.values() and _forgoes_fire(passing):
            say("Meanwhile your ships hold their fire and send no boarders.")


def _forgoes_fire(passing: pb.Pass) -> bool:
    chances = {pb.QUESTION_BROADSIDE, pb.QUESTION_BOARDING}
    return not passing.when_needed and not chances & set(passing.still_ask)


def _ask_for_a_plan(view: pb.BoardView, prompt: pb.PromptView, plans: Plans, flag: str) -> None:
    game, standing = view.game, prompt.plan
    if standing.stopped_by:
        say(f"  Play has stopped for your break: {standing.stopped_by}.")
    elif window := game.setup.window:
        last = game.clock.impulse + window - 1 - (game.clock.impulse - 1) % window
        say(f"  Play will then run to the end of impulse {min(last, game.turn_length)}.")
    example = plans.example(view, prompt)
    if standing.text:
        list_lines("The plan that stands", standing.text.splitlines())
        examples = [["--stand"], ["--edit"], ["--dry-run"]]
    else:
        say("No plan stands. Without one, your ships fly straight on and hold their fire.")
        examples = [example, [*example, "--dry-run"], ["--edit"], ["--stand"]]
    say("Type, for example:")
    for words in examples:
        say(f"  starledger plan {shlex.join(words)}{flag}")


def list_lines(label: str, lines: Sequence[str]) -> None:
    say(f"{label}:" + ("".join(f"\n  {line}" for line in lines) or " the default."))
