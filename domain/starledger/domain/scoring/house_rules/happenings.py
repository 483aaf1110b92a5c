"""The happenings of a rules file: their forms, and their lines in the history."""

import re
from collections.abc import Iterator, Mapping, Sequence

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.happenings import COMMON
from starledger.common.messages import copied
from starledger.common.refusal import bad_value, over_limit
from starledger.common.words import check_name, check_text, fold, tidy
from starledger.domain.scoring.house_rules.problems import Problems, unknown

_NAME = re.compile(r"[^\W\d_]\w{0,39}")
_BLANK = re.compile(r"\{([^{}]*)\}")
_ALWAYS = ("join", "leave", "adjust")
_TAKEN = (
    *("turn", "impulse", "event", "player", "ship", "note", "notes", "ruling", "volley", "bpv"),
    *("kind", "hex", "facing", "side", "player_id"),
    *("at", "by", "for", "dry_run", "json", "help", "before"),
    *("server", "game", "profile", "token", "user", "operator_key", "ca", "request_id"),
)
"""The columns that a sheet reads in its own way, and the options of any report or correction."""
_KINDS = (*COMMON, "ruling", "award", *pb.Event.DESCRIPTOR.fields_by_name)
"""What a sheet's event, or an entry of the history, is called when it is something else."""

Choices = Mapping[str, Sequence[str]]
"""By field, the words of which it must have one."""


def spelled(name: str) -> str:
    """A happening's or a number's name, as forms have it."""
    return re.sub(r"[ -]", "_", fold(name[:100]))


def _checked_name(name: str, taken: Sequence[str]) -> str:
    if not _NAME.fullmatch(word := spelled(name)):
        message = "A name is a letter, and then up to 39 letters, digits and hyphens."
        raise bad_value("name", message)
    if word.replace("_", "") in (each.replace("_", "") for each in taken):
        raise bad_value("name", f'The name "{name}" is taken. Choose another.')
    return word


def _title(name: str) -> str:
    return name[:1].upper() + name[1:].replace("_", " ")


def forms_of(
    rules: pb.HouseRules,
    base: Sequence[pb.HappeningForm],
    problems: Problems,
    choices: Mapping[str, Choices] = {},
) -> list[pb.HappeningForm]:
    """The file's own first. Only a package's happenings have `choices`, which are by name."""
    kept, own = list(_kept(rules, base, problems)), list[pb.HappeningForm]()
    if len(rules.happenings) > limits.HOUSE_HAPPENINGS:
        problems.add(("happenings",), over_limit("happenings", limits.HOUSE_HAPPENINGS).message)
    for happening in rules.happenings[: limits.HOUSE_HAPPENINGS]:
        with problems.at("happenings", happening.name):
            name = _checked_name(happening.name, [*_KINDS, *(x.name for x in (*base, *own))])
            needs_ship, words = _needs_ship(name, happening, rules), choices.get(happening.name, {})
            own.append(_form(name, happening, needs_ship, words, problems))
    return [*own, *kept]


def dispensable(base: Sequence[pb.HappeningForm]) -> list[str]:
    return [form.name for form in base if form.name not in _ALWAYS]


def _kept(
    rules: pb.HouseRules, base: Sequence[pb.HappeningForm], problems: Problems
) -> Iterator[pb.HappeningForm]:
    """With no launches, there are no ships for anything to happen to."""
    unused, optional = set(), dispensable(base)
    for index, name in enumerate(rules.without):
        if spelled(name) not in optional:
            problems.add(("without", index), unknown("happening", name, optional).message)
        unused.add(spelled(name))
    for form in base:
        has_ship = any(field.type == pb.FIELD_TYPE_SHIP for field in form.fields)
        if form.name == "join" and rules.HasField("sides"):
            yield _with_sides(form, rules.sides.names)
        elif form.name not in unused and not (has_ship and "launch" in unused):
            yield form


