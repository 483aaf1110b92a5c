"""Commands that differ by rule system, such as `muster` and `order fire`.

Each system writes its own. Here those of one name become one command, which has the options of
them all and runs the version that the game calls for.
"""

import inspect
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from typing import Annotated, Any, get_args

from typer.models import CommandInfo

from starledger.cli.drafting import LINES
from starledger.cli.options import Commands, expanded
from starledger.cli.session import Session
from starledger.cli.systems.registry import SYSTEMS
from starledger.common.refusal import bad_value, impossible
from starledger.common.words import listed, tidy

BOTH = "Any refereed game"


class Merged(Commands):
    """Each is built only when it is asked for, since building them all slows every order."""

    def __init__(
        self, modules: Mapping[str, Iterable[Commands]], group: Commands | None = None
    ) -> None:
        """`modules` is by system. With `group`, they join its commands under `order`."""
        super().__init__()
        self._prefix = "order " if group else ""
        if group:
            self.info, self.rich_help_panel = group.info, group.rich_help_panel
            self.registered_commands = group.registered_commands
        self._versions: defaultdict[str, dict[str, CommandInfo]] = defaultdict(dict)
        for system, groups in modules.items():
            for info in (info for each in groups for info in each.registered_commands):
                self._versions[str(info.name)][system] = info

    def only(self, name: str) -> list[CommandInfo]:
        name = LINES if self._prefix and " " in name else name  # As in `order "Anvil: fire all"`.
        if own := [each for each in self.registered_commands if each.name == name]:
            return own
        built = Commands()
        built.registered_commands += self.registered_commands
        for each in [name] if name in self._versions else self._versions:
            infos = self._versions[each]
            first = next(iter(infos.values()))
            panel = first.rich_help_panel
            if self._prefix and (len(infos) > 1 or not panel):
                panel = BOTH if len(infos) > 1 else _panel(*infos)
            functions = {system: _flattened(info) for system, info in infos.items()}
            run = _dispatcher(self._prefix + each, functions)
            built.add(each, panel, first.context_settings)(run)
        return built.only(name)


def _panel(system: str) -> str:
    title = SYSTEMS[system].title
    return f"{title[0].upper()}{title[1:]} games"


def _flattened(info: CommandInfo) -> Callable[..., None]:
    assert info.callback
    return expanded(inspect.unwrap(info.callback), but=Session)


def _dispatcher(name: str, functions: Mapping[str, Callable[..., None]]) -> Callable[..., None]:
    takes = {system: inspect.signature(each).parameters for system, each in functions.items()}
    parameters = {
        key: _joined({system: own[key] for system, own in takes.items() if key in own}, len(takes))
        for each in takes.values()
        for key in each
    }

    def run(session: Session, **given: Any) -> None:
        system = session.game().state().game.system
        if not system:
            raise impossible("command", f"This is a table game. `{name}` is for refereed ones.")
        this = f"This is a {SYSTEMS[system].title} game"
        if system not in functions:
            others = listed([SYSTEMS[each].title for each in functions])
            advice = " `starledger prompt` shows what to type." * (" " in name)
            raise impossible("command", f"{this}, and `{name}` is for {others} games.{advice}")
        for key in given.keys() - takes[system].keys():
            if given.pop(key) != parameters[key].default:
                raise bad_value(key, f"{this}, where `{name}` takes no {_flag(parameters[key])}.")
        functions[system](session=session, **given)

    run.__signature__ = inspect.Signature(list(parameters.values()))  # type: ignore[attr-defined]
    run.__doc__ = _help(functions)
    return run


def _help(functions: Mapping[str, Callable[..., None]]) -> str:
    """Versions share their first paragraph, and any more is of one system."""
    texts = {system: inspect.getdoc(each) or "" for system, each in functions.items()}
    if len(set(texts.values())) == 1:
        return next(iter(texts.values()))
    parts = {system: text.partition("\n\n") for system, text in texts.items()}
    own = [f"{_panel(system)}: {tidy(rest)}" for system, (_, _, rest) in parts.items() if rest]
    return "\n\n".join([next(iter(parts.values()))[0], *own])


def _joined(versions: Mapping[str, inspect.Parameter], systems: int) -> inspect.Parameter:
    """One that only one system has is listed under that system."""
    first = next(iter(versions.values()))
    if first.annotation is Session or systems == 1:
        return first
    kind, info = get_args(first.annotation)
    info, infos = copy(info), [get_args(each.annotation)[1] for each in versions.values()]
    if len(versions) == 1:
        info.rich_help_panel = info.rich_help_panel or _panel(*versions)
    elif len({each.help for each in infos}) > 1:
        helps = zip(versions, infos, strict=True)
        info.help = " ".join(f"{_panel(system)}: {each.help}" for system, each in helps)
    return first.replace(annotation=Annotated[kind, info])


def _flag(parameter: inspect.Parameter) -> str:
    """Within `Annotated`, Typer keeps an option's first name as its default."""
    named = get_args(parameter.annotation)[1].default
    return named if isinstance(named, str) else "--" + parameter.name.replace("_", "-")
