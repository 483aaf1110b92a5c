from collections import Counter

from starledger.domain.game.record.dice import Dice
from tests.support.refereed import SEED


def test_a_roll_is_as_the_docs_say():
    """printf ':1' | openssl dgst -sha256 -mac HMAC -macopt hexkey:5eed..., in base 6."""
    digest = 0xAD52B3390FC377E2747BD6A601C225FB48CB43494199EB467312D4176007CD16
    assert Dice(seed=SEED).throw(1, 2, 6) == [digest % 6 + 1, digest // 6 % 6 + 1]


def test_the_faces_are_even_and_the_players_entropy_changes_them():
    dice = Dice(seed=SEED)
    faces = [dice.throw(number, 1, 6)[0] for number in range(1, 6001)]
    assert sorted(Counter(faces)) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in Counter(faces).values())
    assert [dice.stirred("x").throw(number, 1, 6)[0] for number in range(1, 21)] != faces[:20]
