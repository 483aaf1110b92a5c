"""SG.515: splitting a volley's boxes in proportion to each player's damage."""

from collections.abc import Sequence


def split(boxes: int, damages: Sequence[int], rounding: str) -> list[int]:
    total = sum(damages)
    if rounding == "nearest":
        return [(2 * boxes * damage + total) // (2 * total) for damage in damages]

    shares = [boxes * damage // total for damage in damages]
    # Largest remainder first, then the larger damage; the sort is stable, so then the earlier.
    claims = sorted(range(len(damages)), key=lambda i: (-(boxes * damages[i] % total), -damages[i]))
    for index in claims[: boxes - sum(shares)]:
        shares[index] += 1
    return shares
