"""A ship to muster, and one on the board."""


def piece(cli, name, who=""):
    return next(
        each for each in cli.json(f"board {who}")["board"]["pieces"] if each["name"] == name
    )


def builders_ship(name, *weapons, firecons=1):
    systems = [{"name": "drive", "thrust": 4}, *[{"name": "fireControl"}] * firecons]
    return {
        "name": name,
        "mass": 60,
        "hull": {"points": 12},
        "systems": systems,
        "weapons": weapons,
    }
