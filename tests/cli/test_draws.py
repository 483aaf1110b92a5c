import re
from pathlib import Path


def test_a_table_draws_lots(online):
    online("new")
    assert "nobody is at the table" in online.refusal("draw order")
    online("report launch Red Anvil 140")
    online("report launch Blue Bolt 130")
    assert sorted(online.json("draw order")["drawn"]) == ["Blue", "Red"]
    Path("pile.txt").write_text("Old cruiser\n\n Tug \n")
    drawn = online.json("draw ship pile.txt Barge --count 3")["drawn"]
    assert sorted(drawn) == ["Barge", "Old cruiser", "Tug"]
    assert re.search("shop [12]", online("draw shop 2"))
    assert online.json("draw shop 0512")["drawn"] == ["0512"]
    Path("binary").write_bytes(bytes(range(256)))
    online.refuses(
        {
            "ship pile.txt --count 3": "Up to 2",
            "ship Tug --count 0": "at least one",
            "ship missing.txt": "Cannot read",
            "ship binary": "not text",
            "shop 0": "at least one",
            "shop 999999999": "limit",
        },
        before="draw",
    )
