"""Filling in the web client's forms, by their labels."""

from playwright.sync_api import expect


def press(within, *names):
    for name in names:
        within.get_by_role("button", name=name, exact=True).click()


def choose(within, group, *names):
    for name in names:
        within.get_by_role("group", name=group, exact=True).get_by_label(name, exact=True).check()


def type_in(within, fields):
    for label, value in fields.items():
        within.get_by_label(label, exact=True).fill(str(value))


def begin(within, name):
    press(within, name)
    return getattr(within, "page", within).get_by_role("dialog")


def confirm(dialog, label="Record"):
    press(dialog, label)
    expect(dialog).to_have_count(0)


def downloaded(within, name):
    """The path of the file that a button or a link gives."""
    with getattr(within, "page", within).expect_download() as download:
        within.get_by_text(name, exact=True).click()
    return download.value.path()
