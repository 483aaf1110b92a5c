"""The [[own_weapon]] tables, in which a ship file defines direct-fire weapons."""

from starledger import v1 as pb
from starledger.common.words import count
from starledger.formats.ship_file.keys import read_fields, read_fraction
from starledger.formats.ship_file.weapon_chart import read_chart
from starledger.formats.ship_file.words import OWN_WEAPON_KEYS
from starledger.formats.ship_text.values import Field, Fields, slug


def read_own_weapon(table: Field) -> tuple[pb.WeaponDesign, Fields]:
    """It is not yet checked. The fields say where each part of it was written."""
    fields = read_fields(table, OWN_WEAPON_KEYS)
    table.require(fields, ("name", "chart"))
    weapon = pb.WeaponDesign(name=fields["name"].text())
    if not slug(weapon.name):
        raise fields["name"].refusal("It needs a letter or a digit, for a line of weapons to name.")
    for key, field in fields.items():
        if key == "arming":
            weapon.arming.extend(field.numbers())
        elif key == "capacitor":
            weapon.capacitor = read_fraction(field)
        elif key == "destroyed_by":
            weapon.destroyed_by = field.text()
        elif key == "cools":
            weapon.cools = field.flag()
        elif key == "hold" and field.value is not False:
            weapon.hold = field.number()
        elif key in ("overload", "shots", "repair", "dice"):
            if (number := field.number()) < 1:
                raise field.refusal("It must be at least 1.")
            setattr(weapon, key, number)
    _read_charts(weapon, fields)
    return weapon, {"overload_chart": fields["chart"]} | fields


def _read_charts(weapon: pb.WeaponDesign, fields: Fields) -> None:
    bands, overloaded, dice = read_chart(fields["chart"])
    if field := fields.get("overload_chart"):
        if overloaded:
            raise field.refusal("The chart has a row for the overload already.")
        overloaded, twice, more = read_chart(field)
        if twice:
            raise field.refusal("All of this chart is for the overload, so give only its Damage.")
        dice |= more
    if len(dice) > 1:
        raise fields["chart"].refusal("Some of its rolls are for one die, and some for two.")
    if dice == {2} and not weapon.dice and all(0 < band.hits_on <= 6 for band in bands):
        message = 'Low rolls hit. If "2-6" or the like is meant for two dice, add dice = 2.'
        raise fields["chart"].refusal(message)
    for number in dice:
        if weapon.dice not in (0, number):
            message = f"The chart's rolls are for {count(number, 'die', 'dice')}. Low rolls hit."
            raise fields["dice"].refusal(message)
        weapon.dice = number
    weapon.chart.extend(bands)
    weapon.overload_chart.extend(overloaded)
