"""This script writes the view models' Structs into the page's ``types.d.ts``, as TypeScript.

It keeps what comes before `MARKER`. With ``--check`` it writes nothing, and fails if the rest is
out of date.
"""

import argparse
import ast
import inspect
import sys
from itertools import pairwise
from json import dumps
from pathlib import Path

from msgspec import NODEFAULT, Struct
from msgspec import inspect as kinds

from p2pcards.archive import shapes as archive_shapes
from p2pcards.page import joining, own_club, settings
from p2pcards.page.view_models import (
    club_shapes,
    members_shapes,
    party_shapes,
    practice_shapes,
    shapes,
)
from p2pcards.server.club import shapes as night_shapes

TYPES = Path(__file__).parents[1] / "p2pcards" / "frontend" / "types.d.ts"
MODULES = (
    *(club_shapes, joining, members_shapes, party_shapes, practice_shapes, settings, shapes),
    *(archive_shapes, night_shapes, own_club),
)
MARKER = "// `npm run types` writes the rest of this file from the view models' Python classes.\n"


def typescript(kind: kinds.Type) -> str:
    match kind:
        case kinds.StrType():
            return "string"
        case kinds.IntType() | kinds.FloatType():
            return "number"
        case kinds.BoolType():
            return "boolean"
        case kinds.NoneType():
            return "null"
        case kinds.StructType(cls=cls) | kinds.CustomType(cls=cls):
            return cls.__name__
        case kinds.LiteralType(values=values):
            return " | ".join(sorted(map(dumps, values)))
        case kinds.UnionType(types=members):
            return " | ".join(map(typescript, members))
        case kinds.CollectionType(item_type=item):
            each = typescript(item)
            return f"({each})[]" if "|" in each else f"{each}[]"
        case kinds.TupleType(item_types=items):
            return f"[{', '.join(map(typescript, items))}]"
        case kinds.DictType(key_type=key, value_type=value):
            return f"Record<{typescript(key)}, {typescript(value)}>"
        case kinds.Metadata(extra={"parameter": str(name), "or_null": True}):
            return f"{name} | null"
        case kinds.Metadata(extra={"parameter": str(name)}):  # Each game has its own type.
            return name
    raise TypeError(f"{kind} has no TypeScript type yet.")


def field_docstrings(cls: type) -> dict[str, str]:
    """Read the docstrings of a class's fields from its source, since Python keeps none."""
    [definition] = ast.parse(inspect.getsource(cls)).body
    found = {}
    for pair in pairwise(ast.iter_child_nodes(definition)):
        match pair:
            case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                found[name] = text
    return found


def comment(docstring: str) -> str:
    return f"/** {' '.join(docstring.split())} */"


def interface(cls: type[Struct]) -> str:
    struct, docstrings = kinds.type_info(cls), field_docstrings(cls)
    assert isinstance(struct, kinds.StructType)
    lines, parameters = [], []
    for field in struct.fields:
        if field.name not in inspect.get_annotations(cls):
            continue  # It is inherited.
        if field.name in docstrings:
            lines.append(f"  {comment(docstrings[field.name])}")
        # A field with any other default than UNSET is always sent.
        is_optional = not field.required and field.default is field.default_factory is NODEFAULT
        lines.append(f"  {field.encode_name}{'?' * is_optional}: {typescript(field.type)};")
        match field.type:
            case kinds.Metadata(extra={"parameter": name}):
                parameters.append(f"{name} = any")
    heading = cls.__name__ + (f"<{', '.join(parameters)}>" if parameters else "")
    if cls.__bases__ != (Struct,):
        heading += f" extends {cls.__bases__[0].__name__}"
    return "\n".join([comment(cls.__doc__ or ""), f"interface {heading} {{", *lines, "}\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    only_checks = parser.parse_args().check
    interfaces = [
        interface(cls)
        for module in MODULES
        for cls in vars(module).values()
        if inspect.isclass(cls) and issubclass(cls, Struct) and cls.__module__ == module.__name__
    ]
    old = TYPES.read_text(encoding="utf-8")
    new = "\n".join([old[: old.index(MARKER)] + MARKER, *interfaces])
    if not only_checks:
        TYPES.write_text(new, encoding="utf-8", newline="\n")
    elif new != old:
        sys.exit(f"{TYPES.name} is out of date. Run: npm run types")


if __name__ == "__main__":
    main()
