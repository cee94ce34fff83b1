"""Breaks each check in turn, and lists those that no test misses.

    python -m tests.mutate [PLACE...]

A place is the start of a path under p2pcards/, such as `audit/` or `match/seat.py`, or one line,
such as `match/seat.py:67`. It works on a temporary copy. There are four kinds of mutant:

- `removals` takes out a `require`, a `raise`, a verifying call whose result is not used, one of the
  shuffle's equations, or a hashing of the statement. The last goes from prover and verifier at
  once, so that honest proofs still hold.
- `equations` makes one equation of a relation say nothing, for prover and verifier alike.
- `conditions` forces a test each way, drops an operand of `and` or `or`, or moves a boundary.
- `effects` takes out an assignment or a call, where the order of events is itself the check.
"""

import ast
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import defaultdict, namedtuple
from pathlib import Path

import pytest

from tests.support import ROOT

CHECKING = re.compile(r"require|_?verify\w*|_?check_\w+|finish")
HASHING = re.compile(r"absorb\w*")
USUAL_TIMES = Path("usual_times.json")
SIDES = ("prover", "verifier")
BOUNDARIES = {" < ": " <= ", " <= ": " < ", " > ": " >= ", " >= ": " > "}

Mutant = namedtuple("Mutant", "node what changes")
"""`changes` gives the new node for each old one."""


def removal(*nodes):
    nothing = ast.Pass() if isinstance(nodes[0], ast.stmt) else ast.List([], ast.Load())
    return Mutant(nodes[0], "removed", dict.fromkeys(nodes, nothing))


def is_relation(node):
    return "Equation(" in ast.unparse(node)


def removals(owners):
    hashings = defaultdict(list)
    for owner in owners:
        for node in ast.walk(owner):
            match node:
                case ast.Raise() if "AssertionError" not in ast.unparse(node):
                    yield removal(node)
                case ast.Assign([ast.Name("equations")], ast.List(items)) if not is_relation(node):
                    yield from map(removal, items)
                case ast.Expr(ast.Call(function)):
                    receiver, _, name = ast.unparse(function).rpartition(".")
                    own_side = getattr(owner, "name", "").lower().replace("speaker", "prover")
                    side = own_side if receiver == "self" else receiver
                    if CHECKING.fullmatch(name) or (HASHING.fullmatch(name) and side not in SIDES):
                        yield removal(node)
                    elif HASHING.fullmatch(name):
                        hashings[name, side].append(node)
    for name in sorted({name for name, _ in hashings}):
        provers, verifiers = (hashings[name, side] for side in SIDES)
        yield from (removal(*pair) for pair in zip(provers, verifiers[: len(provers)], strict=True))
        yield from map(removal, verifiers[len(provers) :])


def equations(owners):
    for node in (node for owner in owners for node in ast.walk(owner)):
        match node:
            case ast.Call(ast.Name("Equation"), [_, bases]):
                # Its unknowns stay, so that honest proofs keep their shape.
                nothing = f"Equation(G - G, dict.fromkeys({ast.unparse(bases)}, G - G))"
                yield Mutant(node, "removed", {node: ast.parse(nothing, mode="eval").body})


def forced(node, *values):
    return (Mutant(node, f"always {value}", {node: ast.Constant(value)}) for value in values)


def each_way(test):
    """But for the way that dropping each operand covers."""
    if isinstance(test, ast.BoolOp):
        return forced(test, isinstance(test.op, ast.Or))
    return forced(test, True, False)


def conditions(owners):
    for node in (node for owner in owners for node in ast.walk(owner)):
        match node:
            case ast.If(ast.Name("TYPE_CHECKING")):
                pass
            case ast.If(test, [ast.Raise()]):
                yield from forced(test, True)  # The other way is the removal of its `raise`.
            case ast.If(test) | ast.IfExp(test):
                yield from each_way(test)
            case ast.comprehension(ifs=tests):
                yield from (mutant for test in tests for mutant in each_way(test))
            case ast.BoolOp(operator, operands):
                for operand in operands:
                    rest = [other for other in operands if other is not operand]
                    yield Mutant(operand, "dropped", {node: ast.BoolOp(operator, rest)})
            case ast.Compare(ops=[_]) | ast.Constant(str()):
                text = ast.unparse(node)
                for old, new in BOUNDARIES.items():
                    # In a string, only where SQL compares with a parameter.
                    if old + "?" * isinstance(node, ast.Constant) in text:
                        moved = ast.parse(text.replace(old, new, 1), mode="eval").body
                        yield Mutant(node, f"with{new}".rstrip(), {node: moved})


