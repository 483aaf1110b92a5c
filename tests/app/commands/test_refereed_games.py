from concurrent.futures import ThreadPoolExecutor

import pytest

from starledger import v1 as pb
from starledger.app.admin.maintenance import archive_game
from starledger.app.verifying.verification import verify_export
from starledger.domain.game.record.chain import withhold
from starledger.formats.export import ExportReader
from tests.support.duel import Duel, piece
from tests.support.forgery import exported
from tests.support.table import add, refused, rule, strike, totals


@pytest.fixture
def duel(server):
    return Duel(server).start()


@pytest.fixture
def elsewhere(serve, tmp_path):
    return serve(f"sqlite:///{tmp_path}/elsewhere.sqlite", key="elsewhere.key")


def pass_to(duel, impulse):
    for game in (duel.red, duel.blue):
        game.pass_until(pb.Pass(until=pb.GameTime(impulse=impulse)))


def under_way(duel):
    """Anvil, secretly reinforced, flies at speed 8 until impulse 10."""
    duel.allocate(duel.red, "Anvil", speed=8, specific_reinforcement=[5, 0, 0, 0, 0, 0])
    duel.allocate(duel.blue, "Bolt")
    pass_to(duel, 10)


def hex_of(view, ship):
    return piece(view.board, ship).helm.hex


def passes_deeply(game):
    return verify_export(game.export(), [], "", deep=True).ok


def test_seats_answer_at_once_and_a_repeated_order_gets_its_first_answer(server, store_url):
    duel = Duel(server)
    seats = [duel.red, duel.blue, *(duel.sit(n, n, "2020", "A") for n in "WXYZ")]
    command = pb.Command(order=pb.Order(prompt=duel.start().prompt.id))
    with ThreadPoolExecutor(len(seats)) as pool:
        replies = list(pool.map(lambda game: game.submit(command, request_id="one"), seats))
    assert len(list(duel.host.history(kinds=["powered"]))) == 6
    assert [game.submit(command, request_id="one") for game in seats] == replies


def test_another_server_takes_up_a_game_with_its_sealed_orders(server, serve, store_url):
    duel = Duel(server).start()
    under_way(duel)
    duel.fire(duel.red, "Anvil", ["ph1"], "Bolt")
    before = duel.red.board()
    server.stop()
    duel.server = serve(store_url)
    red, blue = (duel.client(name).game(duel.host.id) for name in ("Red", "Blue"))
    assert red.board() == before
    receipt = blue.order(pb.Order(prompt=before.prompts[0].prompt.id))
    assert "fired" in [entry.kind for entry in receipt.entries]


def test_the_board_can_be_read_at_any_impulse_though_one_commit_holds_many(duel):
    under_way(duel)
    places = [hex_of(duel.host.board((1, impulse)), "Anvil") for impulse in (3, 4, 7, 8, 10)]
    assert places == ["1010", "1011", "1011", "1012", "1012"]
    (move, _) = duel.host.history(kinds=["move"])
    assert hex_of(duel.host.board(move.number - 1), "Anvil") == "1010"
    assert hex_of(duel.host.board(move.number), "Anvil") == "1011"
    assert not any(each.HasField("hex") for each in duel.red.board(move.number).prompts)


def test_a_client_with_no_rules_keeps_its_own_board_from_the_events(duel):
    under_way(duel)
    duel.fire(duel.red, "Anvil", ["ph1"], "Bolt")
    duel.go()
    pieces = {}
    for entry in duel.host.history():
        for change in entry.event.changes.pieces:
            pieces.setdefault(change.name, {}).update(change.ListFields())
    assert pieces == {each.name: dict(each.ListFields()) for each in duel.host.board().board.pieces}


def test_only_somebody_who_sees_all_forks_a_live_game_and_the_fork_is_private(duel):
    under_way(duel)
    for game in (duel.red, duel.host):
        with refused("NOT_ALLOWED", "only somebody who sees all"):
            game.fork()
    fork = duel.admit("Pat", pb.ROLE_REFEREE).fork()
    assert fork.state().game.setup.private
    assert fork.board().board == duel.host.board().board


def test_a_fork_plays_on_from_the_last_decision_with_the_secrets_and_with_new_dice(duel):
    under_way(duel)
    duel.host.end()
    fork = duel.blue.fork((1, 5))
    view = fork.board()
    assert (view.game.clock.impulse, hex_of(view, "Anvil")) == (1, "1010")
    assert view.dice.commitment != duel.host.board().dice.commitment
    assert (list(view.lockers), view.dice.seed) == ([], "")

    duel.host = fork
    duel.red, duel.blue = (duel.client(x).join(fork.invite(seat=x)) for x in ("Red", "Blue"))
    assert piece(duel.red.board().lockers[0].contents, "Anvil").stores.specific[0] == 5
    pass_to(duel, 13)
    assert hex_of(fork.board(), "Anvil") == "1013"
    fork.end()
    assert passes_deeply(fork)
    with refused("IMPOSSIBLE", "had not started"):
        fork.fork(1)


def test_a_players_export_imports_read_only(duel, elsewhere):
    under_way(duel)
    copy = elsewhere.client().import_game(duel.red.export())
    assert copy.board().board == duel.host.board().board
    with refused("READ_ONLY"):
        copy.end()


def exchange_fire(duel, game, ship, target):
    """Returns the rolls."""
    duel.fire(game, ship, ["ph1"], target)
    duel.go()
    return [*duel.host.history(kinds=["fired"])][-1].event.rolls


