"""Verifying a file, a store, or the export of a live game."""

import re
import sys
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from starledger import v1 as pb
from starledger.app.admin.maintenance import verify_store
from starledger.app.verifying.evidence import Evidence, judge
from starledger.app.verifying.saved_heads import add_losses
from starledger.app.verifying.summary import NOT_AS_GIVEN, NOT_THAT_SERVERS, UNREADABLE
from starledger.cli import files
from starledger.cli.options import Commands, Many, option
from starledger.cli.panels import AUDITING
from starledger.cli.render import views
from starledger.cli.render.terminal import as_dict, emit, notice, progress, say
from starledger.cli.session import Session
from starledger.client import StarledgerError
from starledger.client.witness.alarms import Kind
from starledger.common import limits
from starledger.common.league_ids import is_league, noun_for
from starledger.common.refusal import Refusal, bad_value
from starledger.formats import proofs
from starledger.formats.league_export import is_league_export

commands = Commands()


def _text_or_file(given: str, limit: int = 2**10) -> str:
    try:
        is_file = Path(given).is_file()
    except OSError:
        is_file = False
    return files.read_text(Path(given), limit) if is_file else given


def _public_key(given: str) -> str:
    key = _text_or_file(given).strip().lower() if given else ""
    if given and not re.fullmatch("[0-9a-f]{64}", key):
        raise bad_value("key", "A public key is the 64 hexadecimal digits that its server prints.")
    return key


class Check(NamedTuple):
    evidence: Evidence
    deep: bool
    insist: bool

    def of(self, export: bytes, more_heads: Sequence[pb.Head] = ()) -> pb.Verification:
        with progress("Verifying") as advance:
            return self.evidence.verify(
                export, more_heads, advance, deep=self.deep, insist=self.insist
            )


@commands.add("verify", AUDITING)
def verify(
    session: Session,
    file: Annotated[
        Path | None, typer.Argument(help="An export or a contradiction. Default: the current game.")
    ] = None,
    key: Annotated[str, option("--public-key", "KEY", "The server's, or a file with it.")] = "",
    head: Annotated[Many, typer.Option(help="A head saved earlier, or a file with it.")] = None,
    store: Annotated[str, typer.Option(metavar="URL", help="Check a database directly.")] = "",
    everything: Annotated[bool, typer.Option("--all", help="Have the server check all.")] = False,
    deep: Annotated[
        bool, typer.Option("--deep", help="Refuse unless every command can be decided again.")
    ] = False,
    quick: Annotated[bool, typer.Option("--quick", help="Decide no command again.")] = False,
) -> None:
    """Check a game's chain, signatures, dice, events and awards. A FILE needs no server."""
    texts = [_text_or_file(each, proofs.MAX_BYTES) for each in head or ()]
    key = _public_key(key)
    evidence = Evidence([each for text in texts for each in proofs.read_proofs(text)], key)
    if sum(map(bool, (file, store, everything))) > 1:
        raise bad_value("file", "Give only one of FILE, --store and --all.")
    if (head and (store or everything)) or (key and everything):
        raise bad_value("head", "--head is for one game, and --public-key for a game or --store.")
    if deep and quick:
        raise bad_value("quick", "Give either --deep or --quick.")
    check = Check(evidence, deep=not quick, insist=deep)
    if store:
        _report_store(verify_store(store, key, deep=not quick), session.json)
    elif everything:
        _report_store(list(session.client.verify_store(quick=quick)), session.json)
    elif file:
        _verify_file(file, check, session.json)
    else:
        result = evidence.alone() or _verify_live(session, check)
        _report(result, session.json, is_news=not evidence.given)


def _verify_file(file: Path, check: Check, json: bool) -> None:
    is_news = not check.evidence.given
    try:
        data = files.read(file, limits.EXPORT_BYTES)
        if is_league_export(data):
            result = check.evidence.verify_league(data)
        elif proof := proofs.contradiction_in(data):
            result, is_news = judge(proof, check.evidence.trusted_key), False
        else:
            result = check.of(data)
    except Refusal as refusal:
        if refusal.field == "deep":  # That is no fault in the file.
            raise
        result = pb.Verification(summary=UNREADABLE, problems=[refusal.as_problem()])
    _report(result, json, is_news=is_news)


