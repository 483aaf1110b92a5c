"""What a check says of who signed, and of an operator who writes in their names."""

import pytest

from starledger import v1 as pb
from starledger.app.verifying.verification import verify_export
from starledger.client import StarledgerError
from starledger.client.facts import hit, launch
from starledger.common.ed25519 import KeyPair
from starledger.common.signed_commands import sign
from starledger.domain.game.record.chain import withhold
from starledger.formats.export import ExportReader
from tests.support.forgery import bodies_of, exported, rechained, resealed
from tests.support.signed_games import SignedGame
from tests.support.signing import Signer


@pytest.fixture
def table(server):
    """Events 1 to 3 are the host's, 4 and 5 Red's joining, 6 and 7 launches, 8 and 9 a hit."""
    host, red = Signer(server.address), Signer(server.address)
    host.send("CreateGame", setup={"title": "Signed"})
    code = host.submit(invite={"role": pb.ROLE_SEAT}).invitation_code
    red.send("JoinGame", code=code, name="Red")
    red.submit(report=launch("Red", "Anvil", 140))
    host.submit(report=launch("Blue", "Bishop", 130))
    red.submit(report=hit("Bishop", "Red", shields=6))
    return host, red


def verify(commits, *heads, deep=False):
    return verify_export(exported(commits), heads, "", deep=deep)


def fault(bodies):
    (problem,) = verify(rechained(bodies)).problems
    return problem.event, problem.message


def test_it_counts_each_senders_commands_and_how_far_they_vouched(table):
    _, red = table
    findings = verify(red.commits(), deep=True)
    assert (findings.commands, findings.signed_commands, findings.doubts) == (6, 6, [])
    assert [each.text for each in findings.senders] == [
        "Host (host) signed 3 of 3 commands, with 1 device, "
        "and vouched for the history up to event 3.",
        "Red (player) signed 3 of 3 commands, with 1 device, "
        "and vouched for the history up to event 6.",
    ]
    assert findings.senders[1].keys == [red.keys.public]


def test_the_summary_claims_only_what_was_shown(table):
    host, red = table
    lead = "Red leads with 6 points"
    assert verify(red.commits()).summary == (
        f"This record holds as far as it was checked: {lead}, and the points add up."
    )
    assert verify(red.commits(), deep=True).summary == (
        f"This record holds: {lead}, and everything in it follows the rules."
    )
    host.submit(end={})
    assert verify(red.commits(), host.head, deep=True).summary == (
        "This record holds: Red won with 6 points, and nothing in it was changed or invented."
    )


def test_an_unsigned_command_and_a_new_device_are_listed_but_pass(table):
    _, red = table
    command = {"report": hit("Bishop", "Red", shields=7)}
    request = pb.SubmitCommandRequest(game_id=red.head.game_id, request_id="curl", command=command)
    red.call("SubmitCommand", request)
    red.keys = KeyPair(bytes(32))
    red.submit(set_clock={"turn": 2})
    findings = verify(red.commits(), deep=True)
    assert (findings.ok, findings.commands, findings.signed_commands) == (True, 8, 7)
    unsigned, device = findings.doubts
    assert (unsigned.event, device.event) == (10, 12)
    assert "Bishop" in unsigned.message
    assert "in Red's name, but is not signed" in unsigned.message
    assert "may not be theirs" in findings.summary


def change_the_hit(bodies):
    bodies[5].command.report.note = "Never said"


def strip(bodies):
    bodies[5].ClearField("signature")


def sign_with_another_key(bodies):
    statement, keys = pb.Statement.FromString(bodies[5].signature.statement), KeyPair(bytes(32))
    bodies[5].signature.CopyFrom(sign(statement, keys))
    bodies[5].actor.key = keys.public
    bodies[5].actor.grant.keys.append(keys.public)


def spoil(bodies):
    bodies[5].signature.signature = b"short"


def change_what_red_saw(bodies):
    bodies[3].time.seconds -= 1


@pytest.mark.parametrize(
    ("forge", "saying"),
    [
        (change_the_hit, "another command than was recorded"),
        (strip, "is missing"),
        (sign_with_another_key, "a key that their grant does not have"),
        (spoil, "was not made by the key"),
        (change_what_red_saw, "after another history"),
    ],
)
def test_a_forgery_with_new_hashes_fails_with_no_saved_head(table, forge, saying):
    forge(bodies := bodies_of(table[1].commits()))
    event, message = fault(bodies)
    assert (event, saying in message) == (8, True)


def test_a_signed_command_cannot_be_recorded_twice(table):
    host, _ = table
    host.submit(set_privacy={"private": True})
    commits = host.commits()
    event, message = fault(bodies_of([*commits, commits[-1]]))
    assert (event, "recorded twice" in message) == (11, True)


def test_only_a_sheet_or_a_fork_may_go_on_under_one_signature(server, sample):
    host = Signer(server.address)
    host.send("CreateGame", setup={"title": "Sheet"}, sheet=sample)
    sheet = host.commits()
    host.send("ForkGame", game_id=host.head.game_id)
    for commits in (sheet, host.commits()):
        findings = verify(commits, deep=True)
        assert (findings.ok, findings.commands, findings.signed_commands) == (True, 1, 1)
        assert "events 3 to" in str(findings.unchecked)
    host.submit(end={})
    assert "events 3 to" not in str(verify(host.commits()).unchecked)

    host.send("CreateGame", setup={"title": "Empty"})
    (first,), facts = bodies_of(host.commits()), bodies_of(sheet)[1]
    facts.game_id, facts.request_id = first.game_id, first.request_id
    assert "was used before" in fault([first, facts])[1]


