"""How armour takes a hit. Ordinary armour is a single layer."""

from collections.abc import Iterator, Sequence

from starledger import v1 as pb
from starledger.domain.thrust.fire.weapons import Hit
from starledger.domain.thrust.ships.design import armour_layers


def absorb(design: pb.ThrustDesign, condition: pb.Condition, hit: Hit, *, halves: bool) -> int:
    """Cross off armour, and give the points that reach the hull."""
    layers = armour_layers(design)
    lost = condition.armour_layers[:] or [condition.armour] + [0] * (len(layers) - 1)
    inward = [layer for layer in reversed(range(len(layers))) if lost[layer] < layers[layer]]
    for points, meets, most in _parts(hit, inward, halves=halves):
        for layer in meets:
            stopped = min(points, most, layers[layer] - lost[layer])
            lost[layer] += stopped
            points -= stopped
    stopped, condition.armour = sum(lost) - condition.armour, sum(lost)
    if design.armour_layers:
        condition.armour_layers[:] = lost
    return hit.total - stopped


def _parts(
    hit: Hit, inward: Sequence[int], *, halves: bool
) -> Iterator[tuple[int, Sequence[int], int]]:
    """Some points, the layers that they meet in turn, and the most that one layer takes."""
    whole, halved = (0, hit.split + hit.ordinary) if halves else (hit.ordinary, hit.split)
    yield whole + halved - halved // 2, inward, hit.total
    yield halved // 2, inward[1:], hit.total
    for depth, points in enumerate(hit.rerolled, 1):
        yield points, inward[depth:], hit.total
    for points in hit.slugs:
        yield points, inward, 1
