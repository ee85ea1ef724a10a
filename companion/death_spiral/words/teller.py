"""The built-in narrator, away from the fighting: the briefing, the march, the scene and the epilogue."""

import re
from collections.abc import Sequence

from companion.death_spiral.events import deck, squad, stage
from companion.death_spiral.material import Danger
from companion.death_spiral.state import View
from companion.death_spiral.terms import Move, Specialty, Tier
from companion.death_spiral.words.fight import FightTeller
from companion.death_spiral.words.naming import nickname, place, where_fell
from companion.death_spiral.words.page import Page
from companion.engine import Event
from companion.narration.brief import Brief
from companion.narration.phrases import Phrases, sentence
from companion.text import listed

TRACES_IN_A_SCENE = 3
_ROLES = {specialty: f"the {specialty}" for specialty in Specialty} | {
    Specialty.HEAVY_WEAPONS: "the heavy gunner",
    Specialty.COMMS: "the radio operator",
}
_COMMON_START = re.compile(r"(The|An?|One|Two|Three|Four|Five|Six|Every|Each|Some\w*|Several|Bodies|There)\b")


def briefs(view: View, events: Sequence[Event], phrases: Phrases) -> list[Brief]:
    page = Page(view, events, phrases)
    fight = FightTeller(page)
    for event in events:
        fight.tell(event)
        _tell_march(page, event)
        _tell_discovery(page, event)
    fight.finish()
    page.end_paragraph()
    return page.briefs


def closer_look(view: View, phrases: Phrases) -> str:
    page = Page(view, (), phrases)
    return phrases.fresh(page.area.closer) or phrases.fresh(view.air) or page.stock("nothing-more")


def _tell_march(page: Page, event: Event) -> None:
    view, say, area = page.view, page.phrases.say, page.area
    match event:
        case stage.Briefed(orders, _, landing, rumor):
            page.mark("opening", matters=False)
            page.add(say(orders.briefing), fact="fixed")
            page.add(say(rumor), fact="fixed")
            page.end_paragraph()
            page.mark("opening")
            page.add(say(landing))
            for team in view.led_teams:
                mates = listed(mate.name for mate in team.mates)
                page.add(
                    page.stock("muster", leader=team.leader.name, role=_ROLES[team.specialty], names=mates),
                    fact="fixed",
                )
            page.quirk(1)
        case stage.Rolled(team, Move.LEAD, tier=tier):
            slots = page.of_team(team)
            page.mark("area", matters=False)
            page.add(page.stock("set-out", **slots), f"The squad sets out for {slots['area']}.")
            page.add(say(area.far if view.far else area.hard) or page.stock("far" if view.far else "hard"))
            if tier is not Tier.FULL:
                trouble = "mishap" if tier is Tier.PARTIAL else "trap"
                page.add(say(getattr(area, trouble)) or page.stock(trouble))
        case stage.CommsChanged(reason=Move.LEAD):
            page.add(page.stock("guided"), "Command talks the squad through it by radio.")
        case stage.Arrived():
            page.end_paragraph()
            page.mark("area")
            name = place(area.name)
            if area.glimpse:
                page.add(
                    say(area.arrival) or page.stock("arrive", area=name), f"The squad reaches {name}. {area.arrival}"
                )
            else:  # the player has just described it
                page.add(page.stock("arrive", area=name), f"The squad reaches {name}. {area.arrival}".strip())
            page.add(page.phrases.fresh(view.air))
            page.quirk(2)
        case squad.Joined(soldier, team=team) if view.stage:
            page.add(page.stock("recruit", **page.of_team(team) | page.of_soldier(view.soldiers[soldier])))
        case squad.ArmorFixed(soldier):
            page.add(page.stock("armor-fixed", **page.of_soldier(view.soldiers[soldier])))
        case squad.VehicleChanged(_, True):
            page.add(page.stock("vehicle-fixed"))
        case squad.Healed(team):
            page.add(page.fresh_stock("healed", name=page.leaders[team].name))
        case stage.DangerEnded():
            page.mark("lull", matters=False)
            page.add(page.phrases.pick(view.signs.lulls) or page.stock("lull"))
            lost = [dead.name for dead in view.fallen if dead.died == view.stage]
            if lost:
                page.add(page.stock("mourning", names=listed(lost), area=place(area.name)))
            elif view.fallen and page.phrases.one_in(2):
                dead = page.phrases.luck.pick(view.fallen)
                page.add(page.fresh_stock("missing", **page.of_soldier(dead) | {"area": where_fell(view, dead)}))
            else:
                page.quirk(1)
        case stage.GameEnded(ending, danger):
            _epilogue(page, ending == "victory", danger)


