"""The games and files that a release leaves in tests/releases, for later ones to open."""

import csv
import gzip
import io
import json
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from google.protobuf.json_format import MessageToDict
from openpyxl import Workbook

from starledger import v1 as pb
from starledger.app.admin.backups import back_up, restore
from starledger.app.admin.maintenance import archive_game
from starledger.app.offline.files import score_sheet
from starledger.cli.profile import Profile
from starledger.client import facts
from starledger.client.client import DEFAULT_ADDRESS
from starledger.client.witness.device import data_folder
from starledger.formats.ship_file import read_ship_file
from starledger.formats.thrust_catalogue import find_design
from starledger.formats.thrust_file import is_thrust_file, read_thrust_file, write_thrust_file
from starledger.scenarios import find_scenario
from tests.support.consenting import agree
from tests.support.duel import WARSHIP
from tests.support.post import Receiver
from tests.support.seats import BotTable, prompt_of, token_for
from tests.support.servers import InProcessServer
from tests.support.stored_league import keep_a_league

EXAMPLES = Path(__file__).parents[2] / "examples"
SHEET = EXAMPLES / "club-night.csv"

RELEASES = {
    path.parent: json.loads(path.read_bytes())
    for path in sorted(Path(__file__).parents[1].glob("releases/*/expected.json"))
}

DEVICE = "devices/default/device.sqlite"
WEBHOOK_PORT = 28_461
"""Below the ports that a system hands out, so that a later test can listen there too."""


class Fixture(NamedTuple):
    scenario: str
    turns: int
    pacing: int = pb.PACING_UNSPECIFIED
    rulings: dict | None = None
    """Fast play, unless they are given."""
    fleets: tuple = ()
    """Red's and Blue's, from the catalogue."""
    override: pb.HexOverride | None = None
    """One that they agree on at the start."""
    turns_to_spare: int = 0
    """Without them, bots that cannot get a prize home in time withdraw."""


ALIENS = ("Shingle Bank", "Shearwater"), ("Paper Nautilus", "Starling")
REFEREED = {
    "spring-cleaning-live": Fixture("spring-cleaning", 2),
    "spring-cleaning-by-post": Fixture("spring-cleaning", 3, pb.PACING_WINDOWS),
    "fleet-battle-live": Fixture("fleet-battle", 2),
    "fleet-battle-by-post": Fixture("fleet-battle", 2, pb.PACING_BREAKS),
    "fleet-battle-tournament": Fixture(
        "fleet-battle",
        2,
        rulings={"impulses": "16"},
        fleets=(
            ("Carillon", "Bellwether", "Spendthrift"),
            ("Just Desserts", "Stop Hit", "Tool Chest"),
        ),
        override=pb.HexOverride(unit="Carillon", damage=3, shield=1),
    ),
    "grave-yard-live": Fixture("grave-yard", 4, turns_to_spare=5),
    "grave-yard-aliens": Fixture(
        "grave-yard", 4, rulings={"movement": "vector"}, fleets=ALIENS, turns_to_spare=5
    ),
}
FLEET_MANAGER = {
    "schema_version": 1,
    "ruleset": "fb",
    "name": "Skua",
    "tmf": 90,
    "hull_boxes": 20,
    "thrust": 4,
    "systems": [
        {"uid": "a", "type": "beam", "class": 2, "arcs": ["F", "FS", "FP"]},
        {"uid": "b", "type": "screen", "level": 2},
    ],
}
OWN_WEAPONS = """
name = "Pie Cart"
bpv = 90
size_class = 4
shields = 20
warp = 16
ecm = 2
engine_doubling = true
weapons = ["custard cannon FA", "esg", "ppd FA", "rack-g 3xI-F rounds 2", "plasma-d LAP"]

[[own_weapon]]
name = "Custard Cannon"
arming = [2, 3]
chart = '''
Range   0-4  5-8
Hit     1-4  1-3
Damage  10   8
'''
"""
SHARE_CODE = (
    "N4IgdghgtgpiBcICTAHAlzABIL9zC8G4AL2QAaEKCAZ3IQCYAGEgCwFcAbFhUFAewEswAXKvABsAXxLkAnuX4woQgNqh"
    "IsBCAAmAJx4A3OCX4NNTGQgAs45dDiIAZj00wAwlwGau7UQF0SAdxgQ3GCKVqqIKOpUluDWahFRPuBcskIgEOkZmekgokA"
)


def totals(standings):
    return {player.name: player.total for player in standings.players}


def designs_in(data):
    read = read_thrust_file if is_thrust_file(data) else read_ship_file
    return [MessageToDict(design) for design in read(data).designs]


