"""Removes each check of crypto/ and match/ in turn, and lists those that no test misses.

    python -m tests.mutate [START OF A FILE'S NAME]

It works on a temporary copy. A check is a `require`, a `raise`, a verifying call whose result is
not used, one of the shuffle's equations, or a hashing of the statement. The last goes from prover
and verifier at once, so that honest proofs still hold.
"""

import ast
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from tests.support import ROOT

CHECKING = re.compile(r"require|_?verify\w*|_?check_\w+|finish")
HASHING = re.compile(r"absorb\w*")
SIDES = ("prover", "verifier")

# The tests nearest to a package run first. The vectors go last: they notice any change to a hash,
# so a mutant that gets so far is one that no test could exploit.
SUITES = {
    "crypto": ["tests/crypto", "tests/match", "tests/protocol/test_vectors.py"],
    "match": ["tests/match", "tests/crypto", "tests/protocol/test_vectors.py"],
}


def mutants(tree):
    """Lists of nodes to remove together."""
    hashings = defaultdict(list)
    for owner in tree.body:
        for node in ast.walk(owner):
            match node:
                case ast.Raise() if "AssertionError" not in ast.unparse(node):
                    yield [node]
                case ast.Assign([ast.Name("equations")], ast.List(equations)):
                    yield from ([equation] for equation in equations)
                case ast.Expr(ast.Call(function)):
                    receiver, _, name = ast.unparse(function).rpartition(".")
                    side = owner.name.lower() if receiver == "self" else receiver
                    if CHECKING.fullmatch(name) or (HASHING.fullmatch(name) and side not in SIDES):
                        yield [node]
                    elif HASHING.fullmatch(name):
                        hashings[name, side].append(node)
    for name in sorted({name for name, _ in hashings}):
        provers, verifiers = (hashings[name, side] for side in SIDES)
        yield from map(list, zip(provers, verifiers[: len(provers)], strict=True))
        yield from ([node] for node in verifiers[len(provers) :])


def without(source, nodes):
    places = {(type(node), node.lineno, node.col_offset) for node in nodes}

    class Remover(ast.NodeTransformer):
        def visit(self, node):
            if (type(node), getattr(node, "lineno", 0), getattr(node, "col_offset", 0)) in places:
                return ast.Pass() if isinstance(node, ast.stmt) else ast.List([], ast.Load())
            return self.generic_visit(node)

    return ast.unparse(Remover().visit(ast.parse(source)))


def first_failure(copy, suite):
    """The name of the first test to fail, or None."""
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-xq", "--tb=no", "-p", "no:cacheprovider", *suite],
        cwd=copy,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONPATH": str(copy), "PYTHONUTF8": "1", "COLUMNS": "200"},
    )
    failed = re.search(r"^(?:FAILED|ERROR) (\S+::\w+)", done.stdout, re.MULTILINE)
    if done.returncode and not failed:
        sys.exit(f"The tests did not run:\n{done.stdout}{done.stderr}")
    return failed and failed[1]


def main(start=""):
    killed, survivors = 0, []
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for name in ("p2pcards", "tests", "protocol"):
            shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", copy)
        if failure := first_failure(copy, SUITES["crypto"]):
            sys.exit(f"{failure} fails with every check in place. Mend that first.")

        for package, suite in SUITES.items():
            for path in sorted((copy / "p2pcards" / package).glob(f"{start}*.py")):
                source = path.read_text(encoding="utf-8")
                for nodes in mutants(ast.parse(source)):
                    path.write_text(without(source, nodes), encoding="utf-8")
                    # Bytecode is dated to the second, and two mutants may be of one size.
                    shutil.rmtree(path.with_name("__pycache__"), ignore_errors=True)
                    failure = first_failure(copy, suite)
                    check = f"{package}/{path.name}:{nodes[0].lineno} {ast.unparse(nodes[0])[:60]}"
                    print(f"{check}\n    {failure or 'SURVIVED'}", flush=True)
                    killed += bool(failure)
                    survivors += [] if failure else [check]
                path.write_text(source, encoding="utf-8")

    print(f"\n{killed} of {killed + len(survivors)} removals failed a test.", *survivors, sep="\n")
    return bool(survivors) or not killed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
