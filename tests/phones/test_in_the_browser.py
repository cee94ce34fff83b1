"""The browser's arithmetic beside the native one. Two engines that disagree split a table."""

import json
import random

import pytest
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA512
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from p2pcards.crypto.signing import Identity, is_sound_key
from tests.phones.support import CAN_RUN, evening_in
from tests.protocol.make_vectors import FOLDER
from tests.support import needs

SIGNATURES = json.loads((FOLDER / "signatures.json").read_text(encoding="utf-8"))

VERDICTS = """
import json, pathlib
from p2pcards.audit.verdict import judge_file

def answers(files):
    for name, content in files.items():
        (path := pathlib.Path(folder, name)).write_bytes(bytes.fromhex(content))
        yield name, judge_file(path).to_json()
"""
SIGNED = """
from p2pcards.crypto.signing import is_signed

def answers(vectors):
    for each in vectors:
        fields = (bytes.fromhex(each[name]) for name in ("key", "message", "signature"))
        yield each["about"], is_signed(*fields)
"""
GROUP = """
from p2pcards.crypto.group import *

def answers(scalars):
    P = hash_to_point(b"any")
    for k in map(int, scalars):
        products = secret_times(k, P), secret_times(k, G), public_sum([(k, P), (2, P), (k, G)])
        sums = total([P, -P]), total([P, -P, G]), P + P, public_sum([(k, P), (-k, P)])
        yield str(k), [point.encode().hex() for point in (*products, *sums)]
    for prefix in range(8):
        for x in (0, 1, 5, 2**256 - 2**32 - 977, 2**256 - 2**32 - 976, 2**256 - 1):
            try:
                yield f"{prefix} {x}", Point.decode(bytes([prefix]) + x.to_bytes(32)).encode().hex()
            except ValueError:
                yield f"{prefix} {x}", None
"""
SUMS = """
import random
from p2pcards.crypto.group import *

def answers(sizes):
    rng = random.Random(1)
    cube_root = pow(3, ORDER // 3, ORDER)  # A scalar is split by it.
    edges = [1, 2, 3, ORDER // 2, 2**127, 2**128 - 1, 2**128, 2**255, cube_root, cube_root + 1]
    edges += [-k for k in edges]
    few = [G, P := hash_to_point(b"any"), -P, P + P, secret_times(cube_root, P)]
    for size in sizes:
        many = [hash_to_point(rng.randbytes(4)) for _ in range(size)]
        for kind, points in enumerate((many, rng.choices(few, k=size))):
            for scalars in random_scalars(size, rng), rng.choices(edges, k=size), [5] * size:
                terms = list(zip(scalars, points))
                nothing = public_sum([*terms, *((-k, point) for k, point in terms)])
                sums = public_sum(terms), secret_sum(terms), total(points), nothing
                yield f"{size} {kind} {scalars[-2:]}", [each.encode().hex() for each in sums]
"""
STILL_SOURCE = """
import sys, p2pcards.browser.app, p2pcards.games.registry as registry
registry.working_games()
specs = (getattr(module, "__spec__", None) for module in sys.modules.values())
files = (spec.origin for spec in specs if spec and spec.origin)
" ".join(file for file in files if ".zip/" in file and file.endswith(".py"))
"""


@pytest.fixture(scope="module")
def worker(tmp_path_factory):
    """A phone's own, with a second Python in it that is loaded as the engine's is."""
    needs(CAN_RUN, "Linux, root and iproute2 for network namespaces, and Chromium")
    with evening_in(tmp_path_factory.mktemp("evening")) as evening:
        phone = evening.phone(evening.host("durak").link)
        [worker] = phone.until(lambda: phone.page.workers)
        worker.evaluate("""import(new URL("python.js", location.href))
          .then((module) => module.loadPython(() => {}))
          .then((python) => void (self.python = python))""")
        yield worker


def on_both(worker, program, given, folder):
    program += f"\nimport json\nresult = json.dumps(dict(answers({given!r})))\nresult"
    exec(program, natively := {"folder": folder})
    in_browser = worker.evaluate("(code) => python.runPython(code)", f"folder = '/tmp'{program}")
    return json.loads(in_browser), json.loads(natively["result"])


@pytest.mark.long
def test_every_transcript_vector_gets_the_same_findings(worker, tmp_path):
    index = json.loads((FOLDER / "index.json").read_text(encoding="utf-8"))
    files = {each["file"]: (FOLDER / each["file"]).read_bytes().hex() for each in index}
    in_browser, natively = on_both(worker, VERDICTS, files, tmp_path)
    assert [in_browser[each["file"]]["verdict"] for each in index] == [v["verdict"] for v in index]
    assert in_browser == natively


def test_every_signature_vector_gets_its_verdict(worker):
    in_browser, natively = on_both(worker, SIGNED, SIGNATURES, None)
    assert in_browser == natively == {each["about"]: each["valid"] for each in SIGNATURES}


def test_the_group_agrees_at_its_edges(worker):
    order = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
    scalars = [0, 1, 2, order - 2, order - 1, order, random.Random(1).randrange(order)]
    in_browser, natively = on_both(worker, GROUP, list(map(str, scalars)), None)
    assert in_browser == natively
    assert None in natively.values()


def test_sums_agree_whichever_method_their_length_calls_for(worker):
    sizes = [*range(1, 10), 15, 16, 17, 31, 32, 33, 64, 127, 128, 129, 300]
    in_browser, natively = on_both(worker, SUMS, sizes, None)
    assert in_browser == natively


def test_a_start_compiles_nothing_of_the_standard_library(worker):
    script = """async (code) => {
      const { loadPython } = await import(new URL("python.js", location.href));
      return (await loadPython(() => {})).runPython(code);
    }"""
    assert worker.evaluate(script, STILL_SOURCE) == ""


def test_a_links_primitives_agree_with_the_laptops(worker):
    def call(name, *arguments):
        script = """async ([name, given]) => {
          const ciphers = await import(new URL("../ciphers.js", location.href));
          try {
            const result = ciphers[name](...given.map((bytes) => new Uint8Array(bytes)));
            return result.length === undefined ? result : [...result];
          } catch { return null; }
        }"""
        result = worker.evaluate(script, [name, list(map(list, arguments))])
        return bytes(result) if isinstance(result, list) else result

    rng = random.Random(2)
    for size in (0, 1, 15, 16, 47, 48, 63, 64, 65, 79, 80, 111, 112, 128, 1000):
        key, nonce, data = rng.randbytes(32), rng.randbytes(12), rng.randbytes(size)
        sealed = ChaCha20Poly1305(key).encrypt(nonce, data, None)
        assert call("seal", key, nonce, data) == sealed
        assert call("open", key, nonce, sealed) == data
        assert call("open", key, nonce, bytes([sealed[0] ^ 1]) + sealed[1:]) is None
        assert call("derive", key, key * 2, data) == HKDF(SHA512(), 64, key * 2, data).derive(key)
        assert call("keyOf", key) == Identity(key).key
        assert call("sign", key, data) == Identity(key).sign(data)
        ours, theirs = map(X25519PrivateKey.from_private_bytes, (key, rng.randbytes(32)))
        assert call("shareOf", key) == ours.public_key().public_bytes_raw()
        share = theirs.public_key()
        assert call("agree", key, share.public_bytes_raw()) == ours.exchange(share)
    assert call("agree", key, bytes(32)) is None
    for vector in SIGNATURES:
        fields = [bytes.fromhex(vector[name]) for name in ("key", "message", "signature")]
        if is_sound_key(fields[0]):
            assert call("verifies", *fields) == vector["valid"], vector["about"]
