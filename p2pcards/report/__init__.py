"""This package renders audits, luck and standings as self-contained HTML pages. It is private."""

from p2pcards.report.pages import Framing, render_damaged, render_luck, render_report

__all__ = ["Framing", "render_damaged", "render_luck", "render_report"]
