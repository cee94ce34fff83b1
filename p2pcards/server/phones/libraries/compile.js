// This script has Pyodide compile the part of its standard library that a phone imports. Compiling
// it on the phone took most of a start. The rest of the library stays as source.

import { writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

/** The engine imports these, beyond what Pyodide's own start does. A test keeps the list whole. */
const IMPORTED = `
  encodings.cp437, hashlib, importlib.metadata, ipaddress, secrets, shlex, sqlite3, statistics,
  urllib.parse, uuid`;

const SCRIPT = `
import ${IMPORTED.replaceAll("\n", "")}
import sys

library = next(path for path in sys.path if path.endswith(".zip"))
imported = {each.__spec__.origin for each in sys.modules.values() if getattr(each, "__spec__", None)}

import importlib.util, marshal, zipfile

unchecked = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # PEP 552
with zipfile.ZipFile(library) as sources, zipfile.ZipFile("/out.zip", "w") as out:
    for name in sources.namelist():
        content, path = sources.read(name), f"{library}/{name}"
        if path in imported:
            name, content = f"{name}c", unchecked + marshal.dumps(compile(content, path, "exec", optimize=2))
        out.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
`;

// Every build must give the same bytes, so that the app's hash can be checked.
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
python.runPython(SCRIPT);
writeFileSync("out/pyodide/python_stdlib.zip", python.FS.readFile("/out.zip"));
