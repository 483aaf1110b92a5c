"""The build's check that the client needs nothing newer than Chrome 110, Firefox 121, Safari 16."""

import json
from pathlib import Path

import pytest

from tests.support.programs import give_up, output_of, require

WEB = Path(__file__).parents[2] / "web"


@pytest.fixture
def too_new():
    require("REQUIRE_NODE", "node")
    if not (WEB / "node_modules/css-tree").exists():
        give_up("REQUIRE_NODE", "The web client's tools are not installed: run `make web`.")

    def find(kind, subject):
        program = f"""import {{ tooNewIn{kind} as find }} from "./browsers/{kind.lower()}.js";
            console.log(JSON.stringify(find({json.dumps(subject)})));"""
        found = json.loads(output_of("node", "--input-type=module", "--eval", program, cwd=WEB))
        return [(each["where"], each["feature"].rpartition(".")[2]) for each in found]

    return find


def test_newer_styles_are_found(too_new):
    styles = """
        .fine:has(> :nth-child(2)) { height: 100dvh; -webkit-user-select: none; user-select: none }
        .a { color: color-mix(in srgb, red, blue) }
        .b { text-decoration: underline wavy }
        .c { grid-template-columns: subgrid }
        .d { height: 2lh }
        .e { field-sizing: fixed; user-select: none }
        :popover-open { top: 0 }
    """
    found = set(too_new("Styles", styles))
    assert found >= {
        *((".a", "color-mix"), (".b", "wavy"), (".c", "subgrid"), (".d", "lh")),
        *((".e", "field-sizing"), (".e", "user-select"), (":popover-open", "popover-open")),
    }
    assert not [where for where, _ in found if where.startswith(".fine")]


def test_newer_built_ins_are_found_and_our_own_names_are_not(too_new, tmp_path):
    (tmp_path / "tsconfig.json").write_text('{"compilerOptions": {"lib": ["ESNext", "DOM"]}}')
    (tmp_path / "sample.ts").write_text("""
        [1].toSorted().findLast(Boolean);
        ({ showPopover() {} }).showPopover();
        AbortSignal.any([]);
        Object.groupBy([], String);
        new Set().union(new Set());
        new Map().keys().toArray();
        requestIdleCallback(() => document.body.checkVisibility());
    """)
    assert {name for _, name in too_new("Scripts", str(tmp_path / "tsconfig.json"))} == {
        *("any_static", "groupBy", "union", "toArray", "requestIdleCallback", "checkVisibility")
    }