def effects(owners):
    for node in (node for owner in owners for node in ast.walk(owner)):
        match node:
            case ast.Assign() | ast.Expr(ast.Call()):
                yield removal(node)


def in_match(*names):
    return [f"tests/match/test_{name}.py" for name in names]


Target = namedtuple("Target", "pattern kinds suite only", defaults=[()])
"""`suite` has the nearest tests first. `only` names the functions to mutate, if not all."""

# The vectors go last: they notice any change to a hash, so a mutant that gets so far is one that
# no test could exploit.
VECTORS = "tests/protocol/test_vectors.py"
BROWSERS_GROUP = "tests/phones/test_in_the_browser.py::test_the_group_agrees_at_its_edges"
LOGIC = removals, conditions
SEALS = in_match("witnesses_and_voids", "early_seals")
CHARTER = [*in_match("authenticity"), *SEALS]
CHANGED_RULES = ["tests/games/test_changed_rules.py"]
REFEREE = in_match("conduct", "authenticity", "openings", "early_seals", "chain", "secrecy")
REFEREE += in_match("witnesses_and_voids", "the_catalogue", "piles", "precomputation")
PILES = ["tests/games/test_piles.py", *in_match("piles", "the_catalogue")]
RULES = ["tests/games/test_contract.py", "tests/games/test_durak.py"]
HIDDEN_HAND = ["after", "_with_rehidden", "_must_mix"]
REQUESTS = ["restock", "give_pile", "_pick_up_pile", "_require_no_new_deal"]
LEFT_TO_PROVE = ["left_to_prove", "check_in_the_clear"]
FORKS = [*in_match("forks"), *SEALS, *in_match("padding")]
FINDINGS = ["tests/audit/test_findings.py", "tests/audit/test_tree.py"]
RESULTS = ["tests/audit/test_result.py"]
GATE = ["tests/store/test_gate.py", "tests/machine/test_machine.py"]
TARGETS = [
    Target("match/outcome.py", LOGIC, SEALS + RESULTS),
    Target("match/standing.py", LOGIC, SEALS + FINDINGS + in_match("forks")),
    Target("match/standing_words.py", LOGIC, SEALS + FINDINGS + in_match("forks")),
    Target("match/evidence.py", LOGIC, SEALS + FINDINGS + in_match("forks", "the_catalogue")),
    Target("match/charter.py", LOGIC, CHARTER + CHANGED_RULES),
    Target("match/messages.py", LOGIC, CHARTER),
    Target("match/chain.py", LOGIC, REFEREE + CHANGED_RULES),
    Target("match/referee.py", LOGIC, REFEREE + CHANGED_RULES),
    Target("audit/accepted.py", LOGIC, ["tests/audit/test_accepted.py"]),
    Target("match/seat.py", LOGIC, REFEREE),
    Target("match/dealer.py", [conditions], SEALS + PILES, ["times", "piles_seen_by", "_shuffle"]),
    Target("match/hands.py", LOGIC, in_match("disclosures") + PILES, HIDDEN_HAND),
    Target("games/claims.py", LOGIC, in_match("disclosures") + PILES + RULES, LEFT_TO_PROVE),
    Target("games/engine.py", LOGIC, PILES + RULES, ["examine", "_require_form", "piles_seen_by"]),
    Target("games/engine.py", [effects], PILES, ["_set_aside"]),
    Target("games/contract.py", LOGIC, PILES, REQUESTS),
    Target("crypto/giving.py", [equations], ["tests/crypto/test_false_statements.py"]),
    Target("match/steps.py", [conditions], SEALS, ["Keys"]),
    Target(
        "store/home.py",
        LOGIC,
        ["tests/store/test_guard.py"],
        ["add_messages", "_goes_against_a_seal"],
    ),
    Target("table/outputs.py", [conditions, effects], GATE, ["write", "take", "stored", "discard"]),
    Target("audit/verdict.py", LOGIC, FINDINGS + CHANGED_RULES + in_match("authenticity") + FORKS),
    Target("audit/score.py", [conditions, effects], ["tests/audit/test_score.py"]),
    Target("audit/result.py", [conditions, effects], RESULTS),
    Target("audit/batch.py", LOGIC, [*FINDINGS, "tests/audit/test_batch.py", *CHANGED_RULES]),
    Target("audit/forks.py", LOGIC, FINDINGS + FORKS + CHANGED_RULES),
    Target("audit/branches.py", LOGIC, FINDINGS + FORKS + CHANGED_RULES),
    Target("audit/tree.py", LOGIC, FINDINGS + FORKS),
    Target("match/*.py", [removals], ["tests/match", "tests/crypto", VECTORS]),
    Target("crypto/in_browser.py", [removals], [BROWSERS_GROUP]),
    Target("crypto/*.py", [removals], ["tests/crypto", "tests/match", VECTORS]),
]