class Evening:
    """A game on a server, where each name has the token that `token_for` gives."""

    def __init__(self, server, name, **setup):
        self._server, self.name = server, name
        self.host = self._client("Host").create_game(name, **setup)
        self.seats = {}

    def _client(self, person):
        return self._server.client(token_for(self.name, person))

    def admit(self, person, code):
        return self._client(person).join(code, person)

    def move_to(self, server):
        self._server, game_id = server, self.host.id
        self.host = self._client("Host").game(game_id)
        self.seats = {x: self._client(x).game(game_id, seat=x) for x in self.seats}

    def expected(self):
        """With each seat's secrets, as only that seat is shown them."""
        summary, secrets = self.host.state().game, {}
        for name, seat in self.seats.items() if summary.waiting_for else ():
            asked = prompt_of(seat.board(), name)
            kept = pb.PromptView(
                sealed=asked.sealed if asked.HasField("sealed") else None,
                plan=asked.plan if asked.HasField("plan") else None,
            )
            secrets[name] = MessageToDict(kept)
        return {
            "id": self.host.id,
            "hash": self.host.head().head.hash,
            "stage": pb.Stage.Name(summary.stage),
            "private": summary.setup.private,
            "standings": totals(self.host.standings()),
            "open_disputes": list(summary.open_disputes),
            "waiting_for": list(summary.waiting_for),
            "secrets": secrets,
        }


class TableEvening(Evening):
    """It stops with a dispute open."""

    def __init__(self, server, name, scenario, **setup):
        sheet = SHEET.read_bytes() if find_scenario(scenario).sheet else b""
        super().__init__(server, name, scenario=scenario, sheet=sheet, **setup)
        if not sheet:
            self._salvage()
        award = next(self.host.awards())
        self._dispute = self.host.dispute(pb.Subject(award=award.event), "That looks high.")

    def _salvage(self):
        for fact in (
            facts.join("Ann", side="North"),
            facts.join("Bea", side="South"),
            facts.launch("Ann", "Anvil", 150, boxes=24, mass=50, thrust=4),
            facts.launch("Bea", "Brand", 120, boxes=20),
            facts.deal("2H", "Hulk", points=70, mass=20, thrust=5),
            facts.board("Ann", "Hulk"),
            facts.destroyed("Brand"),
        ):
            self.host.report(fact)
        self.host.set_clock(2)
        self.host.report(facts.retrieve("Hulk"))
        self.host.draw("first move", ["Ann", "Bea"])

    def finish(self):
        player = self.host.standings().players[0].name
        goodwill = pb.Adjustment(player=player, points="-2.5", reason="Miscounted.")
        self.host.decide(self._dispute, pb.Amendment(adjust=goodwill))
        self.host.end()


class Unlucky(Exception):
    """The dice gave a game that will not do."""


class RefereedEvening(Evening):
    """It stops after some turns, with one seat's order sealed and the other's to come."""

    def __init__(self, server, name, fixture):
        scenario, turns, pacing, rulings, fleets, override, turns_to_spare = fixture
        super().__init__(
            server,
            name,
            scenario=scenario,
            rulings=rulings or find_scenario(scenario).refereeing.fast_play,
            refereed=True,
            turn_limit=turns + turns_to_spare,
            pacing=pacing,
        )
        code = self.host.invite()
        self.seats = {person: self.admit(person, code) for person in ("Red", "Blue")}
        for seat, muster in zip(self.seats.values(), _musters(scenario), strict=True):
            if muster.WhichOneof("fleet") and not fleets:
                seat.submit(pb.Command(muster=muster))
        for seat, fleet in zip(self.seats.values(), fleets, strict=False):
            seat.muster(*fleet)
        self.host.start()
        if override:
            self.seats["Red"].override(override, "A stray mine.")
            agree(self.seats["Blue"])
        self._table = BotTable(self.host, self.seats)
        if pacing:
            self.host.set_deadline(paused=True)
        self._table.play(lambda now: now.clock.turn == turns and self._both_are_asked(now, pacing))
        if not self._table.summary.waiting_for:
            raise Unlucky(f"{name} ended early.")
        self._table.answer("Red")
        if pacing:
            self.seats["Blue"].file_plan("pursue; always fire phasers within 5")
        if not any(each.HasField("sealed") for each in self.seats["Red"].board().prompts):
            raise Unlucky(f"{name} has no sealed order.")

    def _both_are_asked(self, summary, by_post):
        if len(summary.waiting_for) < 2:
            return False
        return not by_post or self.host.board().prompts[0].prompt.question == pb.QUESTION_PLAN

    def finish(self):
        self._table.play()


