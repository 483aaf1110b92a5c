"""What a witness has to tell."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    LOSS = "loss"
    """The game was rolled back or rewritten."""
    FORK = "fork"
    """Somebody else was shown another history."""
    FORGERY = "forgery"
    """The record has a command in this device's name that it did not send."""
    KEY = "key"
    """The game is signed by another key, and the old one has not vouched for that."""
    NEW_SERVER = "new-server"
    """The same, of an address at which the game is new to this device."""
    GONE = "gone"
    UNPROVEN = "unproven"
    """The server would not show that its head extends the last."""
    NOTICE = "notice"
    """Worth knowing, and most likely harmless."""


@dataclass(frozen=True)
class Alarm:
    kind: Kind
    text: str
    game_id: str = ""
    event: int = 0
    """The event that it is about. For a loss, the first that is known to be lost."""
    intact: int = 0
    """For a loss: up to this event, the game is known to be unchanged."""
    lost: tuple[str, ...] = ()
    """For a loss: the lines that are gone, of those that this device was told."""
    proof: str = ""
    """A Contradiction or else a SignedHead, as JSON."""
    evidence: str = ""
    """The file that has the proof."""
    time: str = ""
    settled: bool = False
    """Whether what was lost has come back, or the new key has been accepted."""

    def __str__(self) -> str:
        return self.text + (f" The evidence is in {self.evidence}" if self.evidence else "")
