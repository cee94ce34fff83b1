"""A plug-in's board in the page: its own, the generic one, and broken ones."""

from playwright.sync_api import expect

from p2pcards.page.view_models import games_model
from tests import plugins
from tests.web.test_controls import made_next
from tests.web.test_guard import ask

TOOLKIT = 'import { h } from "../../toolkit.js";'
BROKEN_BOARDS = {
    "unreadable": "export default {",
    "throwing": "export default { middle() { throw new Error('x') } };",
    "undrawable": TOOLKIT + "export default { middle: () => h('div.own', {}, h('no such tag')) };",
    "unclickable": "export default { quick() { throw new Error('x') } };",
    "stuck": "await new Promise(() => {});",
}
RED_TABLE = ".felt { background: red }"


def on_a_small_russian_screen(arrive, site, title):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "locale": "ru-RU"}
    player = arrive("South", env=plugins.environment(site), **phone)
    player.button("Настройки").tap()
    player.page.get_by_label("Сразу").tap()
    player.button("Закрыть").tap()
    player.button("Игра с ботом", player.page.get_by_role("article", name=title)).tap()
    return player


def play_by_touch(player, cards_in_the_middle):
    page = player.page
    while match := player.turn():
        assert page.locator(cards_in_the_middle).count() == len(match["table"]["trick"])
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        [card] = match["legal"][0]["cards"]
        player.card(card).tap()
        move = made_next(player, page.locator(".actions .primary").tap)
        assert move["cards"] == [card]
    expect(player.button("Реванш")).to_be_visible()


def test_a_1_0_plug_in_is_played_on_the_generic_board(arrive, tmp_path):
    plugins.install_1_0(tmp_path / "site")
    play_by_touch(on_a_small_russian_screen(arrive, tmp_path / "site", "Misère"), ".generic .card")


def test_the_example_is_played_on_its_own_board_in_its_own_russian(arrive, tmp_path):
    plugins.install(tmp_path / "site")
    player = on_a_small_russian_screen(arrive, tmp_path / "site", "Мизер")
    player.turn()
    expect(player.page.locator(".trick")).to_have_css("display", "flex")
    expect(player.page.locator(".near .score")).to_have_text("0 взяток")
    play_by_touch(player, ".trick .card")


def test_hearts_is_played_on_the_generic_board(arrive, tmp_path):
    plugins.install_example(tmp_path / "site", "hearts")
    player = on_a_small_russian_screen(arrive, tmp_path / "site", "Черви")
    page, passed = player.page, player.turn()["legal"][0]["cards"]
    expect(page.locator(".prompt")).to_contain_text("Отложите втёмную 3 карты")
    for card in passed:
        player.card(card).tap()
    assert made_next(player, page.locator(".actions .primary").tap)["cards"] == []
    match = player.turn()
    assert len(match["hand"]) == 13 and not set(passed) & set(match["hand"])
    assert sum(pile["cards"] is not None for pile in match["piles"]) == 2
    expect(page.locator(".generic .aside .card")).to_have_count(6)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_an_eight_gets_a_button_for_each_suit(table, tmp_path):
    plugins.install_example(tmp_path, "eights")
    with plugins.found_in(tmp_path):
        games_model.games.cache_clear()
        table.deal("eights", "8S 2H 3H 4H 5H 6H 7H", "2D 3D 4D 5D 6D 7D 9S", stock="KS").show()
        table.player.card("8S").click()
        table.player.button("♦ diamonds").click()
        assert table.show().moves() == ["wild 8S diamonds"]
        expect(table.page.locator(".generic")).to_contain_text("Suit nameddiamonds")
    games_model.games.cache_clear()


def test_a_broken_board_costs_only_itself(arrive, tmp_path):
    site = tmp_path / "site"
    for name, script in BROKEN_BOARDS.items():
        package = plugins.install(
            site, name, {"page/board.js": script, "page/board.css": RED_TABLE}
        )
        plugins.edit(package / "rules.py", 'page="page"', 'page="page", details=".nowhere:details"')
    plugins.install(site, "red", {"page/board.css": RED_TABLE})
    player = arrive("South", env=plugins.environment(site))
    page, felt = player.page, player.page.locator(".felt")
    player.set("Instant")

    def leave():
        player.button("Leave the table").click()
        player.button("Come back later").click()
        player.until(lambda: not player.match)

    for name in BROKEN_BOARDS:
        player.play_a_bot(name)
        [card] = player.turn()["legal"][0]["cards"]
        assert made_next(player, player.card(card).click)["cards"] == [card]
        expect(page.locator(".generic")).to_have_count(1)
        expect(felt).not_to_have_css("background-color", "rgb(255, 0, 0)")
        leave()
    player.play_a_bot("red")
    expect(felt).to_have_css("background-color", "rgb(255, 0, 0)")
    leave()
    player.play_a_bot("Durak")
    expect(page.locator(".trump-card")).to_be_visible()
    expect(felt).not_to_have_css("background-color", "rgb(255, 0, 0)")

    blamed = [complaint.partition(" failed")[0] for complaint in player.complaints]
    assert set(blamed) == {f"The board of {name}" for name in BROKEN_BOARDS if name != "stuck"}
    player.complaints.clear()


def test_a_games_files_are_served_from_its_page_folder_alone(run, tmp_path):
    plugins.install(tmp_path / "site", files={"page/helper.py": "", "outside.js": ""})
    link = run("home", "--no-browser", env=plugins.environment(tmp_path / "site")).read_link()
    policy = ask(link).headers["content-security-policy"]
    for path, kind in [("misere/board.js", "text/javascript"), ("durak/board.css", "text/css")]:
        served = ask(f"{link}games/{path}")
        assert (served.status, served.headers.get_content_type()) == (200, kind)
        assert served.headers["content-security-policy"] == policy
    assert ask(link, "/games/misere/board.js").status == 403
    refused = ["misere/", "misere/helper.py", "misere/../outside.js", "misere/%2e%2e/rules.py"]
    refused += ["misere/..%5coutside.js", f"misere/{tmp_path.as_posix()}/site/misere/outside.js"]
    refused += ["misere/%00", "durak/types.d.ts", "durak/../rules.py", "chess/board.js"]
    assert [path for path in refused if ask(f"{link}games/{path}").status != 404] == []
