"""This module asks a game's rules what can still be chosen while a table is being set up."""

from p2pcards.errors import BadInput
from p2pcards.games.contract import Game
from p2pcards.games.options import Options
from p2pcards.games.parts import rules_in_words
from p2pcards.games.registry import fewest_seats
from p2pcards.page.view_models import shapes
from p2pcards.page.view_models.games_model import presets_of
from p2pcards.text import Text
from p2pcards.translator import Translator
from p2pcards.wording.rule_words import all_options, offered_options


def draft(game: type[Game], seats: int | None, options: Options, tr: Translator) -> shapes.Draft:
    """List each choice that would be refused, if it alone were changed."""
    tr = tr.for_game(game.name)
    by_seats = {count: objection(game, count, options) for count in game.seat_counts}
    reasons = [tr(reason) for reason in by_seats.values() if reason and seats]

    def is_barred(changes: Options) -> bool:
        return objection(game, seats, {**options, **changes}) is not None

    return shapes.Draft(
        game=game.name,
        rules=rules_in_words(game, options, tr),
        barred_seats=[count for count, reason in by_seats.items() if reason],
        why_barred=reasons[-1] if reasons else None,
        presets={
            name: _making_way_for(values, game, seats, options)
            for name, values in presets_of(game).items()
        },
        barred_values={
            option.name: [value for value in option.values if is_barred({option.name: value})]
            for option in offered_options(game)
        },
    )


def _making_way_for(
    preset: Options, game: type[Game], seats: int | None, options: Options
) -> shapes.PresetChanges:
    """Say what else must change if this preset is chosen: other seats, and options to set back."""
    other_seats = fewest_seats(game, preset) if objection(game, seats, preset) else None
    kept, undone = dict(preset), {}
    for option in all_options(game):
        if option.name in preset or option.name not in options:
            continue
        with_it = {**kept, option.name: options[option.name]}
        if objection(game, other_seats or seats, with_it):
            undone[option.name] = option.values[0]
        else:
            kept = with_it
    return shapes.PresetChanges(seats=other_seats, options=undone)


def objection(game: type[Game], seats: int | None, options: Options) -> Text | None:
    """Say why the rules refuse a table, if so. With no `seats`, any number of them will do."""
    try:
        game(seats or fewest_seats(game, options), options)
    except BadInput as error:
        return error.text
    return None
