"""The mutation run is long and seldom made, so this notices when the source has outgrown it."""

import ast

from tests import mutate
from tests.support import ROOT


def test_every_target_has_mutants_and_every_harmless_one_still_exists():
    package = ROOT / "p2pcards"
    found = {
        (path.relative_to(package).as_posix(), f"{ast.unparse(node)[:70]}: {what}")
        for (node, what, _), path, _, _ in mutate.mutants_in(package)
    }
    named = {target.pattern for target in mutate.TARGETS if "*" not in target.pattern}
    assert named <= {file for file, _ in found}
    assert {(file, each) for file, all_ in mutate.HARMLESS.items() for each in all_} <= found


def test_every_test_that_it_runs_still_exists():
    for tests in {tests for target in mutate.TARGETS for tests in target.suite}:
        path, _, name = tests.partition("::")
        assert (ROOT / path).exists(), tests
        assert not name or f"def {name}(" in (ROOT / path).read_text(encoding="utf-8"), tests
