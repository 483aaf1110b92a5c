"""Signed commands, as the server takes and stores them."""

import grpc
import pytest

from starledger import v1 as pb
from starledger.client.facts import hit, launch
from starledger.common.contradictions import flaw_in
from starledger.common.signed_commands import FalseSignature, check_commit, statement_in
from starledger.common.signed_heads import is_genuine, is_signed, latest_text
from starledger.domain.game.record.envelopes import opened
from tests.support.signing import Signer


@pytest.fixture
def red(server):
    red = Signer(server.address)
    red.send("CreateGame", setup={"title": "Signed"})
    red.submit(report=launch("Red", "Anvil", 140))
    red.submit(report=launch("Blue", "Bishop", 120))
    return red


def body_of(commit):
    return pb.CommitBody.FromString(commit.body)


def checked(commit):
    """Its statement, which must be what the commit records."""
    body = body_of(commit)
    holder = next((x for _, x in opened(commit, body) if x.HasField("signature")), body)
    check_commit(statement := statement_in(holder.signature), body, holder.command)
    return statement


def hitting(red, **fields):
    command = {"report": hit("Bishop", "Red", shields=6)}
    return pb.SubmitCommandRequest(game_id=red.head.game_id, command=command, **fields)


def deeply(signer):
    request = pb.VerifyGameRequest(game_id=signer.head.game_id, deep=True)
    return list(signer.call("VerifyGame", request).verification.problems)


def test_a_grant_records_its_key_and_each_commit_its_signature_and_the_head_seen(red):
    commits = red.commits()
    assert body_of(commits[0]).events[1].access_granted.keys == [red.keys.public]
    seen = [(each.seen_commits, each.seen_hash) for each in map(checked, commits)]
    assert seen == [(0, b""), (1, commits[0].hash), (2, commits[1].hash)]
    assert deeply(red) == []


def test_a_receipt_has_the_signed_head_and_the_commit_even_when_it_is_asked_for_again(red):
    first = red.call("SubmitCommand", red.signed(hitting(red, request_id="once"))).receipt
    assert is_genuine(first.extension.signed_head)
    assert first.extension.signed_head.head == first.head
    assert first.extension.commits == red.commits()[-1:]
    red.submit(set_clock={"turn": 2})
    assert red.call("SubmitCommand", red.signed(hitting(red, request_id="once"))).receipt == first


def test_a_stream_carries_signed_heads_and_the_commits_that_lead_to_them(red):
    replies = red.call("WatchGame", pb.WatchGameRequest(game_id=red.head.game_id))
    assert (
        next(x for x in replies if x.HasField("caught_up")).extension.signed_head.head == red.head
    )
    receipt = red.submit(report=hit("Bishop", "Red", shields=6)).receipt
    ending = next(x for x in replies if x.entry.number == receipt.head.events)
    assert ending.extension.signed_head == receipt.extension.signed_head
    replies.cancel()


def test_a_token_on_another_machine_adds_its_key_to_the_grant_once(red, server):
    other = Signer(server.address, red.token)
    other.head = red.head
    assert other.submit(report=hit("Bishop", "Red", shields=6)).receipt.entries[0].kind == "hit"
    other.submit(set_clock={"turn": 2})
    added = [x.device_added for c in red.commits() for x in body_of(c).events if x.device_added.id]
    assert [grant.keys for grant in added] == [[red.keys.public, other.keys.public]]
    assert deeply(red) == []


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda x: setattr(x.signature, "signature", b"short"), "not made by the key"),
        (lambda x: setattr(x.signature, "signature", bytes(64)), "not made by the key"),
        (lambda x: setattr(x.signature, "statement", b"\xff"), "not a Statement"),
        (lambda x: setattr(x.signature, "statement", b""), "not made by the key"),
        (lambda x: setattr(x.signature, "statement", x.signature.statement * 2), "repeated"),
        (lambda x: setattr(x.command.report.hit, "shields", 60), "another request"),
        (lambda x: setattr(x, "request_id", "other"), "another request"),
    ],
)
def test_a_signature_that_does_not_fit_is_refused_and_nothing_is_stored(red, spoil, cause):
    spoil(request := red.signed(hitting(red)))
    with pytest.raises(grpc.RpcError, match=cause) as refused:
        red.call("SubmitCommand", request)
    assert refused.value.code() == grpc.StatusCode.INVALID_ARGUMENT
    assert len(red.commits()) == 3


def test_a_signature_counts_once_whichever_token_sends_it(store_url, red, server):
    code = red.call("GetRecoveryCode", pb.GetRecoveryCodeRequest(game_id=red.head.game_id)).code
    phone, blue = Signer(server.address), Signer(server.address)
    phone.send("JoinGame", code=code)
    invitation = red.submit(invite={"role": pb.ROLE_SEAT}).invitation_code
    joining = blue.signed(pb.JoinGameRequest(code=invitation, name="Blue"))
    blue.call("JoinGame", joining)
    first = red.call("SubmitCommand", volley := red.signed(hitting(red)))
    joining.code = code
    for sender, call, request in (
        (phone, "SubmitCommand", volley),
        (blue, "SubmitCommand", volley),
        (Signer(server.address), "JoinGame", joining),
    ):
        with pytest.raises(grpc.RpcError, match="counts only once") as refused:
            sender.call(call, request)
        assert refused.value.code() == grpc.StatusCode.ALREADY_EXISTS
    assert red.call("SubmitCommand", volley) == first
    assert (len(red.commits()), deeply(red)) == (first.receipt.head.commits, [])


