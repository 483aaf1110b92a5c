"""One token in several seats, and agents who act for players."""

import pytest

from starledger import v1 as pb
from starledger.app.verifying.verification import examine_export
from starledger.client import StarledgerError, facts
from starledger.common import limits
from starledger.domain.game.record.envelopes import opened
from starledger.formats.export import ExportReader
from tests.support.consenting import agree
from tests.support.duel import WARSHIP, Duel
from tests.support.forgery import exported, resealed


def refusal(call, *arguments, **options):
    with pytest.raises(StarledgerError) as caught:
        call(*arguments, **options)
    return caught.value


def energy(game, ship, speed):
    forms = [pb.EnergyForm(ship=ship, speed=speed)]
    return pb.Order(prompt=game.board().prompts[0].prompt.id, energy=pb.Allocation(forms=forms))


def keepers(entries):
    return {secret.seat for entry in entries for secret in entry.secrets}


class Relayed:
    """A chat bot hosts, and holds the seats of two opponents."""

    def __init__(self, server):
        self.bot = server.client()
        self.all = self.bot.create_game("Duel", scenario="fleet-battle", host="Relay")
        code = self.all.invite()
        self.red = self.bot.join(code, "Red", agent="Relay", user="@rita")
        self.blue = self.bot.join(code, "Blue", agent="Relay", user="@bo")
        self.red.muster(pb.Commission(name="Anvil", design=WARSHIP))
        self.blue.muster(pb.Commission(name="Bolt", design=WARSHIP))
        self.all.start()

    def allocate(self):
        self.red.order(energy(self.red, "Anvil", 7))
        return self.blue.order(energy(self.blue, "Bolt", 5))


@pytest.fixture
def chat(server):
    return Relayed(server)


@pytest.fixture
def duel(server):
    return Duel(server).start()


def let_in(duel, name="Mailer"):
    return duel.client(name).join(duel.red.invite_agent(), agent=name)


def test_the_record_names_the_player_the_agent_and_its_user(chat):
    sealed = chat.red.order(energy(chat.red, "Anvil", 7)).entries[0]
    actor = sealed.actor
    assert (actor.seat, actor.grant.agent, actor.user) == ("Red", "Relay", "@rita")
    assert sealed.text == "1.1 Red's order is in (from @rita through Relay)."
    assert chat.blue.talk("Hi").entries[0].text == 'Blue (from @bo through Relay) says: "Hi"'
    assert "Red is admitted as a player, through Relay." in [e.text for e in chat.all.history()]


def test_a_users_name_is_checked_like_any(chat):
    assert refusal(chat.bot.game(chat.all.id, seat="Red", user="a\x00").talk, "Hi").field == "user"


def test_a_deep_check_passes_both_identities_and_catches_a_changed_agent(chat):
    chat.allocate()
    chat.all.end()
    assert chat.all.verify(deep=True).ok

    def blame_another(body, envelopes):
        if body.command.HasField("order"):
            body.actor.grant.agent = "Another"

    commits = list(ExportReader(chat.all.export()).commits())
    forged = ExportReader(exported(resealed(commits, blame_another)))
    assert "held no such grant" in examine_export(forged, deep=True).findings.problems[0].message


def test_everybody_sees_that_one_token_holds_opposing_seats(server, chat):
    stranger = server.client().game(chat.all.id)
    shared = pb.SharedSeats(seats=["Red", "Blue"], agent="Relay", opposed=True)
    assert stranger.state().game.shared_seats == [shared]
    (entry,) = stranger.history(kinds=["seats-shared"])
    assert entry.text == "Relay holds the seats of Red and Blue."
    assert "Red and Blue, who are opponents." in stranger.situation().text


def test_a_token_that_calls_itself_no_agent_is_shown_all_the_same(server):
    duel = Duel(server)
    duel.client("Red").join(duel.code, "Green").muster("Architrave", side="Red")
    assert duel.blue.state().game.shared_seats == [pb.SharedSeats(seats=["Red", "Green"])]
    assert "One token holds the seats of Red and Green." in [e.text for e in duel.blue.history()]


def test_a_receipt_has_only_the_secrets_of_its_seat_even_when_repeated(chat):
    chat.red.order(energy(chat.red, "Anvil", 7))
    last = pb.Command(order=energy(chat.blue, "Bolt", 5))
    receipt = chat.blue.submit(last, request_id="once").receipt
    assert keepers(receipt.entries) == {"Blue"}
    assert keepers(chat.all.history(after=receipt.entries[0].number)) == {"Red", "Blue"}
    assert chat.blue.submit(last, request_id="once").receipt == receipt


def test_every_read_can_be_narrowed_to_one_seat(chat):
    chat.allocate()
    streamed = []
    for message in chat.red.watch():
        if message.HasField("caught_up"):
            break
        streamed.append(message.entry)
    commits = ExportReader(chat.red.export()).commits()
    bodies = ((commit, pb.CommitBody.FromString(commit.body)) for commit in commits)
    assert {seat for each in bodies for seat, _ in opened(*each)} == {"Red"}
    assert keepers(streamed) == keepers(chat.red.history()) == {"Red"}
    for board in (chat.red.board(), chat.red.board(streamed[-1].number)):
        assert [locker.seat for locker in board.lockers] == ["Red"]
    assert [locker.seat for locker in chat.all.board().lockers] == ["Red", "Blue"]