def _with_sides(join: pb.HappeningForm, names: Sequence[str]) -> pb.HappeningForm:
    form = copied(join)
    form.title, form.help = "Take a side", "A player sits down, on a side."
    side = pb.FormField(name="side", label="Side", type=pb.FIELD_TYPE_SIDE, column="side")
    side.flags.append("--side")
    side.choices.extend(map(tidy, names))
    form.fields.insert(1, side)
    return form


def _needs_ship(name: str, happening: pb.HouseHappening, rules: pb.HouseRules) -> bool:
    return "ship" in map(spelled, _BLANK.findall(happening.says)) or any(
        fold(award.to) not in ("", "player")
        or fold(award.once) == "ship"
        or "bpv" in map(spelled, (award.per, *award.at_least))
        for award in rules.awards
        if name in map(spelled, award.on)
    )


def _form(
    name: str, happening: pb.HouseHappening, needs_ship: bool, choices: Choices, problems: Problems
) -> pb.HappeningForm:
    key = "happenings", happening.name
    form = pb.HappeningForm(name=name, title=tidy(happening.title) or _title(name), custom=True)
    with problems.at(*key, "title"):
        check_name(form.title, "title")
    _add(form, "player", pb.FIELD_TYPE_PLAYER, required=True).own = True
    if happening.ship or not happening.HasField("ship"):
        ship = _add(form, "ship", pb.FIELD_TYPE_SHIP, required=happening.ship or needs_ship)
        ship.rare = not ship.required
    elif needs_ship:
        problems.add((*key, "ship"), "Its line, or one of its awards, needs a ship.")
    for field, words in choices.items():
        field = _checked_name(field, [*_TAKEN, *(each.name for each in form.fields)])
        _add(form, field, pb.FIELD_TYPE_TEXT, required=True).choices.extend(words)
    if len(happening.numbers) > limits.HOUSE_NUMBERS:
        problems.add((*key, "numbers"), over_limit("numbers", limits.HOUSE_NUMBERS).message)
    for index, number in enumerate(happening.numbers[: limits.HOUSE_NUMBERS]):
        with problems.at(*key, "numbers", index):
            number = _checked_name(number, [*_TAKEN, *(each.name for each in form.fields)])
            form.needs_one_of.append(_add(form, number, pb.FIELD_TYPE_NUMBER).name)
    with problems.at(*key, "says"):
        check_text(happening.says, "line", limits.HOUSE_LINE_LENGTH)
        blanks = [field.name for field in form.fields]
        for blank in _BLANK.findall(happening.says):
            if spelled(blank) not in blanks:
                raise unknown("field", blank, blanks)
        if re.search("[{}]", _BLANK.sub("", happening.says)):
            raise bad_value("says", "A brace has no partner. Write a field as {player}.")
    form.help = _BLANK.sub(lambda blank: blank[1].upper(), tidy(happening.says))
    return form


def _add(
    form: pb.HappeningForm, name: str, kind: pb.FieldType.ValueType, *, required: bool = False
) -> pb.FormField:
    field = form.fields.add(name=name, label=_title(name), type=kind, column=name)
    if required:
        field.position = 1 + sum(each.required for each in form.fields)
        field.required = True
        field.reminder = f"Choose a {name}."
    else:
        field.flags.append(f"--{name.replace('_', '-')}")
        field.reminder = f"Give the {name.replace('_', ' ')}."
    return field


def told(says: str, custom: pb.CustomHappening) -> str:
    """Whatever the line leaves out is added, since the history must show all that counts."""
    fields = [*sorted(custom.texts.items()), *sorted(custom.numbers.items())]
    values = {"player": custom.player, "ship": custom.ship} | dict(fields)
    said = set(map(spelled, _BLANK.findall(says)))
    line = _BLANK.sub(lambda blank: str(values.get(spelled(blank[1]), 0)), tidy(says))
    unsaid = [f"{name} {value}" for name, value in values.items() if value and name not in said]
    return line.removesuffix(".") + (f" ({', '.join(unsaid)})" if unsaid else "")
