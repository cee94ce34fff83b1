"""Phones at a table, from the link to the saved transcript."""

import shutil
import subprocess
from functools import partial

import pytest
from playwright.sync_api import expect

from tests import plugins
from tests.lan.conftest import ANY_INTERFACE
from tests.phones.support import LAPTOP, THIRD, play_out
from tests.support import COMMAND, ROOT, needs
from tests.web.support import CHEAT, strong_field

SHORT = "-o", "deck=24"


@pytest.mark.long
def test_a_laptop_and_three_phones_play_durak_by_taps(evening):
    host = evening.host("durak", "--seats", 4, *SHORT, "--bot", "greedy")
    phones = [evening.phone(host.link).sit(name) for name in ("Ann", "Борис", "<b>Cy</b>")]
    assert phones[0].page.evaluate("[isSecureContext, crypto.subtle]") == [False, None]
    codes = {phone.until(lambda p=phone: p.read("match?.code")) for phone in phones}
    assert len(codes) == 1
    assert codes.pop() in host.expect("code")
    play_out(phones)
    evening.keep(*phones)
    assert host.wait() == 0
    evening.assert_all_fair(4)

    # The laptop has gone, and the phone audits by itself.
    phone = phones[0]
    phone.tap("Replay")
    expect(phone.page.frame_locator("dialog iframe").locator("h1")).to_contain_text("Fair")
    phone.tap("Close")
    phone.tap("Back to the lobby")
    phone.sees("The laptop doesn't answer.")
    phone.tap("Past matches")
    phone.sees("<b>Cy</b>")
    phone.tap("Close")
    forged = ROOT / "protocol" / "vectors" / "cheated-chosen-coin.p2pcards"
    phone.page.locator("input[type=file]").set_input_files(forged)
    expect(phone.page.frame_locator("dialog iframe").locator("h1")).to_contain_text("Cheated")


@pytest.mark.long
def test_two_phones_play_daupun_with_a_second_deal_invited_from_the_page(evening, tmp_path):
    """Daupun has two seats, so each phone has its turn against the laptop's page."""
    needs(shutil.which("zbarimg"), "zbarimg, to read the QR code")
    _, laptop = evening.laptop_page(viewport={"width": 1280, "height": 800})
    for name in ("Ann", "Bo"):
        laptop.press(laptop.page.get_by_role("article", name="Daupun").get_by_text("Open a table"))
        laptop.tap("Open the table")
        if name == "Ann":
            assert ":25235 " not in evening.listening(LAPTOP)
        laptop.tap("Invite phones")
        laptop.page.locator(".qr").screenshot(path=tmp_path / "code.png")
        link = subprocess.check_output(["zbarimg", "-q", "--raw", tmp_path / "code.png"], text=True)
        assert link.startswith("http://10.77.0.1:25235/?")
        laptop.sees("10.77.0.1:25235")
        assert "10.77.0.1:25235 " in evening.listening(LAPTOP)

        phone = evening.phone(link.strip() if name == "Ann" else "http://10.77.0.1:25235").sit(name)
        for _ in range(6):
            mover = phone.until(lambda p=phone: next(filter(has_a_move, (p, laptop)), None))
            mover.make(match := mover.match, strong_field(match))
        phone.resign()
        phone.ends_fairly()
        first = phone.read("match.id")
        assert laptop.read("match.head") == phone.read("match.head")

        if name == "Ann":
            phone.page.reload()  # Between two matches, too, that loses nothing.
            phone.tap("Next match")
            laptop.tap("Next match")
            is_dealt = f"match?.code && s.model.match.id !== '{first}'"
            phone.until(partial(phone.read, is_dealt))
            laptop.dealt_in().resign()
            phone.ends_fairly()
        laptop.tap("Leave the table")
        laptop.tap("Close it for everybody")


def has_a_move(phone):
    return phone.read("match?.legal.length")


@pytest.mark.long
def test_a_phone_shares_a_table_with_another_laptop_and_a_bot(evening):
    host = evening.host("durak", "--seats", 4, "--bots", 1, *SHORT, "--bot", "greedy")
    phone = evening.phone(host.link).sit("Ann").seated()
    guest = evening.peer(THIRD, "join", "--bot", "greedy")
    play_out([phone])
    evening.keep(phone)
    assert (host.wait(), guest.wait()) == (0, 0)
    evening.assert_all_fair(3)


@pytest.mark.long
def test_a_node_serves_a_plug_in_to_a_phone_in_russian(evening, tmp_path):
    plugins.install(tmp_path / "site")
    config = tmp_path / "node.toml"
    table = '[[table]]\ngame = "misere"\nbot = "random"\nbots = 1'
    config.write_text(f'phones = true\nhome = "home"\n{table}')
    env = ANY_INTERFACE | plugins.environment(tmp_path / "site")
    node = evening.run(*evening.on(LAPTOP), *COMMAND, "node", "--config", config, env=env)
    link = node.expect(" phones ").split('"')[1]
    phone = evening.phone(link, locale="ru-RU")
    phone.page.get_by_label("Ваше имя").fill("Аня")
    phone.tap("Сесть за стол")
    play_out([phone], lambda match: match["legal"][0])
    phone.until(lambda: phone.read("match.verdict") == "fair")
    assert 'verdict="fair"' in node.expect(" played ")

    phone.press(phone.page.locator(".onward button.quiet"))
    phone.tap("English")
    phone.sees("Sit down")
    phone.page.reload()
    expect(phone.page.get_by_label("Your name")).to_have_value("Аня")


@pytest.mark.long
def test_a_phone_passes_cards_face_down(evening, tmp_path):
    plugins.install_example(tmp_path / "site", "hearts")
    env = ANY_INTERFACE | plugins.environment(tmp_path / "site")
    flags = "--bot", "greedy", "--bots", 2, "--phones"
    host = evening.start("Laptop", "host", "hearts", *flags, env=env, prefix=evening.on(LAPTOP))
    phone = evening.phone(host.expect("http://")).sit("Ann")
    match = phone.turn()
    phone.make(match, passed := match["legal"][0])
    match = phone.turn()
    gave, got = (pile for pile in match["piles"] if pile["cards"])
    if gave["owner"] != match["seat"]:
        gave, got = got, gave
    assert gave["cards"] == passed["cards"] and set(got["cards"]) <= set(match["hand"])
    phone.sees("Received from")
    phone.resign()
    phone.ends_fairly()
    assert host.wait() == 0
    assert "not installed alike" not in host.output  # The phone takes the same digest.


def test_a_phone_catches_a_cheating_laptop(evening):
    evening.command = CHEAT
    host = evening.host("durak", "--bot", "greedy")
    phone = evening.phone(host.link).sit("Ann")
    phone.sees("Laptop cheated.")
    phone.save_transcript(evening.folder / "out" / "phone" / "saved.p2pcards")
    assert {(each["verdict"], *each["culprits"]) for each in evening.audit()} == {("cheated", 0)}
