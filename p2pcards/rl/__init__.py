"""This package offers games as PettingZoo environments, and a way back to a table.

See ``docs/training.md``.
"""

from collections.abc import Mapping

from p2pcards.text import Text

try:
    from p2pcards.rl.encoding import observe, to_action, to_move
    from p2pcards.rl.environment import Environment
except ModuleNotFoundError as error:
    if error.name not in ("gymnasium", "numpy", "pettingzoo"):
        raise
    _advice = Text(
        "p2pcards.rl needs {name}, which comes with the extra rl. In the folder that you installed "
        'p2pcards from, run: pip install ".[rl]"',
        name=error.name,
    )
    raise ModuleNotFoundError(str(_advice), name=error.name) from None

__all__ = ["env", "observe", "to_action", "to_move"]


def env(
    game: str, seats: int | None = None, options: Mapping[str, object] | None = None
) -> Environment:
    """Make an AEC environment in which an episode is a match. The arguments are a `Simulator`'s."""
    return Environment(game, seats, options)