def _verify_live(session: Session, check: Check) -> pb.Verification:
    """The server's word is taken only when it admits to damage. Otherwise its export is checked."""
    game, witness = session.game(), session.client.witness
    earlier = [each.head for each in witness.expected(game.id)]
    try:
        own = game.verify(quick=True)
    except StarledgerError as error:
        if error.reason != "GAME_NOT_FOUND" or not earlier:
            raise
        told = " ".join([error.message, *getattr(error, "__notes__", ())])
        missing = pb.Problem(message=told, reason=pb.REASON_GAME_NOT_FOUND)
        own = pb.Verification(game_id=game.id, summary=NOT_AS_GIVEN, problems=[missing])
    alarms = game.witness() if own.ok else witness.alarms(game.id)
    result, losses = own, [each for each in alarms if each.kind in (Kind.LOSS, Kind.FORK, Kind.KEY)]
    is_strange = any(each.kind == Kind.KEY for each in losses)
    if own.ok:
        kept = [each for each in earlier if witness.holds_to(each)]
        for pinned in witness.expected(game.id)[:1] if earlier and not is_strange else ():
            check.evidence.trusted_key = check.evidence.trusted_key or pinned.public_key
        result = check.of(game.export(), kept)
        result.notices.extend(text for text in own.notices if text not in result.notices)
        result.notices.extend(str(each) for each in alarms if each not in losses)
    damaged = pb.REASON_RECORD_DAMAGED
    add_losses(result, [pb.Problem(message=str(x), event=x.event, reason=damaged) for x in losses])
    if is_strange:
        result.summary = NOT_THAT_SERVERS
    return result


def _save(proof: pb.Contradiction) -> Path:
    """Beside any other evidence, and never over it."""
    data, names = proofs.write_proof(proof), (f"-{each}" * (each > 1) for each in count(1))
    while True:
        path = Path(f"{proof.kept.head.game_id}-contradiction{next(names)}.json")
        try:
            with path.open("xb") as file:
                file.write(data)
            return path
        except FileExistsError:
            if path.is_file() and path.read_bytes() == data:
                return path


def _report(result: pb.Verification, json: bool, *, is_news: bool) -> None:
    saved = {}
    if is_news and result.HasField("contradiction"):
        try:
            saved["contradiction_file"] = path = str(_save(result.contradiction))
            result.notices.append(f"The proof is in {path}. Anybody can `starledger verify` it.")
        except OSError as error:
            result.notices.append(f"The proof could not be saved here: {error.strerror}.")
    if json:
        emit(as_dict(result) | saved)
    else:
        views.verification(result)
    _conclude(list(result.problems))


def _report_store(results: list[pb.Verification], json: bool) -> None:
    problems = [
        pb.Problem(
            message=f"{noun_for(each.game_id).title()} {each.game_id}: {problem.message}",
            event=problem.event,
        )
        for each in results
        for problem in each.problems
    ]
    if json:
        events = sum(each.events for each in results)
        emit({"ok": not problems, "events": events, "problems": problems, "games": results})
    else:
        for result in results:
            views.verification(result)
        partly = sum(each.HasField("missing_package") for each in results)
        but = f", {partly} of them only in part" if partly else ""
        kinds = "games and leagues" if any(is_league(x.game_id) for x in results) else "games"
        say(f"{sum(each.ok for each in results)} of {len(results)} {kinds} verify{but}.")
    _conclude(problems)


def _conclude(problems: list[pb.Problem]) -> None:
    if problems:
        if not sys.stdout.isatty():  # Whoever is watching has not seen the cause yet.
            notice(f"Error: {problems[0].message}")
        raise typer.Exit(1)
