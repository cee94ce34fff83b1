from contextlib import ExitStack

import pytest

from tests.support import COMMAND, needs
from tests.web.rehearsal import Rehearsal
from tests.web.support import CHROMIUM, Player, Program, chromium, unique


@pytest.fixture(scope="module")
def browser():
    needs(CHROMIUM, "Chromium on the PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def rehearsal(browser, tmp_path_factory):
    """One page for a whole module. The process behind it only serves its files."""
    home = tmp_path_factory.mktemp("rehearsal") / "home"
    with Program(home, "--no-browser", f"--name={unique('South')}") as program:
        context = browser.new_context(reduced_motion="reduce", has_touch=True)
        # With no graphics card, painting would take most of the time.
        context.add_init_script("onload = () => (document.documentElement.style.opacity = 0)")
        rehearsal = Rehearsal(context, program.read_link())
        yield rehearsal
        rehearsal.close()


@pytest.fixture
def table(rehearsal):
    rehearsal.start_afresh()
    yield rehearsal
    assert rehearsal.player.complaints == []


@pytest.fixture
def run(tmp_path):
    """Starts a p2pcards process, with the home of this name."""
    with ExitStack() as stack:
        yield lambda home, *arguments, **how: stack.enter_context(
            Program(tmp_path / home, *arguments, **how)
        )


@pytest.fixture
def arrive(browser, run):
    """Starts a peer and opens its page, which must never log an error."""
    players = []

    def arrive(home, name=None, env=None, command=COMMAND, **device):
        name = unique(home) if name is None else name
        naming = ["--name", name] if name else []
        program = run(home, "--no-browser", *naming, env=env, command=command)
        context = browser.new_context(**{"reduced_motion": "reduce"} | device)
        players.append(player := Player(context, program.read_link()))
        player.name, player.program = name, program
        return player

    yield arrive
    complaints = [complaint for player in players for complaint in player.complaints]
    for player in players:
        player.page.context.close()
    assert complaints == []
