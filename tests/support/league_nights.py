"""Quick games for a league's table."""


def sheet_of(**totals):
    """Spring Cleaning, in which the players end with these points."""
    rows = ["turn,event,player,points,note"]
    rows += [f"1,join,{name},," for name in totals]
    rows += [f"1,adjust,{name},{points},Agreed" for name, points in totals.items()]
    return "\n".join(rows)
