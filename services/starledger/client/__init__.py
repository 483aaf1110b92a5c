"""A typed, blocking client. With `starledger.v1`, this is Starledger's public Python surface."""

from starledger.client import facts
from starledger.client.client import Client
from starledger.client.connection import new_token
from starledger.client.errors import StarledgerError
from starledger.client.game import Game
from starledger.client.witness.alarms import Alarm
from starledger.client.witness.device import Device

__all__ = ["Alarm", "Client", "Device", "Game", "StarledgerError", "facts", "new_token"]
