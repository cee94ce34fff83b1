"""Writes fitted networks as the package reads them."""

import numpy as np

from fitting.learner import Floats
from p2pcards.games.durak.bots.network import HEADER


def encoded(*networks: list[Floats]) -> bytes:
    parts = []
    for matrices in networks:
        for matrix in matrices:
            scale = float(np.abs(matrix).max()) / 127
            parts.append(HEADER.pack(scale, *matrix.shape, matrix is matrices[-1]))
            parts.append(np.rint(matrix / scale).astype(np.int8).tobytes())
    return b"".join(parts)
