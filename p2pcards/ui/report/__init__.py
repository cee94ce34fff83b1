"""The audit, told: its sentences, and the self-contained page. Private."""

from p2pcards.ui.report.pages import render_damaged, render_luck, render_report

__all__ = ["render_damaged", "render_luck", "render_report"]
