"""The happenings and draws of the Grave Yard, in the order in which they are offered."""

from starledger import v1 as pb
from starledger.scenarios import forms
from starledger.scenarios.forms import OWN_SHIP, field, form, needed, player, ship


def _fittings(*, rare: bool) -> list[pb.FormField]:
    return [
        field("mass", "Mass", pb.FIELD_TYPE_NUMBER, help="To work out a tow's thrust.", rare=rare),
        field("thrust", "Thrust", pb.FIELD_TYPE_OPTIONAL_NUMBER, rare=rare),
        field("tug", "It can tow", pb.FIELD_TYPE_FLAG, rare=rare),
    ]


FORMS = (
    form(
        "deal",
        "Turn up a card",
        "A derelict is first boarded, towed or hit. Leave out the figures to take the catalogue's.",
        needed("card", "Card", pb.FIELD_TYPE_CARD, 1, "Choose the card."),
        field("label", "Which ship", pb.FIELD_TYPE_CARD_DESIGN),
        field("points", "Points", pb.FIELD_TYPE_NUMBER),
        field(
            "ship",
            "Ship's name",
            pb.FIELD_TYPE_TEXT,
            help="If not as on the card.",
            position=2,
            rare=True,
        ),
        *_fittings(rare=True),
        befalls=True,
    ),
    form(
        "board",
        "Board",
        "Boarders hold a ship, with no enemy left aboard, or a team-mate hands it over.",
        ship(position=2),
        player("Who holds it"),
        headline=True,
    ),
    form(
        "contest",
        "Contest",
        "Boarders fought aboard this turn, and have not taken the ship.",
        ship(position=2),
        player("Whose boarders"),
    ),
    form(
        "tow",
        "Tow",
        "A tug takes a ship in tow.",
        ship(position=2, among=pb.SHIP_FILTER_PRIZES),
        ship("Tug", name="tug", among=pb.SHIP_FILTER_TUGS),
        befalls=True,
    ),
    form(
        "release",
        "Release",
        "A tow line is let go.",
        ship(own=True, among=pb.SHIP_FILTER_IN_TOW),
        befalls=True,
    ),
    form(
        "retrieve",
        "Retrieve",
        "A prize leaves by its holder's own edge. Report a tow before its tug.",
        ship("Prize", own=True, among=pb.SHIP_FILTER_PRIZES),
        headline=True,
    ),
    form(
        "hull_damage",
        "Hull damage",
        "A ship loses hull boxes. Only insurance needs it.",
        OWN_SHIP,
        needed(
            "boxes", "Hull boxes", pb.FIELD_TYPE_COUNT, 2, "Say how many boxes.", help="not armour"
        ),
        befalls=True,
    ),
    form(
        "automaton",
        "Roll for an automaton",
        "An automaton's first boarders roll a die.",
        ship("Automaton", position=2, among=pb.SHIP_FILTER_PRIZES),
        player("Who boarded it"),
        needed(
            "roll",
            "The die",
            pb.FIELD_TYPE_NUMBER,
            3,
            "Say what the die showed.",
            choices=list("123456"),
        ),
    ),
    form(
        "unlock",
        "Unlock weapons",
        "A prize crew breaks the weapons lock-out.",
        ship(own=True, among=pb.SHIP_FILTER_PRIZES),
    ),
    form("abandon", "Abandon", "Nobody is left aboard a ship.", OWN_SHIP, headline=True),
    *(forms.DESTROYED, forms.DISENGAGE),
    form(
        "launch",
        "Launch a ship",
        "A privateer enters. Only its points are needed.",
        forms.ANY_PLAYER,
        forms.NEW_SHIP,
        needed("bpv", "Points", pb.FIELD_TYPE_BPV, 3, "Give its points."),
        field(
            "boxes",
            "Hull boxes",
            pb.FIELD_TYPE_OPTIONAL_NUMBER,
            help="For insurance.",
            flags=("--boxes", "--hull"),
        ),
        *_fittings(rare=False),
    ),
    form(
        "insure",
        "Insure",
        "A side names the player who holds its insurance.",
        player("Player", own=True),
    ),
    *(forms.TAKE_A_SIDE, forms.LEAVE, forms.ADJUST),
)
DRAWS = (pb.DrawForm(title="Card", type=pb.DRAW_TYPE_CARD),)
