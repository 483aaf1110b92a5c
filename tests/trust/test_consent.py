"""A host who plays gets no edge."""

import pytest

from starledger import v1 as pb
from tests.support.clock import DAY, HOUR, MINUTE
from tests.support.duel import Duel, token_of
from tests.support.post import Listener, PostalGame
from tests.support.servers import eventually
from tests.support.table import refused

PLAN = "fire photons at Anvil within 4"


class HostPlays(Duel):
    """Red is the host, on the same token. Blue has filed a plan."""

    def client(self, name):
        return super().client("Host" if name == "Red" else name)

    def start(self):
        super().start()
        self.blue.file_plan(PLAN)
        return self

    def grant_of(self, seat):
        return next(grant.id for grant in self.host.state().grants if grant.name == seat)

    @property
    def requests(self):
        return list(self.host.state().game.requests)

    @property
    def standing(self):
        state = self.host.state()
        return list(state.grants), list(state.invitations), state.game.wait

    def notice_given(self):
        (request,) = self.requests
        (entry,) = self.host.history(after=request.id - 1, until=request.id)
        return request.closes.seconds - entry.time.seconds


ASKING = {
    "referee": lambda duel: duel.host.invite(pb.ROLE_REFEREE),
    "reissue": lambda duel: duel.host.invite(seat="Blue"),
    "revoke": lambda duel: duel.host.revoke(duel.grant_of("Blue")),
    "bot": lambda duel: duel.host.seat_bot("Blue"),
    "deadline": lambda duel: duel.host.set_deadline(seconds=30 * MINUTE),
}


@pytest.fixture
def duel(server):
    return HostPlays(server, turn_limit=1).start()


@pytest.mark.parametrize("ask", ASKING.values(), ids=ASKING)
def test_nothing_changes_until_the_player_agrees(duel, ask):
    before = duel.standing
    ask(duel)
    (request,) = duel.requests
    assert (request.waiting_for, duel.standing) == (["Blue"], before)
    with refused("NOT_ALLOWED", "Only Blue"):
        duel.host.consent(request.id)
    duel.blue.consent(request.id, refuse=True)
    assert (duel.requests, duel.standing) == ([], before)
    ask(duel)
    duel.blue.consent(duel.requests[0].id)
    assert duel.standing != before
    duel.host.end()
    assert duel.host.verify(deep=True).ok


def test_a_code_works_only_once_it_is_granted_and_never_if_refused(duel):
    refused_code = duel.host.invite(pb.ROLE_REFEREE)
    with refused("IMPOSSIBLE", "once Blue agrees"):
        duel.client("Sock").join(refused_code, "Neutral")
    duel.blue.consent(duel.requests[0].id, refuse=True)
    code = duel.host.invite(pb.ROLE_REFEREE)
    duel.blue.consent(duel.requests[0].id)
    with refused("NOT_FOUND"):
        duel.client("Sock").join(refused_code, "Neutral")
    assert PLAN in str(duel.client("Referee").join(code, "Sam").board().plans)


def test_a_referees_code_from_before_the_start_is_no_good_after_it(server):
    duel = HostPlays(server)
    code = duel.host.invite(pb.ROLE_REFEREE)
    with refused("IMPOSSIBLE", "before Red and Blue could be asked"):
        duel.start().client("Sock").join(code, "Neutral")


def test_a_referee_cannot_answer_for_a_player(server):
    duel = HostPlays(server)
    duel.admit("Referee", pb.ROLE_REFEREE)
    duel.start().host.invite(seat="Blue")
    with refused("NOT_ALLOWED"):
        duel.client("Referee").game(duel.host.id, seat="Blue").consent(duel.requests[0].id)


def test_a_seats_team_mates_are_asked_too_though_a_bot_holds_it(server):
    duel = HostPlays(server)
    duel.host.seat_bot("Ada")
    duel.host.muster("Architrave", player="Ada", side="Blue")
    duel.blue.muster()
    duel.start().host.invite(seat="Ada")
    assert duel.requests[0].waiting_for == ["Blue"]


def test_a_sealed_fleet_is_a_secret_before_the_start(server):
    host = server.client().create_game(
        "Yard", scenario="grave-yard", refereed=True, rulings={"sheets": "closed"}
    )
    blue = server.client().join(host.invite(), "Blue")
    blue.muster(server.client().catalogue("thrust").thrust_designs[0].name)
    host.invite(pb.ROLE_REFEREE)
    assert host.state().game.requests[0].waiting_for == ["Blue"]


def test_what_harms_nobody_else_is_done_at_once(server):
    duel = HostPlays(server, deadline_seconds=HOUR).start()
    for change in ({"seconds": DAY}, {"extend": HOUR}, {"paused": True}, {"paused": False}):
        duel.host.set_deadline(**change)
    duel.host.invite(pb.ROLE_SPECTATOR)
    duel.client("Friend").join(duel.host.invite(seat="Red"))
    assert duel.requests == []
    duel.host.set_deadline(seconds=DAY)  # That would take the extension away.
    assert duel.requests[0].waiting_for == ["Red", "Blue"]


