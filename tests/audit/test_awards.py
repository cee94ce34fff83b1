"""Each award is true of the score that it comes from."""

import pytest

from p2pcards.audit.awards import awards
from p2pcards.audit.score import Played, Score


def awards_after(matches):
    """Each word is a match and each letter a player. A capital lost."""
    score = Score()
    for match in matches.split():
        names, seats = list(match.lower()), list(range(len(match)))
        keys = [name.encode() * 32 for name in names]
        losers = tuple(seat for seat in seats if match[seat].isupper())
        score.count(Played("durak", names, keys, (), seats, losers, None, [], None))
    return {kind: ("".join(chr(k[0]) for k in keys), count) for kind, keys, count in awards(score)}


@pytest.mark.parametrize(
    ("matches", "expected"),
    [
        ("aB aB", {}),
        ("ab ab ab", {}),
        ("aB aB aB", {"unbeaten": ("a", 3), "good sport": ("b", 2)}),
        (
            "Ab Ab aB aB aB",
            {
                "champion": ("a", 3),
                "comeback": ("a", 2),
                "streak": ("a", 3),
            },
        ),
        ("aB Ac aD", {"champion": ("a", 2), "ever present": ("a", 3)}),
        ("abcdE abcdE abcdE", {"good sport": ("e", 2)}),
    ],
)
def test_awards_go_to_those_who_stand_out(matches, expected):
    assert awards_after(matches) == expected
