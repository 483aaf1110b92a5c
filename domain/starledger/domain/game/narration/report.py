"""A situation report, cut to its length."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.words import count
from starledger.domain.game.contracts.scenario import Scenario
from starledger.domain.game.game import Game
from starledger.domain.game.narration.news import Happening, Line, News, Worth
from starledger.domain.game.narration.situation import Situation

LONGEST_LINE = 400
_ROOM_FOR_A_HEADING = 50
"""In characters, with its blank line and a note of the lines that are left out."""


class Section(NamedTuple):
    name: str
    heading: str
    lines: Sequence[Line]


def sections_of(
    game: Game,
    scenario: Scenario,
    situation: Situation,
    happenings: Iterable[Happening],
    summary: pb.GameSummary,
    winners: Sequence[str],
) -> list[Section]:
    sightings, seat = situation.sightings(), situation.seat
    own = [each.unit for each in sightings if situation.owns(each)]
    own += [ship.name for ship in game.card.ships.values() if ship.controller == seat]
    news = News(scenario, game.play is not None, seat, own)
    news.follow(happenings)
    return [
        Section("due", "What is due", situation.due(summary, winners)),
        Section("news", "What happened", news.lines),
        Section("position", "Where things stand", list(map(situation.sighting_line, sightings))),
        Section("score", "Score", situation.score(summary, news.points)),
        Section("plan", "Your plan", situation.plan()),
    ]


def _clipped(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def _kept(sections: Sequence[Section], room: int, longest: int) -> set[tuple[int, int]]:
    """The section and row of each line that fits, taking the worthiest first.

    Among equals, the latest lines of news are kept, and the first lines of other sections.
    """
    ranked = sorted(
        (-line.worth, len(section.lines) - row if section.name == "news" else row, number, row)
        for number, section in enumerate(sections)
        for row, line in enumerate(section.lines)
    )
    kept = set()
    for *_, number, row in ranked:
        room -= min(len(sections[number].lines[row].text), longest) + 1
        if room < 0:
            break
        kept.add((number, row))
    return kept


def lay_out(report: pb.Report, title: str, sections: Sequence[Section], length: int) -> None:
    """Fill in a report's words, so that its text has at most `length` characters."""
    longest = max(min(LONGEST_LINE, length // 6), length // 50)
    sections = [section for section in sections if section.lines]
    report.title = _clipped(title, longest)
    kept = _kept(
        sections, length - len(report.title) - _ROOM_FOR_A_HEADING * len(sections), longest
    )
    for number, (name, heading, lines) in enumerate(sections):
        whole = [line.text for row, line in enumerate(lines) if (number, row) in kept]
        told = [_clipped(text, longest) for text in whole]
        if missing := len(lines) - len(told):
            told.append(f"({count(missing, 'line')} left out)")
        report.abridged |= told != whole
        report.sections.add(name=name, heading=heading, lines=told)
    parts = ("\n".join([f"{each.heading}:", *each.lines]) for each in report.sections)
    report.text = "\n\n".join([report.title, *parts])


def with_a_gap(sections: Sequence[Section], first: int, last: int) -> list[Section]:
    """The sections, with a line to say that some events were too far back to be read."""
    gap = Line(f"Events {first} to {last} are too far back to tell. History has them.", Worth.VITAL)
    return [s._replace(lines=[gap, *s.lines]) if s.name == "news" else s for s in sections]