def test_the_operators_archive_plays_on_with_new_dice(duel, server, elsewhere):
    under_way(duel)
    exchange_fire(duel, duel.red, "Anvil", "Bolt")
    moved = elsewhere.client().import_game(archive_game(server.url, duel.host.id))
    at_home = exchange_fire(duel, duel.blue, "Bolt", "Anvil")

    at_home_dice, duel.host = duel.host.state().dice_commitment, moved
    duel.red, duel.blue = (elsewhere.client().join(moved.invite(seat=x)) for x in ("Red", "Blue"))
    rolls = exchange_fire(duel, duel.blue, "Bolt", "Anvil")
    assert rolls[0].number == at_home[0].number
    assert moved.state().dice_commitment != at_home_dice
    moved.end()
    assert passes_deeply(moved)


def test_players_stir_the_dice_when_they_join_but_not_after_the_first_roll(duel):
    pool = duel.host.board().dice.pool
    assert [e.event.entropy_added.player for e in duel.host.history(kinds=["entropy-added"])] == [
        "Red",
        "Blue",
    ]
    under_way(duel)
    exchange_fire(duel, duel.red, "Anvil", "Bolt")
    duel.substitute("Red")
    assert duel.host.board().dice.pool == pool


def test_a_dry_run_and_a_refusal_leave_the_next_roll_unknown(duel):
    under_way(duel)
    duel.fire(duel.red, "Anvil", ["ph1"], "Bolt")
    referee, head = duel.admit("Pat", pb.ROLE_REFEREE), duel.host.head()
    override = pb.Override(reason="Test.", hex=pb.HexOverride(unit="Bolt", damage=9))
    tries = [
        (duel.blue, pb.Command(order=pb.Order(prompt=duel.prompt.id))),
        (duel.blue, pb.Command(pass_until=pb.Pass())),
        (referee, pb.Command(override=override)),
        (duel.host, pb.Command(end=pb.End())),
    ]
    for game, command in tries:
        for entry in game.submit(command, dry_run=True).receipt.entries:
            assert (list(entry.event.rolls), entry.event.game_ended.seed) == ([], "")
    with refused("IMPOSSIBLE", "once it has ended"):
        duel.blue.verify(deep=True)
    assert duel.host.head() == head


def test_a_dispute_changes_the_score_and_not_the_board(duel):
    referee = duel.admit("Pat", pb.ROLE_REFEREE)
    referee.override(pb.HexOverride(unit="Bolt", damage=2, by="Red"), "A mine.")
    (hit,) = duel.host.history(kinds=["hit"])
    board = duel.host.board().board
    assert totals(duel.host.standings()) == {"Red": 10, "Blue": 0}
    dispute = duel.blue.dispute(pb.Subject(fact=hit.number), "There was no mine.")
    with refused("IMPOSSIBLE", "so that one stays"):
        duel.host.decide(dispute, rule("impulses", "16"))
    with refused("IMPOSSIBLE", "only reached 1.1"):
        duel.host.decide(dispute, add(pb.Fact(crippled=pb.Loss(ship="Bolt")), at=(1, 9)))
    duel.host.decide(dispute, strike(hit.number))
    assert totals(duel.host.standings()) == {"Red": 0, "Blue": 0}
    assert duel.host.board().board == board
    duel.host.end()
    assert passes_deeply(duel.host)


def test_play_goes_on_when_a_correction_has_taken_a_ship_off_the_scorecard(duel):
    launch = next(duel.host.ships()).id
    destroyed = add(pb.Fact(destroyed=pb.Loss(ship="Anvil")))
    duel.host.decide(duel.blue.dispute(pb.Subject(fact=launch), "It was sunk."), destroyed)
    under_way(duel)
    assert hex_of(duel.host.board(), "Anvil") == "1012"
    aside, _ = duel.host.history(kinds=["fact-set-aside"])
    assert aside.text.endswith("it cannot score: Anvil was destroyed at 1.1.")
    duel.host.end()
    assert passes_deeply(duel.host)


def test_a_table_game_with_no_hexes_has_no_board_and_the_catalogue_is_served(host):
    game = host.create_game("No map")
    game.report("launch Red Anvil 100")
    with refused("IMPOSSIBLE", "no board"):
        game.board()
    assert "Architrave" in [design.name for design in host.catalogue().hex_designs]
    kinds = {each.name: (each.table, each.refereed) for each in host.scenarios()}
    assert kinds["fleet-battle"] == (False, True)


def test_a_dispute_that_strikes_a_player_off_the_scorecard_leaves_them_their_seat(duel):
    facts = [entry.number for entry in duel.host.history(player="Red", kinds=["fact"])]
    duel.host.decide(duel.blue.dispute(pb.Subject(fact=facts[0]), "Who?"), *map(strike, facts))
    assert list(totals(duel.host.standings())) == ["Blue"]
    substitute = duel.substitute("red")
    assert next(substitute.prompts())[1].prompt.units == ["Anvil"]


def test_a_copy_without_its_secrets_cannot_be_forked_even_when_the_game_is_over(duel, elsewhere):
    duel.host.end()
    commits = [withhold(each, ()) for each in ExportReader(duel.host.export()).commits()]
    with refused("READ_ONLY"):
        elsewhere.client().import_game(exported(commits)).fork()


def test_a_prompt_comes_again_after_an_illegal_order_and_never_to_somebody_with_no_seat(duel):
    prompts = duel.red.prompts()
    first = next(prompts)
    with refused("ILLEGAL_ORDER"):
        duel.allocate(duel.red, "Anvil", speed=99)
    assert next(prompts) == first
    with refused("NOT_ALLOWED", "no seat"):
        next(duel.host.prompts())