HARMLESS = {
    "match/charter.py": {"not (relays := self.relay_keys): always False": "it only saves time"},
    "match/referee.py": {
        "signed not in self._recorded: always True": "it only saves time",
        "not isinstance(content, Opening): dropped": "no opening gets so far",
        "isinstance(placed.content, Entry): dropped": "only an entry's slot has a step",
        "x < ORDER: with <=": "the order stands for zero, which is nobody's key",
        "has_ended: dropped": "before the end, a seat that is still in can only seal early",
        "seat not in self.openings: always True": "it only saves time",
    },
    "match/seat.py": {
        "self._last_read is None or self._last_read[0] is not hand: always True": "it saves time",
    },
    "games/claims.py": {"not needs.claims and (not aside): always False": "it only saves time"},
    "store/home.py": {"message.own_seat is not None: dropped": "in SQL, NULL equals no seat"},
    "audit/verdict.py": {"self.charter is None: dropped": "with no charter there are no losers"},
    "audit/result.py": {"seal.losers is not None: dropped": "the branch above has taken the rest"},
    "audit/batch.py": {
        "not os.path.isdir(path): always False": "what can't be listed stands for itself",
        "len(sound) > 1: always True": "it only saves time",
        "len(sound) > 1: with >=": "it only saves time",
        "len(sources) == 1: always False": "it only saves time",
        "len(messages) > fullest[0]: always True": "it only saves time",
        "len(messages) > fullest[0]: with >=": "it only saves time",
        "findings.charter is None: always False": "only a damaged file has none",
    },
    "audit/branches.py": {
        "node.step < fouls[content.seat].step: with <=": "either of two fouls at one step will do",
    },
    "audit/forks.py": {"end.branch() >= told: with >": "an equal branch changes nothing"},
}
"""Mutants that change no outcome, and why. They are not run."""


def mutants_in(package):
    """Each with its file, its file's syntax tree and its suite."""
    done = set()
    for pattern, kinds, suite, only in TARGETS:
        for path in sorted(package.glob(pattern)):
            tree = ast.parse(path.read_text(encoding="utf-8"))
            named = [node for node in ast.walk(tree) if getattr(node, "name", None) in only]
            assert {node.name for node in named} == set(only), f"{path} lacks one of {only}"
            for kind in (kind for kind in kinds if (path, kind) not in done):
                done.add((path, kind))
                for mutant in sorted(kind(named or tree.body), key=lambda each: each.node.lineno):
                    yield mutant, path, tree, suite


def source_with(changes, tree):
    class Writer(ast.NodeTransformer):
        """Builds a new tree, since the next mutant needs the old one."""

        def visit(self, node):
            if isinstance(node, list):
                return list(map(self.visit, node))
            if not isinstance(node, ast.AST):
                return node
            node = changes.get(node, node)
            return type(node)(**{name: self.visit(old) for name, old in ast.iter_fields(node)})

    return ast.unparse(ast.fix_missing_locations(Writer().visit(tree)))


