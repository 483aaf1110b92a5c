"""The commands of one game."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from typing import Any

import grpc

from starledger import v1 as pb
from starledger.client.connection import new_request_id
from starledger.client.errors import StarledgerError
from starledger.client.reader import At, GameReader, point
from starledger.client.witnessed import WitnessedConnection

Recruit = str | pb.HexDesign | pb.Commission | pb.ThrustDesign | pb.Privateer
"""The name of a design in the catalogue, a design, or one with the ship's name and the like."""


def _enlist(muster: pb.Muster, ship: Recruit, system: str) -> None:
    match ship:
        case str():
            (muster.thrust if system == "thrust" else muster.hex).ships.add(catalogue=ship)
        case pb.HexDesign():
            muster.hex.ships.add(design=ship)
        case pb.Commission():
            muster.hex.ships.append(ship)
        case pb.ThrustDesign():
            muster.thrust.ships.add(design=ship)
        case pb.Privateer():
            muster.thrust.ships.append(ship)


def _vouching(dispute: int, ballots: Iterable[pb.Ballot]) -> pb.Command:
    seen = [pb.Ballot(player=each.player, proposal=each.proposal) for each in ballots]
    return pb.Command(vouch=pb.Vouch(dispute=dispute, ballots=seen))


def _bad_value(message: str) -> StarledgerError:
    return StarledgerError(message, grpc.StatusCode.INVALID_ARGUMENT, "BAD_VALUE")


