"""Whether a recorded event is of a kind and a form that its game can have."""

import re
from collections.abc import Callable, Mapping, Sequence

from google.protobuf.timestamp_pb2 import Timestamp

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.refusal import Refusal
from starledger.common.words import check_name
from starledger.domain.game.access.roles import STRONGEST_FIRST
from starledger.domain.game.basics.rulings import chosen
from starledger.domain.game.contracts.details import FAMILIES
from starledger.domain.game.contracts.scenario import SCENARIO_NAME, Scenario
from starledger.domain.game.game import Game
from starledger.domain.game.lifecycle import upgrades
from starledger.domain.game.record.audiences import is_erasable
from starledger.domain.game.record.envelopes import opened
from starledger.domain.scoring.audit.bad_event import Wrong
from starledger.domain.scoring.house_rules.variant import under

YEAR_9000 = 221_845_392_000
LONGEST_OUTAGE = 100 * 365 * 24 * 3600

_SECRET = ("seed_chosen", "order_given", "pass_set", "woken", "noted", "plan_filed", "plan_noted")
_MAY_BE_SECRET = (*_SECRET, "mustered", "talked", *FAMILIES)
_OF_PLAY = (
    *("seat_changed", "mustered", "started", "prompted", "order_sealed", "pass_changed"),
    *("defaults_set", "overridden", "fact_set_aside", "planned", "deadline_set", "timed_out"),
    *("prompt_reopened", "consent_asked", "consent_given", "request_closed"),
    *FAMILIES,
)
_AS_PIP_SPELLS = re.compile(r"[A-Za-z0-9._!+-]{1,100}")
_VERDICTS = (pb.VERDICT_UPHELD, pb.VERDICT_REJECTED, pb.VERDICT_WITHDRAWN)


def check_date(time: Timestamp, fault: str) -> None:
    if not (0 <= time.seconds < YEAR_9000 and 0 <= time.nanos < 10**9):
        raise Wrong(fault)


def check_secrets(commit: pb.Commit, body: pb.CommitBody) -> None:
    for _, secrets in opened(commit, body) if commit.envelopes else ():
        if any(event.WhichOneof("kind") not in _MAY_BE_SECRET for event in secrets.events):
            raise Wrong("an envelope of its commit holds an event that is never secret")


def check_erasures(body: pb.CommitBody, earlier: Sequence[pb.Commit]) -> None:
    """A command to erase has just one, and it is of a message."""
    erasures = [each.talk_erased for each in body.events if each.HasField("talk_erased")]
    if len(erasures) != body.command.HasField("erase"):
        raise Wrong("its commit erases other than what it was asked to")
    for erased in erasures:
        is_there = 0 < erased.commit <= len(earlier)
        said = pb.CommitBody.FromString(earlier[erased.commit - 1].body if is_there else b"")
        if not is_erasable(said) or not 0 <= erased.event - said.first_event < len(said.events):
            raise Wrong("its commit erases something that is not a message")


def _too_new(refusal: Refusal) -> Refusal:
    return Refusal(pb.REASON_TOO_NEW, f"{refusal} A newer Starledger may have it.")


def check_rulings(scenario: Scenario, rulings: Mapping[str, str], *, refereed: bool) -> None:
    """They need not all be there, since some may be newer than the game."""
    offered = scenario.choices(refereed)
    if scenario.missing:  # Its package may have any others.
        rulings = {each.name: rulings[each.name] for each in offered if each.name in rulings}
    if chosen(offered, rulings) != dict(rulings):
        raise Wrong("it misspells a ruling")


def _check_first_rulings(scenario: Scenario, created: pb.GameCreated) -> None:
    try:
        check_rulings(scenario, created.setup.rulings, refereed=created.setup.refereed)
    except Refusal as refusal:
        if created.rules_version <= upgrades.RULES_VERSION:
            raise
        raise _too_new(refusal) from None


