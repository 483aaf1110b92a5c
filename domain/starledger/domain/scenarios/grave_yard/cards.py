"""The table of 52 cards. The names are only labels, and a host can put any ship behind one."""

from typing import NamedTuple

from starledger.common.playing_cards import RANKS, SUITS, card_code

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


def find_card(text: str, field: str = "card") -> Card:
    return CARDS[card_code(text, field)]
