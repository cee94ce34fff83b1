"""Screenshots of a phone's evening: python -m tests.phones.tour FOLDER

Among them are the manual's pictures, ``phones.png`` and ``evening.png``.
"""

import base64
import sys
import tempfile
from pathlib import Path

from tests.phones.support import LAPTOP, NO_WEBASSEMBLY, eagerly, evening_in, play_out

SIDE_BY_SIDE = """<body style="margin: 0; display: flex; gap: 16px; width: max-content;
  background: #070b0a">{}</body>"""


def side_by_side(evening, path, *screenshots):
    images = (base64.b64encode(each).decode() for each in screenshots)
    page = evening.browser(LAPTOP).new_page(viewport={"width": 2000, "height": 640})
    tags = "".join(f'<img src="data:image/png;base64,{image}">' for image in images)
    page.set_content(SIDE_BY_SIDE.format(tags))
    page.locator("body").screenshot(path=path)
    page.close()


def tour(evening, folder):
    def keep(name, player):
        player.page.wait_for_timeout(500)
        return player.page.screenshot(path=folder / f"{name}.png")

    _, laptop = evening.laptop_page(name="North", viewport={"width": 1080, "height": 640})
    laptop.press(laptop.page.get_by_role("article", name="Durak").get_by_text("Open a table"))
    laptop.page.get_by_role("dialog").get_by_label("4", exact=True).check()
    laptop.tap("Open the table")
    laptop.button("Invite phones").wait_for()
    keep("uninvited", laptop)
    laptop.tap("Invite phones")
    link = laptop.until(lambda: laptop.read("phones"))["ways"][0]["link"]

    lent = evening.phone(link, NO_WEBASSEMBLY, locale="ru-RU")
    lent.page.locator(".lent-offer").wait_for()
    keep("lent offer", lent)
    lent.press(lent.page.locator(".lent-offer button"))
    lent.page.get_by_label("Ваше имя").fill("East")
    lent.tap("Сесть за стол")
    lent.seated()
    keep("lent room", lent)

    phone = evening.phone(link)
    phone.page.get_by_label("Your name").fill("South")
    arriving = keep("arriving", phone)
    phone.page.set_viewport_size({"width": 640, "height": 360})
    keep("arriving sideways", phone)
    phone.page.set_viewport_size({"width": 360, "height": 640})
    phone.sit("South").seated()
    room = keep("room", laptop)
    laptop.tap("Start with 3 players")

    players, moves = [laptop, lent, phone], 0
    while moves < 3 or not phone.read("match?.legal.length"):
        mover = phone.until(lambda: next((p for p in players if p.read("match?.legal.length")), 0))
        mover.make(match := mover.match, eagerly(match))
        moves += 1
    playing = keep("playing", phone)
    keep("laptop playing", laptop)
    side_by_side(evening, folder / "phones.png", room, arriving, playing)

    play_out(players)
    phone.ends_fairly()
    side_by_side(evening, folder / "evening.png", keep("laptop end", laptop), keep("end", phone))
    phone.second_tab()
    phone.sees("The game is open in another tab.")
    keep("other tab", phone)


if __name__ == "__main__":
    (folder := Path(sys.argv[1])).mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, evening_in(Path(scratch)) as evening:
        tour(evening, folder)
