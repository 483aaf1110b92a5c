"""Trials of the limits on leagues, as in tests.support.limits."""

from starledger import v1 as pb
from starledger.domain.league.decide import decide
from starledger.domain.league.draft import Draft
from starledger.domain.league.league import League
from tests.support.limits import names, one_more, past


def _sender(**state):
    """A new league, and a function that sends it a command from its first organiser."""
    league = League("league_tried")
    sighting = pb.GameSighting(result={"stage": pb.STAGE_FINAL})

    def send(**command):
        sender = next(iter(league.organisers.values()), pb.Organiser())
        decide(Draft(league, sender, sighting), pb.LeagueCommand(**command))

    send(found={"name": "Club"})
    for name, value in state.items():
        setattr(league, name, value)
    return league, send


def events(limit):
    _, send = _sender(events=limit - 1)
    one_more(limit, "events", lambda number: send(rename=f"Club {number}"), made=limit - 1)


def games(limit):
    _, send = _sender(games={name: pb.Admission(game_id=name) for name in names(limit)})
    with past(limit, "games"):
        send(admit={"game_id": "another"})


def members(limit):
    known = {-place: pb.Member(id=-place, name=x) for place, x in enumerate(names(limit - 1), 1)}
    _, send = _sender(members=known)
    one_more(limit, "members", lambda number: send(add_member=f"New {number}"), made=limit - 1)


def seasons(limit):
    _, send = _sender()
    one_more(limit, "seasons", lambda number: send(start_season=f"Season {number}"))


def organisers(limit):
    league, send = _sender()

    def let_in(number):
        send(issue={})
        send(accept={"code": league.events, "name": f"Helper {number}"})

    one_more(limit, "organisers", let_in, made=1)


def codes(limit):
    _, send = _sender()
    one_more(limit, "open invitations", lambda _: send(issue={"read_only": True}))


def former_names(limit):
    league, send = _sender()
    first, *later = names(limit + 2)
    send(add_member=first)
    for old, new in zip([first, *later], later, strict=False):
        send(rename_member={"name": old, "to": new})
    assert [each.former_names for each in league.people] == [later[:-1]]


def points(limit):
    _, send = _sender()
    send(set_scheme={"scheme": {"win": str(limit)}})
    with past(limit, "league points"):
        send(set_scheme={"scheme": {"win": str(limit + 1)}})


def places(limit):
    _, send = _sender()
    send(set_scheme={"scheme": {"places": ["1"] * limit}})
    with past(limit, "places"):
        send(set_scheme={"scheme": {"places": ["1"] * (limit + 1)}})
