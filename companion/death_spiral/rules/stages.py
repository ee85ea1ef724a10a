"""How every stage opens and closes."""

from companion.death_spiral.events.deck import Duplicated
from companion.death_spiral.events.squad import Healed, Returned, Transferred
from companion.death_spiral.events.stage import (
    Advanced,
    AreaChosen,
    Arrived,
    DangerEnded,
    Described,
    Offered,
    RouteChosen,
    StageBegan,
    StageRolled,
)
from companion.death_spiral.material import Area
from companion.death_spiral.rules import spends, support
from companion.death_spiral.rules.danger import shuffled_deck
from companion.death_spiral.rules.describing import areas_for, name_and_text
from companion.death_spiral.rules.harm import hit_team, lose_comms
from companion.death_spiral.rules.rolls import roll_for
from companion.death_spiral.state import SquadTable, Suggestion, Team
from companion.death_spiral.terms import (
    COMMS,
    DONE,
    HIT,
    MAX_SQUADMATES,
    MISHAP,
    STAGES,
    TRAP,
    Move,
    Phase,
    Specialty,
    Spend,
    Stat,
    Tier,
)
from companion.engine import HOST, Choose, Roll, Written, choose


async def choose_area(table: SquadTable) -> None:
    view = table.view
    for soldier in view.soldiers.values():
        if soldier.out:
            table.emit(Returned(soldier.id))
    point = await choose("point", HOST, tuple(team.id for team in view.led_teams))
    table.emit(StageBegan(view.stage + 1, point))

    areas = {f"area-{n}": area for n, area in enumerate(areas_for(table.secrets.mission, view), 1)}
    table.emit(Offered(tuple(Suggestion(key, area.name, area.glimpse) for key, area in areas.items())))
    answer = await Choose("area", point, tuple(areas), writable=True)
    if isinstance(answer, Written):
        name, text = await name_and_text(point, answer.text, "area")
        table.emit(AreaChosen(Area(name, arrival=text), own_words=True))
        if text:
            table.emit(Described(point, text))
    else:
        table.emit(AreaChosen(areas[answer]))
    table.emit(RouteChosen(await choose("route", HOST, ("far", "hard")) == "far"))
    await _regroup(table, point)
    table.emit(Advanced(Phase.MARCH))


async def _regroup(table: SquadTable, seat: str) -> None:
    view = table.view
    for stray in [mate for team in view.teams.values() if not team.led for mate in team.mates]:
        if room := spends.with_room(view):
            table.emit(Transferred(stray.id, await choose("join", seat, room, stray.id)))
    while len(teams := view.led_teams) > 1:
        chosen = await choose("exchange", seat, (DONE, *[mate.id for team in teams for mate in team.mates]))
        if chosen == DONE:
            return
        old = view.soldiers[chosen].team
        new = view.teams[await choose("join", seat, tuple(team.id for team in teams if team.id != old), chosen)]
        if len(new.mates) >= MAX_SQUADMATES:
            table.emit(Transferred(await choose("swap", seat, tuple(mate.id for mate in new.mates), chosen), old))
        table.emit(Transferred(chosen, new.id))


async def march(table: SquadTable) -> None:
    view = table.view
    (die,) = await Roll("stage-roll", HOST, (6,))
    table.emit(StageRolled(die, danger := die < view.stage))
    await _lead_the_squad(table, view.teams[view.point])
    table.emit(Arrived())
    table.emit(Advanced(Phase.DEAL if danger else Phase.SCENE))


async def _lead_the_squad(table: SquadTable, team: Team) -> None:
    view = table.view
    tier = await roll_for(table, team, Move.LEAD)
    if tier is Tier.PARTIAL:
        if await choose("lead-price", team.id, (HIT, COMMS) if view.comms else (HIT,)) == COMMS:
            lose_comms(table, 1, Move.LEAD)
        else:
            await hit_team(table, team, MISHAP)
    elif tier is Tier.MISS:
        others = tuple(other.id for other in view.led_teams if other is not team)
        caught = [team, view.teams[await choose("trapped", team.id, others)]] if others else [team]
        for victim in caught:
            await hit_team(table, victim, TRAP)


async def aftermath(table: SquadTable) -> None:
    view = table.view
    if fought := view.kinds[-1]:
        await _patch_up(table)
        table.emit(DangerEnded())
    team = view.specialist(Specialty.MEDIC) or view.led_teams[0]
    while supplies := spends.affordable(view, (Spend.EMERGENCY_SUPPLIES,)):
        if await choose("supplies", team.id, (*supplies, DONE)) == DONE:
            break
        await spends.call_for(table, team, Spend.EMERGENCY_SUPPLIES)
    if view.stage < STAGES:
        if fought:
            table.emit(Duplicated((await shuffled_deck(view, "duplicate"))[: view.players]))
        table.emit(Advanced(Phase.AREA))


async def _patch_up(table: SquadTable) -> None:
    view = table.view
    medic = view.specialist(Specialty.MEDIC)
    while medic and medic.support:
        wounds = tuple(f"{team.id}/{stat}" for team in view.led_teams for stat in team.wounds)
        if (chosen := await choose("heal", medic.id, (*wounds, DONE))) == DONE:
            return
        team, stat = chosen.split("/")
        support.gain(table, medic, -1, "heal")
        table.emit(Healed(team, Stat(stat), max(0, view.teams[team].wounds.get(Stat(stat), 0) - 1)))