def _check_package(scenario: Scenario, created: pb.GameCreated) -> None:
    """Or a record could be spared its scorer's checks by saying that the scorer is missing."""
    package = created.package
    if not created.HasField("package"):
        if scenario.package:
            raise Wrong(f"it does not name the package that {scenario.title} comes from")
        return
    if not scenario.package:
        raise Wrong(f"it names a package, but {scenario.title} is built in")
    check_name(package.title, "scenario's title")
    is_spelled = all(map(_AS_PIP_SPELLS.fullmatch, (package.name, package.version)))
    if not is_spelled or not SCENARIO_NAME.fullmatch(created.setup.scenario):
        raise Wrong("no package or scenario can have such a name")


def checked_scenario(
    created: pb.GameCreated, find_scenario: Callable[[pb.GameCreated], Scenario]
) -> Scenario:
    """That of a game which can have been created so."""
    setup = created.setup
    try:
        scenario = find_scenario(created)
    except Refusal as refusal:
        raise _too_new(refusal) from None
    _check_package(scenario, created)
    scenario = under(scenario, setup.rules)
    if (
        setup.rules or scenario.package or created.HasField("victory")
    ) and created.victory != scenario.victory:
        raise Wrong(f"who wins is not as in {scenario.title}")
    check_name(setup.title, "title")
    if setup.arbiter not in (pb.ARBITER_HOST, pb.ARBITER_VOTE):
        raise Wrong("it does not say who decides disputes")
    if not (scenario.referee if setup.refereed else scenario.table):
        raise Wrong(f"{scenario.title} is not played that way")
    if setup.refereed != bool(created.dice_commitment):
        raise Wrong("a game begins with dice if it is refereed, and only then")
    _check_first_rulings(scenario, created)
    if created.rules_version < 1:
        raise Wrong("it names no version of the rules")
    scorer = scenario.scorer(created.scorer_version, setup.rulings)
    if created.whole_turns == bool(scorer.turn_length):
        raise Wrong(f"its clock is not that of {scenario.title}")
    return scenario


def require_numbered(game: Game, claimed: int) -> None:
    if claimed != game.events + 1:
        raise Wrong(f"it claims the number {claimed}")


def check_housekeeping(game: Game, kind: str | None, event: pb.Event, turn_length: int) -> None:
    """The game's next event, which is no part of its score."""
    if kind in _SECRET or (kind in _OF_PLAY and not game.play):
        raise Wrong("it does not belong in the public record of this game")
    if kind in _OF_PLAY and game.ended:
        raise Wrong("it comes after the end of the game")
    _check_times(event)
    match kind:
        case "game_reopened" if game.play or not game.ended:
            raise Wrong("only a table game that has ended can be reopened")
        case "vote_recalled" if event.vote_recalled.id not in game.disputes:
            raise Wrong("it is about a dispute that is not there")
        case "game_created" if game.events:
            raise Wrong("the game was created already")
        case "rules_upgraded" if event.rules_upgraded.rules_version <= game.rules_version:
            raise Wrong("it upgrades the game to rules that are no newer")
        case "clock_set":
            Time.of(event.clock_set).check(turn_length)
        case "access_granted":
            require_numbered(game, event.access_granted.id)
            if event.access_granted.role not in STRONGEST_FIRST:
                raise Wrong("it grants no role")
        case "dispute_opened":
            require_numbered(game, event.dispute_opened.id)
        case "dispute_closed":
            _check_closing(game, event.dispute_closed)


def _check_closing(game: Game, closed: pb.DisputeClosed) -> None:
    if closed.verdict not in _VERDICTS:
        raise Wrong("it closes a dispute with no verdict")
    if closed.dispute not in game.disputes:
        raise Wrong("it closes a dispute that is not there")


def _check_times(event: pb.Event) -> None:
    for wait in (event.prompted.wait, event.deadline_set.wait):
        check_date(wait.deadline, "it has an impossible deadline")
    for pending in (event.dispute_opened, event.vote_recalled, event.consent_asked):
        check_date(pending.closes, "it has an impossible closing time")
    if not 0 <= event.time_given_back.seconds < LONGEST_OUTAGE:
        raise Wrong("it gives back an impossible time")
