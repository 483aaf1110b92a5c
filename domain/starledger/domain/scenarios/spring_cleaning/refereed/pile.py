"""SG.2 and SG.7: the secret pile of ships, and drawing from it."""

from bisect import bisect_left
from collections.abc import Sequence

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.common.refusal import bad_value, impossible, inside_field, over_limit
from starledger.common.words import clean_name, fold, listed
from starledger.domain.game.contracts.umpire import Umpire
from starledger.domain.game.record.envelopes import SERVER
from starledger.domain.game.state.board import ITSELF
from starledger.domain.hex.ships.boxes import WARP
from starledger.domain.hex.ships.design import BANDS, TOP_BPV
from starledger.domain.hex.ships.shipyard import checked_design

SHIPS_PER_PLAYER = 10
MOST_NAVIES = 20

_CRUISERS = pb.Balance(smallest="CA", largest="CA")


def checked_supply(designs: Sequence[pb.HexDesign]) -> list[pb.HexDesign]:
    if not designs:
        raise bad_value("designs", "The pile needs the catalogue, or designs of your own.", "SG.2")
    checked = []
    for number, design in enumerate(designs, 1):
        with inside_field(f"designs[{number}]"):
            checked.append(checked_design(design))
    return checked


def checked_balance(asked: pb.Balance) -> pb.Balance:
    bands = {fold(band): band for band in BANDS} | {"": ""}
    if not {fold(asked.smallest[:20]), fold(asked.largest[:20])} <= bands.keys():
        raise bad_value("balance", f"The classes are {listed(BANDS)}.", "SG.71")
    if len(asked.navies) > MOST_NAVIES:
        raise over_limit("navies for a player", MOST_NAVIES, "navies")
    smallest, largest = bands[fold(asked.smallest[:20])], bands[fold(asked.largest[:20])]
    if smallest and largest and BANDS.index(smallest) > BANDS.index(largest):
        raise bad_value("balance", f"{smallest} is larger than {largest}.", "SG.71")
    navies = [clean_name(navy, "navies") for navy in asked.navies]
    return pb.Balance(player=asked.player, smallest=smallest, largest=largest, navies=navies)


def suits(design: pb.HexDesign, balance: pb.Balance) -> bool:
    """A flotilla goes by its total BPV, and a navy by any part of its name."""
    band = bisect_left(TOP_BPV, design.bpv * (design.flotilla or 1))
    smallest, largest = (
        BANDS.index(balance.smallest or BANDS[0]),
        BANDS.index(balance.largest or BANDS[-1]),
    )
    navy = not balance.navies or any(fold(each) in fold(design.navy) for each in balance.navies)
    return navy and smallest <= band <= largest


def is_cruiser(design: pb.HexDesign) -> bool:
    """A CA, and neither a base nor a flotilla."""
    can_move = any(design.boxes.get(engine) for engine in WARP)
    return can_move and design.flotilla < 2 and suits(design, _CRUISERS)


def require_a_ship_for(balance: pb.Balance, designs: Sequence[pb.HexDesign]) -> None:
    if not any(suits(design, balance) for design in designs):
        navies = listed(sorted({design.navy for design in designs if design.navy})[:MOST_NAVIES])
        message = (
            f"No design is within {balance.player}'s limits. The navies are {navies or 'unnamed'}."
        )
        raise impossible("balance", message, "SG.72" if balance.navies else "SG.71")


def _supply(umpire: Umpire) -> Sequence[pb.HexDesign]:
    return umpire.play.lockers[SERVER].parts(pb.Supply)[ITSELF].designs


def make_pile(umpire: Umpire, designs: Sequence[pb.HexDesign], players: int) -> None:
    """No design comes twice, unless there are too few."""
    umpire.put(ITSELF, pb.Supply(designs=designs), SERVER)
    size = SHIPS_PER_PLAYER * players
    copies = [*range(len(designs))] * -(-size // len(designs))
    _shuffle_in(umpire, copies, size)


def _shuffle_in(umpire: Umpire, sheets: Sequence[int], size: int | None = None) -> None:
    shuffled = umpire.shuffled(sheets, secretly=True)[:size]
    umpire.edit(ITSELF, pb.Pile, SERVER).sheets[:] = shuffled
    umpire.record(pb.Event(arena=pb.ArenaEvent(pile_shuffled=pb.Shuffled(ships=len(shuffled)))))


def reshuffle(umpire: Umpire) -> None:
    if sheets := umpire.play.lockers[SERVER].parts(pb.Pile)[ITSELF].sheets[:]:
        _shuffle_in(umpire, sheets)


def discard(umpire: Umpire, sheet: int) -> None:
    umpire.edit(ITSELF, pb.Pile, SERVER).discards.append(sheet)


def draw(umpire: Umpire, balance: pb.Balance, put_back: int | None) -> tuple[int, pb.HexDesign]:
    """The top ship that suits the player, and failing that a roll among all of the supply that do.

    Going to the discards instead would deal a player with narrow limits one ship for ever.
    """
    supply = _supply(umpire)
    wanted = [sheet for sheet, design in enumerate(supply) if suits(design, balance)]
    wanted = [sheet for sheet in wanted if sheet != put_back] or wanted
    pile = umpire.edit(ITSELF, pb.Pile, SERVER)
    if pile.discards and not pile.sheets:
        sheets = sorted(pile.discards)
        del pile.discards[:]
        _shuffle_in(umpire, sheets)
        pile = umpire.edit(ITSELF, pb.Pile, SERVER)
    sheet = next((each for each in pile.sheets if each in wanted), None)
    if sheet is None:
        sheet = umpire.pick(wanted)
    else:
        pile.sheets.remove(sheet)
    return sheet, copied(supply[sheet])