def test_a_sealed_orders_signature_is_checked_once_its_envelope_opens(server):
    host, red, blue = (Signer(server.address) for _ in range(3))
    host.send("CreateGame", setup={"title": "Duel", "scenario": "grave-yard", "refereed": True})
    code = host.submit(invite={"role": pb.ROLE_SEAT}).invitation_code
    design = server.client().catalogue("thrust").thrust_designs[0].name
    for seat, name in ((red, "Red"), (blue, "Blue")):
        seat.send("JoinGame", code=code, name=name)
        seat.submit(muster={"thrust": {"ships": [{"catalogue": design}]}})
    entries = host.submit(start={}).receipt.entries
    prompt = [x.event.prompted for x in entries if x.kind == "prompted"][-1].prompts[0]
    {"Red": red, "Blue": blue}[prompt.seat].submit(order={"prompt": prompt.id})
    live = verify(host.commits(), deep=True)
    assert (live.ok, live.commands, live.doubts) == (True, 8, [])
    assert live.signed_commands + sum(each.sealed for each in live.senders) == 8
    assert "The signatures of" in str(live.unchecked)
    host.submit(end={})
    ended = verify(host.commits(), deep=True)
    assert (ended.deep, ended.commands, ended.signed_commands) == (True, 9, 9)

    def unsign(body, envelopes):
        if body.command.HasField("order"):
            envelopes[prompt.seat].ClearField("signature")

    assert "is missing" in verify(resealed(host.commits(), unsign)).problems[0].message


def misquoted(commits):
    """The last command says one thing and its events another, and nobody signed it."""

    def alter(body, envelopes):
        if body.number == len(commits):
            body.command.report.hit.CopyFrom(hit("Bishop", "Red", shields=1).hit)
            body.ClearField("signature")
            body.actor.ClearField("key")

    return resealed(commits, alter)


def test_a_table_game_with_a_secret_seed_is_still_decided_again(server, table):
    host, red = table
    host.submit(fetch_dice={})
    red.submit(report=hit("Bishop", "Red", shields=9))
    assert verify(red.commits(), deep=True).ok
    whole = list(server.service.store.commits(red.head.game_id))
    forged = [withhold(each, ()) for each in misquoted(whole)]
    assert [verify(forged, deep=deep).ok for deep in (False, True)] == [True, False]


def test_an_import_refuses_events_that_do_not_follow_from_their_command(table, serve, tmp_path):
    other = serve(f"sqlite:///{tmp_path}/other.sqlite", key="other.key").client()
    with pytest.raises(StarledgerError, match="does not verify"):
        other.import_game(exported(misquoted(table[1].commits())))
    game = other.import_game(exported(table[1].commits()))
    game.report(hit("Bishop", "Red", shields=2))
    assert (game.verify().ok, game.verify().deep, game.verify(quick=True).deep) == (
        True,
        True,
        False,
    )


@pytest.mark.parametrize("excuse", ["an envelope", "a roll"])
def test_a_table_game_cannot_hide_invented_damage_behind_its_seed(server, table, excuse):
    host, red = table
    host.submit(fetch_dice={})
    red.submit(draw_lots={"purpose": "Order"})
    first = red.submit(report=hit("Bishop", "Red", shields=9)).receipt.entries[0].number
    honest = verify(red.commits(), deep=True)
    assert (honest.ok, honest.deep) == (True, False)

    def disguise(body, envelopes):
        if body.first_event == first and excuse == "an envelope":
            envelopes[""] = pb.Secrets(salt=b"nothing")
        elif body.first_event == first:
            body.events[0].rolls.add(number=2, sides=6, faces=[1])

    forged = resealed(misquoted(list(server.service.store.commits(red.head.game_id))), disguise)
    (problem,) = verify([withhold(each, ()) for each in forged], deep=True).problems
    assert (problem.event, "for 1 shield box" in problem.message) == (first, True)


def test_a_vote_that_the_host_casts_for_a_held_seat_is_pointed_out():
    game = SignedGame("vote", title="Vote", arbiter=pb.ARBITER_VOTE)
    game.send("Red", report=launch("Red", "Anvil", 140))
    game.send("Blue", report=launch("Blue", "Bishop", 120))
    strike = {"strike": game.send("Red", report=hit("Bishop", "Red", shields=6))}
    dispute = game.send("Blue", open_dispute={"reason": "No.", "remedy": {"amendments": [strike]}})
    signed = game.signed("Host", seat="Red", vote={"dispute": dispute, "proposal": dispute + 1})
    cast = game.record("Host", signed.statement.command, signed, "Red")
    findings = verify(game.commits, game.game.head, deep=True)
    (doubt,) = findings.doubts
    assert (doubt.event, "in Red's name, but Host sent it" in doubt.message) == (cast, True)
    assert "may not be theirs" in findings.summary
    assert "its sender's to give" not in str(findings.proved)


def test_a_host_whom_the_operator_let_in_is_pointed_out():
    game = SignedGame("reissued", title="Reissued")
    offer = game.record(None, pb.Command(reissue_host={}))
    game.record(None, pb.Command(accept={"invitation": offer, "name": "Organiser"}))
    findings = verify(game.commits, game.game.head, deep=True)
    assert [each.event for each in findings.doubts] == [game.grants["Organiser"].id]
    assert findings.summary.endswith("provided that each new device is its player's own.")


def test_an_ended_battle_that_still_lacks_secrets_is_not_said_to_hold(host):
    game = host.create_game("Duel", scenario="fleet-battle", refereed=True)
    game.end()
    commits = [withhold(each, ()) for each in ExportReader(game.export()).commits()]
    assert "only in part, since it lacks secrets" in verify(commits, deep=True).summary
