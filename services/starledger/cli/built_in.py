"""The scenarios that come with Starledger, as a server describes them.

`make generate` saves that description, so commands and their help need neither a server nor rules.
"""

from pathlib import Path

from starledger import v1 as pb

_SAVED = Path(pb.__file__).with_name("scenarios.binpb")

SCENARIOS = pb.ListScenariosResponse.FromString(_SAVED.read_bytes()).scenarios
"""The first is the default. Each has only its name, title, system, forms and kinds of game."""
