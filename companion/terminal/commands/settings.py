"""How this table likes to play: standing orders, dice and tips."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from companion.display import ASK, Option, Order, Question, Sheet
from companion.terminal.commands.command import Command, Then
from companion.terminal.matching import Fit, Malformed, best, one, words_of

if TYPE_CHECKING:
    from companion.terminal.sitting import Sitting

DICE = {True: ("physical", "real"), False: ("digital",)}
_EVERY = Order("all", "Every standing order", (Option("default", "back to the defaults", aliases=("reset",)), ASK))


def _by_name(sitting: Sitting) -> dict[Order, tuple[str]]:
    return {order: (order.name,) for order in (*sitting.game.orders, _EVERY)}


def _choices(order: Order) -> dict[Option, tuple[str, ...]]:
    return {choice: (choice.id, choice.label, *choice.aliases) for choice in order.choices}


def _orders(sitting: Sitting, rest: str) -> Then:
    session = sitting.session
    if not rest:
        sitting.screen.sheet(_orders_sheet(sitting))
        return Then.ASK
    name, _, wish = rest.partition(" ")
    order = one(name, _by_name(sitting), "a standing order")
    if not wish:
        options = tuple(
            Option(choice.id, choice.id, choice.label * (choice.label != choice.id)) for choice in order.choices
        )
        keep = () if order.name in session.orders else (Option("cancel", "cancel"),)
        wish = sitting.pick(Question(order.about, options + keep, session.orders.get(order.name, "cancel")))
        if keep and wish == "cancel":
            return Then.ASK
    choice = one(wish, _choices(order), f"a choice for {order.name}")
    if order is not _EVERY:
        session.prefer(orders=session.preferences.orders | {order.name: choice.id})
    else:
        asking = (each.name for each in sitting.game.orders if choice == ASK and ASK in each.choices)
        session.prefer(orders=dict.fromkeys(asking, ASK.id))
    sitting.screen.reply(f"{order.about}: {choice.label}.")
    return Then.PLAY


def _orders_sheet(sitting: Sitting) -> Sheet:
    rows = []
    for order in sitting.game.orders:
        now = next((choice for choice in order.choices if choice.id == sitting.session.orders[order.name]), ASK)
        words = "/".join(f"[{choice.id}]" if choice is now else choice.id for choice in order.choices)
        rows.append((order.name, words, f"{order.about}: {now.label}"))
    how = f"Change one as in `orders {rows[0][0]} ask`. `orders all ask` and `orders all default` set every one."
    return Sheet("Standing orders", rows=tuple(rows), notes=(how,))


def _is_order(sitting: Sitting, rest: str) -> bool:
    """An order's name or one of the choices is enough: the command can explain what is wrong with the other."""
    name, _, wish = rest.partition(" ")
    choices = {choice: names for order in _by_name(sitting) for choice, names in _choices(order).items()}
    named = best(words_of(name), _by_name(sitting))[0]
    chosen = best(words_of(wish), choices)[0]
    return bool(named and (chosen or " " not in wish)) or chosen is Fit.EXACT


def _order_lines(sitting: Sitting) -> Iterator[str]:
    for order in _by_name(sitting):
        yield from (f"{order.name} {choice.id}" for choice in order.choices)


def _dice(sitting: Sitting, rest: str) -> Then:
    session = sitting.session
    if rest:
        session.prefer(physical_dice=one(rest, DICE, "a kind of dice"))
    if session.preferences.physical_dice:
        sitting.screen.reply("You roll real dice and type what they show. `dice digital` changes that.")
    else:
        sitting.screen.reply("The program rolls the dice. `dice physical` changes that.")
    return Then.PLAY if rest else Then.WAIT


def _tips(sitting: Sitting, rest: str) -> Then:
    if rest.lower() not in ("on", "off"):
        raise Malformed("Type `tips off` to stop them, or `tips on` to see each once more.")
    sitting.tips.switch(on := rest.lower() == "on")
    sitting.screen.reply("Each tip will show once more." if on else "No more tips. `tips on` brings them back.")
    return Then.WAIT


COMMANDS = (
    Command(
        "orders",
        "[NAME [CHOICE]]",
        "see or change the standing orders that answer routine questions",
        _orders,
        _is_order,
        aliases=("order",),
        follows=_order_lines,
    ),
    Command(
        "dice",
        "[physical|digital]",
        "roll real dice, or let the program roll",
        _dice,
        lambda _, rest: bool(best(words_of(rest), DICE)[0]),
        follows=lambda _: ("physical", "digital"),
    ),
    Command(
        "tips",
        "on|off",
        "start the tips over, or stop them",
        _tips,
        lambda _, rest: rest.lower() in ("on", "off"),
        follows=lambda _: ("on", "off"),
    ),
)
