"""This module reads and writes msgpack with exactly one valid encoding for each typed value."""

from typing import Annotated, Any

import msgpack
import msgspec

MAX_ITEMS = 64
"""No array or map may have more items than this."""

Bytes32 = Annotated[bytes, msgspec.Meta(min_length=32, max_length=32)]
Bytes64 = Annotated[bytes, msgspec.Meta(min_length=64, max_length=64)]
Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
Word = Annotated[str, msgspec.Meta(max_length=64)]


class Malformed(ValueError):
    """`Malformed` is raised for bytes that are not the one encoding of the expected type."""


class Record(msgspec.Struct, array_like=True, frozen=True, forbid_unknown_fields=True):
    """A `Record` travels as an array of its fields, after its tag if it has one."""


encode = msgspec.msgpack.Encoder(order="deterministic").encode


def decode(data: bytes, kind: Any) -> Any:
    """Read untrusted bytes as `kind`, a `Record` or a union of tagged ones."""
    try:
        # msgspec's own decoder has no limits, and recurses on deep input.
        loose = msgpack.unpackb(
            data, use_list=False, max_array_len=MAX_ITEMS, max_map_len=MAX_ITEMS, max_ext_len=0
        )
        value = msgspec.convert(loose, kind, builtin_types=(bytes,))
    except (ValueError, msgspec.ValidationError, msgpack.UnpackException) as error:
        raise Malformed(str(error)) from None
    if encode(value) != data:
        raise Malformed("not the shortest encoding")
    return value


def decode_stored(data: bytes, kind: Any, *first_fields: object) -> Any:
    """Read a `Record` of our own, which an earlier release may have stored with fewer fields."""
    try:
        fields = [*first_fields, *msgspec.msgpack.decode(data, type=list)]
        return msgspec.convert(fields, kind, builtin_types=(bytes,))
    except (ValueError, TypeError, RecursionError, msgspec.DecodeError) as error:
        raise Malformed(str(error)) from None