def test_the_player_is_told_and_their_silence_is_consent(server, store_url, clock):
    duel = HostPlays(server).start()
    code = duel.host.invite(seat="Blue")
    (notice,) = [x for x in Listener(server.client(token_of("Blue"))).opening if x.about]
    assert (notice.kind, notice.deadline) == (pb.NOTICE_KIND_CONSENT, duel.requests[0].closes)
    assert "asks to give Blue's seat to a substitute" in duel.blue.situation().text
    clock.run(duel.notice_given())
    eventually(lambda: not duel.requests)
    assert PLAN in str(duel.client("Friend").join(code).board().plans)
    duel.host.end()
    assert duel.host.verify(deep=True).ok


def test_the_wait_is_short_only_for_somebody_who_is_there(server, duel, clock):
    def notice(duel):
        duel.host.invite(seat="Blue")
        given = duel.notice_given()
        duel.host.consent(duel.requests[0].id, refuse=True)
        return given

    assert notice(duel) == 10 * MINUTE
    clock.run(2 * HOUR)
    assert notice(duel) == 2 * DAY
    duel.blue.talk("I am back.")
    assert notice(duel) == 10 * MINUTE
    duel.host.invite(seat="Blue")
    duel.blue.consent(duel.requests[0].id, refuse=True)
    assert notice(duel) == 2 * DAY


def test_by_post_it_is_at_least_a_whole_wait(server):
    duel = HostPlays(server, pacing=pb.PACING_WINDOWS, deadline_seconds=5 * DAY).start()
    duel.host.set_deadline(seconds=1)
    assert duel.notice_given() == 5 * DAY


def test_somebody_who_is_away_is_not_asked_and_their_substitute_is_waited_for(server, clock):
    duel = HostPlays(server, deadline_seconds=MINUTE, patience=1).start()
    code = duel.host.invite(seat="Blue")
    duel.order(duel.red)
    clock.run(MINUTE)
    eventually(lambda: not duel.requests)
    while "Blue" not in [each.prompt.seat for each in duel.host.board().prompts]:
        duel.go()
    assert duel.host.state().game.waiting_for == ["Red"]
    clock.run(50)
    joined = duel.client("Friend").join(code).receipt.entries[0].time
    game = duel.host.state().game
    assert (game.waiting_for, game.wait.deadline.seconds) == (["Red", "Blue"], joined.seconds + 60)
    duel.order(duel.red)
    assert duel.host.state().game.waiting_for == ["Blue"]
    duel.host.end()
    assert duel.host.verify(deep=True).ok


def test_a_player_who_comes_back_is_waited_for_at_once(server, clock):
    duel = HostPlays(server, deadline_seconds=MINUTE, patience=1).start()
    duel.order(duel.red)
    clock.run(MINUTE)
    eventually(lambda: any(seat.away for seat in duel.host.board().seats))
    while "Blue" not in [each.prompt.seat for each in duel.host.board().prompts]:
        duel.go()
    duel.blue.pass_until(pb.Pass(cancel=True))
    assert duel.host.state().game.waiting_for == ["Red", "Blue"]


def test_allowing_one_request_allows_no_other(duel):
    code = duel.host.invite(seat="Blue")
    duel.host.invite(pb.ROLE_REFEREE)
    duel.blue.consent(duel.requests[0].id)
    duel.host.set_deadline(seconds=30)
    assert [each.waiting_for for each in duel.requests] == [["Blue"], ["Blue"]]
    again = duel.client("Phone").join(code)
    for request in duel.requests:
        again.consent(request.id, refuse=True)
    assert (duel.requests, duel.host.state().game.wait.seconds) == ([], 0)


def test_whoever_joins_or_comes_back_meanwhile_is_asked_too(server):
    game = PostalGame(server, "Red Blue Gold")
    game.seats["Gold"].retire()
    while not game.host.board().seats[-1].left:
        game.answer(*game.host.state().game.waiting_for)
    code = game.host.invite(pb.ROLE_REFEREE)
    green = server.client().join(game.host.invite(), "Green")
    (request,) = game.host.state().game.requests
    for name in ("Red", "Blue"):
        game.seats[name].consent(request.id)
    assert game.host.state().game.requests[0].waiting_for == ["Green"]
    green.consent(request.id)
    game.seats["Gold"].retire(cancel=True)
    with refused("IMPOSSIBLE", "before Gold could be asked"):
        server.client().join(code, "Neutral")
    game.host.end()
    assert game.host.verify(deep=True).ok


def test_a_request_dies_with_its_senders_access(duel):
    second = duel.admit("Second", pb.ROLE_HOST)
    second.invite(seat="Blue")
    duel.host.revoke(duel.grant_of("Second"))
    duel.blue.consent(duel.requests[0].id)
    assert duel.blue.state().my_grants


def test_a_pause_cannot_be_sprung(server, clock):
    duel = HostPlays(server, deadline_seconds=4 * HOUR).start()
    clock.run(4 * HOUR - MINUTE)
    duel.host.set_deadline(paused=True)
    (entry,) = duel.host.set_deadline(paused=False).entries
    assert entry.event.deadline_set.wait.deadline.seconds == entry.time.seconds + HOUR
