"""Claim Jumpers: three clouds of precious dust, and nobody to keep the peace."""

from collections.abc import Mapping

from starledger import kit
from starledger import v1 as pb

CLOUDS = {"north": "2107", "middle": "2115", "south": "2123"}
RADIUS = 2

STAKE = kit.Happening(
    "stake", says="{player} stakes the {cloud} cloud with {ship}", choices={"cloud": list(CLOUDS)}
)


def held_by(player: str, notes: Mapping[str, str]) -> list[str]:
    return [cloud for cloud in CLOUDS if notes.get(cloud) == player]


def score(entry: kit.Entry) -> None:
    if entry.happening == "stake":
        score_stake(entry, entry.fact.custom.texts["cloud"])
    elif entry.happening == "hit" and entry.ship:
        clouds = len(held_by(entry.ship.controller, entry.notes))
        for player, share in entry.doers.items():
            working = f"{share['internals']} internals x {clouds} held"
            entry.award("envy", player, share["internals"] * clouds, working)


def score_stake(entry: kit.Entry, cloud: str) -> None:
    holder = entry.notes.get(cloud)
    if holder == entry.player:
        entry.refuse(f"{holder} holds the {cloud} cloud already.")
    entry.award("claim", entry.player, entry.value("claim"))
    if holder:
        lost = entry.value("jumped")
        entry.award("jumped", holder, -lost, f"{lost} for losing the {cloud} cloud")
    entry.notes[cloud] = entry.player


class Prospecting(kit.Hooks):
    def begin(self, battle: kit.Battle) -> None:
        for centre in CLOUDS.values():
            battle.fill(kit.hexes_within(centre, RADIUS), pb.TERRAIN_DUST)

    def impulse_ends(self, battle: kit.Battle) -> None:
        ships = battle.ships
        for cloud, centre in CLOUDS.items():
            there = [ship for ship in ships if kit.hex_range(ship.hex, centre) <= RADIUS]
            is_alone = len({ship.player for ship in there}) == 1
            if is_alone and battle.notes.get(cloud) != there[0].player:
                battle.report("stake", player=there[0].player, ship=there[0].name, cloud=cloud)

    def why_over(self, battle: kit.Battle) -> str:
        holder = battle.notes.get("middle", "")
        has_all = len(held_by(holder, battle.notes)) == len(CLOUDS)
        return f"{holder} holds every cloud." if has_all else ""


def nearest_to_stake(board: kit.Board, ship: kit.Ship) -> str | None:
    held = held_by(ship.player, board.notes)
    wanted = [centre for cloud, centre in CLOUDS.items() if cloud not in held]
    return min(wanted, key=lambda centre: kit.hex_range(ship.hex, centre), default=None)


SCENARIO = kit.scenario(
    "claim-jumpers",
    title="Claim Jumpers",
    description="Stake three clouds of dust, and keep your rivals off them.",
    happenings=[STAKE],
    values={
        "claim": kit.Value(10, "Points for staking a cloud"),
        "jumped": kit.Value(4, "Points lost with a cloud"),
    },
    awards={"claim": "A claim staked", "jumped": "A claim jumped", "envy": "Envy"},
    scorers={1: score},
    hooks={1: Prospecting()},
    bot=kit.captain(nearest_to_stake),
)
