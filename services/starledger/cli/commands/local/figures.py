"""Reading the figures of exported games, with no server."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from starledger import v1 as pb
from starledger.app.offline.figures import ExportedFigures as ExportedFigures
from starledger.app.offline.figures import rows_in
from starledger.cli import files
from starledger.cli.render.terminal import progress
from starledger.common import limits
from starledger.common.refusal import Refusal, bad_value


def open_figures(file: Path) -> ExportedFigures:
    data = files.read(file, limits.EXPORT_BYTES)
    with progress("Verifying") as advance:
        return ExportedFigures(data, advance)


def _rows_of(file: Path) -> Iterator[pb.DataRows]:
    with files.opened(file, limits.EXPORT_BYTES) as data:
        try:
            yield from rows_in(data)
        except Refusal as refusal:
            message = f"{file}: {refusal.message}"
            raise Refusal(
                refusal.reason, message, field="file", problems=refusal.problems
            ) from None


def rows_of_files(paths: Iterable[Path]) -> Iterator[pb.DataRows]:
    read: dict[str, Path] = {}
    for file in paths:
        for rows in _rows_of(file):
            for game in rows.games:
                if twin := read.get(game.game_id):
                    message = f"{twin} and {file} are both game {game.game_id}. Leave one out."
                    raise bad_value("file", f"{message} It would count twice.")
                read[game.game_id] = file
            yield rows
