"""Announcing an ESG's field, and what follows: it forms, and later falls."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.energy.arming import charge_of
from starledger.domain.hex.equipment.spheres import (
    IMPULSES_AFTER_CALLING_OFF,
    IMPULSES_OF_REST,
    IMPULSES_TO_FORM,
    IMPULSES_UP,
    RADII,
    is_live,
    live_spheres,
    sphere_of,
    strength_of,
)
from starledger.domain.hex.fire.recycle import why_no_weapons
from starledger.domain.hex.ships.design import Weapon
from starledger.domain.hex.ships.systems import Bar, require
from starledger.domain.hex.shuttles.weasels import void_weasel


class Ordered(NamedTuple):
    """One legal order to a generator."""

    ship: Ship
    generator: Weapon
    order: pb.SphereOrder


def why_not_announce(ship: Ship, generator: Weapon) -> Bar | None:
    """From public facts alone."""
    what, sphere = f"{ship.name}'s {generator.name}", sphere_of(ship, generator.name)
    if generator.name in ship.damage.weapons:
        return "lost-boxes", f"{what} is destroyed."
    if is_live(sphere):
        return "esg", f"The field of {what} is {'up' if sphere.strength else 'announced'} already."
    if ship.battle.tick < sphere.rested_at:
        return "esg", f"{what} is resting until {ship.battle.house.time(sphere.rested_at)}."
    return why_no_weapons(ship)


def might_order(ship: Ship) -> bool:
    """From public facts alone: whether it could announce a field, or drop one."""
    return any(
        is_live(sphere_of(ship, each.name)) or not why_not_announce(ship, each)
        for each in ship.design.generators
    )


def sphere_options(ship: Ship) -> Iterator[pb.SphereOption]:
    for generator in ship.design.generators:
        order = pb.SphereOrder(ship=ship.name, weapon=generator.name)
        order.drop = is_live(sphere_of(ship, generator.name))
        if order.drop:
            yield pb.SphereOption(sphere=order)
        elif (energy := charge_of(ship, generator).energy) and not why_not_announce(
            ship, generator
        ):
            yield pb.SphereOption(sphere=order, strengths=[strength_of(energy, r) for r in RADII])


def check_sphere(ship: Ship, order: pb.SphereOrder, earlier: Iterable[Ordered]) -> Ordered:
    generator = ship.weapon(order.weapon)
    what = f"{ship.name}'s {generator.name}"
    if generator not in ship.design.generators:
        raise illegal("esg", "weapon", f"{what} is no ESG.")
    if any((each.ship, each.generator) == (ship, generator) for each in earlier):
        raise illegal("esg", "weapon", f"{what} takes one order on an impulse.")
    if order.radius not in RADII or (order.drop and order.radius):
        message = f"A field is announced with a radius from 0 to {RADII[-1]}, or else dropped."
        raise illegal("esg", "radius", message)
    if order.drop and not is_live(sphere_of(ship, generator.name)):
        raise illegal("esg", "drop", f"{what} has no field to drop.")
    if not order.drop:
        require(why_not_announce(ship, generator), "weapon")
        if not charge_of(ship, generator).energy:
            raise illegal("arming", "weapon", f"{what} is empty. It is charged on the energy form.")
    return Ordered(ship, generator, order)


def edit_sphere(battle: Battle, ship: Ship, generator: str) -> pb.Sphere:
    return battle.umpire.edit(ship.name, pb.Spheres).generators[generator]


def work_generators(battle: Battle, orders: Iterable[Ordered]) -> None:
    """The last of an impulse's activities. A field that is called off now never forms."""
    for ship, generator, order in (each for each in orders if each.ship.in_play):
        if order.drop and is_live(sphere_of(ship, generator.name)):
            fall(battle, ship, generator.name, "it is dropped")
        elif not order.drop and (barred := why_not_announce(ship, generator)):
            battle.thwart(ship, f"announce {generator.name}. {barred[1].removesuffix('.')}")
        elif not order.drop:
            _announce(battle, ship, generator.name, order.radius)
    for ship, name, sphere in live_spheres(battle):
        if sphere.forms_at == battle.tick:
            _form(battle, ship, name)
        elif sphere.falls_at == battle.tick:
            fall(battle, ship, name, "its time is up")
        if sphere_of(ship, name).strength:
            void_weasel(battle, ship, "has an ESG field up")


def _announce(battle: Battle, ship: Ship, generator: str, radius: int) -> None:
    forms_at = battle.tick + battle.house.scaled(IMPULSES_TO_FORM)
    battle.stores(ship).charges[generator].radius = radius
    edit_sphere(battle, ship, generator).CopyFrom(pb.Sphere(forms_at=forms_at))
    when = str(battle.house.time(forms_at))
    battle.tell(sphere_announced=pb.SphereNews(ship=ship.name, weapon=generator, detail=when))


def _form(battle: Battle, ship: Ship, generator: str) -> None:
    """It takes all that is in store, and so any energy that was added since it was announced."""
    charges = battle.stores(ship).charges
    radius = charges[generator].radius
    strength = strength_of(charges[generator].energy, radius)
    del charges[generator]
    falls_at = battle.tick + battle.house.scaled(IMPULSES_UP)
    sphere = pb.Sphere(strength=strength, radius=radius, falls_at=falls_at)
    edit_sphere(battle, ship, generator).CopyFrom(sphere)
    news = pb.SphereNews(ship=ship.name, weapon=generator, radius=radius, strength=strength)
    battle.tell(sphere_formed=news)


def fall(battle: Battle, ship: Ship, generator: str, cause: str) -> None:
    """A field that never formed leaves its energy in store, and needs less rest."""
    has_formed = not sphere_of(ship, generator).forms_at
    if not has_formed and generator in ship.stores.charges:
        battle.stores(ship).charges[generator].radius = 0
    rest = battle.house.scaled(IMPULSES_OF_REST if has_formed else IMPULSES_AFTER_CALLING_OFF)
    edit_sphere(battle, ship, generator).CopyFrom(pb.Sphere(rested_at=battle.tick + rest))
    battle.tell(sphere_fell=pb.SphereNews(ship=ship.name, weapon=generator, detail=cause))


def check_spheres(battle: Battle) -> None:
    """A field needs its generator, on a ship that can use weapons."""
    for ship, generator, _ in live_spheres(battle):
        if generator in ship.damage.weapons:
            fall(battle, ship, generator, "its generator is destroyed")
        elif why_no_weapons(ship):
            fall(battle, ship, generator, "the ship can use no weapons")
