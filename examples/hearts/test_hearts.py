from hearts import Hearts

from p2pcards.testing import check_game


def test_it_keeps_the_contract():
    check_game(Hearts)
