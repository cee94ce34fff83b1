"""A real match with chosen cards, in which the test plays every seat but the page's.

The table, view models and commands are the product's own. Only the socket is stood in for, so
one page can be shown any number of positions, with no process to start and no bot to wait for.
"""

import json
import random
from dataclasses import replace

from p2pcards.errors import P2PCardsError
from p2pcards.page.commands.decoder import read_command
from p2pcards.page.device import Device
from p2pcards.page.settings import Settings
from p2pcards.page.view_models.app_model import translator, view_model
from p2pcards.page.view_models.shapes import json_values
from p2pcards.persistence.practice import PracticeInHome
from p2pcards.persistence.storage import load, store
from p2pcards.store.home import Home
from p2pcards.table import LocalPeer, Table, Terms
from p2pcards.table.outputs import Load, LoadResults, Store
from tests.stacking import stack
from tests.web.support import Player

BY_HAND = Settings(pace="instant", pass_by_itself=False)
LONG_NAME = "North-north-west by West-western"
HAS_DRAWN = """async number => {
  const { model } = await import("./core/state.js");
  const isDrawn = () => model.shown === number && document.querySelector("main");
  while (!isDrawn()) await new Promise(resolve => setTimeout(resolve));
}"""


class Rehearsal(Device):
    name, now, is_offline, nearby, unreachable, has_a_twin = LONG_NAME, 0.0, False, (), 0, False

    def __init__(self, context, link):
        self._home = Home.temporary()
        super().__init__(self._home.identity.key, BY_HAND, PracticeInHome(self._home))
        self._socket, self._shown = None, 0
        self.retouch = lambda whole: None
        """Changes each view model, for what only other peers could bring about."""
        context.route_web_socket("**/socket*", self._connect)
        self.player = Player(context, link)
        self.page = self.player.page

    def start_afresh(self):
        self.settings, self.retouch = BY_HAND, lambda whole: None
        self._latest = None
        self.learner.stop()
        self.learner.games_played = set()
        self.resize(1280, 720)
        self.show()
        self.page.evaluate("window.msBetweenInputs = 1000")
        self.page.mouse.click(0, 0)

    def deal(self, game, *hands, stock="", first=0, **options):
        """The seat `first` gets the first card, and leads. Unnamed cards follow in order."""
        seats = len(hands)
        dealer = (first - 1) % seats
        while True:  # Where a coin picks the dealer, until it falls so.
            self.now += 1
            rng, options = stack(game, hands, stock, first, options, self.now)
            self._open(Terms(game, seats, options, bots=("easy",) * (seats - 1)), rng)
            if self.match.referee.game.dealer == dealer:
                return self

    def play(self, moves):
        """Each by whichever seat is due."""
        for move in moves.split(","):
            self.match.play(move, self.match.view.due)
            self._advance()
        return self

    def play_any(self):
        return self.play(str(self.match.view_of(self.match.view.due).legal[0]))

    def show(self):
        """Returns once the page's commands are carried out, and it has drawn the match as it is."""
        self.player.until(lambda: self._socket)
        self.page.evaluate("0")  # Whatever it has sent arrives before this answer.
        self._advance()
        self._shown += 1
        self._send_view_model()
        self.page.evaluate(HAS_DRAWN, self._shown)
        return self

    def resize(self, width, height):
        size = {"width": width, "height": height}
        if size != self.page.viewport_size:
            self.page.set_viewport_size(size)
            self.page.evaluate("dispatchEvent(new Event('resize'))")

    def say(self, seat, line):
        me = self.table._me
        speaker = replace(me, identity=me.identity_for(seat))
        self.table.session.chat.say(line, self.match.charter.names[seat], speaker)
        return self

    def reload(self):
        self._socket = None
        self.page.reload()
        self.show()

    def moves(self):
        return [str(move) for _, move in self.match.view.moves]

    def close(self):
        self.page.context.close()
        self._home.close()

    def _open(self, terms, rng):
        me = LocalPeer(self._home.identity, self.name, self._home.known_keys, rng, lambda: 0)
        self._latest = Table.host(me, self.seat_options, terms)
        self._advance()

    def _advance(self):
        while (table := self._latest) and not table.is_done:
            actions = table.advance(self.now)
            for action in actions:
                if isinstance(action, Store):
                    store(self._home, *action.writes)
                    table.stored()
                elif isinstance(action, Load | LoadResults):
                    load(self._home, action)
            if not actions and table.wake_at > self.now:
                return

    def _connect(self, socket):
        self._socket, self._sent = socket, {}
        socket.on_message(self._obey)

    def _obey(self, message):
        try:
            read_command(message).carry_out(self).send(None)
        except StopIteration as end:
            if end.value:
                self._socket.send(json.dumps(end.value))
        except P2PCardsError as error:
            self._socket.send(json.dumps({"refusal": translator(self, "en")(error.text)}))
        self._advance()
        self._send_view_model()

    def _send_view_model(self):
        whole = json_values(view_model(self, translator(self, "en")))
        self.retouch(whole)
        whole["shown"] = self._shown
        news = {key: part for key, part in whole.items() if self._sent.get(key, ...) != part}
        self._socket.send(json.dumps(news))
        self._sent = whole

    def unfinished(self):
        return []

    def store_settings(self):
        pass

    def host(self, terms):
        self._open(terms, random.Random(self.now))

    async def work_out(self, job):
        return job()

    rename = approach = seek = resume = give_up = None
