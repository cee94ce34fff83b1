from .rules import Misere

__all__ = ["Misere"]
