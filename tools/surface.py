"""What programs may rely on besides the protos, as lines that can be added to and not taken away.

A line is `OWNER` or `OWNER: FEATURE`. Those of a demand are the exception: an owner that was
released may lose one, and may not gain one.
"""

import dataclasses
import inspect
from collections.abc import Callable, Iterator, Set
from enum import Enum, EnumType
from typing import Any, Literal, cast, get_args, get_origin

from starledger import client, kit
from starledger.cli.main import parser

DEMAND = ": requires "
_PROTOCOLS = ("__enter__", "__exit__", "__aenter__", "__aexit__")


def _signature(owner: str, function: Callable[..., object]) -> Iterator[str]:
    yield owner
    parameters = [x for x in inspect.signature(function).parameters.values() if x.name != "self"]
    for place, each in enumerate(parameters, 1):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield f"{owner}: takes any more, {each.kind.description}"
            continue
        position = f" as argument {place}" if each.kind != each.KEYWORD_ONLY else ""
        yield f"{owner}: takes {each.name}{position}"
        if each.default is each.empty:
            yield f"{owner}{DEMAND}{each.name}"
        else:
            # A function's repr has its address, which differs from run to run.
            default = getattr(each.default, "__name__", repr(each.default))
            yield f"{owner}: {each.name} defaults to {default}"


def _members(owner: str, holder: Any) -> Iterator[str]:
    """Of a class or a module, less what it only imports."""
    yield owner
    if dataclasses.is_dataclass(holder):
        yield from (f"{owner}.{each.name}" for each in dataclasses.fields(holder))
    home = getattr(holder, "__module__", holder.__name__)
    for name, member in inspect.getmembers(holder):
        if name.startswith("_") and name not in _PROTOCOLS:
            continue
        if isinstance(member, property):
            yield f"{owner}.{name}"
        elif inspect.isfunction(member) and (inspect.isclass(holder) or member.__module__ == home):
            yield from _signature(f"{owner}.{name}", member)


def python_surface() -> Iterator[str]:
    for name in client.__all__:
        member, owner = getattr(client, name), f"starledger.client.{name}"
        yield from (_signature if inspect.isfunction(member) else _members)(owner, member)
    for made in (client.Client, client.AsyncClient):  # The other classes come from these.
        yield from _signature(f"starledger.client.{made.__name__}", made)


def kit_surface() -> Iterator[str]:
    for name in kit.__all__:
        member, owner = getattr(kit, name), f"starledger.kit.{name}"
        if member is kit.Scenario:  # A package only hands one on.
            yield owner
        else:
            yield from (_signature if inspect.isfunction(member) else _members)(owner, member)
    yield from _signature("starledger.kit.Board.of", kit.Board.of)
    for made in (kit.Happening, kit.Value):
        yield from _signature(f"starledger.kit.{made.__name__}", made)


def _choices(annotation: Any) -> list[str]:
    if isinstance(annotation, EnumType):
        return [each.value for each in cast(type[Enum], annotation)]
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    return [choice for each in get_args(annotation) for choice in _choices(each)]


def _parameter(owner: str, parameter: Any, place: int) -> Iterator[str]:
    """An argument is known by its place, since its name is never typed."""
    if parameter.param_type_name == "argument":
        names = [f"argument {place}"]
    else:
        names = [*parameter.opts, *parameter.secondary_opts]
    for name in names:
        is_bare = parameter.param_type_name == "argument" or parameter.is_flag
        yield f"{owner}: takes {name}{'' if is_bare else ' VALUE'}"
    if parameter.multiple or parameter.nargs < 0:
        yield f"{owner}: {names[0]} may be repeated"
    if parameter.required:
        yield f"{owner}{DEMAND}{names[0]}"
    if parameter.envvar:
        yield f"{owner}: {names[0]} is also ${parameter.envvar}"
    for choice in _choices(parameter.type_descriptor.annotation):
        yield f"{owner}: {names[0]} may be {choice}"


def command_surface(owner: str, command: Any) -> Iterator[str]:
    yield owner
    place = 0
    for parameter in command.params:
        place += parameter.param_type_name == "argument"
        yield from _parameter(owner, parameter, place)
    for name, each in getattr(command, "commands", {}).items():
        yield from command_surface(f"{owner} {name}", each)


def surface() -> set[str]:
    return {*python_surface(), *kit_surface(), *command_surface("starledger", parser())}


def breaches(released: Set[str], now: Set[str]) -> list[str]:
    gone = [f"Gone: {line}" for line in released - now if DEMAND not in line]
    demands = [line for line in now - released if DEMAND in line]
    return sorted(gone + [f"New: {x}" for x in demands if x.partition(DEMAND)[0] in released])