def _musters(scenario):
    if scenario != "fleet-battle":
        return find_scenario(scenario).bot_setup.even_fleets(2, 1, 1)
    musters = [pb.Muster(), pb.Muster()]
    musters[0].hex.ships.add(name="Anvil", design=WARSHIP, hex="1010", facing="D")
    musters[1].hex.ships.add(name="Bolt", design=WARSHIP, hex="1014", facing="A")
    return musters


def _with_luck(server, name, fixture, *, with_fire=False):
    for _ in range(30):
        with suppress(Unlucky):
            evening = RefereedEvening(server, name, fixture)
            if not with_fire or any(each.player for each in evening.host.statistics().luck):
                return evening
    raise Unlucky(f"No game would do for {name}.")


def _evenings(server):
    for scenario in ("spring-cleaning", "grave-yard"):
        yield TableEvening(server, f"{scenario}-table", scenario)
    tuesday = (EXAMPLES / "house-rules/tuesday.toml").read_text(encoding="utf-8")
    yield TableEvening(server, "house-rules-table", "spring-cleaning", rules=tuesday)
    for name, fixture in REFEREED.items():
        yield _with_luck(server, name, fixture, with_fire=True)


def _write_packed(path, data):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(gzip.compress(data, mtime=0))


def write_archives(folder, scratch):
    url, expected = f"sqlite:///{scratch / 'archived.sqlite'}", {}
    server = InProcessServer(url, scratch / "archived.key")

    def keep(evening, stage):
        name = f"{evening.name}-{stage}.starledger.gz"
        _write_packed(folder / "archives" / name, archive_game(url, evening.host.id))
        expected[name] = evening.expected()

    try:
        for evening in _evenings(server):
            keep(evening, "half-played")
            evening.finish()
            keep(evening, "finished")
    finally:
        server.stop()
    return expected


def _fill_store(server, receiver):
    finished = TableEvening(server, "finished", "grave-yard")
    finished.finish()
    private = TableEvening(server, "private", "spring-cleaning", private=True)
    banned = private.admit("Banned", private.host.invite(pb.ROLE_SPECTATOR))
    private.host.revoke(banned.state().my_grants[0].id)
    profile = Profile("player")
    guest = server.client(profile.token(DEFAULT_ADDRESS))
    guest.join(private.host.invite(pb.ROLE_SPECTATOR), "Guest")
    profile.use(DEFAULT_ADDRESS, private.host.id)
    invitation = private.host.invite(pb.ROLE_SPECTATOR)
    posted = RefereedEvening(server, "by-post", Fixture("fleet-battle", 2, pb.PACING_WINDOWS))
    hook = server.client(token_for("by-post", "Blue")).create_webhook(receiver.url)
    receiver.awaiting(1)
    games = {each.name: each.expected() for each in (finished, private, posted)}

    overdue = Evening(server, "overdue", refereed=True, turn_limit=1)
    code = overdue.host.invite()
    for person in ("Red", "Blue"):
        overdue.admit(person, code)
    overdue.host.set_deadline(seconds=5)
    overdue.host.start()
    return {
        "games": games,
        "invitation": invitation,
        "profile_server": DEFAULT_ADDRESS,
        "webhook": {"id": hook.webhook.id, "port": WEBHOOK_PORT, "secret": hook.secret},
        "overdue": {"id": overdue.host.id, "prompt": overdue.host.state().game.wait.prompt},
    }


def _at_home(folder):
    return patch.dict(os.environ, STARLEDGER_HOME=str(folder))


def _keep_database(database, file):
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    _write_packed(file, database.read_bytes())


def _keep_store(database, key, folder):
    _keep_database(database, folder / "games.sqlite.gz")
    shutil.copy(key, folder / "games.sqlite.key")


def unpacked(folder, tmp_path):
    """The URL of a copy of a kept store, whose key is where `serve` looks.

    Its players' device, if that was kept, is where their clients look.
    """
    if (kept := folder / "device.sqlite.gz").exists():
        (device := data_folder() / DEVICE).parent.mkdir(parents=True)
        device.write_bytes(gzip.decompress(kept.read_bytes()))
    database = tmp_path / "games.sqlite"
    database.write_bytes(gzip.decompress((folder / "games.sqlite.gz").read_bytes()))
    Path(shutil.copy(folder / "games.sqlite.key", tmp_path / "server.key")).chmod(0o600)
    return f"sqlite:///{database}"


def write_store(folder, scratch):
    database, key = scratch / "games.sqlite", scratch / "games.sqlite.key"
    with closing(Receiver(WEBHOOK_PORT)) as receiver, _at_home(home := scratch / "store-home"):
        server = InProcessServer(f"sqlite:///{database}", key, [receiver.url])
        try:
            expected = _fill_store(server, receiver)
        finally:
            server.stop()
    _keep_store(database, key, folder / "store")
    shutil.copy(home / "profiles/player.json", folder / "store")
    _keep_database(home / DEVICE, folder / "store/device.sqlite.gz")
    return expected


