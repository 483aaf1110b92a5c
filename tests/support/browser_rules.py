"""Choosing a game's rules in a page, and keeping score by them."""

import re

from playwright.sync_api import expect

from tests.support.forms import choose, press, type_in


def totals(game):
    return {player.name: float(player.total) for player in game.standings().players}


def load(page, text, name="ours.toml"):
    file = {"name": name, "mimeType": "", "buffer": text.encode()}
    page.get_by_label("Load a rules file").set_input_files(file)


def import_sheet(page, sheet):
    file = {"name": "night.csv", "mimeType": "", "buffer": sheet}
    page.get_by_label("Choose a sheet").set_input_files(file)
    press(page, "Make a game of it")
    expect(page).to_have_url(re.compile("#/game/"))


def select(within, fields):
    for label, option in fields.items():
        within.get_by_label(label, exact=True).select_option(label=option)


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def row(within, player):
    return within.get_by_role("row", name=player).get_by_role("cell")


def created(page, host):
    type_in(page, {"Your name": "Sam"})
    page.get_by_label("I am playing too").uncheck()
    press(page, "Create the game")
    expect(page).to_have_url(re.compile("#/game/"))
    return host.game(page.url.split("/")[-2])


def record(page, happening, choices, fields):
    choose(page, "What happened", happening)
    form = region(page, happening)
    for group, name in choices.items():
        choose(form, group, name)
    type_in(form, fields)
    press(form, "Record")
    expect(page.get_by_text("Recorded.")).to_be_visible()
    return form
