"""Gaining and spending support."""

from companion.death_spiral.events.squad import SupportChanged
from companion.death_spiral.state import SquadTable, Team
from companion.death_spiral.terms import NO, YES
from companion.engine import choose


def gain(table: SquadTable, team: Team, amount: int, reason: str) -> None:
    """Up to the team's limit. With no amount, this only trims a team that has shrunk."""
    support = max(0, min(team.support + amount, team.support_cap))
    if support != team.support:
        table.emit(SupportChanged(team.id, support - team.support, support, reason))


async def agrees(owner: Team, asker: Team, reason: str) -> bool:
    """A team's support is its own player's to give."""
    return owner is asker or await choose("lend", owner.id, (YES, NO), (asker.id, reason)) == YES


async def spend(table: SquadTable, team: Team, amount: int, reason: str, step: int = 1) -> int:
    """Spend up to `amount` from any teams, in whole multiples of `step`. Gives how much was spent."""
    teams = table.view.teams
    left = {key: other.support for key, other in teams.items() if other.support}
    payers: list[str] = []
    while left and len(payers) < amount:
        everything = sum(left.values()) <= amount - len(payers)
        payer = next(iter(left)) if everything else await choose("who-pays", team.id, tuple(left), (reason, dict(left)))
        if payer in payers or await agrees(teams[payer], team, reason):
            payers.append(payer)
            left[payer] -= 1
        else:
            left[payer] = 0
        if not left[payer]:
            del left[payer]
    del payers[len(payers) // step * step :]
    for payer in dict.fromkeys(payers):
        gain(table, teams[payer], -payers.count(payer), reason)
    return len(payers)