def _open_vote(server):
    """Of three players, Blue has voted to strike out a hit. Gold has a recovery code."""
    evening = Evening(server, "vote", arbiter=pb.ARBITER_VOTE)
    host, code = evening.host, evening.host.invite()
    seats = {person: evening.admit(person, code) for person in ("Red", "Blue", "Gold")}
    for person, seat in seats.items():
        seat.report(facts.launch(person, f"{person} One", 100))
    if_upheld = totals(host.standings())
    hit = seats["Red"].report(facts.hit("Blue One", "Red", shields=9)).entries[0].number
    dispute = seats["Blue"].dispute(pb.Subject(fact=hit), "It missed.", pb.Amendment(strike=hit))
    proposal = next(host.disputes()).dispute.proposals[0].id
    seats["Blue"].vote(dispute, proposal)
    return evening.expected() | {
        "proposal": proposal,
        "if_upheld": if_upheld,
        "recovery_code": seats["Gold"].recovery_code(),
    }


def _open_request(server):
    """Red has agreed to let in a referee, and Blue has yet to answer."""
    evening = Evening(server, "request", refereed=True)
    host, code = evening.host, evening.host.invite()
    red, _ = (evening.admit(person, code) for person in ("Red", "Blue"))
    host.start()
    invitation = host.invite(pb.ROLE_REFEREE)
    agree(red)
    return {"id": host.id, "request": host.state().game.requests[0].id, "invitation": invitation}


def write_restored_store(folder, scratch):
    """One game is from before the restore. The others wait on a vote and on a request."""
    lost, backup = f"sqlite:///{scratch / 'lost.sqlite'}", scratch / "backup"
    database, key = scratch / "restored.sqlite", scratch / "restored.key"
    server = InProcessServer(lost, key)
    try:
        evening = _with_luck(server, "restored", Fixture("spring-cleaning", 1))
    finally:
        server.stop()
    back_up(lost, key, backup)
    restore(backup, f"sqlite:///{database}", key)
    server = InProcessServer(f"sqlite:///{database}", key)
    try:
        evening.move_to(server)
        expected = {
            "restored": evening.expected() | {"event": evening.host.state().game.restored},
            "vote": _open_vote(server),
            "request": _open_request(server),
        }
    finally:
        server.stop()
    _keep_store(database, key, folder / "restored-store")
    return expected


def write_league_store(folder, scratch):
    database, key = scratch / "league.sqlite", scratch / "league.key"
    server = InProcessServer(url := f"sqlite:///{database}", key)
    try:
        expected = keep_a_league(server)
    finally:
        server.stop()
    _write_packed(folder / "league-store/export.gz", archive_game(url, expected["id"]))
    _keep_store(database, key, folder / "league-store")
    return expected


def write_sheets(folder):
    (folder / "sheets").mkdir()
    shutil.copy(SHEET, folder / "sheets")
    workbook = Workbook()
    for row in csv.reader(io.StringIO(SHEET.read_text(encoding="utf-8"))):
        workbook.active.append(row)
    workbook.save(folder / "sheets/club-night.xlsx")
    return {
        path.name: totals(score_sheet(path.read_bytes(), "Sheet", {}).score().standings)
        for path in sorted((folder / "sheets").iterdir())
    }


def write_ships(folder):
    gannet = (EXAMPLES / "gannet.json").read_bytes()
    aliens = [find_design(name) for fleet in ALIENS for name in fleet]
    files = {
        "hex.toml": (EXAMPLES / "heron.toml").read_bytes(),
        "thrust.toml": write_thrust_file(read_thrust_file(gannet).designs).encode(),
        "own-weapons.toml": OWN_WEAPONS.encode(),
        "aliens.toml": write_thrust_file(aliens).encode(),
        "ship-builder.json": gannet,
        "fleet-manager.json": json.dumps(FLEET_MANAGER).encode(),
        "share-code.txt": SHARE_CODE.encode(),
    }
    (folder / "ships").mkdir()
    for name, data in files.items():
        (folder / "ships" / name).write_bytes(data)
    return {name: designs_in(data) for name, data in files.items()}


def write_all(folder: Path, scratch: Path) -> None:
    with _at_home(scratch / "home"):
        expected = {
            "archives": write_archives(folder, scratch),
            "store": write_store(folder, scratch),
            "restored-store": write_restored_store(folder, scratch),
            "league-store": write_league_store(folder, scratch),
            "sheets": write_sheets(folder),
            "ships": write_ships(folder),
        }
    text = json.dumps(expected, indent=1, sort_keys=True)
    (folder / "expected.json").write_text(text + "\n", encoding="utf-8")
