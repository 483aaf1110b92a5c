"""The muster before a refereed game, and the Table tab."""

from pathlib import Path

from playwright.sync_api import expect

from starledger import v1 as pb
from tests.support.browser import CLUB, PHONE, overflows
from tests.support.servers import eventually

EXAMPLES = Path(__file__).parents[2] / "examples"


def press(page, *names):
    """The last of a name is the one in the uppermost dialog."""
    for name in names:
        page.get_by_role("button", name=name, exact=True).last.click()


def confirm(page, deed):
    press(page, deed)
    page.get_by_role("dialog").get_by_role("button", name=deed).click()


def start(page):
    press(page, "Start the game")
    expect(page.get_by_role("link", name="Battle")).to_be_visible()


def test_a_host_musters_a_grave_yard_against_a_bot_and_stacks_the_deck(visit, host):
    rulings = {"points-limit": "400", "insurance": "on"}
    game = host.create_game("Salvage", scenario="grave-yard", refereed=True, rulings=rulings)
    page = visit(f"#/game/{game.id}", PHONE, host.token)
    press(page, "Take a seat")
    page.get_by_label("Your name").fill("Red")
    press(page, "Sit down", "Choose a fleet")
    page.get_by_label("ready-made").select_option(label="Wreckers (394 points)")
    press(page, "Add ships", "Add Jackdaw", "Done")
    expect(page.get_by_role("alert")).to_contain_text("482 points of ships, and the limit is 400")
    press(page, "Remove Flotsam Queen")
    jackdaw = page.get_by_role("group", name="Jackdaw")
    jackdaw.get_by_label("Name").fill("Anvil")
    jackdaw.get_by_label("Tug").check()
    press(page, "Muster", "Add a bot", "Add Bot Vega", "Insure Red")
    expect(page.get_by_role("region", name="Insurance")).to_contain_text("Insured")
    assert not overflows(page)

    red, bot = (each.thrust.ships for each in game.board().musters)
    assert [ship.name for ship in red if ship.tug] == ["Limpet", "Anvil"]
    assert 0.85 * 311 <= sum(ship.design.points for ship in bot) <= 311

    press(page, "Change the deck")
    for suit in ("Hearts", "Diamonds", "Clubs"):
        page.get_by_label(suit, exact=True).uncheck()
    page.get_by_text("13 of 13 spades").click()
    press(page, "Replace the Ace of Spades", "Use Mudlark", "Done")
    start(page)
    game.end()
    (server_secrets,) = (each.contents for each in game.board().lockers if not each.seat)
    cards = [card for piece in server_secrets.pieces for card in piece.deck.cards]
    deck = {each.card: each.designs[0].name for each in cards}
    assert (len(deck), deck["AS"], deck["2S"]) == (13, "Mudlark", "Quark")


def test_a_guest_musters_their_own_ship_and_accepts_a_team_mate(visit, server, host):
    game = host.create_game("Teams", scenario="fleet-battle")
    guest = server.client()
    guest.join(game.invite(), "Red")
    page = visit(f"#/game/{game.id}", PHONE, guest.token)
    press(page, "Choose a fleet", "Add ships", "Add Billhook")
    page.get_by_label("My own ships").check()
    page.get_by_label("Choose a ship file").set_input_files(EXAMPLES / "heron.toml")
    press(page, "Add Heron", "Done")
    page.get_by_role("group", name="Billhook").get_by_label("Refit").check()
    page.get_by_label("Side", exact=True).select_option(label="A new team…")
    page.get_by_label("The team's name").fill("West")
    press(page, "Muster")
    expect(page.get_by_role("heading", name="Team West")).to_be_visible()
    expect(page.get_by_role("button", name="Start the game")).to_have_count(0)
    billhook, heron = game.board().musters[0].hex.ships
    stock = next(each for each in host.catalogue().hex_designs if each.name == "Billhook")
    assert (billhook.design.bpv, heron.name) == (stock.bpv + stock.refits[0].bpv, "Heron")

    game.muster("Feint", player="Blue", side="West")
    game.muster("Feint", player="Gold")
    press(page, "Accept")
    expect(page.get_by_role("button", name="Accept")).to_have_count(0)
    game.start()
    expect(page.get_by_role("link", name="Battle")).to_be_visible()


