"""What a program must do to play a seat."""

from collections.abc import Callable

from starledger import v1 as pb

Player = Callable[[pb.BoardView, pb.PromptView], pb.Order]
"""Answers one of its seat's prompts with a legal order."""
