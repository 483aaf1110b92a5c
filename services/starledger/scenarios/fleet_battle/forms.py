"""The happenings of a fleet battle, in the order in which they are offered."""

from starledger.scenarios import forms

FORMS = (
    *(forms.HIT, forms.SHUTTLE, forms.FIGHTER, forms.CAPTURE, forms.CRIPPLED),
    *(forms.DESTROYED, forms.SELF_DESTRUCT, forms.DISENGAGE, forms.REPAIR, forms.MOVE),
    *(forms.LAUNCH, forms.TAKE_A_SIDE, forms.LEAVE, forms.ADJUST),
)
