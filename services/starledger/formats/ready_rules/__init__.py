"""The rules files that come with Starledger."""

from importlib.resources import files

READY = {
    name: files(__name__).joinpath(f"{name}.toml").read_text(encoding="utf-8")
    for name in ("hex-fleet-battle", "thrust-fleet-battle", "tally")
}
