"""The rules, as coroutines that read like the rulebook. docs/rulings.md settles what the text leaves open."""

from collections.abc import Awaitable, Callable

from companion.death_spiral.events.stage import GameEnded
from companion.death_spiral.material import Danger
from companion.death_spiral.rules import danger, discovery, muster, stages
from companion.death_spiral.rules.harm import Wiped
from companion.death_spiral.state import SquadTable
from companion.death_spiral.terms import STAGES, Phase


async def beat(table: SquadTable) -> None:
    try:
        await _BEATS[table.view.phase](table)
    except Wiped:
        _end(table, "defeat")


async def _close_stage(table: SquadTable) -> None:
    await stages.aftermath(table)
    if table.view.stage >= STAGES:
        _end(table, "victory")


def _end(table: SquadTable, ending: str) -> None:
    whole = table.secrets.mission.danger
    table.emit(GameEnded(ending, Danger(whole.name, whole.truth, (), (), victory=whole.victory, defeat=whole.defeat)))


_BEATS: dict[Phase, Callable[[SquadTable], Awaitable[None]]] = {
    Phase.MUSTER: muster.muster,
    Phase.AREA: stages.choose_area,
    Phase.MARCH: stages.march,
    Phase.SCENE: discovery.find_scene,
    Phase.DISCOVER: discovery.investigate,
    Phase.RESUPPLY: discovery.resupply,
    Phase.SECRET: discovery.add_secret,
    Phase.DEAL: danger.deal,
    Phase.FIGHT: danger.fight,
    Phase.AFTERMATH: _close_stage,
}