def test_naming_a_seat_never_widens_a_read(duel):
    duel.allocate(duel.blue, "Bolt", speed=5)
    prying = duel.client("Red").game(duel.red.id, seat="Blue")
    assert not keepers(prying.history())
    assert not prying.board().lockers


def test_a_token_with_several_seats_must_say_which_a_move_is_for(chat):
    error = refusal(chat.all.order, energy(chat.red, "Anvil", 7))
    assert (error.reason, error.field) == ("BAD_VALUE", "seat")
    assert error.message == "This token holds the seats of Red and Blue. Say which one this is for."
    assert refusal(chat.all.situation).field == "seat"
    assert chat.all.talk("Two hours left.").entries[0].text == 'Relay says: "Two hours left."'


def test_an_agents_user_does_not_get_the_agents_own_powers(server, chat):
    assert refusal(chat.red.end).reason == "NOT_ALLOWED"
    code = chat.all.invite(pb.ROLE_REFEREE)
    agree(chat.red, chat.blue)
    chat.bot.join(code, "Relay")
    nudge = pb.HexOverride(unit="Anvil", speed=3)
    assert refusal(chat.red.override, nudge, "Why not").reason == "NOT_ALLOWED"
    assert chat.all.override(nudge, "Agreed").entries[0].kind == "overridden"


def test_an_agent_at_a_table_must_name_a_seat_to_report(server, host):
    game, bot = host.create_game("Friday"), server.client()
    code = game.invite()
    red, _ = (bot.join(code, name, agent="Relay") for name in ("Red", "Blue"))
    launch = facts.launch("Red", "Anvil", 100)
    assert refusal(bot.game(game.id).report, launch).field == "seat"
    assert red.report(launch).entries[0].actor.grant.agent == "Relay"


def test_a_player_lets_an_agent_in_and_keeps_the_seat(duel):
    agent = let_in(duel)
    assert "(through Mailer)" in agent.order(energy(agent, "Anvil", 7)).entries[0].text
    assert duel.red.board().prompts[0].sealed.energy.forms[0].speed == 7
    assert duel.allocate(duel.red, "Anvil", speed=4).entries[0].text == "1.1 Red's order is in."
    assert "Mailer is let into Red's seat, as their agent." in [e.text for e in duel.blue.history()]
    duel.host.end()
    assert duel.host.verify(deep=True).ok


def test_only_its_player_itself_or_the_host_with_consent_can_dismiss_an_agent(duel):
    for name in ("Red", "Host", "Mailer"):
        agent = let_in(duel)
        (grant,) = agent.state().my_grants
        assert refusal(duel.blue.revoke, grant.id).reason == "NOT_ALLOWED"
        assert refusal(agent.revoke, grant.lent_by).reason == "NOT_ALLOWED"
        receipt = duel.client(name).game(agent.id).revoke(grant.id)
        if name == "Host":
            receipt = duel.red.consent(receipt.entries[0].number)
            del receipt.entries[:2]  # Red agrees, and the request is granted.
        assert receipt.entries[0].text == "Mailer is no longer Red's agent."
        assert not agent.board().lockers
        assert refusal(agent.pass_until).reason == "NOT_ALLOWED"


@pytest.mark.parametrize("how", ["revoked", "reissued"])
def test_an_agent_and_its_code_go_when_their_player_does(duel, how):
    agent, code = let_in(duel), duel.red.invite_agent()
    if how == "revoked":
        duel.host.revoke(duel.red.state().my_grants[0].id)
    else:
        duel.host.invite(seat="Red")
    agree(duel.red)
    assert not agent.state().my_grants
    assert refusal(duel.client("Late").join, code, "Late").reason == "NOT_FOUND"


def test_nobody_but_its_player_lets_an_agent_into_a_seat(duel):
    referee = duel.admit("Referee", pb.ROLE_REFEREE)
    for game in (duel.host, duel.client("Referee").game(referee.id, seat="Red"), let_in(duel)):
        assert refusal(game.invite_agent).reason == "NOT_ALLOWED"
    own = refusal(duel.client("Red").join, duel.red.invite_agent(), "Me")
    assert own.message == "This token holds Red's seat already."


def test_a_player_cannot_fill_a_game_with_agents_or_their_codes(duel):
    first, _ = duel.red.invite_agent(), duel.red.invite_agent()
    assert refusal(duel.client("Late").join, first, "Late").reason == "NOT_FOUND"
    for number in range(limits.AGENTS_IN_A_SEAT):
        let_in(duel, f"Agent{number}")
    assert refusal(duel.red.invite_agent).reason == "OVER_LIMIT"


def test_dismissing_an_agent_does_not_cost_a_player_their_vote(server):
    duel = Duel(server, arbiter=pb.ARBITER_VOTE).start()
    (grant,) = let_in(duel).state().my_grants
    dispute = duel.blue.dispute(pb.Subject(ruling="damaged-share"), "Too much.")
    duel.red.revoke(grant.id)
    vote = duel.red.submit(pb.Command(vote=pb.Vote(dispute=dispute))).receipt
    assert vote.entries[0].kind == "vote-cast"
