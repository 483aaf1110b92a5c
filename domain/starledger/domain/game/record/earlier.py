"""A reader may be able to open more of a game's earlier commits than of its later ones."""

from abc import ABC, abstractmethod
from collections.abc import Container


class Dated(ABC):
    @abstractmethod
    def as_of(self, commit: int) -> Container[str]:
        """The addresses of the envelopes that may be opened in that commit."""


def as_of(readable: Container[str], commit: int) -> Container[str]:
    return readable.as_of(commit) if isinstance(readable, Dated) else readable
