"""A mystery that fits the casebook, made up from the view alone, for an adviser that must not peek.

It has the usual shape of a case and none of the words, so it works for a pack's case as well as for ours.
"""

from companion.engine import Luck, Setup
from companion.spiralis.material import (
    Ally,
    Approach,
    Case,
    Clue,
    Entity,
    Finding,
    Peril,
    Place,
    Reason,
    Remedy,
    Ritual,
    Rival,
    Site,
    Suspect,
)
from companion.spiralis.mystery import RUMORS, Mystery
from companion.spiralis.terms import Kind, Power, Profession, Riddle, Stat
from companion.spiralis.view import Secrets, View

_PLACES, _ANSWERS, _SUSPECTS, _OMENS = 8, 3, 4, 5


def imagine(view: View, luck: Luck) -> Secrets:
    setup = Setup("spiralis", 0, tuple(view.squad), (), view.temper, view.hosted, view.own_story)
    if view.own_story:
        return Secrets(setup, None)
    answers = {riddle: _answers(view, riddle) for riddle in Riddle}
    places = _places(view, luck, answers)
    who, what, why, where, how = answers.values()
    case = Case(
        view.title or "A case",
        "",
        tuple(Suspect(id, id) for id in who),
        tuple(Entity(id, id) for id in what),
        tuple(Reason(id, id) for id in why),
        tuple(Site(id, id) for id in where),
        tuple(Remedy(id, id, _approach(luck)) for id in how),
        places,
        omens=("",) * _OMENS,
        ally=Ally("an ally", luck.pick(tuple(Profession))),
        rival=Rival("a rival"),
        ritual=_rituals(view, luck, [place.id for place in places[len(view.scenes) :]]),
    )
    heard = [rumor.suspect for rumor in view.rumors]
    rumors = [*heard, *luck.shuffled(id for id in who if id not in heard)][:RUMORS]
    truth = {riddle: luck.pick(_standing(view, riddle, ids)) for riddle, ids in answers.items()}
    return Secrets(setup, Mystery(case, truth, tuple(rumors)))


def _answers(view: View, riddle: Riddle) -> list[str]:
    if riddle in view.riddles:
        return [candidate.id for candidate in view.riddles[riddle].candidates]
    seen = list(dict.fromkeys(id for clue in view.clues.values() if clue.about is riddle for id in clue.fits))
    return [*seen, *(f"unknown {n}" for n in range(len(seen), _SUSPECTS if riddle is Riddle.WHO else _ANSWERS))]


def _standing(view: View, riddle: Riddle, ids: list[str]) -> list[str]:
    if view.judged.get(riddle):
        return [view.theory[riddle]]
    for clue in view.clues.values():
        if clue.about is riddle and clue.fits:
            ids = [id for id in ids if id in clue.fits]
    if riddle is Riddle.HOW:
        return [id for id in ids if view.may_work(id)]
    return [id for id in ids if riddle not in view.judged or id != view.theory[riddle]]


def _approach(luck: Luck) -> Approach:
    return Approach("", luck.pick(tuple(Stat)), tuple(luck.shuffled(Profession)[: 1 + luck.below(2)]))


def _places(view: View, luck: Luck, answers: dict[Riddle, list[str]]) -> tuple[Place, ...]:
    """Those visited, then the open leads, then some not yet heard of."""
    unheard = [f"unknown {n}" for n in range(len(view.scenes) + len(view.leads), _PLACES)]

    def clue(name: str, about: Riddle | None, vital: bool) -> Clue:
        about = about or luck.pick(tuple(Riddle))
        ids = luck.shuffled(answers[about])
        findings = tuple(Finding(tuple(part), "") for part in (ids[: len(ids) // 2], ids[len(ids) // 2 :]) if part)
        opens = tuple(luck.shuffled(unheard)[:2]) if vital else ()
        return Clue(name, about, "", findings, (_approach(luck), _approach(luck)), opens=opens)

    def unseen(id: str, about: tuple[Riddle | None, ...]) -> tuple[Clue, ...]:
        return tuple(clue(f"{id}/{n}", riddle, n == 0) for n, riddle in enumerate(about))

    def peril() -> Peril:
        return Peril("", "", (_approach(luck), _approach(luck)))

    places = []
    for scene in view.scenes:
        known = {
            each.name: clue(each.name, each.about, False) for each in view.clues.values() if each.place == scene.name
        }
        for task in view.tasks if scene is view.scenes[-1] else ():
            if task.kind is Kind.CLUE:
                known[task.name] = clue(task.name, task.about, task.vital)
        places.append(
            Place(
                scene.place, scene.name, "", tuple(known.values()) or unseen(scene.place, (None, None)), peril=peril()
            )
        )
    ahead = [(lead.id, lead.about) for lead in view.leads], [(id, (None, None)) for id in unheard]
    for id, about in (*ahead[0], *ahead[1]):
        places.append(Place(id, id, "", unseen(id, about), peril=peril() if places and luck.below(2) else None))
    return tuple(places)


def _rituals(view: View, luck: Luck, ahead: list[str]) -> tuple[Ritual, ...]:
    def somewhere() -> str:
        return luck.pick(ahead) if ahead else ""

    known = [
        Ritual(name, spell.power, "", "", "", "" if name in view.tools else somewhere(), "", stat=spell.stat)
        for name, spell in view.spells.items()
    ]
    others = [power for power in Power if all(ritual.power is not power for ritual in known)]
    return (*known, *(Ritual(power, power, "", somewhere(), "", somewhere(), "") for power in others))
