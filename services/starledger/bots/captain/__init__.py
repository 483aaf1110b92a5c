"""A bot for hex games that closes, arms, fires, defends itself and plays for points."""

from starledger.bots.captain.captain import Captain

__all__ = ["Captain"]
