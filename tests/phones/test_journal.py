import pytest

from p2pcards.browser.journal import JournalledDatabase
from p2pcards.store.database import SigningTwice, StoreError
from p2pcards.store.home import Home, StoredMessage
from tests.table import Table


def test_a_home_comes_back_from_its_journal_without_what_was_rolled_back():
    table = Table().run_to("move")
    charter, messages = table.referee.charter, [each.signed for each in table.referee.record]
    home = Home(database := JournalledDatabase([]))
    journal = [database.whole_copy()]
    home.add_match(charter, b"setup", {0: table.keys[0]})
    home.add_messages(charter.id, [StoredMessage(each, 0, n) for n, each in enumerate(messages)])
    journal.append(database.next_entry())
    with pytest.raises(SigningTwice), home.transaction():
        home.set("name", "Lost")
        home.add_messages(charter.id, [StoredMessage(messages[1], 0, 0)])
    assert database.next_entry() is None

    for _ in range(2):
        again = Home(database := JournalledDatabase(journal))
        assert (again.identity.key, again.setting("name")) == (home.identity.key, None)
        assert again.matches() == home.matches()
        assert again.messages(charter.id) == messages
        assert again.deck_keys(charter.id)[0].scalar == table.keys[0].scalar
        journal = [database.whole_copy()]


@pytest.mark.parametrize("damage", [b"\xc1", b"\x91\x92\xa4junk\x90"])
def test_a_damaged_journal_is_refused_whole(damage):
    database = JournalledDatabase([])
    for journal in ([database.whole_copy(), damage], [damage * 999]):
        with pytest.raises(StoreError):
            JournalledDatabase(journal)
