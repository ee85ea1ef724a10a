"""Making the squad."""

from collections.abc import Iterable

from companion.death_spiral.events.squad import Joined, TeamFormed
from companion.death_spiral.events.stage import Advanced, Briefed
from companion.death_spiral.material import Quirk, Recruit
from companion.death_spiral.playsheets import PLAYSHEETS, QUICK_START, STARTERS, spreads, stats_of
from companion.death_spiral.rules.describing import unique
from companion.death_spiral.state import SquadTable
from companion.death_spiral.terms import DONE, SQUAD, SUGGESTED, Phase, Specialty
from companion.engine import Choose, Written, choose


async def muster(table: SquadTable) -> None:
    view, mission = table.view, table.secrets.mission
    if view.preset or await choose("start", SQUAD, ("quick", "build")) == "quick":
        for specialty in view.preset or QUICK_START:
            _form_team(table, specialty, _next_leader(table), PLAYSHEETS[specialty].spread)
    else:
        await _build(table)
    world, danger = mission.world, mission.danger
    table.emit(Briefed(mission.orders, world.name, world.landing, danger.rumor, world.air, danger.signs))
    table.emit(Advanced(Phase.AREA))


async def _build(table: SquadTable) -> None:
    teams = table.view.teams
    while free := tuple(specialty.value for specialty in STARTERS if specialty not in teams):
        chosen = await choose("specialty", SQUAD, (*free, DONE) if teams else free)
        if chosen == DONE:
            return
        specialty, leader = Specialty(chosen), _next_leader(table)
        name = await Choose("leader-name", SQUAD, (SUGGESTED,), (specialty, leader.name), writable=True)
        if isinstance(name, Written):
            leader = Recruit(name.text, await choose("pronouns", SQUAD, ("they", "she", "he"), name.text))
        _form_team(table, specialty, leader, await choose("stats", SQUAD, spreads(specialty), (specialty, leader.name)))


def _next_leader(table: SquadTable) -> Recruit:
    return table.secrets.mission.stock.leaders[len(table.view.teams)]


def _form_team(table: SquadTable, specialty: Specialty, leader: Recruit, spread: str) -> None:
    sheet, team = PLAYSHEETS[specialty], specialty.value
    table.emit(Joined(f"{team}-leader", _unused(table, leader.name), leader.pronouns, team))
    mates = tuple(enlist(table, name.lower(), Recruit(name, pronouns), team) for name, pronouns in sheet.squadmates)
    stats, comms = stats_of(specialty, spread), table.view.comms + sheet.comms
    table.emit(TeamFormed(specialty, f"{team}-leader", mates, stats, specialty is Specialty.DRIVER, comms))


def enlist(table: SquadTable, soldier: str, recruit: Recruit, team: str) -> str:
    quirks = table.secrets.mission.stock.quirk
    number = len([other for other in table.view.soldiers if not other.endswith("-leader")])
    quirk = quirks[number] if number < len(quirks) else Quirk()
    table.emit(Joined(soldier, _unused(table, recruit.name), recruit.pronouns, team, quirk))
    return soldier


def _unused(table: SquadTable, name: str) -> str:
    taken: Iterable[str] = (soldier.name for soldier in table.view.soldiers.values())
    return unique(name, taken)
