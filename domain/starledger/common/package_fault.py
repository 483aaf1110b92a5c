"""How a scenario package's own code fails."""


class PackageFault(Exception):
    """The message is a sentence that anybody may read. The cause is for the package's author."""
