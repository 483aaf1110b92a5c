"""The ordinary pack of 52, and how people write its cards."""

import re

from starledger.common.refusal import bad_value
from starledger.common.words import fold

RANKS = ("A", *map(str, range(2, 11)), "J", "Q", "K")
SUITS = {"S": "Spades", "H": "Hearts", "C": "Clubs", "D": "Diamonds"}
PACK = [rank + suit for suit in SUITS for rank in RANKS]

_RANK_WORDS = {"A": "ace", "10": "t", "J": "jack", "Q": "queen", "K": "king"}
_SYMBOLS = dict(zip(SUITS, "♠♥♣♦", strict=True))
_SPELLINGS = {
    spelling: rank + suit
    for rank in RANKS
    for suit, name in SUITS.items()
    for said in (rank.lower(), _RANK_WORDS.get(rank, rank))
    for of in (suit.lower(), name.lower(), name.lower()[:-1], _SYMBOLS[suit])
    for spelling in (said + of, of + said, f"{said}of{of}")
}


def card_code(text: str, field: str = "card") -> str:
    """It may be written "QH", "Hearts Q" or "queen of hearts"."""
    if code := _SPELLINGS.get(re.sub(r"[\s_-]", "", fold(text[:40]))):
        return code
    message = f'"{text[:40]}" is not a card. Write its rank and suit, such as QH or 10D.'
    raise bad_value(field, message, "cards")
