"""This module is what the static checker's worker calls to audit files, with no peer."""

import json

from p2pcards.archive import dropped
from p2pcards.archive.shapes import CheckedFile, CheckedUpload
from p2pcards.audit.verdict import EXIT_CODES
from p2pcards.errors import P2PCardsError
from p2pcards.page.view_models.shapes import json_values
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
        """Return a `CheckedUpload` as JSON."""
        try:
            self._judged = dropped.judge_together(dropped.unpack(sizes.split(","), bytes(upload)))
        except P2PCardsError as error:
            checked = CheckedUpload(trouble=Translator(language, screen="page")(error.text))
        else:
            checked = CheckedUpload(verdicts=self._worst_first(language))
        return json.dumps(json_values(checked))

    def report(self, place: int, language: str) -> str:
        framing = Framing(replay_first=False, four_colours=False, numbered_courts=False)
        return dropped.report_on(self._judged[place], self._nobody, language, framing)

    def _worst_first(self, language: str) -> list[CheckedFile]:
        files = []
        for place, (_, findings) in enumerate(self._judged):
            tr = audit_words.translator_for(findings.charter, language)
            words = audit_words.verdict_word(findings), audit_words.reason(findings)
            files.append(CheckedFile(place, findings.verdict, *map(tr, words)))
        return sorted(files, key=lambda file: [*EXIT_CODES].index(file.verdict))
