"""The games' lessons, as a page is led through them, and the checks on a plug-in's."""

import json

import pytest

from p2pcards.games.lessons import lessons_of
from p2pcards.games.registry import built_in_games
from p2pcards.page.viewer import Viewer
from p2pcards.server.laptop import open_laptop
from p2pcards.table import Terms
from p2pcards.testing import check_game
from tests import plugins
from tests.audit.support import remember, with_identities
from tests.coach.learner import Learner
from tests.peer.world import open_room
from tests.table import Table

FIRST = "Your first game"
LESSONS = [(game.name, lesson.title) for game in built_in_games() for lesson in lessons_of(game)]
RESULTS = {
    ("daupun", FIRST): ("You won!", [184, 1]),
    ("daupun", "Bets and giving up"): ("That is the end of the lesson.", [7, 12]),
    ("daupun", "Ties and scoring"): ("That is the end of the lesson.", [20, 0]),
    ("durak", FIRST): ("You won!", [None] * 2),
    ("durak", "Throwing in"): ("That is the end of the lesson.", [None] * 3),
    ("durak", "Transfers"): ("That is the end of the lesson.", [None] * 2),
    ("durak", "Teams"): ("You won!", [None] * 4),
}


def take_a_step(learner):
    guidance = learner.practice["guidance"]
    if guidance["is_reading"]:
        return learner.act("readon")
    return learner.play(guidance["move"] or learner.legal()[0])


@pytest.mark.parametrize(("game", "lesson"), LESSONS)
def test_a_lesson_refuses_other_moves_in_words_and_ends_as_it_says(game, lesson):
    learner = Learner().start("learn", game=game, lesson=lesson)
    while not learner.match["ending"]:
        wanted, before = learner.practice["guidance"]["move"], learner.match
        others = {move["verb"]: move["notation"] for move in before["legal"]} if wanted else {}
        for other in set(others.values()) - {wanted}:
            refusal = learner.play(other)
            assert refusal and "{" not in refusal and learner.match == before
        assert "{" not in (learner.practice["says"] or "")
        assert take_a_step(learner) is None
    scores = [seat["score"] for seat in learner.match["seats"]]
    assert (learner.match["ending"]["headline"], scores) == RESULTS[game, lesson]
    assert learner.reload().progress(game)["lessons"] == [lesson]
    assert learner.home.matches() == [] and learner.match["code"] is None


def test_a_wrong_move_gets_the_rules_reason_or_else_the_lessons():
    learner = Learner().start("learn", game="durak", lesson=FIRST)
    assert learner.send("explain", cards=["9S"]) == {"refusal": "Press Next first."}
    while learner.practice["guidance"]["move"] != "beat 10D with QD":
        take_a_step(learner)
    assert "Only a higher card of its suit, or a trump, beats" in learner.play("beat 10D with KS")
    assert learner.play("beat 10D with AD") == "That beats it too, but Q♦ is cheaper."
    assert "nothing to resign" in learner.play("resign")


def test_a_lesson_survives_a_reload_goes_back_a_step_and_drops_a_second_click(monkeypatch):
    learner = Learner().start("learn", game="daupun", lesson=FIRST)
    said = []
    for _ in range(5):
        said.append(learner.practice["says"])
        take_a_step(learner)
    hand = learner.match["hand"]
    assert learner.reload().match["hand"] == hand
    head = learner.match["head"]
    for _ in range(2):
        learner.send("rewind", head=head)
    assert learner.practice["says"] == said[-1] and learner.match["hand"] != hand

    monkeypatch.setattr("p2pcards.persistence.practice._KEPT_SECONDS", 0)
    assert learner.reload().practice is None


@pytest.mark.parametrize("saved", ["{", '{"setup": 1}', b"\xff", 7])
def test_a_damaged_practice_is_dropped(saved):
    learner = Learner().start("learn", game="durak", lesson=FIRST)
    learner.home.set("practice", saved)
    assert learner.reload().practice is None and learner.seen["lobby"]


def test_only_a_newcomer_is_offered_a_lesson_and_only_once():
    learner = Learner()
    assert sorted(learner.seen["new_to"]) == ["daupun", "durak"]
    learner.send("noteoffer", game="daupun")
    assert learner.reload().seen["new_to"] == ["durak"]
    remember(learner.home, with_identities(Table(), [learner.home.identity]))
    assert learner.reload().seen["new_to"] == []


async def test_practice_gives_way_to_a_match_and_is_refused_until_that_ends(autojump_clock):
    async with open_room() as room, open_laptop(await room.peer()) as laptop:
        tab, seen = Viewer(laptop, "en"), {}

        async def learn():
            reply = await tab.obey(json.dumps({"do": "learn", "game": "durak", "lesson": FIRST}))
            seen.update(tab.news())
            return reply

        laptop.host(Terms("durak", 2, {"deck": 24}, evening="play on"))
        assert await learn() is None and seen["practice"] and seen["room"]
        await room.join(player=None)
        await laptop.changed.until(lambda: laptop.table.match)
        seen.update(tab.news())
        assert seen["practice"] is None and seen["match"]["id"] == laptop.match.id.hex()
        assert "The coach is off" in (await learn())["refusal"]

        await laptop.changed.until(lambda: laptop.match.view.due is not None)
        laptop.match.resign()
        await laptop.changed.until(lambda: laptop.match.is_complete)
        assert await learn() is None and seen["practice"]
        await tab.obey(json.dumps({"do": "stoppractising"}))
        assert tab.news()["match"]["ending"]["resigned"] == 0


LESSON = """from p2pcards.games.lessons import Deal, Do, Lesson, Say

def lessons():
    deal = Deal(dealer=2, hands=["KS 7H", "9S 8H", "7S 9H"])
    return [Lesson("Ducking", "How to.", 3, [deal], [{steps}], "Play low.")]
"""


@pytest.mark.parametrize(
    ("steps", "mistake"),
    [
        ('Say("Look.", at="KS .centre"), Do("play KS", "Lead {KS}."), "play 9S"', None),
        ('Do("play KS", "Lead."), "play 8H"', "step 2 of the lesson 'Ducking': play 8H is not"),
        ('"play KS", Do("play 9S", "Follow.")', "the player is not due"),
        ('Do("play KS", "Lead.", {"pass": "No."})', "pass is no other legal move"),
        ('Say("Lead {card}.")', "unknown placeholder: card"),
        ('Say("Look.", at="body>*")', "neither a card nor a class"),
    ],
)
def test_a_plug_ins_lesson_is_played_or_its_mistake_is_named(tmp_path, steps, mistake):
    package = plugins.install(tmp_path)
    (package / "lessons.py").write_text(LESSON.format(steps=steps))
    plugins.edit(package / "rules.py", 'page="page"', 'page="page", lessons=".lessons:lessons"')
    with plugins.found_in(tmp_path):
        learner = Learner()
        reply = learner.send("learn", game="misere", lesson="Ducking")
        if mistake is None:
            while not learner.match["ending"]:
                assert take_a_step(learner) is None
            assert learner.practice["recap"] == "Play low."
        else:
            assert "Tell the game's author" in reply["refusal"]
            with pytest.raises(AssertionError, match=mistake):
                check_game("misere")
