"""Entering a score sheet into a game: whole, or not at all and with every bad row named."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from starledger import v1 as pb
from starledger.app.writing.commit_builder import CommitBuilder
from starledger.app.writing.signatures import UNSIGNED, Signed
from starledger.common import limits
from starledger.common.clock import START, Time
from starledger.common.messages import copied
from starledger.common.progress import Progress, unheeded
from starledger.common.refusal import Refusal, bad_value
from starledger.common.words import count, fold, suggestions
from starledger.domain.game.basics.rulings import choose, chosen, defaults
from starledger.domain.game.contracts.scenario import Scenario
from starledger.domain.game.decide import decide
from starledger.domain.game.draft import Draft
from starledger.domain.game.game import Game
from starledger.domain.game.table.reporting import record_fact
from starledger.domain.game.table.slips import likely_meant
from starledger.formats.sheet import RULES_ROW, Line, Sheet, read_sheet
from starledger.scenarios import scenario_for

MAX_PROBLEMS = 10_000
MAX_SUGGESTIONS = 100


def require_sheets(scenario: Scenario, field: str = "sheet") -> None:
    scenario.require_package()
    if not scenario.sheet:
        raise bad_value(field, f"There are no score sheets for {scenario.title}.")


def sheet_for(scenario: Scenario, data: bytes, clock: Time = START) -> Sheet:
    require_sheets(scenario)
    return read_sheet(data, scenario.forms, clock)


def found_from_sheet(
    game_id: str,
    setup: pb.Setup,
    sheet: Sheet,
    request_id: str,
    progress: Progress = unheeded,
    signed: Signed = UNSIGNED,
) -> CommitBuilder:
    """Begin a game with a sheet. The set-up's rulings outrank the sheet's."""
    scenario = scenario_for(setup)
    rulings, problems = _rulings_of(sheet, scenario, in_force=None)
    rulings |= chosen(scenario.choices(), setup.rulings)
    setup = copied(setup)
    setup.rulings.clear()
    setup.rulings.update(rulings)
    builder = CommitBuilder.found(game_id, pb.Create(setup=setup), request_id, signed=signed)
    _enter(builder, sheet, problems, progress)
    return builder


def require_importer(builder: CommitBuilder) -> None:
    """Whether this sender may add any sheet to this game."""
    require_sheets(builder.scenario)
    decide(builder.scratch(), pb.Command(transcribe=pb.Transcribe()))


def add_sheet(builder: CommitBuilder, sheet: Sheet) -> None:
    _, problems = _rulings_of(
        sheet,
        builder.scenario,
        defaults(builder.scenario.values) | builder.scenario.in_force(builder.game),
    )
    _enter(builder, sheet, problems, unheeded)
    if not sheet.lines:
        raise Refusal(pb.REASON_BAD_SHEET, "The sheet has no happenings to import.", field="sheet")


def _rulings_of(
    sheet: Sheet, scenario: Scenario, in_force: Mapping[str, str] | None
) -> tuple[dict[str, str], list[pb.Problem]]:
    rulings: dict[str, str] = {}
    problems, in_the_file = [], _set_by_the_file(scenario)
    for row, name, value in sheet.rulings:
        try:
            if fold(name) == RULES_ROW:
                _require_a_file(scenario, value)
                continue
            choice = choose(scenario.choices(), name, value)
            if rulings.setdefault(choice.name, choice.value) != choice.value:
                raise bad_value("ruling", f"An earlier row set {choice.name} otherwise.")
            if in_force and in_force[choice.name] != choice.value:
                message = f"This game is played with {choice.name}={in_force[choice.name]}."
                raise bad_value(
                    "ruling", f"{message} Drop the row, or start a game from the sheet."
                )
            if not in_force and (own := in_the_file.get(choice.name, choice.value)) != choice.value:
                sheet.notices.append(
                    f"Row {row} sets {choice.name}={choice.value}, where the rules file has {own}."
                )
        except Refusal as refusal:
            problems.append(refusal.as_problem(row=row))
    return rulings, problems


def _set_by_the_file(scenario: Scenario) -> dict[str, str]:
    usual = defaults((scenario.base or scenario).choices())
    return dict(defaults(scenario.choices()).items() - usual.items())


def _require_a_file(scenario: Scenario, title: str) -> None:
    """Whoever gives another file means to."""
    if not scenario.house_rules:
        message = f'This sheet is for the rules "{title[:100]}". Give their file, or drop the row.'
        raise bad_value("ruling", message)


def _enter(
    builder: CommitBuilder, sheet: Sheet, problems: list[pb.Problem], progress: Progress
) -> None:
    scratch = builder.scratch()
    for line in sheet.lines if builder.game.created.whole_turns else ():
        line.fact.at.impulse = line.stated.impulse  # Its reader could not know that none is meant.
    sheet.notices = list(dict.fromkeys([*sheet.notices, *_near_names(builder.game, sheet.lines)]))
    problems = [*problems, *sheet.problems]
    if problems:
        problems += _impossible_rows(scratch, sheet.lines, progress)
    else:
        try:
            builder.transcribe([line.fact for line in sheet.lines], progress)
            return
        except Refusal:
            if not (problems := _impossible_rows(scratch, sheet.lines, progress)):
                raise
    problems.sort(key=lambda problem: problem.row)
    message = f"The sheet has {count(len(problems), 'problem')}, so none of it was taken."
    raise Refusal(pb.REASON_BAD_SHEET, message, field="sheet", problems=problems[:MAX_PROBLEMS])


def _near_names(game: Game, lines: list[Line]) -> Iterator[str]:
    """A sheet cannot be asked, so a launch by nearly a known name gets a notice."""
    known = {key: player.name for key, player in game.card.players.items()}
    for line in lines:
        name = line.fact.launch.player or line.fact.join.player
        if name and fold(name) not in known and len(known) <= limits.PLAYERS:
            if line.fact.HasField("launch") and (meant := likely_meant(name, known.values())):
                yield f'Row {line.row} makes "{name}" a new player, apart from "{meant}".'
            known[fold(name)] = name


def _impossible_rows(draft: Draft, lines: list[Line], progress: Progress) -> list[pb.Problem]:
    """Try every row, but do not blame one for the fault of another."""
    problems: list[pb.Problem] = []
    floor, above = draft.game.latest, None
    for done, line in enumerate(lines, 1):
        progress(done, len(lines))
        fact, time = copied(line.fact), Time.of(line.fact.at)
        # The reader has named any row that went back, and a repeated bad time is not news.
        if floor <= time < draft.game.latest or time == above:
            fact.at.CopyFrom(draft.game.latest.message())
        above = time
        try:
            if line.sound:
                with suggestions(wanted=len(problems) < MAX_SUGGESTIONS):
                    record_fact(draft, fact)
                draft.events.clear()
                continue
        except Refusal as refusal:
            problems.append(refusal.as_problem(row=_row_at_fault(draft, line, refusal.field)))
        with suppress(Refusal), suggestions(wanted=False):
            record_fact(draft, _stand_in(fact, line.row))
        if len(problems) >= MAX_PROBLEMS:
            break
    return problems


def _row_at_fault(draft: Draft, line: Line, column: str) -> int:
    for row, hit in line.parts:
        if column == "player":
            player = draft.game.card.players.get(fold(hit.attackers[0].player))
            if not player or not player.HasField("force"):
                return row
        elif column == "weapons" and hit.weapons:
            return row
    return line.row


def _stand_in(bad: pb.Fact, row: int) -> pb.Fact:
    """What a bad row surely did to its ship, so that later rows can be judged fairly."""
    if bad.HasField("launch"):
        player, ship = bad.launch.player or f"row {row}", bad.launch.ship or f"row {row}"
        launch = pb.Launch(player=player, ship=ship, bpv=1, weapons=bad.launch.weapons or None)
        return pb.Fact(launch=launch)
    if bad.HasField("hit"):
        terrain = pb.Fact(hit=bad.hit)
        terrain.hit.ClearField("attackers")
        return terrain
    return pb.Fact()
