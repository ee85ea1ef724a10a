"""Who is at the table: bots, the people who share the keyboard, and everyone's names."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from companion.display import Option, Question, Sheet
from companion.terminal.commands.command import Command, Then
from companion.terminal.matching import Fit, Illegal, Malformed, best, leading, one, words_of
from companion.terminal.reading import unquoted
from companion.text import MAX_NAME, listed, typed

if TYPE_CHECKING:
    from companion.terminal.sitting import Sitting

_ALL = "all"
# In lower case only, unless it has a slash: Wei He is a name.
_PRONOUNS = re.compile(r"(?:^|,? )\(?(he|she|they|(?i:he/him|she/her|they/them))\)?$")


def _seats(sitting: Sitting) -> dict[str, tuple[str, ...]]:
    return {seat: (name, seat) for seat, name in sitting.game.seats(sitting.session.view).items()}


def _seat_names(sitting: Sitting) -> list[str]:
    return list(sitting.game.seats(sitting.session.view).values())


def _named_seats(sitting: Sitting, rest: str) -> list[str]:
    if not (seats := _seats(sitting)):
        raise Illegal("Nobody is in the story yet.")
    seat = one(rest, seats | {_ALL: (_ALL, "everyone")}, "someone that a player leads")
    return list(seats) if seat == _ALL else [seat]


def _is_seat(sitting: Sitting, rest: str) -> bool:
    return best(words_of(rest), _seats(sitting) | {_ALL: (_ALL, "everyone")})[0] >= Fit.PART


def _show(sitting: Sitting) -> Then:
    preferences = sitting.session.preferences
    if not (seats := sitting.game.seats(sitting.session.view)):
        raise Illegal("Nobody is in the story yet.")
    rows = tuple(
        (name, "a bot" if seat in preferences.bots else preferences.players.get(seat, "you"))
        for seat, name in seats.items()
    )
    name = rows[-1][0].split()[0]
    how = f"To change that: `bot {name}`, `take back {name}` or `player {name} Sam`."
    sitting.screen.sheet(Sheet("Who plays whom", rows=rows, notes=(how,)))
    return Then.ASK


def _bot(sitting: Sitting, rest: str) -> Then:
    if not rest:
        return _show(sitting)
    session, seats = sitting.session, _seats(sitting)
    given = _named_seats(sitting, rest)
    bots = tuple(dict.fromkeys((*session.preferences.bots, *given)))
    if set(seats) <= set(bots) and not session.setup.hosted:
        # With nobody left to ask there would be no prompt at which to take a seat back, so this is not saved.
        options = (Option("no", "No"), Option("yes", "Yes", "Ctrl-C stops them, and `undo list` takes it back"))
        if sitting.pick(Question("That leaves only bots. Let them play to the end?", options, "no")) == "no":
            return Then.ASK
        session.auto = True
    else:
        session.prefer(bots=bots)
        names = [seats[seat][0] for seat in given]
        sitting.screen.reply(
            f"A bot now plays {listed(names)}. `take back {names[0] if len(names) == 1 else _ALL}` ends that."
        )
    return Then.PLAY


def _take_back(sitting: Sitting, rest: str) -> Then:
    session, seats = sitting.session, _seats(sitting)
    bots = session.preferences.bots
    if not (taken := [seat for seat in _named_seats(sitting, rest or _ALL) if seat in bots]):
        raise Illegal("No bot has that seat." if rest else "No bot has a seat.")
    session.prefer(bots=tuple(seat for seat in bots if seat not in taken))
    sitting.screen.reply(f"You play {listed(seats[seat][0] for seat in taken)} again.")
    return Then.WAIT


def _who_and_rest(rest: str, names: dict[str, tuple[str, ...]], kind: str) -> tuple[str, str]:
    if not names:
        raise Illegal("Nobody is in the story yet.")
    first, _, others = rest.partition(" ")
    who, others = leading(rest, names) or (one(first, names, kind), others)
    return who, re.sub(r"^(to|as|is|=) ", "", others)


def _player(sitting: Sitting, rest: str) -> Then:
    if not rest:
        return _show(sitting)
    session, seats = sitting.session, _seats(sitting)
    seat, name = _who_and_rest(rest, seats, "someone that a player leads")
    players = {other: player for other, player in session.preferences.players.items() if other != seat}
    if name := typed(unquoted(name), MAX_NAME):
        players[seat] = name
    session.prefer(players=players, bots=tuple(bot for bot in session.preferences.bots if bot != seat or not name))
    sitting.screen.reply(f"{name} plays {seats[seat][0]}." if name else f"{seats[seat][0]} has no named player now.")
    return Then.PLAY


def _people(sitting: Sitting) -> dict[str, tuple[str, ...]]:
    return {person: (name,) for person, name in sitting.game.people(sitting.session.view).items()}


def _rename(sitting: Sitting, rest: str) -> Then:
    people = _people(sitting)
    example = next(iter(people.values()), ("Brick",))[0].split()[0]
    how = f"Type who and then the new name, as in `rename {example} Zoë`. Add he, she or they to set pronouns."
    if not rest:
        raise Malformed(how)
    person, name = _who_and_rest(rest, people, "anyone here")
    pronouns = ""
    if match := _PRONOUNS.search(name):
        name, pronouns = name[: match.start()], match[1].partition("/")[0].lower()
    if not (name or pronouns):
        raise Malformed(how)
    sitting.session.rename(person, unquoted(name) or people[person][0], pronouns)
    return Then.PLAY


def _starts_with(names: dict[str, tuple[str, ...]], rest: str) -> bool:
    return best(words_of(rest)[:1], names)[0] >= Fit.PART or leading(rest, names) is not None


COMMANDS = (
    Command("bot", "[WHO|all]", "give a seat to a bot", _bot, _is_seat, aliases=("bots",), follows=_seat_names),
    Command("take back", "[WHO]", "take a seat back from a bot", _take_back, _is_seat, follows=_seat_names),
    Command(
        "player",
        "[WHO [NAME]]",
        "name the person who plays a seat, so that prompts call on them",
        _player,
        lambda sitting, rest: _starts_with(_seats(sitting), rest) or len(rest.split()) == 2,
        free=True,
        aliases=("players",),
        follows=_seat_names,
    ),
    Command(
        "rename",
        "WHO [NAME] [he|she|they]",
        "change anyone's name or pronouns",
        _rename,
        lambda sitting, rest: _starts_with(_people(sitting), rest) or len(rest.split()) <= 3,
        free=True,
        follows=lambda sitting: (names[0] for names in _people(sitting).values()),
    ),
)