def test_it_does_not_count_again_after_a_move(red, server, serve, tmp_path):
    red.call("SubmitCommand", volley := red.signed(hitting(red)))
    other = serve(f"sqlite:///{tmp_path}/other.sqlite", key="other.key")
    other.client(red.token).import_game(server.client().game(red.head.game_id).export())
    with pytest.raises(grpc.RpcError, match="counts only once"):
        Signer(other.address, red.token).call("SubmitCommand", volley)


def test_a_signature_is_for_the_seat_and_the_user_that_it_names(red):
    red.submit({"seat": " RED", "user": "Sam  B"}, report=hit("Bishop", "Red", shields=6))
    statement = checked(volley := red.commits()[-1])
    for field, other in (("seat", "Blue"), ("seat", ""), ("user", "Sam"), ("user", "")):
        setattr((body := body_of(volley)).actor, field, other)
        with pytest.raises(FalseSignature, match="another seat or user"):
            check_commit(statement, body, body.command)
    with pytest.raises(grpc.RpcError, match="characters for the seat"):
        red.submit({"seat": "Red" + " " * 200}, set_clock={"turn": 2})


def test_any_head_of_the_game_may_be_the_last_seen_but_no_other(red):
    early = red.head
    for turn in range(2, 8):
        red.submit(set_clock={"turn": turn})
    red.call("SubmitCommand", red.signed(hitting(red), early))
    for commits in (-1, 3, 10, 11):
        with pytest.raises(grpc.RpcError, match="not in the game's history"):
            red.call("SubmitCommand", red.signed(hitting(red), pb.Head(commits=commits, hash="00")))


def test_what_the_server_fills_in_still_fits_the_signature_and_nothing_else_does(red):
    red.submit({"seen_clock": {"turn": 1, "impulse": 1}}, report=hit("Bishop", "Red", shields=6))
    red.submit(undo={})
    *_, volley, undo = red.commits()
    checked(undo)
    statement = checked(volley)
    for forge in (
        lambda fact: setattr(fact.hit, "internals", 1),
        lambda fact: setattr(fact.hit, "shields", 7),
        lambda fact: setattr(fact.at, "impulse", 2),
        lambda fact: fact.hit.attackers.add(player="Blue"),
        lambda fact: fact.chop.SetInParent(),
    ):
        forge((body := body_of(volley)).command.report)
        with pytest.raises(FalseSignature, match="another command"):
            check_commit(statement, body, body.command)


@pytest.mark.parametrize(
    ("scenario", "fleet"),
    [
        ("fleet-battle", {"hex": {"ships": [{"catalogue": "Architrave"}]}}),
        ("spring-cleaning", {}),
        ("grave-yard", None),
    ],
)
def test_a_refereed_game_is_signed_throughout_with_orders_signed_in_their_envelopes(
    scenario, fleet, server
):
    host, red, blue = (Signer(server.address) for _ in range(3))
    host.send("CreateGame", setup={"title": "Signed", "scenario": scenario, "refereed": True})
    code = host.submit(invite={"role": pb.ROLE_SEAT}).invitation_code
    if fleet is None:
        name = server.client().catalogue("thrust").thrust_designs[0].name
        fleet = {"thrust": {"ships": [{"catalogue": name}]}}
    for seat, name in ((red, "Red"), (blue, "Blue")):
        seat.send("JoinGame", code=code, name=name)
        if fleet:
            seat.submit(muster=fleet)
    entries = host.submit(start={}).receipt.entries
    prompt = [x.event.prompted for x in entries if x.kind == "prompted"][-1].prompts[0]
    {"Red": red, "Blue": blue}[prompt.seat].submit(order={"prompt": prompt.id})
    sealed = host.commits()[-1]
    assert not body_of(sealed).HasField("signature")
    assert not any(each.contents for each in sealed.envelopes)
    host.submit(end={})
    assert {checked(each).key for each in host.commits()} == {
        x.keys.public for x in (host, red, blue)
    }
    assert deeply(host) == []


def test_a_sheet_and_a_fork_are_signed_in_their_first_commits(server, sample):
    host = Signer(server.address)
    host.send("CreateGame", setup={"title": "Sheet"}, sheet=sample)
    founding = host.commits()
    host.send("ForkGame", game_id=host.head.game_id)
    for first, *rest in (founding, host.commits()):
        assert checked(first).key == host.keys.public
        assert {(body_of(x).HasField("signature"), body_of(x).actor.key) for x in rest} == {
            (False, host.keys.public)
        }
    assert deeply(host) == []


def test_an_honest_server_cannot_be_made_to_contradict_itself(red):
    early = red.submit(set_clock={"turn": 2}).receipt.extension.signed_head
    late = red.submit(set_clock={"turn": 3}).receipt.extension.signed_head
    asked = pb.ListLinksRequest(game_id=red.head.game_id, after=4, challenge=late.head.hash)
    reply = red.call("ListLinks", asked)
    assert is_signed(
        latest_text(late.head, late.head.hash), late.public_key, reply.latest_signature
    )
    onward = pb.Contradiction(
        kept=early, shown=late, links=reply.links, hash_instead=early.head.hash
    )
    assert flaw_in(onward) == "the one head extends the other"
    onward.hash_instead = "00" * 32
    assert flaw_in(onward) == "its links do not lead to the later head"
    backward = pb.Contradiction(kept=late, shown=early, latest_signature=reply.latest_signature)
    assert flaw_in(backward) == "nothing shows that the shorter history was signed later"
