"""The tutorial builds the example package, and the rest of its page is the whole kit."""

import ast
import re

from tests.support.manual import text_of
from tests.support.packages import EXAMPLE, SOURCE, installed, lay_out
from tools.surface import kit_surface

TUTORIAL, _, REFERENCE = text_of("packages.md").partition("\n## The kit\n")


def blocks(language, text=TUTORIAL):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def module_after(text):
    """Definitions go above `SCENARIO`, and the text adds arguments to it."""
    code = blocks("py", text)
    (scenario,) = (each for each in code if each.startswith("SCENARIO"))
    arguments = [f"{each}," for each in re.findall(r"Add the argument `([^`]+)`", text)]
    definitions = [each for each in code if each != scenario]
    return "".join([*definitions, scenario.removesuffix(")\n"), *arguments, ")\n"])


def test_the_tutorial_ends_with_the_example():
    assert ast.unparse(ast.parse(module_after(TUTORIAL))) == ast.unparse(ast.parse(SOURCE))
    assert blocks("toml") == [(EXAMPLE / "pyproject.toml").read_text()]
    assert blocks("csv") == [(EXAMPLE / "rush.csv").read_text()]


def test_the_table_game_works_before_there_are_any_hooks(cli, tmp_path):
    so_far = module_after(TUTORIAL.partition("### 3.")[0])
    with installed(lay_out(tmp_path / "site", so_far)):
        scored = cli.totals("score examples/claim-jumpers/rush.csv --scenario claim-jumpers")
    assert scored == {"Red": 10 + 10 - 4, "Blue": 4 * 2 + 10}


def test_every_name_in_the_kit_is_documented():
    documented = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", REFERENCE))))
    names = {name for line in kit_surface() for name in re.findall(r"\.(\w+)", line)}
    assert names - documented == {"Scenario"}
