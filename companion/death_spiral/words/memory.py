"""What a narrator may remember."""

from companion.death_spiral.state import Soldier, View
from companion.death_spiral.words.naming import cause_name, role, team_name, thing, where_fell
from companion.narration.brief import Memory, Person


def memory(view: View) -> Memory:
    return Memory(
        setting="military science-fiction horror",
        mission=f"{view.orders.title}, on {view.world}. {view.orders.briefing}" if view.orders else "",
        places=tuple(area.name for area in view.areas),
        here=view.areas[-1].arrival if view.areas else "",
        known=tuple(f"{card.name}: {card.detail.look}".rstrip(": ") for card in view.cards.values()),
        cast=tuple(_person(view, soldier) for soldier in view.soldiers.values()),
    )


def _person(view: View, soldier: Soldier) -> Person:
    post = role(soldier) if soldier.rank else f"in {team_name(view, soldier.team)}"
    fate = ""
    if soldier.died:
        killer = thing(view.cards[soldier.cause]) if soldier.cause in view.cards else cause_name(view, soldier.cause)
        fate = f"killed by {killer} at {where_fell(view, soldier)}"
    return Person(soldier.name, post, soldier.pronouns, soldier.quirk.habit, bool(soldier.rank), fate, soldier.out)
