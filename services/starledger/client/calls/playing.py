"""Setting up a refereed game, and playing it."""

from collections.abc import Iterable
from contextlib import aclosing
from typing import Any

import grpc

from starledger import v1 as pb
from starledger.client.calls.commands import Commands
from starledger.client.calls.reading import Reading
from starledger.client.errors import StarledgerError, bad_value
from starledger.client.styles import Items, call, stream

Recruit = str | pb.HexDesign | pb.Commission | pb.ThrustDesign | pb.Privateer
"""The name of a design in the catalogue, a design, or one with the ship's name and the like."""

_UNDER_WAY = (pb.STAGE_MUSTERING, pb.STAGE_PLAYING)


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


class Playing(Commands):
    @call
    async def muster(
        self, *ships: Recruit, side: str = "", player: str = "", request_id: str = ""
    ) -> pb.Receipt:
        """Choose a fleet.

        With no ships, the fleet stays as it was. That accepts whoever has joined one's side.
        """
        muster = pb.Muster(player=player, side=side)
        has_names = any(isinstance(ship, str) for ship in ships)
        system = (await Reading.state(self)).game.system if has_names else ""
        for ship in ships:
            _enlist(muster, ship, system)
        if len(muster.hex.ships) + len(muster.thrust.ships) < len(ships):
            raise bad_value("A fleet cannot have both hex and Full Thrust ships.")
        return await self._send(pb.Command(muster=muster), request_id)

    @call
    async def seat_bot(self, seat: str, *, request_id: str = "") -> pb.Receipt:
        """Have the server play a seat, new or not."""
        return await self._send(pb.Command(seat_bot=pb.SeatBot(seat=seat)), request_id)

    @call
    async def balance(
        self,
        player: str,
        *,
        smallest: str = "",
        largest: str = "",
        navies: Iterable[str] = (),
        request_id: str = "",
    ) -> pb.Receipt:
        """Limit the ships that a player draws in Spring Cleaning."""
        limits = pb.Balance(player=player, smallest=smallest, largest=largest, navies=navies)
        return await self._send(pb.Command(balance=limits), request_id)

    @call
    async def start(
        self, setup: pb.ArenaSetup | pb.GraveYardSetup | None = None, *, request_id: str = ""
    ) -> pb.Receipt:
        start = (
            pb.Start(grave_yard=setup)
            if isinstance(setup, pb.GraveYardSetup)
            else pb.Start(arena=setup)
        )
        return await self._send(pb.Command(start=start), request_id)

    @call
    async def talk(self, text: str, *, to_side: bool = False, request_id: str = "") -> pb.Receipt:
        return await self._send(pb.Command(talk=pb.Talk(text=text, to_side=to_side)), request_id)

    @call
    async def erase(
        self, event: int, *, as_operator: bool = False, request_id: str = ""
    ) -> pb.Receipt:
        """Erase what was said at an event: one's own words or, as the operator, anybody's."""
        command = pb.Command(erase=pb.Erase(event=event, as_operator=as_operator))
        return await self._send(command, request_id)

    @call
    async def agree(self, *, cancel: bool = False, request_id: str = "") -> pb.Receipt:
        """Agree to end the game."""
        return await self._send(pb.Command(agree=pb.Agree(cancel=cancel)), request_id)

    @call
    async def retire(self, *, cancel: bool = False, request_id: str = "") -> pb.Receipt:
        """Leave between turns or, with `cancel`, come back."""
        return await self._send(pb.Command(retire=pb.Retire(cancel=cancel)), request_id)

    @stream
    async def prompts(self) -> Items[tuple[pb.BoardView, pb.PromptView]]:
        """The seat's prompts, until the game ends. Each comes again until it is answered."""
        state = await Reading.state(self)
        if not state.game.setup.refereed:
            message = "A table game has no prompts."
            raise StarledgerError(message, grpc.StatusCode.FAILED_PRECONDITION, "IMPOSSIBLE")
        seats = [grant.name for grant in state.my_grants if grant.role == pb.ROLE_SEAT]
        if not self._seat and len(seats) > 1:
            raise bad_value("This token holds several seats. Name one, in `Client.game`.")
        if not (seat := (self._seat or "".join(seats)).casefold()):
            message = "You hold no seat in this game. A referee names one, in `Client.game`."
            raise StarledgerError(message, grpc.StatusCode.PERMISSION_DENIED, "NOT_ALLOWED")
        while (view := await Reading.board(self)).game.stage in _UNDER_WAY:
            for each in view.prompts:
                if each.prompt.seat.casefold() == seat and not each.prompt.answered:
                    yield view, each
                    break
            else:
                await self._await_prompt(view.game.events)

    async def _await_prompt(self, after: int) -> None:
        async with aclosing(Reading.watch(self, after)) as news:
            async for message in news:
                if message.entry.kind in ("prompted", "game-ended"):
                    return

    @call
    async def order(
        self, order: pb.Order | str, *, prompt: int = 0, dry_run: bool = False, request_id: str = ""
    ) -> pb.Receipt:
        """Text is in the plan notation, and answers `prompt` or else whichever one is open."""
        if isinstance(order, str):
            text, onto = order or " ", pb.Order(prompt=prompt)
            order = (await Reading.read_order(self, text, onto, for_request=request_id)).order
        return await self._send(pb.Command(order=order), request_id, dry_run=dry_run)

    @call
    async def file_plan(
        self, plan: str | pb.Plan, *, dry_run: bool = False, request_id: str = ""
    ) -> pb.Receipt:
        """Replace the seat's plan, and answer no prompt. A dry run's secrets have its paths."""
        filed = pb.Plan(text=plan) if isinstance(plan, str) else plan
        return await self._send(pb.Command(file_plan=filed), request_id, dry_run=dry_run)

    @call
    async def set_deadline(
        self,
        *,
        seconds: int | None = None,
        extend: int | None = None,
        paused: bool | None = None,
        request_id: str = "",
    ) -> pb.Receipt:
        """Give one: how long every wait may last, how much longer this one may, or a pause."""
        asked: dict[str, Any] = {"seconds": seconds, "extend": extend, "paused": paused}
        if list(asked.values()).count(None) != len(asked) - 1:
            raise bad_value("Give just one of seconds, extend and paused.")
        return await self._send(pb.Command(set_deadline=pb.SetDeadline(**asked)), request_id)

    @call
    async def pass_until(
        self, condition: pb.Pass | None = None, *, request_id: str = ""
    ) -> pb.Receipt:
        """With no condition, until the next turn."""
        return await self._send(pb.Command(pass_until=condition or pb.Pass()), request_id)

    @call
    async def set_defaults(self, defaults: pb.HexDefaults, *, request_id: str = "") -> pb.Receipt:
        return await self._send(pb.Command(set_defaults=pb.Defaults(hex=defaults)), request_id)

    @call
    async def override(
        self, change: pb.HexOverride | pb.ThrustOverride, reason: str, *, request_id: str = ""
    ) -> pb.Receipt:
        """A referee's is made at once. A player's waits until the others `consent`."""
        if isinstance(change, pb.HexOverride):
            override = pb.Override(reason=reason, hex=change)
        else:
            override = pb.Override(reason=reason, thrust=change)
        return await self._send(pb.Command(override=override), request_id)
