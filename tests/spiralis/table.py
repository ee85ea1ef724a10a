"""A table set by hand: the test plays every seat, gives every roll and makes the Keeper's choices."""

from companion.engine import Beat, Choose, Setup, Shuffle, Written
from companion.spiralis import events, library
from companion.spiralis.game import GAME
from companion.spiralis.mystery import Mystery
from companion.spiralis.terms import Riddle, Stat

BELL = next(case for case in library.cases() if case.name == "The Drowned Bell")
TRUTH = dict(zip(Riddle, ("orrin", "mother", "grief", "light", "burn"), strict=True))
# What a quiet Keeper and a lone player answer unless a test takes the question over.
QUIET = {"failure-die": "0", "rival": "wait", "peril": "skip", "glimpse": "spare", "help": "alone", "cost": "both"}


class Case:
    def __init__(self, squad=("detective",), asks=(), own=False, truth=TRUTH, **keeper):
        mystery = None if own else Mystery(BELL, truth, ("orrin", "tull"))
        self.table = GAME.new_table(Setup("spiralis", 1, squad, hosted=own, own_story=own, material=mystery))
        self.view = self.table.view
        self.events = []
        self.table.watcher = self.events.append
        self.quiet = {key: answer for key, answer in QUIET.items() if key not in asks}
        self.quiet |= {key.replace("_", "-"): answer for key, answer in keeper.items()}
        self.beat = None
        self.run()

    def run(self):
        while not self.view.ending:
            if not self.beat or not self.beat.request:
                self.beat = Beat(GAME.beat(self.table))
            elif isinstance(self.request, Shuffle):
                self.beat.answer(tuple(range(self.request.count)))
            elif self.request.key in self.quiet:
                self.beat.answer(self.quiet[self.request.key])
            else:
                break

    @property
    def request(self):
        return self.beat.request

    @property
    def question(self):
        return GAME.question(self.view, self.request, {"deduction": "own"})

    def __call__(self, *answers):
        """Answer in order: an option, Written words, or dice as a number or a tuple."""
        for answer in answers:
            answer = (answer,) if isinstance(answer, int) else answer
            assert self.request.allows(answer), f"{answer!r} does not answer {self.request}"
            self.beat.answer(answer)
            self.run()
        return self

    def rig(self, **values):
        """Between beats, set doom or the first Investigator's levels."""
        for what, value in values.items():
            self.table.emit(events.Corrected(what, value, "", "i1"))
        self.beat = None
        self.run()
        return self

    def level(self, stat, who="i1"):
        return self.view.investigator(who).levels[Stat(stat)]

    def last(self, kind):
        return next(event for event in reversed(self.events) if isinstance(event, kind))

    def count(self, kind):
        return sum(isinstance(event, kind) for event in self.events)

    def walk(self, *places):
        """Pass through scenes without rolling."""
        for place in places:
            self(f"go:{place}", "leave")
        return self

    def finale(self, doom=0, via=("tower", "harbor", "school", "cottage"), **wrong):
        self.walk(*via).rig(doom=doom, sanity=10, stamina=8, standing=6)
        return self("theory", *(wrong.get(riddle, TRUTH[riddle]) for riddle in Riddle), "commit")

    def asked(self):
        assert isinstance(self.request, Choose)
        return self.request.key, self.request.options


def says(text):
    return Written(text)
