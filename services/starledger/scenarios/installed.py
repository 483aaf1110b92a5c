"""Loading scenarios by their entry points, Starledger's own like any other package's."""

import logging
import re
from collections import UserDict
from dataclasses import replace
from functools import cached_property
from importlib.metadata import EntryPoint, entry_points

from starledger import v1 as pb
from starledger.common.refusal import Refusal
from starledger.domain.game.contracts.scenario import Scenario

GROUP = "starledger.scenarios"
OURS = "starledger"

log = logging.getLogger(__name__)


class Installed(UserDict[str, Scenario]):
    """By name, with the default first.

    They are loaded when first asked for, since a package has to import this before it has one.
    """

    def __init__(self) -> None:
        pass

    @cached_property
    def data(self) -> dict[str, Scenario]:  # type: ignore[override]
        return load()


def load() -> dict[str, Scenario]:
    found = [(_package_of(entry), entry) for entry in entry_points(group=GROUP)]
    ours: list[Scenario] = [entry.load() for package, entry in found if package.name == OURS]
    if not ours:  # As when a checkout has moved on since it was installed.
        message = "This installation lists no scenarios. Install Starledger again, or run `make`."
        raise Refusal(pb.REASON_INTERNAL, message)
    scenarios = {each.name: each for each in sorted(ours, key=lambda each: each.order)}
    for package, entry in sorted(found, key=lambda each: (each[1].name, each[0].name)):
        if package.name == OURS:
            continue
        try:
            scenarios[entry.name] = _from_package(package, entry, scenarios.get(entry.name))
        except (Exception, SystemExit) as error:  # noqa: BLE001
            left_out = 'The scenario "%s" of the package %s %s is left out. %s: %s'
            cause = type(error).__name__, error
            log.warning(left_out, entry.name, package.name, package.version, *cause)
    return scenarios


def _package_of(entry: EntryPoint) -> pb.ScenarioPackage:
    assert entry.dist, "An entry point that was found belongs to a package."
    name = re.sub(r"[-_.]+", "-", entry.dist.name or "").lower()
    return pb.ScenarioPackage(name=name, version=entry.dist.version)


def _from_package(
    package: pb.ScenarioPackage, entry: EntryPoint, namesake: Scenario | None
) -> Scenario:
    if namesake:
        owner = f"the package {namesake.package.name}" if namesake.package else "Starledger"
        raise ValueError(f"That name is taken, by {owner}.")
    scenario = entry.load()
    if not isinstance(scenario, Scenario) or not scenario.package:
        raise TypeError(f"{entry.value} was not made by starledger.kit.scenario.")
    if scenario.name != entry.name:
        raise ValueError(f'Its entry point must have its name, "{scenario.name}".')
    package.title = scenario.title
    return replace(scenario, package=package)
