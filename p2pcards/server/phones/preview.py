"""This module serves the table preview, which a phone shows before its engine has loaded."""

import msgspec
import trio

from p2pcards.browser.offer import spell_offer
from p2pcards.net import limits
from p2pcards.net.errors import Violation
from p2pcards.net.link import Link
from p2pcards.net.tasks import first_of
from p2pcards.page.settings import Language
from p2pcards.page.view_models.lobby_model import terms
from p2pcards.page.view_models.shapes import Offer
from p2pcards.peer import Peer
from p2pcards.table import Found, Tables
from p2pcards.translator import Translator


class _Question(msgspec.Struct):
    """A `_Question` is a preview link's first frame: which tables to list, in which language."""

    secret: str
    """The secret is in hexadecimal, and empty for the public tables."""
    language: Language


async def attend_preview(link: Link, peer: Peer) -> None:
    try:
        with trio.fail_after(limits.HANDSHAKE_SECONDS):
            question = msgspec.json.decode(await link.receive_body(), type=_Question)
        secret = bytes.fromhex(question.secret)
    except (ValueError, RecursionError):
        raise Violation("a frame is malformed") from None
    tr = Translator(question.language, screen="phone")

    async def tell(listed: Tables) -> None:
        tables = []
        for info in listed.tables:
            found = Found.listed(info, secret, peer.home.identity.key, at=())
            shown = msgspec.structs.asdict(terms(info, tr))
            tables.append(Offer(**shown, offer=spell_offer(found)))
        await link.send_body(msgspec.json.encode(tables))

    await first_of(link.idle, lambda: peer.listener.keep_listing(secret, tell))
