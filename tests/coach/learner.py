"""Somebody who practises at a phone's own peer, by its page's commands and view model alone."""

import itertools
import json

from p2pcards.browser.device import PhoneDevice
from p2pcards.browser.engine import _without_waiting
from p2pcards.page.viewer import Viewer
from p2pcards.store.home import Home


class Learner:
    def __init__(self, home=None):
        self.home = home or Home.temporary()
        self.reload()

    def reload(self):
        """A phone's peer starts anew, with only its home."""
        clock = itertools.count(step=0.01)
        self.device = PhoneDevice(self.home, None, None, lambda: next(clock))
        self.device.learner.rng.seed(1)
        self._viewer, self.seen = Viewer(self.device, "en"), {}
        self.seen |= self._viewer.news()
        return self

    @property
    def match(self):
        return self.seen["match"]

    @property
    def practice(self):
        return self.seen["practice"]

    def progress(self, game):
        return self.seen["settings"]["progress"][game]

    def send(self, do, **details):
        """Returns the reply, if any."""
        reply = _without_waiting(self._viewer.obey(json.dumps({"do": do, **details})))
        self.seen |= self._viewer.news()
        return reply

    def start(self, do, **details):
        reply = self.send(do, **details)
        while self.seen["preparing"]:
            reply = self.send("prepare")
        assert reply is None
        return self.wait()

    def act(self, do, **details):
        """Returns the refusal, if any."""
        reply = self.send(do, head=self.match["head"], **details)
        self.wait()
        return reply and reply["refusal"]

    def play(self, move):
        return self.act("play", move=move)

    def wait(self):
        while self.practice["pause"] is not None:
            assert self.send("advance", head=self.match["head"]) is None
        return self

    def legal(self):
        return [move["notation"] for move in self.match["legal"]]
