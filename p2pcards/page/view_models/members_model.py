"""This module builds the view model of links between keys, and of who has come back."""

import heapq

from p2pcards.members.codes import device_code
from p2pcards.members.links import KeyLink
from p2pcards.members.regulars import Regular
from p2pcards.names import unmarked, visible
from p2pcards.page.device import Device
from p2pcards.page.view_models import members_shapes as shapes
from p2pcards.table import TableMembers
from p2pcards.translator import Translator
from p2pcards.wording import member_words
from p2pcards.wording.dates import day
from p2pcards.wording.member_words import short_key

_MOST_LINKS = 30


def view_model(device: Device, tr: Translator) -> shapes.Members:
    key, links = device.key, device.link_signer.links if device.link_signer else ()
    ours = (link for link in links if not link.undoing and link.may_be_undone_by(key))
    latest = heapq.nlargest(_MOST_LINKS, ours, key=lambda link: link.statement.made)
    whole = shapes.Members(device_code(key), [_shown(link, key, tr) for link in latest])
    members = device.table and device.table.members
    if not members:
        return whole
    whole.table_links = [_shown(link, key, tr) for link in members.links[:_MOST_LINKS]]
    whole.returning = [
        shapes.ReturningPlayer(
            key=each.person.key.hex(),
            question=tr(member_words.question(each)),
            earlier=[earlier_player(regular, tr) for regular in each.regulars],
        )
        for each in members.returning
    ]
    whole.notices = _notices(members, tr)
    if offer := members.offer:
        whole.offer = shapes.LinkNotice(offer.signature.hex(), tr(member_words.offered(offer)))
    whole.others = [
        shapes.OtherDevice(visible(unmarked(each.name)), each.key.hex())
        for each in members.here
        if each.key != key and each.kind != "headless"
    ]
    return whole


def earlier_player(regular: Regular, tr: Translator) -> shapes.EarlierPlayer:
    record = tr(member_words.record_of(regular))
    return shapes.EarlierPlayer(visible(regular.name), regular.key.hex(), record)


def _shown(link: KeyLink, own_key: bytes, tr: Translator) -> shapes.ShownLink:
    old, new = map(short_key, link.keys)
    return shapes.ShownLink(
        id=link.id.hex(),
        text=tr(member_words.about(link, own_key)),
        detail=f"{day(link.statement.made)} · {old} → {new}",
        may_undo=link.may_be_undone_by(own_key),
    )


def _notices(members: TableMembers, tr: Translator) -> list[shapes.LinkNotice]:
    notices = {}
    for link in members.news[:_MOST_LINKS]:
        said = [member_words.news(link, members)]
        if members.fetched and members.own_key in link.keys:
            said.append(member_words.fetched(members))
        notices[link.id] = shapes.LinkNotice(link.id.hex(), " ".join(map(tr, said)))
    for link in members.contested:
        notices[link.id] = shapes.LinkNotice(link.id.hex(), tr(member_words.contested(link)), True)
    return list(notices.values())
