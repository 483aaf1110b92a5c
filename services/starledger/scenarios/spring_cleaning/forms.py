"""The happenings and draws of Spring Cleaning, in the order in which they are offered."""

from starledger import v1 as pb
from starledger.scenarios import forms
from starledger.scenarios.forms import OWN_SHIP, form, player, ship

FORMS = (
    *(forms.HIT, forms.SHUTTLE, forms.FIGHTER),
    form(
        "chop",
        "Chop Shop",
        "A ship flies into a Chop Shop.",
        OWN_SHIP,
        headline=True,
        by_another="stuff",
    ),
    form(
        "stuff",
        "Stuff",
        "A player shoves an enemy's ship into a Chop Shop.",
        ship(position=2),
        player("Who did it"),
        headline=True,
    ),
    *(forms.CAPTURE, forms.DESTROYED, forms.SELF_DESTRUCT, forms.REPAIR, forms.MOVE),
    *(forms.LAUNCH, forms.JOIN, forms.LEAVE, forms.ADJUST),
)
DRAWS = (
    pb.DrawForm(title="Ship", type=pb.DRAW_TYPE_PILE),
    pb.DrawForm(title="Chop Shop", type=pb.DRAW_TYPE_NUMBERED, purpose="a Chop Shop", noun="shop"),
)
