"""This module lets players choose partners and seats in a terminal's waiting room."""

from p2pcards.cli.terminal.screen import Screen
from p2pcards.errors import BadInput
from p2pcards.table import SeatingPlan, Table
from p2pcards.text import Text
from p2pcards.translator import Translator
from p2pcards.wording.seat_names import shown_names

COMMANDS = ("partner", "seat", "lot")
HOW_TO_CHOOSE = Text("To change the teams, type partner NAME, seat N, or lot to draw lots.")


def tell_plan(plan: SeatingPlan, screen: Screen) -> None:
    names = _names(plan, screen.tr)
    if plan.lots:
        screen.say("The seats were drawn by lot.")
    for number, team in enumerate(plan.teams, start=1):
        seats = (f"{seat} {names.get(seat) or screen.tr('(free)')}" for seat in team)
        screen.say("Team {n}: {names}", n=number, names=", ".join(seats))


def obey(command: str, rest: str, table: Table, screen: Screen) -> None:
    """Carry out one of `COMMANDS`."""
    plan = table.plan
    if plan is None:
        raise BadInput("Seats are chosen only in the waiting room of a game with teams.")
    if command == "lot":
        table.draw_lots()
        return
    own = plan.seat_of(table.own_key)
    seat = _seat_meant(rest, plan, screen.tr)
    if seat == own:
        raise BadInput("That is your own seat. Name another.")
    if command == "partner" and own is not None:
        seat = plan.seat_to_partner(seat, own)
        if seat == own:
            raise BadInput("You are in one team already.")
    table.choose_seat(seat)


def _seat_meant(typed: str, plan: SeatingPlan, tr: Translator) -> int:
    """Find a seat by its number, or by a player's name or the start of one."""
    if typed in map(str, range(len(plan.players))):
        return int(typed)
    names = {seat: name.casefold() for seat, name in _names(plan, tr).items()}
    fitting = {seat: name for seat, name in names.items() if name.startswith(typed.casefold())}
    # A bot's name begins with its host's, and then the host is meant.
    meant = [
        seat
        for seat, name in fitting.items()
        if all(other.startswith(name) for other in fitting.values())
    ]
    if not typed or len(meant) != 1:
        raise BadInput(
            "Add one player's name, or a seat from 0 to {last}.", last=len(plan.players) - 1
        )
    return meant[0]


def _names(plan: SeatingPlan, tr: Translator) -> dict[int, str]:
    taken = {seat: player.name for seat, player in enumerate(plan.players) if player}
    return dict(zip(taken, shown_names(list(taken.values()), tr), strict=True))
