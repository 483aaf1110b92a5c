"""The rules as data. Expected figures are the rulebooks'."""

import pytest

from starledger import v1 as pb
from starledger.client import StarledgerError
from starledger.formats import thrust_catalogue
from starledger.formats.catalogue import catalogue


def rows(host, name):
    (table,) = host.tables(name)
    columns = [column.name for column in table.columns]
    return [dict(zip(columns, row.cells, strict=True)) for row in table.rows]


def texts(host, name):
    return [" ".join(cell.text for cell in row.values()).strip() for row in rows(host, name)]


def test_every_table_is_a_rectangle_with_one_kind_of_value_in_a_column(host):
    tables = host.tables()
    assert len({table.name for table in tables}) == len(tables) > 40
    for table in tables:
        assert table.title
        assert len({column.name for column in table.columns}) == len(table.columns), table.name
        columns = list(zip(*(row.cells for row in table.rows), strict=True))
        assert len(columns) == len(table.columns)
        for cells in columns:
            assert len({cell.WhichOneof("value") for cell in cells} - {None}) == 1, table.name


def test_a_weapon_chart_has_bands_of_range(host):
    band = rows(host, "hex/phaser-1")[6]
    assert (band["range"].span, band["roll-1"].number) == (pb.TableSpan(first=6, last=8), 4)
    assert texts(host, "hex/disruptor")[3:5] == ["3-4 4 4 8", "5-8 4 3 6"]


def test_movement_tables(host):
    chart = rows(host, "hex/impulses-32")
    assert [row["impulse"].number for row in chart if row["speed-3"].flag] == [11, 22, 32]
    assert "D 2-4 5-8 9-12 13-17 18-24 25+" in texts(host, "hex/turn-modes")


def test_the_size_chart_has_a_column_for_each_attacker(host):
    frigate = rows(host, "spring-cleaning/size-factors")[1]
    assert (frigate["defender"].word, frigate["dn"].amount) == ("FF", "-0.25")


def test_full_thrusts_tables(host):
    assert texts(host, "thrust/thresholds") == ["1 6", "2 5", "3 4"]
    assert "long-range 24 24 9" in texts(host, "thrust/fighters")
    assert "torpedo 0 0 0 4 5 6" in texts(host, "thrust/fighter-attacks")
    assert "interceptor 0 0 1 1 2 2" in texts(host, "thrust/dogfights")
    assert texts(host, "thrust/torpedo") == ["6 2", "12 3", "18 4", "24 5", "30 6"]
    assert texts(host, "thrust/beam-dice")[3:6] == ["3 12 3", "3 24 2", "3 36 1"]
    assert texts(host, "grave-yard/waking")[2] == "3 yes half 0 0 no no no"
    cards = rows(host, "grave-yard/cards")
    assert {c["card"].word for c in cards if c["automaton"].flag} == {"8C", "JC", "6D", "10D"}


def test_a_scenario_has_its_own_tables_and_its_rule_systems(host):
    families = {table.name.split("/")[0] for table in host.tables(scenario="grave-yard")}
    assert families == {"thrust", "grave-yard"}
    with pytest.raises(StarledgerError, match='Did you mean "hex/photon"'):
        host.tables("hex/photons")


def test_every_ruling_that_a_game_records_is_listed(host):
    for scenario in host.scenarios():
        game = host.create_game("Test", scenario=scenario.name, refereed=scenario.refereed)
        offered = [*scenario.rulings, *scenario.play_rulings]
        assert game.state().game.setup.rulings == {r.name: r.options[0].value for r in offered}


def test_every_design_of_both_catalogues_is_listed(host):
    assert list(host.catalogue().hex_designs) == list(catalogue())
    served = host.catalogue("thrust")
    assert list(served.thrust_designs) == list(thrust_catalogue.designs())
    names = {design.name for design in served.thrust_designs}
    assert {name for each in (*served.cards, *served.fleets) for name in each.designs} <= names
