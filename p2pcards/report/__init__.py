"""The audit, told: its sentences, and the self-contained page. Private."""

from p2pcards.report.pages import Framing, render_damaged, render_luck, render_report

__all__ = ["Framing", "render_damaged", "render_luck", "render_report"]
