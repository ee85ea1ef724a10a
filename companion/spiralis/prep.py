"""A case on paper: the Keeper's pages."""

from collections.abc import Iterator

from companion.content import Prose, Temper
from companion.display import Sheet
from companion.engine import Setup
from companion.narration.phrases import capital, sentence
from companion.prep.booklet import TICK, Block, Box, Map, Page, Rolls, Stop, Subhead, Text, box, page
from companion.scenes.prompt import Voice, joined
from companion.spiralis import between, clock, finale, handouts, investigation
from companion.spiralis.game import GAME
from companion.spiralis.material import Ally, Clue, Person, Place, Rival, Suspect
from companion.spiralis.mystery import Mystery, fill
from companion.spiralis.scenes import approach_text, dice, outsiders, price, stock
from companion.spiralis.terms import Ending, Riddle, Stat
from companion.spiralis.words.naming import ENDINGS
from companion.text import listed


def pages(setup: Setup, voice: Voice) -> tuple[str, list[Page]]:
    mystery: Mystery = setup.material
    writer = _Writer(mystery, voice)
    own = [writer.truth(setup), *writer.cast(), writer.chart(), writer.places(), writer.finale(), writer.tables()]
    return mystery.case.name, [*own, writer.slips(), *handouts.pages(mystery.case, setup, voice)]


