"""The impulse chart: on which impulses each speed moves."""


def hexes_moved(speed: int, after: int, through: int, turn_length: int) -> int:
    return speed * through // turn_length - speed * after // turn_length


def moves_on(speed: int, impulse: int, turn_length: int) -> bool:
    return hexes_moved(speed, impulse - 1, impulse, turn_length) > 0


def impulses_until_move(speed: int, impulse: int, turn_length: int) -> int | None:
    """After this impulse, and on into the next turn. None for a unit that stands still."""
    waits = range(1, turn_length + 1)
    return next((wait for wait in waits if moves_on(speed, impulse + wait, turn_length)), None)
