"""The app on one host of a namespace LAN, served by HTTPS from another, and a camera for it."""

import math
import random
import subprocess
import sys

from p2pcards.net.certificate import Certificate
from tests.app.support import App, build
from tests.phones.support import A_PHONE, LAPTOP, PHONES

SITE = 4
ADDRESS = f"https://10.77.0.{SITE}:8443/cards/"
BAN_ON_EDITING_SDP = "--force-fieldtrials=WebRTC-NoSdpMangleUfrag/Enabled/"
IS_SAVED = "import(new URL('app/updates.js', document.baseURI)).then((m) => m.files.state)"
WIDTH, HEIGHT = 640, 480


def serve_the_app(evening):
    build(evening.folder / "www" / "cards")
    (pem := evening.folder / "site.pem").write_bytes(Certificate.generate().encode())
    where = evening.folder / "www", f"10.77.0.{SITE}", 8443, pem, pem
    evening.run(*evening.on(SITE), sys.executable, "-m", "tests.app.host", *where).expect("https")


def open_the_app(evening, *flags, link=ADDRESS, script=None, **device):
    """Its `asked` lists the address of every request that it makes."""
    browser = evening.browser(PHONES, "--ignore-certificate-errors", BAN_ON_EDITING_SDP, *flags)
    context = browser.new_context(**{"reduced_motion": "reduce"} | A_PHONE | device)
    asked = []
    context.on("request", lambda request: asked.append(request.url))
    if script:
        context.add_init_script(script)
    evening.phones.append(app := Joiner(context, link))
    app.asked = asked
    return app


def installed_app(evening, name, *flags, **device):
    """Somebody who opened the app at home. Here its host is out of reach."""
    serve_the_app(evening)
    app = open_the_app(evening, *flags, **device).come_in(name)
    app.until(lambda: app.page.evaluate(IS_SAVED) == "saved")
    evening.tool("cut", PHONES, SITE)
    return app


class Joiner(App):
    def paste(self, link):
        if not self.page.locator("dialog.scanner").count():
            self.press(self.page.locator(".join-a-table, .joining nav button").last)
        self.page.locator(".pasting input").fill(link)
        self.press(self.page.locator(".pasting button"))
        return self

    def join(self, link, button="Sit down"):
        self.paste(link).tap(button)
        return self.seated()


def with_a_camera(file):
    fake = "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"
    return *fake, f"--use-file-for-fake-video-capture={file}"


def drawn_code(output):
    """Read back the modules of the last code that a terminal drew, with its margin."""
    drawing = output.rpartition("For a light background:\n")[2].partition("For a dark")[0]
    lines = drawing.splitlines()
    return [[sign in dark for sign in line] for line in lines for dark in ("▀█", "▄█")]


def film(modules, file):
    """Write what a camera would see of a code: small, tilted, unevenly lit and grainy."""
    rng, size, frame = random.Random(0), 5.3, bytearray()
    cos, sin, middle = math.cos(0.3) / size, math.sin(0.3) / size, len(modules) / 2
    for y in range(-HEIGHT // 2, HEIGHT // 2):
        for x in range(-WIDTH // 2, WIDTH // 2):
            row, column = int(middle + y * cos - x * sin), int(middle + x * cos + y * sin)
            is_dark = 0 <= row < len(modules) and 0 <= column < len(modules[row])
            is_dark = is_dark and modules[row][column]
            frame.append((60 if is_dark else 180) + x // 12 + rng.getrandbits(5))
    grey = b"\x80" * (WIDTH * HEIGHT // 2)
    file.write_bytes(f"YUV4MPEG2 W{WIDTH} H{HEIGHT} F10:1 C420\nFRAME\n".encode() + frame + grey)


def forbid_tcp_to_the_laptop(evening):
    evening.shell(PHONES, f"ip rule add to 10.77.0.{LAPTOP} ipproto tcp prohibit")


def lose_packets(evening, host, percent):
    """Drop so many of what this host sends and receives. Return a function that counts them."""
    rule = f"meta l4proto udp numgen random mod 100 lt {percent} counter drop;"
    chains = (
        f"chain {hook} {{ type filter hook {hook} priority 0; {rule} }};"
        for hook in ("input", "output")
    )
    evening.shell(host, f"nft 'add table ip loss {{ {' '.join(chains)} }}'")

    def dropped():
        listed = subprocess.check_output([*map(str, evening.on(host)), "nft", "list", "ruleset"])
        return sum(int(part.split()[0]) for part in listed.split(b"packets ")[1:])

    return dropped