def test_spring_cleaning_from_the_hosts_own_pile_to_an_agreed_end(visit, server, host):
    game = host.create_game("Chores", refereed=True)
    code = game.invite()
    host.join(code, "Red")
    blue = server.client().join(code, "Blue")
    page = visit(f"#/game/{game.id}", token=host.token)
    press(page, "Manage Blue's seat")
    page.get_by_text("Limit the ships that they draw").click()
    page.get_by_label("Largest class").select_option(label="CA (to BPV 155)")
    press(page, "Set the limits")
    expect(page.get_by_role("region", name="Blue")).to_contain_text("no larger than CA")
    page.get_by_text("Your own ships for the pile").click()
    page.get_by_label("Choose a ship file").set_input_files(EXAMPLES / "heron.toml")
    page.get_by_label("In the pile").check()
    page.get_by_label("Only these").check()
    start(page)
    drawn = [each.berth.design.name for each in game.board().board.pieces if each.berth.seat]
    assert drawn == ["Heron", "Heron"]

    page.get_by_role("link", name="Table", exact=True).click()
    confirm(page, "Leave the game")
    press(page, "Come back")
    expect(page.get_by_role("button", name="Leave the game")).to_be_visible()
    blue.agree()
    expect(page.get_by_role("region", name="People")).to_contain_text("Agrees to end")
    confirm(page, "Agree to end")
    eventually(lambda: game.standings().stage == pb.STAGE_FINAL)


def test_a_host_invites_reissues_and_revokes(visit, server, host, club_night):
    server.client().join(club_night.invite(), "Red")
    page = visit(f"#/game/{club_night.id}/table", PHONE, host.token)
    page.get_by_label("Referee").check()
    press(page, "Invite a referee", "Copy")
    expect(page.get_by_text("Copied.")).to_be_visible()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    site, code = page.get_by_label("Link", exact=True).input_value().split("/#/join/")
    assert site == f"http://{CLUB}:{server.http_port}"
    server.client().join(code, "W" * 100)
    expect(page.get_by_role("region", name="People")).to_contain_text("W" * 100)
    assert not overflows(page)
    confirm(page, "Remove")
    press(page, "Revoke: Any player", "Manage Red's seat", "Reissue it, for a new device or player")
    code = page.get_by_role("dialog").get_by_label("Link", exact=True).input_value().split("/")[-1]
    state = club_night.state()
    assert [each.role for each in state.grants] == [pb.ROLE_HOST]
    assert [each.seat for each in state.invitations] == ["Red"]
    assert server.client().join(code).state().my_grants[0].name == "Red"


def test_a_table_takes_a_sheet_is_hidden_ends_and_forks(visit, server, host, sample):
    game = host.create_game("Friday")
    page = visit(f"{server.site}/#/game/{game.id}/table", token=host.token)
    press(page, "Invite a player")
    expect(page.get_by_text("starledger serve --lan")).to_be_visible()
    file = {"name": "night.csv", "mimeType": "text/csv", "buffer": sample}
    page.get_by_label("Choose a sheet").set_input_files(file)
    press(page, "Add it to this game")
    expect(page.get_by_text("Added 23 happenings.")).to_be_visible()
    press(page, "Make it private")
    confirm(page, "End the game")
    expect(page.get_by_role("region", name="Had enough?")).to_have_count(0)
    press(page, "Fork the game", "Make the fork")
    expect(page.get_by_role("link", name="another game")).to_be_visible()
    fork, parent = host.games()
    assert (parent.stage, parent.setup.private) == (pb.STAGE_FINAL, True)
    assert (fork.parent.game_id, fork.players) == (game.id, parent.players)


def test_a_stranger_is_offered_nothing_of_the_hosts(visit, host):
    game = host.create_game("Duel", scenario="fleet-battle")
    game.seat_bot("Blue")
    page = visit(f"#/game/{game.id}/table")
    expect(page.get_by_role("region", name="People")).to_contain_text("Blue")
    expect(page.get_by_role("main").get_by_role("button")).to_have_count(0)
    page.get_by_role("link", name="Muster").click()
    expect(page.get_by_text("To play, ask for an invitation.")).to_be_visible()
    expect(page.get_by_role("main").get_by_role("button")).to_have_count(0)


def test_a_seat_goes_to_a_bot_and_then_to_the_host(visit, server, host):
    game = host.create_game("Duel", scenario="fleet-battle")
    players = {name: server.client() for name in ("Red", "Blue")}
    for name, player in players.items():
        player.join(game.invite(), name).muster("Architrave")
    game.start()
    page = visit(f"#/game/{game.id}/table", PHONE, host.token)
    red = page.get_by_role("region", name="People").get_by_role("listitem").filter(has_text="Red")
    press(page, "Manage Red's seat", "Hand it to a bot")
    expect(page.get_by_text("You asked to give Red's seat to a bot")).to_be_visible()
    consent = pb.Consent(request=game.state().game.requests[0].id)
    players["Red"].game(game.id).submit(pb.Command(consent=consent))
    expect(red).to_contain_text("Bot")
    press(page, "Manage Red's seat", "Empty the seat")
    expect(red).to_contain_text("Empty seat")
    press(page, "Manage Red's seat", "Take it myself")
    expect(red).to_contain_text("You")
    page.get_by_role("link", name="Battle").click()
    expect(page.get_by_role("region", name="Orders")).to_contain_text("energy")
