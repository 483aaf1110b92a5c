"""The command line as a witness: it keeps heads in the profile, and warns on standard error."""

from starledger.cli.profile import Profile
from starledger.cli.render.terminal import warn
from starledger.client.witness import Seen, Witness


class ProfileWitness(Witness):
    def __init__(self, profile: Profile, server: str) -> None:
        self._profile, self._server = profile, server

    def recall(self, game_id: str) -> Seen:
        return self._profile.seen(self._server, game_id)

    def keep(self, game_id: str, before: Seen, after: Seen) -> bool:
        return self._profile.keep_seen(self._server, game_id, before, after)

    def warn(self, text: str) -> None:
        warn([text])
