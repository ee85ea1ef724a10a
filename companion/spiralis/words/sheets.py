"""What a player can look at: the status, the Investigators, the casebook and the story so far."""

from companion.display import Sheet
from companion.narration.phrases import capital, sentence
from companion.spiralis.terms import Phase, Riddle, Stat
from companion.spiralis.view import Investigator, View
from companion.spiralis.words import facts, naming
from companion.text import counted, listed

LOOKS = {
    "casebook": "each riddle's possible answers and clues, then people, leads and rituals",
    "clues": "the clues alone",
    "suspects": "the suspects, and what is said of them",
    "leads": "the open leads",
    "people": "everyone you have met",
    "rituals": "the rituals found, and what they need",
    "sheets": "the Investigators",
    "removed": "the Investigators who are gone",
}


def status(view: View) -> Sheet:
    if view.phase is Phase.THEORY:
        return _clues(view, view.to_name[0]) if view.to_name else _theory(view)
    rows = [(each.name, _calling(each), *naming.levels(each)) for each in view.living]
    notes = (
        [f"{view.ally.name} ({view.ally.expertise}): {counted(view.ally.favors, 'favor')} left"] if view.ally else []
    )
    if view.riddles and view.phase is not Phase.FINALE:
        full = [clue.about for clue in view.clues.values() if clue.fits]
        notes.append("Full clues: " + ", ".join(f"{riddle} {full.count(riddle)}" for riddle in Riddle))
    title = naming.progress(view) + (f" · {naming.doom(view)}" if view.limit else "")
    return Sheet(title, rows=tuple(rows), notes=tuple(notes))


def _calling(investigator: Investigator) -> str:
    lost = [die.title() for die in sorted(investigator.lost_dice)]
    return investigator.profession + (f" (no {listed(lost, 'or')} die)" if lost else "")


def look(view: View, name: str) -> list[Sheet]:
    match name:
        case "casebook":
            return casebook(view)
        case "clues":
            return _evidence(view) or [Sheet("Clues", notes=("None yet.",))]
        case "suspects":
            return [_candidates(view, Riddle.WHO) if view.riddles else Sheet("Suspects", notes=("None yet.",))]
        case "leads":
            return [_leads(view)]
        case "people":
            return [_people(view)]
        case "rituals":
            return [_rituals(view)]
        case "removed":
            gone = [(each.name, each.profession, naming.FATES[each.removed]) for each in view.party if each.removed]
            return [Sheet("The removed", rows=tuple(gone), notes=() if gone else ("Nobody, so far.",))]
    return [_sheet(each) for each in view.living] or [Sheet("Investigators", notes=("None.",))]


def casebook(view: View) -> list[Sheet]:
    sheets = []
    for riddle in (*Riddle, None):
        if riddle and riddle in view.riddles:
            sheets.append(_candidates(view, riddle))
        if (clues := _clues(view, riddle)).rows:
            sheets.append(clues)
    sheets += [sheet for sheet in (_people(view), _leads(view), _rituals(view)) if sheet.rows]
    if view.solutions:
        sheets.append(Sheet("The truth", notes=tuple(facts.solved(view, solution) for solution in view.solutions)))
    return sheets or [Sheet("Casebook", notes=("Empty, so far.",))]


def _evidence(view: View) -> list[Sheet]:
    return [sheet for riddle in (*Riddle, None) if (sheet := _clues(view, riddle)).rows]


def _sheet(investigator: Investigator) -> Sheet:
    def die(source: str) -> str:
        return "lost" if source in investigator.lost_dice else "d6"

    rows = (
        ("Name", die("name"), "anything within human ability"),
        ("Profession", die("profession"), naming.EXPERTISE[investigator.expertise]),
        *((stat.label, f"d{investigator.dice[stat]}", f"level {investigator.levels[stat]}") for stat in Stat),
    )
    title = f"{investigator.name}, {investigator.profession} ({investigator.pronouns})"
    return Sheet(title, rows=rows, notes=(investigator.motive,) if investigator.motive else ())


def _candidates(view: View, riddle: Riddle) -> Sheet:
    posed = view.riddles[riddle]
    rows = tuple((", ".join(filter(None, (capital(each.name), each.role))), each.known) for each in posed.candidates)
    rumors = tuple(f"Rumor: {rumor.text}" for rumor in view.rumors if riddle is Riddle.WHO)
    return Sheet(f"{riddle.label}: {posed.ask}", rows=rows, notes=rumors)


def _clues(view: View, riddle: Riddle | None) -> Sheet:
    clues = sorted((clue for clue in view.clues.values() if clue.about is riddle), key=lambda clue: not clue.fits)
    rows = tuple((capital(clue.name), naming.reading(clue)) for clue in clues)
    title = f"Clues that bear on {riddle}" if riddle else "From the Keeper"
    return Sheet(title, rows=rows, notes=() if rows else ("You have none, and must guess.",))


def _theory(view: View) -> Sheet:
    rows = tuple((posed.ask, capital(posed.name(view.theory[riddle]))) for riddle, posed in view.riddles.items())
    return Sheet(f"Your theory · {naming.doom(view)}", rows=rows)


def _leads(view: View) -> Sheet:
    rows = tuple((lead.name, lead.hint, f"bears on {listed(lead.about)}") for lead in view.leads)
    return Sheet("Open leads", rows=rows, notes=() if rows else ("None.",))


def _people(view: View) -> Sheet:
    rows = [(each.name, each.role, each.place) for each in view.met]
    if view.ally:
        rows.append((view.ally.name, view.ally.role, "with you"))
    return Sheet("People met", rows=tuple(rows), notes=() if rows else ("Nobody yet.",))


def _rituals(view: View) -> Sheet:
    rows = []
    for name, spell in view.spells.items():
        state = "cast" if name in view.cast else "ready" if name in view.tools else "tools not found"
        needs = f"Tome: {spell.tome}. Tools: {spell.tools}. Time: {spell.time}."
        rows.append((f"{name} ({state})", f"{sentence(naming.effect(spell))} {needs}"))
    rows += [("No tome yet", capital(tools)) for name, tools in view.tools.items() if name not in view.spells]
    return Sheet("Rituals", rows=tuple(rows), notes=() if rows else ("None found.",))


def recap(view: View) -> list[str]:
    story = [naming.mild(view.opening)]
    if view.living:
        story.append(f"On the case: {listed(f'{each.name} ({each.profession})' for each in view.living)}.")
    story += [f"{each.name} is {naming.FATES[each.removed]}." for each in view.party if each.removed]
    if places := [scene.name for scene in view.scenes if scene.name]:
        full = counted(sum(bool(clue.fits or not clue.about) for clue in view.clues.values()), "full clue")
        story.append(f"So far: {listed(places)}. The casebook holds {full}. {naming.doom(view)}.")
    if view.ending:
        story.append(f"{naming.ENDINGS[view.ending]}.")
    return [paragraph for paragraph in story if paragraph]
