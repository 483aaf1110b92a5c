"""A bot for hex games that closes, arms, fires and defends itself."""

from starledger.bots.captain.captain import Captain

__all__ = ["Captain"]
