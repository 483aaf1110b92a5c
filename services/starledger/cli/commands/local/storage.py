"""The options that name a store and its signing key."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from starledger.app.service import default_key_path
from starledger.cli import files


@dataclass
class Storage:
    store: Annotated[
        str,
        typer.Option(
            metavar="URL",
            envvar="STARLEDGER_STORE",
            help="sqlite:///FILE or postgresql://... Default: a file in your data folder.",
        ),
    ] = ""
    key: Annotated[
        Path | None,
        typer.Option(metavar="FILE", envvar="STARLEDGER_KEY", help="The server's signing key."),
    ] = None

    @property
    def url(self) -> str:
        return self.store or f"sqlite:///{files.data_folder() / 'games.sqlite'}"

    @property
    def key_path(self) -> Path:
        return self.key or default_key_path(self.url, files.data_folder())
