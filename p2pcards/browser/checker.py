"""This module is what the static checker's worker calls to audit files, with no peer."""

import json

from p2pcards.archive import dropped
from p2pcards.audit.verdict import EXIT_CODES
from p2pcards.errors import P2PCardsError
from p2pcards.report import Framing
from p2pcards.store.home import Home
from p2pcards.translator import Translator
from p2pcards.wording import audit_words


class Checker:
    """A `Checker` judges one upload at a time, and renders the report on any file in it."""

    def __init__(self) -> None:
        self._judged: list[dropped.Judged] = []
        self._nobody = Home.temporary()

    def judge(self, sizes: str, upload: bytes, language: str) -> str:
        """Return, as JSON, the verdicts with the worst first, or else what went wrong."""
        try:
            self._judged = dropped.judge_together(dropped.unpack(sizes.split(","), bytes(upload)))
        except P2PCardsError as error:
            return json.dumps({"trouble": Translator(language, screen="page")(error.text)})
        found = enumerate(findings for _, findings in self._judged)
        verdicts = [
            {
                "place": place,
                "verdict": findings.verdict,
                "reason": audit_words.translator_for(findings.charter, language)(findings.reason),
            }
            for place, findings in sorted(found, key=lambda f: [*EXIT_CODES].index(f[1].verdict))
        ]
        return json.dumps({"verdicts": verdicts})

    def report(self, place: int, language: str) -> str:
        framing = Framing(replay_first=False, four_colours=False, numbered_courts=False)
        return dropped.report_on(self._judged[place], self._nobody, language, framing)
