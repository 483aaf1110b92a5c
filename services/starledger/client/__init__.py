"""Typed clients, blocking and for asyncio. With `starledger.v1`, the public Python surface."""

from starledger.client import facts
from starledger.client.client import AsyncClient, Client
from starledger.client.connection import new_token
from starledger.client.errors import StarledgerError
from starledger.client.game import AsyncGame, Game
from starledger.client.league import AsyncLeague, League
from starledger.client.streams import AsyncStream, Stream
from starledger.client.witness.alarms import Alarm
from starledger.client.witness.device import Device
from starledger.common.chat import discord_message, slack_message

__all__ = [
    "Alarm",
    "AsyncClient",
    "AsyncGame",
    "AsyncLeague",
    "AsyncStream",
    "Client",
    "Device",
    "Game",
    "League",
    "StarledgerError",
    "Stream",
    "discord_message",
    "facts",
    "new_token",
    "slack_message",
]
