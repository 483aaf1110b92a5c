"""A bot for the Grave Yard that intercepts derelicts, boards or tows them, and takes them home."""

from starledger.scenarios.grave_yard.bot.privateer import Privateer

__all__ = ["Privateer"]