def pytest_collection_modifyitems(items):
    """Neighbouring mutants mostly fail the same tests, so those that failed last go first."""
    first = os.environ["MUTATE_FIRST"].splitlines()
    items.sort(key=lambda item: first.index(item.nodeid) if item.nodeid in first else len(first))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """A test that loops for ever fails, judged by its first run, which is of the sound code.

    It goes by CPU time, so that neither a busy machine nor a slow one kills a mutant.
    """

    def give_up(*_):
        raise TimeoutError

    usual = json.loads(USUAL_TIMES.read_bytes()) if USUAL_TIMES.exists() else {}
    is_limited = item.nodeid in usual and hasattr(signal, "setitimer")
    if is_limited:
        signal.signal(signal.SIGPROF, give_up)
        signal.setitimer(signal.ITIMER_PROF, 15 + 3 * usual[item.nodeid])
    began = time.process_time()
    result = yield
    if is_limited:
        signal.setitimer(signal.ITIMER_PROF, 0)
    if item.nodeid not in usual:
        usual[item.nodeid] = time.process_time() - began
        USUAL_TIMES.write_text(json.dumps(usual), encoding="ascii")
    return result


def first_failure(copy, suite, first=(), seconds=None):
    """The name of the first test to fail, or None."""
    plugins = "-p", "no:cacheprovider", "-p", "tests.mutate"
    settings = {"PYTHONPATH": str(copy), "PYTHONUTF8": "1", "MUTATE_FIRST": "\n".join(first)}
    settings["PYTHONDONTWRITEBYTECODE"] = ""  # Or every mutant's run would compile everything.
    try:
        done = subprocess.run(
            [sys.executable, "-m", "pytest", "-xq", "--tb=no", "-m", "", *plugins, *suite],
            cwd=copy,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | settings,
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        return "TIMED OUT"
    failed = re.search(r"^(?:FAILED|ERROR) (tests/.+?)(?: - .*)?$", done.stdout, re.MULTILINE)
    if done.returncode and not failed:
        sys.exit(f"The tests did not run:\n{done.stdout}{done.stderr}")
    return failed and failed[1]


def main(*places):
    killed, harmless, survivors, killers, passing = 0, 0, [], [], {}
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for name in ("p2pcards", "tests", "protocol", "examples"):
            shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", copy)

        for (node, what, changes), path, tree, suite in list(mutants_in(copy / "p2pcards")):
            file = path.relative_to(copy / "p2pcards").as_posix()
            line, change = f"{file}:{node.lineno}", f"{ast.unparse(node)[:70]}: {what}"
            if places and line not in places and not file.startswith(places):
                continue
            if change in HARMLESS.get(file, ()):
                harmless += 1
                continue
            for tests in (tests for tests in suite if tests not in passing):
                began = time.monotonic()
                if failure := first_failure(copy, [tests]):
                    sys.exit(f"{failure} fails with every check in place. Mend that first.")
                passing[tests] = time.monotonic() - began
            hung_after = 10 + 3 * sum(passing[tests] for tests in suite)

            original = path.read_bytes()
            rewrite(path, source_with(changes, tree).encode())
            failure = first_failure(copy, suite, killers, hung_after)
            rewrite(path, original)
            print(f"{line} {change}\n    {failure or 'SURVIVED'}", flush=True)
            if failure:
                killed += 1
                killers = list(dict.fromkeys([failure, *killers]))
            else:
                survivors.append(f"{line} {change}")

    print(f"\n{killed} of {killed + len(survivors)} mutants failed a test.", *survivors, sep="\n")
    print(f"{harmless} more are listed as harmless.")
    return bool(survivors) or not killed


def rewrite(path, source):
    path.write_bytes(source)
    # Bytecode is dated to the second, and two mutants may be of one size.
    for compiled in path.parent.glob(f"__pycache__/{path.stem}.*"):
        compiled.unlink()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
