"""The commands of any game."""

from collections.abc import Iterable

from starledger import v1 as pb
from starledger.client.calls.reading import Reading
from starledger.client.errors import StarledgerError
from starledger.client.request_ids import new_request_id
from starledger.client.styles import call


def _vouching(dispute: int, ballots: Iterable[pb.Ballot]) -> pb.Command:
    seen = [pb.Ballot(player=each.player, proposal=each.proposal) for each in ballots]
    return pb.Command(vouch=pb.Vouch(dispute=dispute, ballots=seen))


class Commands(Reading):
    @call
    async def submit(
        self,
        command: pb.Command,
        *,
        dry_run: bool = False,
        request_id: str = "",
        confirmed: bool = False,
        seen_clock: pb.GameTime | tuple[int, int] | None = None,
    ) -> pb.SubmitCommandResponse:
        """Send any command. The methods below are short for the usual ones.

        A repeat with the same `request_id` gets the first answer, and stores nothing.
        `confirmed` insists on one that was refused as UNCONFIRMED. `seen_clock` is the table's
        clock as the sender saw it, so that a delay does not change what the command means.
        """
        if isinstance(seen_clock, tuple):
            seen_clock = pb.GameTime(turn=seen_clock[0], impulse=seen_clock[1])
        request = pb.SubmitCommandRequest(
            game_id=self.id,
            request_id=request_id,
            validate_only=dry_run,
            command=command,
            seat=self._seat,
            user=self._user,
            confirmed=confirmed,
            seen_clock=seen_clock,
        )
        return await self._wire.call(self._wire.games.SubmitCommand, request)

    async def _send(
        self, command: pb.Command, request_id: str, *, dry_run: bool = False
    ) -> pb.Receipt:
        reply = await Commands.submit(self, command, dry_run=dry_run, request_id=request_id)
        return reply.receipt

    @call
    async def report(
        self,
        fact: pb.Fact | str,
        at: tuple[int, int] | None = None,
        note: str = "",
        *,
        dry_run: bool = False,
        confirmed: bool = False,
        request_id: str = "",
    ) -> pb.Receipt:
        """`at` is a turn and impulse. Without it, the fact takes the table's clock.

        Text is a typed report, such as "hit Anvil --by Gold -s 6", which the server reads.
        """
        if isinstance(fact, str):
            fact = (await Reading.read_report(self, fact, for_request=request_id)).fact
        command = pb.Command(report=fact)
        if at:
            command.report.at.turn, command.report.at.impulse = at
        command.report.note = note or fact.note
        reply = await Commands.submit(
            self, command, dry_run=dry_run, confirmed=confirmed, request_id=request_id
        )
        return reply.receipt

    @call
    async def import_sheet(
        self, sheet: bytes, *, dry_run: bool = False, request_id: str = ""
    ) -> pb.ImportSheetResponse:
        request = pb.ImportSheetRequest(
            game_id=self.id,
            request_id=request_id,
            validate_only=dry_run,
            sheet=sheet,
        )
        return await self._wire.with_every_problem(
            self._wire.call(self._wire.games.ImportSheet, request),
            pb.CheckSheetRequest(game_id=self.id, sheet=sheet),
        )

    @call
    async def set_clock(self, turn: int, impulse: int = 0, *, request_id: str = "") -> pb.Receipt:
        """With no impulse, the start of that turn."""
        command = pb.Command(set_clock=pb.GameTime(turn=turn, impulse=impulse))
        return await self._send(command, request_id)

    @call
    async def draw(
        self, purpose: str, choices: Iterable[str] = (), count: int = 0, *, request_id: str = ""
    ) -> pb.Receipt:
        """In a table game, draw `count` of the choices, or of the players. 0 orders them all.

        The game is given dice first, if it has none. The last entry has what was drawn.
        """
        request_id = request_id or self._wire.request_ids.peek()
        entropy = self._wire.witness.entropy(request_id)
        lots = pb.Lots(purpose=purpose, choices=choices, count=count, entropy=entropy)
        if not (await Reading.state(self)).dice_commitment:
            # A repeat leaves this out, so its id is none of a series.
            await self._send(pb.Command(fetch_dice=pb.FetchDice()), new_request_id())
        return await self._send(pb.Command(draw_lots=lots), request_id)

    @call
    async def undo(self, *, request_id: str = "") -> pb.Receipt:
        return await self._send(pb.Command(undo=pb.Undo()), request_id)

    @call
    async def end(self, *, request_id: str = "") -> pb.Receipt:
        return await self._send(pb.Command(end=pb.End()), request_id)

    @call
    async def reopen(self, reason: str = "", *, request_id: str = "") -> pb.Receipt:
        """Play on in a table game that has ended. Where the table votes, this opens a dispute."""
        return await self._send(pb.Command(reopen=pb.Reopen(reason=reason)), request_id)

    @call
    async def invite(
        self, role: pb.Role.ValueType = pb.ROLE_SEAT, *, seat: str = "", request_id: str = ""
    ) -> str:
        """Returns the code to pass on. One that needs consent works once that is granted."""
        command = pb.Command(invite=pb.Invite(role=role, seat=seat))
        return (await Commands.submit(self, command, request_id=request_id)).invitation_code

    @call
    async def invite_agent(self, *, request_id: str = "") -> str:
        """A code that lets a program into one's own seat."""
        command = pb.Command(invite=pb.Invite(agent=True))
        return (await Commands.submit(self, command, request_id=request_id)).invitation_code

    @call
    async def revoke(self, grant: int, *, request_id: str = "") -> pb.Receipt:
        """Take back a grant or an invitation: any as host, or else that of one's own agent."""
        return await self._send(pb.Command(revoke=pb.Revoke(id=grant)), request_id)

    @call
    async def consent(
        self, request: int, *, refuse: bool = False, request_id: str = ""
    ) -> pb.Receipt:
        """Answer a request that concerns one's seat. Its sender can `refuse`, to take it back."""
        command = pb.Command(consent=pb.Consent(request=request, refuse=refuse))
        return await self._send(command, request_id)

    @call
    async def dispute(
        self, subject: pb.Subject | None, reason: str, *remedy: pb.Amendment, request_id: str = ""
    ) -> int:
        """Returns the dispute's id. With a remedy, it needs no subject."""
        opening = pb.OpenDispute(
            subject=subject, reason=reason, remedy=pb.Remedy(amendments=remedy)
        )
        entries = (await self._send(pb.Command(open_dispute=opening), request_id)).entries
        return next(each.number for each in entries if each.event.HasField("dispute_opened"))

    @call
    async def vote(self, dispute: int, proposal: int = 0, *, request_id: str = "") -> pb.Receipt:
        """Back a proposal. With none, vote to leave the record as it is."""
        command = pb.Command(vote=pb.Vote(dispute=dispute, proposal=proposal))
        return await self._send(command, request_id)

    @call
    async def vouch(self, dispute: int, *players: str, request_id: str = "") -> pb.Receipt:
        """Confirm that players' votes are really theirs.

        With none named, it is every uncounted vote that the caller can vouch for.
        """
        views = [each async for each in Reading.disputes(self) if each.dispute.id == dispute]
        view = views[0] if views else pb.DisputeView()  # The server will say that there is none.
        if players:
            cast = {each.player.casefold(): each.proposal for each in view.dispute.ballots}
            ballots = [pb.Ballot(player=x, proposal=cast.get(x.casefold(), 0)) for x in players]
        else:
            uncounted = [each.ballot for each in view.uncounted]
            allowed = [x for x in uncounted if await self._is_allowed(_vouching(dispute, [x]))]
            ballots = allowed or uncounted  # If none is allowed, the server will say why.
        return await self._send(_vouching(dispute, ballots), request_id)

    async def _is_allowed(self, command: pb.Command) -> bool:
        try:
            await Commands.submit(self, command, dry_run=True)
        except StarledgerError as error:
            if error.reason != "NOT_ALLOWED":
                raise
            return False
        return True

    @call
    async def decide(
        self, dispute: int, *remedy: pb.Amendment, reason: str = "", request_id: str = ""
    ) -> pb.Receipt:
        """With no amendments, the dispute is rejected."""
        decision = pb.Decide(dispute=dispute, remedy=pb.Remedy(amendments=remedy), reason=reason)
        return await self._send(pb.Command(decide=decision), request_id)
