"""The bots with racks E, F and G, plasma-D and the shotgun."""

import pytest

from starledger import v1 as pb

pytestmark = [
    pytest.mark.long,
    pytest.mark.parametrize("pacing", [pb.PACING_LIVE, pb.PACING_WINDOWS], ids=["live", "by post"]),
]


def test_escorts_meet_drones_with_anti_drones_and_plasma_ds(fought, pacing):
    events = fought(pacing, ["Heeler", "Hurdle"], ["Sandfly", "Sandfly", "Sandfly"], 14, 3)
    shots = {(shot.weapon, shot.kind) for each in events for shot in each.fired.shots}
    strikes = {(x.seeker_struck.detail, x.seeker_struck.target.split("-")[0]) for x in events}
    assert ("rack1", "anti-drone") in shots
    assert ("plasma-d", "drone") in strikes


def test_with_no_drones_to_stop_every_rack_is_turned_on_ships(fought, pacing):
    events = fought(pacing, ["Heeler", "Hurdle"], ["Architrave"], 10, 2)
    launched = [each.seeker_launched for each in events]
    heeler = [each.detail for each in launched if each.ship == "Heeler"]
    assert heeler.count("a speed-20 drone") >= 2 <= heeler.count("a speed-32 drone")
    assert "a plasma-d" in {each.detail for each in launched}
    assert any(x.fired.ship == "Architrave" and x.fired.target.startswith("plasma") for x in events)


def test_a_type_r_is_split_among_a_crowd(fought, pacing):
    events = fought(pacing, ["Blowpipe"], ["Heeler"] * 4, 8, 1)
    launched = [each.seeker_launched.detail for each in events]
    assert launched.count("a plasma-f") == 4
