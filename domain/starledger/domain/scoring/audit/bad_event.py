"""How an audit fails."""


class BadEvent(Exception):
    """The first event of a record that cannot be right."""

    def __init__(self, number: int, cause: str) -> None:
        super().__init__(f"Event {number}: {cause.rstrip('.')}.")
        self.number = number


class Uncheckable(BadEvent):
    """A package's code failed on it. That may be the package's mistake, or a forger's doing."""


class Wrong(Exception):
    """The event in hand cannot be right. The auditor knows its number."""
