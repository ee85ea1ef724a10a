"""Playing any game through a session, as a front end would."""

from companion import games
from companion.engine import Luck, Setup, Written
from companion.journal.records import Happened
from companion.narration.brief import MODEL, Piece
from companion.narration.storyteller import Telling
from companion.session import Session

OWN_WORDS = ("Teeth", "{leader} [bold]x[/] {{ y }}", "It hums in the walls all night long", 'Łódź: 北 "here"')


def start(game, seed=1, path=None, session=None, **setup):
    return Session.start(games.load(game).prepare(Setup(game, seed, **setup)), path, **(session or {}))


def show(session):
    """Play on, and give the text that a screen would."""
    return [
        " ".join(piece.text for piece in item.pieces(lambda: False)) if isinstance(item, Telling) else item.text
        for item in session.play()
    ]


def enter(session, times=10_000):
    """Press Enter at each prompt."""
    shown = show(session)
    for _ in range(times):
        if session.question is None:
            break
        session.answer()
        shown += show(session)
    return shown


def any_answer(question, luck: Luck):
    if question.dice:
        return tuple(luck.below(sides) + 1 for sides in question.dice)
    if question.writable and (not question.options or not luck.below(3)):
        return Written(luck.pick(OWN_WORDS))
    return luck.pick(question.options).id


def ask_everything(session):
    session.prefer(orders={order.name: "ask" for order in session.game.orders}, physical_dice=True)


def events(session):
    return [record.event for record in session.history.live if isinstance(record, Happened)]


class Parrot:
    """A model that tells everything in its own words, and keeps all that it was told."""

    name = "parrot"

    def __init__(self):
        self.heard = []

    def wants(self, brief):
        return True

    def tell(self, brief, memory, steer, skipped):
        self.heard.append((brief, memory, steer))
        yield Piece(f"Squawk {len(self.heard)}.", MODEL)

    def reply(self, question, memory, skipped):
        self.heard.append((question, memory, ""))
        yield Piece("Who knows?", MODEL)

    def propose(self, question, memory):
        return None

    def usage(self):
        return ""
