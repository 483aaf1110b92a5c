"""The table of 52 cards. The names are only labels, and a host can put any ship behind one."""

import re
from typing import NamedTuple

from starledger.common.refusal import bad_value
from starledger.common.words import fold

RANKS = ("A", *map(str, range(2, 11)), "J", "Q", "K")
SUITS = {"S": "Spades", "H": "Hearts", "C": "Clubs", "D": "Diamonds"}

# Ace to king. A bar parts the two ships of an either-or card.
_LABELS = {
    "S": (
        *("Millennium Falcon", "Quark", "Jupiter II", "Searcher", "MST3K", "1701", "1701A"),
        *("1701B", "1701C", "1701D", "Galactica", "Protector", "Red Dwarf"),
    ),
    "H": (
        *("Fireball XL5", "Light Freighter", "Medium Freighter", "East Indiaman", "EAS Charon"),
        *("Slave II", "Honor Harrington style Ship of the wall", "D7", "White Star"),
        *("U.S.S. Lexington", "Lexx", "Last Starfighter", "Imperial Star Destroyer"),
    ),
    "C": (
        *("Free Trader", "Cloaked Blockade Runner", "Romulan War Bird|Bird of Prey"),
        *("Battlestar Atlantia", "Cardassian", "Dominion", "Ferengi", "Trade Federation Carrier"),
        *("Clipper", "Queen Mary", "Cylon Base Star", "Moya", "The Pride"),
    ),
    "D": (
        *("Talyn", "Yamato|Yamato Revised", "Space 1999 Eagle|Space 1999 Hawk"),
        *("Mon Calamari Cruiser", "Darkstar", "Borg Cube|Borg Cube 2", "Draconian Flag Ship"),
        *("Space Ghost's Phantom Cruiser", "Defiant", "Protoss Carrier", "Nord II", "Q Ship"),
        "1701E",
    ),
}
_AUTOMATONS = ("8C", "JC", "6D", "10D")
_LOCKED_OUT = ("QC",)
_FALSE_MASSES = {"QH": 20}

DERELICTS = 6


class Card(NamedTuple):
    code: str
    """Such as "QH"."""
    title: str
    """Such as "Hearts Q"."""
    labels: tuple[str, ...]
    automaton: bool
    locked_out: bool
    false_mass: int
    """What sensors show in place of its mass, if not 0."""


def _card(rank: str, suit: str, labels: str) -> Card:
    code = rank + suit
    return Card(
        code,
        f"{SUITS[suit]} {rank}",
        tuple(labels.split("|")),
        code in _AUTOMATONS,
        code in _LOCKED_OUT,
        _FALSE_MASSES.get(code, 0),
    )


CARDS = {
    rank + suit: _card(rank, suit, labels)
    for suit in SUITS
    for rank, labels in zip(RANKS, _LABELS[suit], strict=True)
}

_RANK_WORDS = {"A": "ace", "10": "t", "J": "jack", "Q": "queen", "K": "king"}
_SYMBOLS = dict(zip(SUITS, "♠♥♣♦", strict=True))
_SPELLINGS = {
    spelling: CARDS[rank + suit]
    for rank in RANKS
    for suit, name in SUITS.items()
    for said in (rank.lower(), _RANK_WORDS.get(rank, rank))
    for of in (suit.lower(), name.lower(), name.lower()[:-1], _SYMBOLS[suit])
    for spelling in (said + of, of + said, f"{said}of{of}")
}


def find_card(text: str, field: str = "card") -> Card:
    """It may be written "QH", "Hearts Q" or "queen of hearts"."""
    if card := _SPELLINGS.get(re.sub(r"[\s_-]", "", fold(text[:40]))):
        return card
    message = f'"{text[:40]}" is not a card. Write its rank and suit, such as QH or 10D.'
    raise bad_value(field, message, "cards")