class _Writer:
    def __init__(self, mystery: Mystery, voice: Voice) -> None:
        self.mystery, self.case, self.voice = mystery, mystery.case, voice
        self.numbers = {place.id: number for number, place in enumerate(self.case.place, 1)}

    def say(self, prose: Prose) -> str:
        return self.mystery.told(self.voice.say(prose))

    def where(self, id: str) -> str:
        return f"{self.case.at(id).name} ({self.numbers[id]})"

    def found(self, clue: Clue) -> str:
        """The evidence, or if its topic is kept out, what it shows."""
        finding = self.mystery.finding(clue)
        return self.say(finding.text) or self.say(finding.means)

    def rules_out(self, clue: Clue) -> str:
        fits = self.mystery.finding(clue).fits
        return "; ".join(answer.name for answer in self.case.answers(clue.about) if answer.id not in fits)

    def truth(self, setup: Setup) -> Page:
        case, mystery, say = self.case, self.mystery, self.say
        rows = tuple(
            (
                case.asking(riddle).ask,
                capital(mystery.answer(riddle).name),
                joined(
                    *(f"{self._means(clue)} ({self.numbers[at.id]})" for at, clue in case.clues if clue.about is riddle)
                ),
            )
            for riddle in Riddle
        )
        return page(
            case.name,
            box("The opening", Text(joined(sentence(case.setting), say(case.opening)), aloud=True)),
            box(
                "The truth",
                Text(joined(say(mystery.reason.truth), say(mystery.entity.truth))),
                Sheet("", ("Riddle", "Answer", "What the clues show (and where)"), rows),
            ),
            box(
                "Running it",
                Text(
                    f"Hand over the suspects and begin at {case.place[0].name}. After each of the first four scenes, "
                    "hand over the next riddle. The players pick each scene from the leads that they have. After about "
                    "six, they name a theory and you turn to the finale."
                ),
            ),
            box(
                f"The clock: {case.clock}",
                Text(" ".join(TICK * clock.SEGMENTS[Temper.FAIR])),
                *map(Text, GAME.topics()["doom"].text),
            ),
            Rolls("Omens, in order as the clock fills", tuple(self.voice.allowed(case.omens))),
            intro=f"Seed {setup.seed}. Passages with a bar beside them are for reading aloud.",
        )

    def _means(self, clue: Clue) -> str:
        return self.say(self.mystery.finding(clue).means) or sentence(clue.name)

    def cast(self) -> list[Page]:
        others = [*self.case.witness, *outsiders(self.case)]
        return [
            page("The cast: suspects", *map(self._person, self.case.suspect)),
            page("The cast: everyone else", *map(self._person, others)),
        ]

    def _person(self, person: Person | Ally | Rival) -> Box:
        say = self.say
        about = joined(*(sentence(say(words)) for words in (person.role, person.manner)))
        blocks = [Text(about), Text(sentence(say(person.want)), "Wants.")]
        if isinstance(person, Person):
            homes = (self.where(place.id) for place in self.case.place if place.person == person.id)
            blocks.append(Text(listed(homes), "Found at."))
        match person:
            case Suspect():
                guilty = person is self.mystery.culprit
                tag = "the culprit" if guilty else "innocent suspect"
                blocks += [
                    Text(say(person.known)),
                    Text(say(person.rumor), "Rumor."),
                    Text(
                        say(person.evasion if guilty else person.alibi),
                        f"Pressed (rolls {dice(between.SUSPECT_DICE)}).",
                    ),
                    Text("" if guilty else say(person.wronged), "If accused."),
                ]
            case Ally():
                tag = f"ally ({person.profession})"
                blocks += [
                    Text(say(person.joins), "After scene 1.", True),
                    Text(say(person.leaves), f"After {investigation.FAVORS} favors."),
                ]
            case Rival():
                tag = f"rival, who rolls {dice(investigation.RIVAL_DICE)}"
                blocks += [
                    Text(say(person.arrives), "Once, at a clue that is not vital.", True),
                    Text(say(person.beaten), "Beaten."),
                    Text(say(person.wins), "Winning."),
                ]
            case _:
                tag = "witness"
        return box(
            person.name, *(blocks if any(block.text for block in blocks) else [Text("Yours to describe.")]), tag=tag
        )

    def chart(self) -> Page:
        names = {person.id: person.name for person in self.case.people}
        stops = tuple(
            Stop(
                place.name,
                (
                    *([names[place.person]] if place.person else []),
                    *(f"{'●' if clue.vital else '○'} {clue.name}: {clue.about}" for clue in place.clue),
                    *([f"▲ {place.peril.name}"] if place.peril else []),
                ),
                tuple(dict.fromkeys(self.numbers[id] - 1 for clue in place.clue for id in clue.opens)),
            )
            for place in self.case.place
        )
        key = "Start at 1. Arrows are leads. ● is a vital clue, which opens them. ○ is another clue. ▲ is a peril."
        return page("Map of clues and leads", Map(stops), intro=key)

    def places(self) -> Page:
        boxes = (box(f"{n}. {place.name}", *self._place(place)) for n, place in enumerate(self.case.place, 1))
        return page("The places", *boxes, layout="roomy")

    def _place(self, place: Place) -> Iterator[Block]:
        say = self.say
        yield Text(joined(say(place.arrival), "" if place.peril else say(place.meeting)), aloud=True)
        if peril := place.peril:
            yield Subhead(f"Peril: {peril.name}")
            yield Text(say(peril.text), aloud=True)
            yield from (Text(approach_text(way), "Try.") for way in peril.approach)
            yield Text(say(peril.passed), "4 or more.")
            yield Text(say(peril.cost), "1 to 3.")
            yield Text(say(peril.failed), "Failed.")
            yield Subhead("Once past it")
            yield Text(say(place.meeting), aloud=True)
        yield Text(joined(*map(say, place.closer)), "A closer look.")
        yield Text(say(place.question), "Ask.")
        for ritual in self.case.ritual:
            things = [
                thing
                for at, thing in ((ritual.tome_at, ritual.tome), (ritual.tools_at, ritual.tools))
                if at == place.id
            ]
            yield Text(sentence("; ".join(things)), f"For {ritual.name}.")
        for clue in place.clue:
            yield Subhead(f"{clue.name} · {clue.about}{' · vital' * clue.vital}")
            yield from (Text(approach_text(way), "Try.") for way in clue.approach)
            leads = f"Leads: {listed(map(self.where, clue.opens))}." if clue.opens else ""
            yield Text(joined(say(clue.bare), leads), "Any result.")
            out = self.rules_out(clue)
            yield Text(joined(self.found(clue), f"(Rules out: {out}.)" if out else ""), "4 or more.")
            yield Text(joined(say(clue.cosmic), say(self.mystery.finding(clue).means)), "A top face.")
            yield Text(say(clue.lost), "Failed.")

    def finale(self) -> Page:
        case, mystery, say = self.case, self.mystery, self.say
        sites = (Text(say(site.empty), f"If they try {site.name}.") for site in case.site if site is not mystery.site)
        remedies = (
            Text(
                joined(approach_text(each.approach), say(each.works if each is mystery.remedy else each.fails)),
                f"{each.name}: {'works' if each is mystery.remedy else 'fails'}.",
            )
            for each in case.remedy
        )
        fates = (
            Text(fill(self.voice.say(getattr(case.epilogues, stat)), name="the Investigator"), f"{stat.label}.")
            for stat in Stat
        )
        return page(
            "The finale",
            box("How it runs", *map(Text, GAME.topics()["finale"].text)),
            box(f"Where: {mystery.site.name}", *sites, Text(say(mystery.site.arrival), aloud=True)),
            box(
                f"Who and why: {mystery.culprit.name}",
                Text(say(mystery.culprit.unmasked), aloud=True),
                Text(
                    f"{dice(finale.SHAKEN)} against the right reason, or else {dice(finale.RESOLUTE)}. "
                    f"Add a d{finale.FOREWARNED} if the theory names the wrong culprit.",
                    "The culprit rolls.",
                ),
                Text(say(mystery.reason.appeal), "The right appeal."),
                Text(say(mystery.reason.yields), "If it wins.", True),
            ),
            box(
                f"What: {mystery.entity.name}",
                Text(say(mystery.entity.appears), aloud=True),
                Text("All make a Sanity Check."),
            ),
            box("How", *remedies),
            box("Endings", *(Text(say(getattr(case.endings, each)), f"{ENDINGS[each]}.", True) for each in Ending)),
            box("When a Stat falls to 1", *fates),
        )

    def tables(self) -> Page:
        case, say = self.case, self.say
        rituals = (
            box(
                ritual.name,
                Text(f"{capital(ritual.tome)}, at {self.where(ritual.tome_at)}.", "Tome."),
                Text(f"{capital(ritual.tools)}, at {self.where(ritual.tools_at)}.", "Tools."),
                Text(sentence(ritual.time), "Time."),
                Text(price(ritual)),
                Text(say(ritual.cast), aloud=True),
                tag=f"{ritual.power} ritual",
            )
            for ritual in case.ritual
        )
        tables: dict[str, list[Prose]] = {
            **{f"A cost to {stat.label}": [each.read for each in stock().cost if each.stat is stat] for stat in Stat},
            "A glimpse": [each.read for each in stock().glimpse],
        }
        rolls = (Rolls(title, tuple(self.voice.allowed(lines))) for title, lines in tables.items())
        return page("Rituals and tables", *rituals, *rolls, layout="columns")

    def slips(self) -> Page:
        slips = (
            box(capital(clue.name), Text(self.say(clue.bare)), Text(self.found(clue)), tag=place.name)
            for place, clue in self.case.clues
        )
        intro = "Cut along the dashes. Hand one over when its clue is read with a 4 or more."
        return page("Clue handouts", *slips, layout="slips", intro=intro)