class Game(GameReader):
    """One game on a server. Get it from a `Client`."""

    def __init__(
        self,
        wire: WitnessedConnection,
        game_id: str,
        seat: str = "",
        receipt: pb.Receipt | None = None,
        user: str = "",
    ) -> None:
        super().__init__(wire, game_id, seat)
        self.receipt = receipt or pb.Receipt()
        """Of the call that created, joined or forked it."""
        self._user = user

    def submit(
        self,
        command: pb.Command,
        *,
        dry_run: bool = False,
        request_id: str = "",
        confirmed: bool = False,
        seen_clock: pb.GameTime | tuple[int, int] | None = None,
    ) -> pb.SubmitCommandResponse:
        """Send any command. The methods below are short for the usual ones.

        `confirmed` insists on one that was refused as UNCONFIRMED. `seen_clock` is the table's
        clock as the sender saw it, so that a delay does not change what the command means.
        """
        if isinstance(seen_clock, tuple):
            seen_clock = pb.GameTime(turn=seen_clock[0], impulse=seen_clock[1])
        request = pb.SubmitCommandRequest(
            game_id=self.id,
            request_id=request_id or new_request_id(),
            validate_only=dry_run,
            command=command,
            seat=self._seat,
            user=self._user,
            confirmed=confirmed,
            seen_clock=seen_clock,
        )
        response: pb.SubmitCommandResponse = self._wire.call(self._wire.submit, request)
        return response

    def report(
        self,
        fact: pb.Fact,
        at: tuple[int, int] | None = None,
        note: str = "",
        *,
        dry_run: bool = False,
        confirmed: bool = False,
    ) -> pb.Receipt:
        """`at` is a turn and impulse. Without it, the fact takes the table's clock."""
        command = pb.Command(report=fact)
        if at:
            command.report.at.turn, command.report.at.impulse = at
        command.report.note = note or fact.note
        return self.submit(command, dry_run=dry_run, confirmed=confirmed).receipt

    def import_sheet(
        self, sheet: bytes, *, dry_run: bool = False, request_id: str = ""
    ) -> pb.ImportSheetResponse:
        request = pb.ImportSheetRequest(
            game_id=self.id,
            request_id=request_id or new_request_id(),
            validate_only=dry_run,
            sheet=sheet,
        )
        return self._wire.with_every_problem(
            lambda: self._wire.call(self._wire.games.ImportSheet, request),
            pb.CheckSheetRequest(game_id=self.id, sheet=sheet),
        )

    def set_clock(self, turn: int, impulse: int = 0) -> pb.Receipt:
        """With no impulse, the start of that turn."""
        return self.submit(pb.Command(set_clock=pb.GameTime(turn=turn, impulse=impulse))).receipt

    def draw(self, purpose: str, choices: Iterable[str] = (), count: int = 0) -> pb.Receipt:
        """In a table game, draw `count` of the choices, or of the players. 0 orders them all.

        The game is given dice first, if it has none. The last entry has what was drawn.
        """
        lots = pb.Lots(purpose=purpose, choices=choices, count=count, entropy=new_request_id())
        if not self.state().dice_commitment:
            self.submit(pb.Command(fetch_dice=pb.FetchDice()))
        return self.submit(pb.Command(draw_lots=lots)).receipt

    def undo(self) -> pb.Receipt:
        return self.submit(pb.Command(undo=pb.Undo())).receipt

    def end(self) -> pb.Receipt:
        return self.submit(pb.Command(end=pb.End())).receipt

    def reopen(self, reason: str = "") -> pb.Receipt:
        """Play on in a table game that has ended. Where the table votes, this opens a dispute."""
        return self.submit(pb.Command(reopen=pb.Reopen(reason=reason))).receipt

    def scenario(self) -> pb.ScenarioInfo:
        """Its happenings, rulings and values, under any rules file that it now has."""
        request = pb.ListScenariosRequest(game_id=self.id)
        return self._wire.call(self._wire.league.ListScenarios, request).scenarios[0]

    def recovery_code(self) -> str:
        """With it, `Client.join` gives any other token the caller's place in this game."""
        request = pb.GetRecoveryCodeRequest(game_id=self.id)
        return self._wire.call(self._wire.games.GetRecoveryCode, request).code

    def invite(self, role: pb.Role.ValueType = pb.ROLE_SEAT, *, seat: str = "") -> str:
        """Returns the code to pass on. One that needs consent works once that is granted."""
        return self.submit(pb.Command(invite=pb.Invite(role=role, seat=seat))).invitation_code

    def invite_agent(self) -> str:
        """A code that lets a program into one's own seat."""
        return self.submit(pb.Command(invite=pb.Invite(agent=True))).invitation_code

    def revoke(self, grant: int) -> pb.Receipt:
        """Take back a grant or an invitation: any as host, or else that of one's own agent."""
        return self.submit(pb.Command(revoke=pb.Revoke(id=grant))).receipt

    def consent(self, request: int, *, refuse: bool = False) -> pb.Receipt:
        """Answer a request that concerns one's seat. Its sender can `refuse`, to take it back."""
        return self.submit(pb.Command(consent=pb.Consent(request=request, refuse=refuse))).receipt

    def dispute(self, subject: pb.Subject | None, reason: str, *remedy: pb.Amendment) -> int:
        """Returns the dispute's id. With a remedy, it needs no subject."""
        opening = pb.OpenDispute(
            subject=subject, reason=reason, remedy=pb.Remedy(amendments=remedy)
        )
        entries = self.submit(pb.Command(open_dispute=opening)).receipt.entries
        return next(each.number for each in entries if each.event.HasField("dispute_opened"))

    def vote(self, dispute: int, proposal: int = 0) -> pb.Receipt:
        """Back a proposal. With none, vote to leave the record as it is."""
        return self.submit(pb.Command(vote=pb.Vote(dispute=dispute, proposal=proposal))).receipt

    def vouch(self, dispute: int, *players: str) -> pb.Receipt:
        """Confirm that players' votes are really theirs.

        With none named, it is every uncounted vote that the caller can vouch for.
        """
        view = next((each for each in self.disputes() if each.dispute.id == dispute), None)
        view = view or pb.DisputeView()  # The server will say that there is no such dispute.
        if players:
            cast = {each.player.casefold(): each.proposal for each in view.dispute.ballots}
            ballots = [pb.Ballot(player=x, proposal=cast.get(x.casefold(), 0)) for x in players]
        else:
            uncounted = [each.ballot for each in view.uncounted]
            allowed = [each for each in uncounted if self._is_allowed(_vouching(dispute, [each]))]
            ballots = allowed or uncounted  # If none is allowed, the server will say why.
        return self.submit(_vouching(dispute, ballots)).receipt

    def _is_allowed(self, command: pb.Command) -> bool:
        try:
            self.submit(command, dry_run=True)
        except StarledgerError as error:
            if error.reason != "NOT_ALLOWED":
                raise
            return False
        return True

    def decide(self, dispute: int, *remedy: pb.Amendment, reason: str = "") -> pb.Receipt:
        """With no amendments, the dispute is rejected."""
        decision = pb.Decide(dispute=dispute, remedy=pb.Remedy(amendments=remedy), reason=reason)
        return self.submit(pb.Command(decide=decision)).receipt

    def fork(
        self,
        at: At = None,
        *,
        title: str = "",
        host: str = "",
        as_recorded: bool = False,
        rules: str | None = None,
        rulings: Mapping[str, str] | None = None,
        request_id: str = "",
    ) -> "Game":
        """The fork takes every correction, or with `as_recorded` only those made by then.

        It can be scored by other `rulings` and values, and by other `rules` or, with "", by none.
        """
        request = pb.ForkGameRequest(
            game_id=self.id,
            request_id=request_id or new_request_id(),
            at=point(at),
            title=title,
            host=host,
            as_recorded=as_recorded,
            rules=rules,
            rulings=rulings,
        )
        receipt = self._wire.call(self._wire.audit.ForkGame, request).receipt
        return Game(self._wire, receipt.head.game_id, receipt=receipt)

    # Playing a refereed game

    def muster(self, *ships: Recruit, side: str = "", player: str = "") -> pb.Receipt:
        """Choose a fleet.

        With no ships, the fleet stays as it was. That accepts whoever has joined one's side.
        """
        muster = pb.Muster(player=player, side=side)
        system = self.state().game.system if any(isinstance(ship, str) for ship in ships) else ""
        for ship in ships:
            _enlist(muster, ship, system)
        if len(muster.hex.ships) + len(muster.thrust.ships) < len(ships):
            raise _bad_value("A fleet cannot have both hex and Full Thrust ships.")
        return self.submit(pb.Command(muster=muster)).receipt

    def seat_bot(self, seat: str) -> pb.Receipt:
        """Have the server play a seat, new or not."""
        return self.submit(pb.Command(seat_bot=pb.SeatBot(seat=seat))).receipt

    def balance(
        self, player: str, *, smallest: str = "", largest: str = "", navies: Iterable[str] = ()
    ) -> pb.Receipt:
        """Limit the ships that a player draws in Spring Cleaning."""
        limits = pb.Balance(player=player, smallest=smallest, largest=largest, navies=navies)
        return self.submit(pb.Command(balance=limits)).receipt

    def start(self, setup: pb.ArenaSetup | pb.GraveYardSetup | None = None) -> pb.Receipt:
        start = (
            pb.Start(grave_yard=setup)
            if isinstance(setup, pb.GraveYardSetup)
            else pb.Start(arena=setup)
        )
        return self.submit(pb.Command(start=start)).receipt

    def talk(self, text: str, *, to_side: bool = False) -> pb.Receipt:
        return self.submit(pb.Command(talk=pb.Talk(text=text, to_side=to_side))).receipt

    def erase(self, event: int, *, as_operator: bool = False) -> pb.Receipt:
        """Erase what was said at an event: one's own words or, as the operator, anybody's."""
        return self.submit(pb.Command(erase=pb.Erase(event=event, as_operator=as_operator))).receipt

    def agree(self, *, cancel: bool = False) -> pb.Receipt:
        """Agree to end the game."""
        return self.submit(pb.Command(agree=pb.Agree(cancel=cancel))).receipt

    def retire(self, *, cancel: bool = False) -> pb.Receipt:
        """Leave between turns or, with `cancel`, come back."""
        return self.submit(pb.Command(retire=pb.Retire(cancel=cancel))).receipt

    def prompts(self) -> Iterator[tuple[pb.BoardView, pb.PromptView]]:
        """The seat's prompts, until the game ends. Each comes again until it is answered."""
        seats = [grant.name for grant in self.state().my_grants if grant.role == pb.ROLE_SEAT]
        if not self._seat and len(seats) > 1:
            raise _bad_value("This token holds several seats. Name one, in `Client.game`.")
        if not (seat := (self._seat or "".join(seats)).casefold()):
            message = "You hold no seat in this game. A referee names one, in `Client.game`."
            raise StarledgerError(message, grpc.StatusCode.PERMISSION_DENIED, "NOT_ALLOWED")
        while (view := self.board()).game.stage in (pb.STAGE_MUSTERING, pb.STAGE_PLAYING):
            for each in view.prompts:
                if each.prompt.seat.casefold() == seat and not each.prompt.answered:
                    yield view, each
                    break
            else:
                with closing(self.watch(view.game.events)) as news:
                    next(each for each in news if each.entry.kind in ("prompted", "game-ended"))

    def order(self, order: pb.Order | str, *, prompt: int = 0, dry_run: bool = False) -> pb.Receipt:
        """Text is in the plan notation, and answers `prompt` or else whichever one is open."""
        if isinstance(order, str):
            order = self.read_order(order or " ", pb.Order(prompt=prompt)).order
        return self.submit(pb.Command(order=order), dry_run=dry_run).receipt

    def file_plan(self, plan: str | pb.Plan, *, dry_run: bool = False) -> pb.Receipt:
        """Replace the seat's plan, and answer no prompt. A dry run's secrets have its paths."""
        filed = pb.Plan(text=plan) if isinstance(plan, str) else plan
        return self.submit(pb.Command(file_plan=filed), dry_run=dry_run).receipt

    def set_deadline(
        self, *, seconds: int | None = None, extend: int | None = None, paused: bool | None = None
    ) -> pb.Receipt:
        """Give one: how long every wait may last, how much longer this one may, or a pause."""
        asked: dict[str, Any] = {"seconds": seconds, "extend": extend, "paused": paused}
        if list(asked.values()).count(None) != len(asked) - 1:
            raise _bad_value("Give just one of seconds, extend and paused.")
        return self.submit(pb.Command(set_deadline=pb.SetDeadline(**asked))).receipt

    def pass_until(self, condition: pb.Pass | None = None) -> pb.Receipt:
        """With no condition, until the next turn."""
        return self.submit(pb.Command(pass_until=condition or pb.Pass())).receipt

    def set_defaults(self, defaults: pb.HexDefaults) -> pb.Receipt:
        return self.submit(pb.Command(set_defaults=pb.Defaults(hex=defaults))).receipt

    def override(self, change: pb.HexOverride | pb.ThrustOverride, reason: str) -> pb.Receipt:
        """For the referee."""
        if isinstance(change, pb.HexOverride):
            override = pb.Override(reason=reason, hex=change)
        else:
            override = pb.Override(reason=reason, thrust=change)
        return self.submit(pb.Command(override=override)).receipt
