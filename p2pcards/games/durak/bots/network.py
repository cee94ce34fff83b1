"""This module runs a small fitted network in plain Python.

A loop over every weight would take milliseconds. So each row of a matrix is packed into one long
integer, 32 bits to a weight. Adding two such integers adds the rows, and multiplying one scales
it, all inside the interpreter's own arithmetic. Whole numbers also make every machine agree.
"""

import io
import struct
from collections.abc import Iterator, Sequence
from itertools import compress
from operator import mul
from typing import NamedTuple

HEADER = struct.Struct("<dHH?")
"""A header has a layer's scale, its rows, their width, and whether it ends its network."""
_ONE = 256
"""This stands for an activity of 1 in a hidden layer.

With weights of a byte, sums stay far below 32 bits.
"""
_DIGITS_AS_BYTES = bytes.maketrans(b"01", b"\0\1")


class StoredLayer(NamedTuple):
    """A `StoredLayer` is one layer's weights as the file has them, a byte each."""

    scale: float
    """A weight of 1 stands for this."""
    rows: list[bytes]
    """Each input, and then the bias, has a row with a signed byte for each output."""


class _Layer:
    """A `_Layer` holds each row of weights packed into one integer, ready to be added."""

    def __init__(self, stored: StoredLayer) -> None:
        width = len(stored.rows[0])
        self.scale = stored.scale
        self._lanes = struct.Struct(f"<{width}i")
        self._signs = sum(1 << 32 * lane + 31 for lane in range(width))
        *self.rows, self.bias = (self._packed(memoryview(row).cast("b")) for row in stored.rows)

    def _packed(self, weights: Sequence[int]) -> int:
        """Return the sum of each weight shifted to its lane."""
        return (int.from_bytes(self._lanes.pack(*weights), "little") ^ self._signs) - self._signs

    def unpacked(self, total: int) -> tuple[int, ...]:
        """Adding the sign bits first repays what negative lanes borrowed from their neighbours."""
        lanes = (total + self._signs) ^ self._signs
        return self._lanes.unpack(lanes.to_bytes(self._lanes.size, "little"))


class Network:
    """A `Network` is a stack of dense layers, all but the last of them rectified."""

    def __init__(self, layers: list[StoredLayer]) -> None:
        self._first, *self._rest = map(_Layer, layers)

    def __call__(self, bits: int) -> tuple[tuple[int, ...], float]:
        """Return the outputs for a row of input bits, and what an output of 1 stands for."""
        first = self._first
        is_set = f"{bits:b}"[::-1].encode().translate(_DIGITS_AS_BYTES)
        sums, unit = first.unpacked(sum(compress(first.rows, is_set), first.bias)), first.scale
        for layer in self._rest:
            factor = unit * _ONE
            activities = [int(total * factor) for total in sums if total > 0]
            rows = [row for row, total in zip(layer.rows, sums, strict=True) if total > 0]
            sums = layer.unpacked(sum(map(mul, activities, rows), _ONE * layer.bias))
            unit = layer.scale / _ONE
        return sums, unit


def stored_networks(content: bytes) -> Iterator[list[StoredLayer]]:
    """A file of weights has layer after layer: a `HEADER`, and then its rows."""
    file = io.BytesIO(content)
    layers = []
    while header := file.read(HEADER.size):
        scale, rows, width, is_last = HEADER.unpack(header)
        layers.append(StoredLayer(scale, [file.read(width) for _ in range(rows)]))
        if is_last:
            yield layers
            layers = []
