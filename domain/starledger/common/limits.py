"""How big a game and its parts may be. docs/api.md lists these for users."""

NAME_LENGTH = 100
TEXT_LENGTH = 2_000
COUNT = 1_000_000
TURNS = 100_000
EVENTS = 500_000
# Past that there is no more play, but room is kept to put things right.
EVENTS_WITH_DISPUTES = 600_000
EVENTS_WITH_ACCESS = 1_000_000
PLAYERS = 200
SHIPS_IN_PLAY = 5_000
ATTACKERS = 200
GRANTS = 500
KEYS_OF_A_GRANT = 5
INVITATIONS = 200
AGENTS_IN_A_SEAT = 5
OPEN_DISPUTES = 20
OPEN_REQUESTS = 30
PROPOSALS = 10
AMENDMENTS = 100
SEATS = 24
SHIPS_ON_A_BOARD = 200
RANGE = 1_000
LOTS = 1_000
SHIP_FILE_BYTES = 8 * 2**20
SHEET_BYTES = 16 * 2**20
EXPORT_BYTES = 256 * 2**20
DEADLINE_SECONDS = 90 * 24 * 3600
# A refereed game ends by itself rather than run out of room in mid-turn.
EVENTS_TO_BEGIN_A_TURN = 400_000

# What the state remembers of the past is bounded, so that a command's cost is too.
DEPARTED_SHIPS = 500
RECENT_FACTS = 24
