"""Small ship files, of both rule systems."""

from tests.support.programs import EXAMPLES

HERON = (EXAMPLES / "heron.toml").read_text()
LEAST = {"name": '"Wren"', "bpv": "70", "size_class": "4", "shields": "12"}
REFIT = '[[refit]]\nname = "Plus"\nbpv = 5\n'

# Packed by lz-string 1.5.0: "Épée 鷺🚀", of mass 20, with a drive, a firecon and two PDS.
CODE = (
    "N4IgdghgtgpiBcICTAHAlzABIL9zC8G4AL2QAaEKCAZ3IQCYAGEgCwFcAbFhUFAewEswAXKvABsAXxLkAnuX4woQgNqh"
    "IsBCAAmAJx4A3OCX4NNTGQgAs45dDiIAZj00wAwlwGau7UQF0SAdxgQ3GCKVqqIKOpUluDWahFRPuBcskIgEOkZmekgokA"
)


def wren(more="", **keys):
    lines = [f"{key} = {value}" for key, value in (LEAST | keys).items() if value is not None]
    return "\n".join([*lines, more]).encode()


def managed(*systems, **changes):
    """A design of the Fleet Manager's."""
    ship = {"schema_version": 1, "ruleset": "fb", "name": "Skua", "tmf": 90, "hull_boxes": 20}
    return ship | {"thrust": 4, "systems": list(systems)} | changes


def heron_files(folder, ships):
    """So many designs, 200 to a file."""
    as_one_of_many = HERON.replace("[inert]", "[ship.inert]").replace("[[refit]]", "[[ship.refit]]")
    texts = ["[[ship]]\n" + as_one_of_many.replace("Heron", f"Heron {n}") for n in range(ships)]
    files = {folder / f"herons-{at}.toml": texts[at : at + 200] for at in range(0, ships, 200)}
    for file, run in files.items():
        file.write_text("\n".join(run))
    return list(files)
