"""Leagues and games share a store, and their ids tell them apart: a game's has no underscore."""

import re

PREFIX = "league_"

_LEAGUE_ID = re.compile(f"{PREFIX}[a-z0-9]{{1,32}}")


def is_league(record_id: str) -> bool:
    return bool(_LEAGUE_ID.fullmatch(record_id))


def noun_for(record_id: str) -> str:
    return "league" if is_league(record_id) else "game"
