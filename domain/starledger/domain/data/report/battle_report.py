"""What a battle report says, and in which order."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence

from starledger import v1 as pb
from starledger.common.refusal import bad_value
from starledger.common.words import count, listed
from starledger.domain.data.reading import Reading
from starledger.domain.data.record import Record
from starledger.domain.data.report import bbcode, markdown, page
from starledger.domain.data.report import document as doc
from starledger.domain.data.report.course import Course
from starledger.domain.data.report.disputes import Case, cases_of
from starledger.domain.data.statistics import Sums
from starledger.domain.data.tables import player_rows
from starledger.domain.scoring.standings import ranked_sides, ranks

MOST_DAMAGE_ROWS, MOST_DISPUTES = 10, 20
SITE_LENGTH = 200

_MARKUPS = {
    pb.MARKUP_MARKDOWN: (markdown.write, "md", "text/markdown"),
    pb.MARKUP_BBCODE: (bbcode.write, "txt", "text/plain"),
    pb.MARKUP_HTML: (page.write, "html", "text/html"),
}
_SITE = re.compile(r"https?://([\w.-]+|\[[0-9a-f:.]+\])(:\d{1,5})?(/[\w.~%/-]*)?", re.ASCII | re.I)
"""It has no room for a password, a query or a fragment, which is where a secret would be."""


def _checked_site(site: str) -> str:
    if site and (len(site) > SITE_LENGTH or not _SITE.fullmatch(site)):
        message = (
            "The site must be a web address such as https://club.example, "
            f'in up to {SITE_LENGTH} characters, with no "@", "?" or "#".'
        )
        raise bad_value("site", message)
    return site.rstrip("/")


class _Writer:
    def __init__(self, record: Record, signed_head: pb.SignedHead, site: str) -> None:
        self._record, self._game, self._signed_head = record, record.game, signed_head
        self._address = site and f"{site}/#/game/{record.game.id}"
        self._players = player_rows(record)

    def _linked(self, sentences: Sequence[str], label: str, path: str) -> doc.Line:
        text = " ".join(sentences)
        return [f"{text} ", doc.Link(label, self._address + path)] if self._address else [text]

    def blocks(self) -> Iterator[doc.Block]:
        course, sums = Course(self._record, self._players), Sums(self._record)
        cases = cases_of(self._record)
        disputed = dict.fromkeys((each.fact for each in cases), "")
        for deed in Reading(self._record):
            if (row := deed.facts[0]).fact in disputed:
                disputed[row.fact] = row.text
            course.add(deed)
            sums.add(deed)
        yield from self._introduction()
        yield from self._result()
        if chart := course.chart():
            yield from (doc.Heading("The score"), chart)
        if points := course.turning_points():
            yield doc.Heading("Turning points")
            lines = [self._linked(x.sentences, "Replay", f"/replay?at={x.fact}") for x in points]
            yield doc.Bullets(lines)
        yield from _figures(sums.statistics())
        yield from self._disputes(cases, disputed)
        yield from self._proof()

    def _introduction(self) -> Iterator[doc.Block]:
        game = self._game
        how = "refereed by the server" if game.play else "scored at the table"
        day = game.create_time.ToJsonString()[:10]
        told = f"{self._record.scenario.title}, {how}. Its record begins on {day}."
        if parent := game.created.parent.game_id:
            told += f" It is a fork of game {parent}."
        yield doc.Paragraph([told])

    def _verdict(self) -> str:
        game, won = self._game, [each.player for each in self._players if each.won]
        if game.stage == pb.STAGE_MUSTERING:
            return "The game has not started."
        if game.ended:
            verdict = f"{listed(won) or 'Nobody'} won, after {count(game.clock.turn, 'turn')}."
        else:
            lead = f"{listed(won) or 'Nobody'} {'are' if won[1:] else 'is'} ahead"
            verdict = f"{lead}, in turn {game.clock.turn}. The game has not ended."
        if game.disputes:
            verdict += f" This is provisional, with {count(len(game.disputes), 'dispute')} open."
        return verdict

    def _result(self) -> Iterator[doc.Block]:
        yield from (doc.Heading("Result"), doc.Paragraph([self._verdict()]))
        if sides := ranked_sides(self._game, self._record.scenario, ranks(self._game)):
            rows = [(str(x.rank), x.name, listed(x.players), x.total) for x in sides]
            yield doc.Table([">Place", "Side", "Players", ">Points"], rows)
        if self._players and len(sides) < len(self._players):
            places = [(str(x.place), x.player, x.points) for x in self._players]
            yield doc.Table([">Place", "Player", ">Points"], places)

    def _disputes(self, cases: Sequence[Case], facts: Mapping[int, str]) -> Iterator[doc.Block]:
        yield doc.Heading("Disputes")
        if not cases:
            yield doc.Paragraph(["There were none."])
            return
        if len(cases) > MOST_DISPUTES:
            yield doc.Paragraph([f"These are the last {MOST_DISPUTES} of {len(cases):,}."])
        yield doc.Bullets(
            [
                self._linked(x.sentences(facts), f"Dispute {x.id}", f"/disputes?dispute={x.id}")
                for x in cases[-MOST_DISPUTES:]
            ]
        )

    def _proof(self) -> Iterator[doc.Block]:
        game, signed = self._game, self._signed_head
        yield doc.Heading("The record")
        told = f"This is game {game.id}, as corrected, after {count(game.events, 'event')}."
        if self._address and game.private:
            told += " It is private, so the links open only for those who are in it."
        yield doc.Paragraph(self._linked([told], "Watch the replay", "/replay"))
        vouched = "as the server signed it" if signed.signature else "which nobody has signed"
        advice = "Save it as a file, and starledger verify --head checks an export against it."
        yield doc.Paragraph([f"Here is the head of its chain, {vouched}. {advice}"])
        head = {field.name: value for field, value in signed.head.ListFields()}
        proof = {field.name: value for field, value in signed.ListFields()} | {"head": head}
        yield doc.Code(json.dumps(proof))


def _figures(statistics: pb.Statistics) -> Iterator[doc.Block]:
    if damage := sorted(statistics.damage, key=lambda x: -x.shields - x.internals):
        is_cut = len(damage) > MOST_DAMAGE_ROWS
        yield doc.Heading("The heaviest damage" if is_cut else "Damage")
        rows = [
            (x.by or "(nobody)", x.to or "(nobody)", str(x.shields), str(x.internals))
            for x in damage[:MOST_DAMAGE_ROWS]
        ]
        yield doc.Table(["By", "To", ">Shields", ">Internals"], rows)
    if statistics.luck:
        yield from (doc.Heading("Luck"), doc.Bullets([[each.text] for each in statistics.luck]))


def battle_report(
    record: Record, head: pb.SignedHead, markup: pb.Markup.ValueType, site: str
) -> pb.GetBattleReportResponse:
    if (markup := markup or pb.MARKUP_MARKDOWN) not in _MARKUPS:
        raise bad_value("markup", "A report is written in Markdown, BBCode or HTML.")
    write, extension, media_type = _MARKUPS[markup]
    blocks = list(_Writer(record, head, _checked_site(site)).blocks())
    return pb.GetBattleReportResponse(
        text=write(doc.Document(record.game.created.setup.title, blocks)),
        file_name=f"{record.game.id}-report.{extension}",
        media_type=media_type,
    )
