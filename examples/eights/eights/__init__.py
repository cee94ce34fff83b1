from .rules import Eights

__all__ = ["Eights"]
