"""How a change to the past is typed."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.options import Many, option
from starledger.cli.parse import happenings, notation
from starledger.cli.parse.rules_file import OtherRules
from starledger.cli.session import Session
from starledger.common.happenings import NAMES, filled_in, form_name
from starledger.common.refusal import Refusal, bad_value
from starledger.common.typed_reports import read_report, values
from starledger.common.words import fold, listed

_option = partial(option, panel="Changes")


@dataclass
class Changes(OtherRules):
    fix: Annotated[
        Many, _option("--fix", "FACT.FIELD=VALUE", "Correct a fact, like 3.bpv=160.")
    ] = None
    strike: Annotated[list[int] | None, _option("--strike", "FACT", "Strike out a fact.")] = None
    restore: Annotated[list[int] | None, _option("--restore", "FACT", "Bring one back.")] = None
    add: Annotated[Many, _option("--add", "REPORT", 'Add one, like "chop Anvil --at 2.3".')] = None
    before: Annotated[int, _option("--before", "FACT", "Put what is added before this fact.")] = 0
    ruling: Annotated[
        Many,
        typer.Option(
            *("--ruling", "--value"),
            metavar="NAME=VALUE",
            help="Change a ruling, a value or a house award's points.",
            rich_help_panel="Changes",
        ),
    ] = None
    rules: Annotated[str | None, _option("--rules", "RULES", "Score by this rules file.")] = None
    no_rules: Annotated[bool, _option("--no-rules", None, "Score by no rules file.")] = False
    adjust: Annotated[
        Many, _option("--adjust", "PLAYER=POINTS:WHY", 'Like "Red=-5:moved twice".')
    ] = None
    rename: Annotated[Many, _option("--rename", "OLD=NEW", "Change a player's name.")] = None
    merge: Annotated[Many, _option("--merge", "OLD=INTO", "Two players are one person.")] = None
    remove: Annotated[Many, _option("--remove", "PLAYER", "One who has done nothing.")] = None

    def _forms(self, session: Session) -> Mapping[str, pb.HappeningForm]:
        """Under the rules that the game would then have."""
        if self.text:
            return happenings.forms_in(session.client.read_rules(self.text).scenario)
        return happenings.forms_in(session.game().scenario())

    def amendments(self, session: Session) -> list[pb.Amendment]:
        game, rules = session.game(), self.replacement
        forms = self._forms(session) if self.fix or self.add else {}
        edits: defaultdict[int, list[tuple[str, str]]] = defaultdict(list)
        edits.update({fact: [] for fact in self.restore or ()})
        for text in self.fix or ():
            target, value = notation.pair(text, "a fix as FACT.FIELD=VALUE, like 3.bpv=160")
            fact, _, field = target.partition(".")
            edits[values.number(fact, "fact's number")].append(
                (fold(field).replace("-", "_"), value)
            )
        facts = {number: game.fact(number) for number in edits}
        for number in facts.keys() - set(self.restore or ()):
            if facts[number].struck:
                raise bad_value("fix", f"Fact {number} is struck out. Add --restore {number}.")
        added = (_added(text, forms) for text in self.add or ())
        rulings = notation.rulings(self.ruling).items()
        return [
            *([] if rules is None else [pb.Amendment(rules=rules)]),
            *(pb.Amendment(correct=_edited(facts[i].fact, x, forms)) for i, x in edits.items()),
            *(pb.Amendment(strike=fact) for fact in self.strike or ()),
            *(pb.Amendment(add=pb.PlacedFact(fact=fact, before=self.before)) for fact in added),
            *(pb.Amendment(ruling=pb.RulingChoice(name=k, value=v)) for k, v in rulings),
            *(pb.Amendment(adjust=_adjustment(text)) for text in self.adjust or ()),
            # The server takes these only as a remedy's last step.
            *(pb.Amendment(rename=_renaming(text, "OLD=NEW")) for text in self.rename or ()),
            *(pb.Amendment(merge=_renaming(text, "OLD=INTO")) for text in self.merge or ()),
            *(pb.Amendment(remove=player) for player in self.remove or ()),
        ]


def _added(text: str, forms: Mapping[str, pb.HappeningForm]) -> pb.Fact:
    try:
        return read_report(text, forms.values())
    except Refusal as refusal:
        raise bad_value("add", f'"{text}" cannot be read as a report. {refusal}') from None


def _renaming(text: str, form: str) -> pb.Renaming:
    player, to = notation.pair(text, f"the two names as {form}")
    return pb.Renaming(player=player, to=to)


def _adjustment(text: str) -> pb.Adjustment:
    player, rest = notation.pair(text, "an adjustment as PLAYER=POINTS:WHY")
    points, _, reason = rest.partition(":")
    return pb.Adjustment(player=player, points=points, reason=reason)


def _edited(
    fact: pb.Fact, edits: list[tuple[str, str]], forms: Mapping[str, pb.HappeningForm]
) -> pb.PlacedFact:
    placed, form = pb.PlacedFact(fact=fact), forms.get(form_name(fact), pb.HappeningForm())
    fields = {_called(each): each for each in form.fields}
    for name in fields.keys() & dict(edits):
        _clear(placed.fact, fields[name].name)
    for name, text in edits:
        if name == "at":
            placed.fact.at.CopyFrom(values.time(text))
        elif name == "note":
            placed.fact.note = text
        elif name == "before":
            placed.before = values.number(text, name)
        elif name not in fields:
            kind, known = (
                form_name(fact).replace("_", "-"),
                listed([*fields, "at", "before", "note"]),
            )
            raise bad_value("fix", f'Fact {fact.id} is a {kind}. It has {known}, not "{name}".')
        elif text:
            value = values.value_of(fields[name], text)
            placed.fact.MergeFrom(filled_in(form, {fields[name].name: value}))
    return placed


def _called(field: pb.FormField) -> str:
    """After its option, if it is one: a hit's attackers are "by"."""
    return field.flags[0].lstrip("-").replace("-", "_") if field.flags else field.name


def _clear(fact: pb.Fact, name: str) -> None:
    if fact.HasField("custom") and name not in NAMES:
        fact.custom.numbers.pop(name, None)
        fact.custom.texts.pop(name, None)
    else:
        getattr(fact, fact.WhichOneof("happening") or "").ClearField(name)