def _tell_discovery(page: Page, event: Event) -> None:
    phrases, area = page.phrases, page.area
    match event:
        case stage.SceneFound(_, traces):
            page.mark("scene")
            page.add(phrases.say(area.scene) or page.stock("scene"))
            for number, trace in enumerate(traces[:TRACES_IN_A_SCENE]):
                if told := phrases.fresh([trace]):
                    page.add(_farther_on(page, told, number) if number else told, told)
        case stage.Rolled(team, Move.SEARCH, tier=tier):
            page.mark("discovery", matters=False)
            page.add(page.stock(f"search-{tier}", **page.of_team(team)))
            page.add(phrases.fresh(area.closer))
        case stage.CommsChanged(reason=Move.DISCOVER):
            page.add(page.stock("analysis"))
        case deck.Discovered(team, card, suggestion):
            detail, slots = card.detail, page.of_team(team)
            page.mark("discovery", matters=not suggestion)
            page.add(phrases.fresh([detail.trace]))
            if suggestion:
                page.add(page.stock("finding", **slots), f"{slots['team']} works out something about the enemy.")
                page.add(phrases.say(detail.look))
            plain = f"The squad's name for this trait of the enemy is {card.name}. {'' if suggestion else detail.look}"
            page.add(page.stock("named", **slots, card=card.name), sentence(plain.strip()), "reveal", card.name)
            if nickname(card):
                page.add(page.stock("nicknamed", **slots, thing=nickname(card)), "")
            if card.weakness:
                page.add(phrases.say(detail.weakness) or page.stock("weakness", **slots))
            elif card.strong:
                page.add(page.stock("no-weakness", **slots))
        case deck.SecretsAdded(omen=omen):
            page.mark("lull", matters=False)
            page.add(phrases.say(omen) or page.stock("omen"))


def _farther_on(page: Page, trace: str, number: int) -> str:
    """Move the eye from one trace to the next, where the sentence opens in a way that allows it."""
    if not _COMMON_START.match(trace):
        return trace
    trace = re.sub(r"^The dead\b(?! (man|woman))", "more of the dead" if number == 1 else "others", trace)
    return f"{page.stock('also')} {trace[0].lower()}{trace[1:]}".strip()


def _epilogue(page: Page, won: bool, danger: Danger) -> None:
    view, say = page.view, page.phrases.say
    assert view.orders
    page.end_paragraph()
    page.mark("ending")
    page.add(say(view.orders.won if won else view.orders.lost) or page.stock("won" if won else "lost"))
    page.add(say(danger.victory if won else danger.defeat))
    page.end_paragraph()

    page.mark("ending", matters=False)
    page.add(f"The file, when there is one, is headed “{danger.name}”.", fact="fixed")
    page.add(say(danger.truth), fact="fixed")
    page.end_paragraph()

    page.mark("ending", matters=False)
    living = [soldier.name for soldier in view.living]
    if living:
        page.add(f"{listed(living)} {'comes' if len(living) == 1 else 'come'} home.", fact="fixed")
    graves: dict[str, list[str]] = {}
    for dead in view.fallen:
        graves.setdefault(where_fell(view, dead), []).append(dead.name)
    for where, names in graves.items():
        page.add(f"{listed(names)} died at {where}.", fact="fixed")
    closing = "all-home" if not graves else "some-home" if living else "none-home"
    page.add(page.stock(closing, world=view.world), fact="fixed")
