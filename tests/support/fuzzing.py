"""Property tests of parsers: short in `make test`, and long in `make fuzz`."""

import os

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from starledger import v1 as pb
from starledger.common.refusal import Refusal

TIMES = int(os.environ.get("FUZZ_TIMES", "1"))
SEED = int(os.environ.get("FUZZ_SEED", "0"))


def fuzz(examples, *strategies):
    """In place of `given`. The strategies fill the test's last parameters."""

    def decorate(test):
        seeded = seed(SEED)(given(*strategies)(test))
        return pytest.mark.fuzz(settings(max_examples=examples * TIMES, derandomize=False)(seeded))

    return decorate


def result_of(read, *arguments):
    """None for a refusal, which must be fit to show to somebody."""
    try:
        return read(*arguments)
    except Refusal as refusal:
        problems = [refusal.as_problem(), *refusal.problems]
    for problem in problems:
        assert problem.reason != pb.REASON_INTERNAL
        assert 10 < len(problem.message) < 5_000, problem.message[:300]
    return None


def spliced(data, pieces=None):
    """The data, with up to four stretches replaced."""
    new = st.binary(max_size=4) if pieces is None else pieces
    edits = st.tuples(st.integers(0, len(data)), st.integers(0, 8), new)

    def apply(chosen):
        changed = data
        for start, length, piece in chosen:
            changed = changed[:start] + piece + changed[start + length :]
        return changed

    return st.lists(edits, min_size=1, max_size=4).map(apply)


def with_a_part_replaced(document, values):
    """A JSON document with another value somewhere in it."""

    def paths(value):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (key,)
            if isinstance(value[key], dict | list):
                yield from ((key, *rest) for rest in paths(value[key]))

    def replaced(value, path, new):
        if not path:
            return new
        changed = value.copy()
        changed[path[0]] = replaced(value[path[0]], path[1:], new)
        return changed

    return st.builds(replaced, st.just(document), st.sampled_from(list(paths(document))), values)


def json_values(*words):
    text = st.text(max_size=6) | st.sampled_from(["\ud800", "\x1b", "9" * 5000, "x" * 9000, *words])
    scalars = st.none() | st.booleans() | st.integers() | st.integers(-2, 9) | st.floats() | text
    return st.recursive(
        scalars,
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(text, inner, max_size=3),
        max_leaves=4,
    )
