"""The built-in narrator under fire: moves, cards, and who pays for them."""

from collections.abc import Callable

from companion.death_spiral.events import deck, squad, stage
from companion.death_spiral.rules.moves import PRIMARY
from companion.death_spiral.state import Card, Soldier
from companion.death_spiral.terms import BACKLASH, CALLS, JAMS, MISHAP, SCENE, TRAP, Move, Spend, Strong, Tier, Weak
from companion.death_spiral.words.naming import cause_name, nickname, thing
from companion.death_spiral.words.page import Page, fitting
from companion.engine import Event
from companion.narration.phrases import sentence

_DEEDS = {
    Move.SHOOT: "shoots from cover",
    Move.ASSAULT: "fights at close quarters",
    Move.CHARGE: "charges the enemy",
    Move.SUPPORT: "moves to a better position",
    Move.TRAPS: "lays explosives",
}
_ATTACKS = {
    Weak.DIRECT_ATTACK: "attacks {team}",
    Weak.INTERFERENCE: "disturbs the radio",
    Weak.WEIRD_ATTACK: "attacks the minds of {team}",
    Weak.CALL_FOR_HELP: "calls out to others of its kind",
    Strong.HEAVY_ATTACK: "attacks {team} twice",
    Strong.JAMMING: "jams the radio",
    Strong.STRANGE_WEAPONS: "attacks {team} in body and mind",
    Strong.ALIEN_ASSAULT: "attacks the minds of the squad",
    Strong.BARRAGE: "attacks the whole squad",
    Strong.REINFORCEMENTS: "brings another of its kind",
}


class FightTeller:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.view = page.view
        self.phrases = page.phrases
        self._deed: tuple[str, str] | None = None  # an attack, held back until its target has been introduced
        self._idle: deck.CardMoved | None = None  # a call or a jamming, held back until it has had an effect
        self._held: Callable[[], None] | None = None  # an attack whose lines are worn, told if it comes to something
        self._dead = {dead.id for dead in self.view.fallen} - {dead.id for dead in page.dying}
        self._secret = ""  # a card that has just been revealed
        self._told: set[str] = set()  # what this telling has said once and need not say again

    def tell(self, event: Event) -> None:
        match event:
            case stage.Rolled(move=move) if move in PRIMARY:
                self._move(event)
            case stage.Rolled(team, Move.RESIST, tier=tier):
                self._resist(team, tier)
            case stage.CommsChanged(reason=Spend.AIRSTRIKE | Spend.STRATEGIC_STRIKE as spend):
                self._deed = self.page.stock(spend), "The squad calls down a strike from the sky."
            case stage.CommsChanged(change, comms, reason) if change:
                if reason in JAMS:
                    self._took_effect()
                if not comms:
                    self.page.add(self.page.stock("silence"), "The squad loses radio contact with command.")
            case deck.WaveEngaged(_, cards):
                self._wave(cards)
            case deck.Revealed(card):
                self._secret = card.id
            case deck.CardHit():
                self._destroy(event)
            case deck.Flipped(card):
                self.finish()
                self._took_effect()
                self.page.breathe()
                self._introduce(self.view.cards[card], always=True)
            case deck.CardMoved(move=move):
                self._idle = event if move in (*CALLS, *JAMS) else None
                if not self._idle:
                    self._attack(event)
            case deck.Ignored(team):
                self.page.add(self.page.color("shielded", **self.page.of_team(team)))
            case squad.FrayChanged(team, _, "fall-back"):
                self.page.add(self.page.color("fall-back", **self.page.of_team(team)))
            case _:
                self._harm(event)

    def finish(self) -> None:
        if self._deed:
            self.page.add(*self._deed)
        self._deed = None

    def _took_effect(self) -> None:
        if self._idle:
            self._attack(self._idle)
        self._idle = None

    def _once(self, key: str) -> bool:
        new = key not in self._told
        self._told.add(key)
        return new

    def _wave(self, cards: int) -> None:
        page, view = self.page, self.view
        # Not the wave's number, since the first may be empty.
        further = bool(view.last_actor or view.acting)
        signs = view.signs.waves if further else view.signs.contact
        page.add(self.phrases.fresh(signs) or page.stock("wave" if further else "contact"))
        if not further:
            page.add(page.stock("take-cover", **page.of_team(self.phrases.luck.pick(view.led_teams).id)))
        elif cards > 7:
            page.add(page.fresh_stock("big-wave"))

    def _move(self, roll: stage.Rolled) -> None:
        page = self.page
        slots = page.of_team(roll.team)
        missed = page.missed = roll.tier is Tier.MISS
        kind = (
            ("psychic-support" if roll.move is Move.SUPPORT and not missed else "psychic")
            if roll.psychic
            else roll.move
        )
        line = page.color(kind + "-miss" * missed, **slots)
        plain = f"{slots['team']} {'uses psychic force' if roll.psychic else _DEEDS[roll.move]}"
        if missed or roll.move in (Move.SUPPORT, Move.TRAPS):
            page.add(line, f"{plain}{', and fails' * missed}.")
        else:
            self._deed = line, f"{plain}."
        if roll.psychic:
            self._told.add(BACKLASH)

    def _introduce(self, card: Card, always: bool) -> bool:
        """Show a card arriving: in full the first time, and after that only if it is about to act."""
        page, detail = self.page, card.detail
        secret, first = card.id == self._secret, self.phrases.first_time(card.id)
        self._secret = ""
        line = self.phrases.fresh(detail.appears) if first or always or self.phrases.one_in(3) else ""
        if not (line or first or always):
            return False
        line = line or page.stock("appears", thing=thing(card))
        if first:
            page.mark("threat")
        if secret:
            page.add(page.stock("surprise"), "")
        page.add(
            line, f"{thing(card)} appears. {line}" if first else f"{thing(card)} appears.", "reveal" * first, card.name
        )
        if secret:
            page.add(sentence(self.phrases.say(detail.look)))
            if nickname(card) and nickname(card) not in f"{line} {detail.look}".lower():
                page.add(page.stock("nicknamed-in-haste", thing=nickname(card)), "")
        elif first and not detail.appears and detail.look:
            finder = self.view.soldiers[card.found_by].name if card.found_by else "Command"
            page.add(page.stock("as-reported", name=finder, look=sentence(detail.look)), detail.look)
        return True

    def _destroy(self, hit: deck.CardHit) -> None:
        page, card = self.page, self.view.cards[hit.card]
        slots = page.of_team(hit.team) | {"thing": thing(card)}
        if hit.how == "weakness":
            page.breathe()
            page.add(page.color("chain"), "Its fall exposes another.")
        introduced = hit.slot is None and self._introduce(card, always=False)
        own = self.phrases.fresh(card.detail.destroyed) if introduced or not self.phrases.one_in(3) else ""
        plain = f"{thing(card)} is destroyed."
        if introduced and not card.detail.thing:
            slots["thing"] = "it"  # a name in quotes is too heavy to say twice running
        if hit.how in ("trap", "interrupt"):
            page.add(page.stock(f"by-{hit.how}", **slots))
        if not own and self._deed and hit.how in ("shoot", "assault", "charge") and BACKLASH not in self._told:
            # One sentence in which somebody does it reads better than a stock deed and a stock result.
            plain, self._deed = f"{self._deed[1]} {plain}", None
            line = page.color("shot-down" if hit.how == "shoot" else "cut-down", **slots)
            page.add(line or page.stock("destroyed", **slots), plain, "destroyed", card.name)
        else:
            self.finish()
            page.add(own or page.stock("destroyed", **slots), plain, "destroyed", card.name)
        if not introduced and self.view.engaged and self.phrases.one_in(4) and self._once("pressure"):
            page.add(self.phrases.fresh(self.view.signs.pressure), "")

    def _attack(self, moved: deck.CardMoved) -> None:
        self.finish()
        self._held = None
        page, card, move = self.page, self.view.cards[moved.card], moved.kind
        target = next((team for team in moved.teams if page.leaders[team].id not in self._dead), None)
        if target is None:
            return
        page.breathe()
        detail = card.detail
        slots = page.of_team(target) | {"thing": thing(card)}
        own = [{detail.weak: detail.weak_attack, detail.strong: detail.strong_attack}.get(move, "")]
        line = self.phrases.fresh(fitting(own, slots), **slots)
        if not line and move in (Weak.WEIRD_ATTACK, Strong.ALIEN_ASSAULT):
            line = self.phrases.fresh(fitting(self.view.signs.weird, slots), **slots)
        plain = f"{thing(card)} {_ATTACKS[move].replace('{team}', slots['team'])}."
        if self._once(f"{card.id} {move}") and (line := line or page.color(move, **slots)):
            page.add(line, f"{plain} {line}")
        else:
            self._held = lambda: page.add(page.stock(move, **slots), plain)

    def _release(self) -> None:
        if self._held:
            self._held()
        self._held = None

    def _resist(self, team: str, tier: Tier) -> None:
        self.finish()
        page, slots = self.page, self.page.of_team(team)
        if BACKLASH in self._told and team == "psychic":
            self._told.remove(BACKLASH)
            self._held = None
            if tier is not Tier.FULL:
                page.add(page.color(BACKLASH, **slots))
        elif not self._held and self._once(f"resist {team} {tier}"):
            page.add(page.color(f"resist-{tier}", **slots))

    def _outcome(self, line: str, plain: str, cause: str, fact: str = "", about: str = "") -> None:
        """What a blow does, after whatever it takes to say where the blow came from."""
        page = self.page
        if not line:
            return
        if cause in (MISHAP, SCENE, BACKLASH) and self._once(f"blow {cause}"):
            page.add(page.stock(f"blow-{cause}"))
        self._release()
        page.add(line, plain, fact, about)

    def _harm(self, event: Event) -> None:
        page = self.page
        if isinstance(event, squad.HitNegated) and event.cause != BACKLASH and self._once(f"negated {event.team}"):
            slots = page.of_team(event.team)
            self._outcome(page.color("negated", **slots), f"{slots['team']} gets clear of the blow.", event.cause)
        elif isinstance(event, squad.VehicleChanged) and event.spared:
            page.add(page.stock("vehicle-broke", **page.of_soldier(self.view.soldiers[event.spared])))
        elif isinstance(event, squad.TeamLost) and not event.retired:
            page.add(page.stock("team-lost", leader=page.leaders[event.team].name), "")
        elif soldier := self.view.soldiers.get(getattr(event, "soldier", "")):
            self._befall(soldier, event)

    def _befall(self, soldier: Soldier, event: Event) -> None:
        page, name = self.page, soldier.name
        slots = page.of_soldier(soldier)
        match event:
            case squad.Shrugged(_, cause) if self._once(f"shrugged {name}"):
                self._outcome(
                    page.color("shrugged", **slots), f"{name} is struck, but the armor holds.", cause, "hurt", name
                )
            case squad.ArmorBroke(_, cause):
                plain = f"{name}'s armor is broken. {name} lives."
                self._outcome(page.stock("armor-broke", **slots) or plain, plain, cause, "hurt", name)
            case squad.Wounded(cause=cause, stat=stat) if self._once(f"wounded {name}"):
                line = page.color(f"wound-{stat}", **slots) or page.color("wound", **slots)
                self._outcome(line, f"{name} is wounded, and fights on.", cause, "hurt", name)
            case squad.TakenOut(_, cause):
                own = self.phrases.fresh(self.view.signs.taken, **slots) if cause != BACKLASH else ""
                self._release()
                page.add(own or page.stock("taken", **slots), f"{name} is alive but out of the fight.", "out", name)
            case squad.Returned(_, recovered):
                line = page.stock("recovered" if recovered else "returned", **slots)
                page.add(line, f"{name} is fit to fight again.", "return", name)
            case squad.Killed(_, cause):
                self._death(soldier, cause, slots)
            case squad.Saved():
                page.mark("death")
                plain = f"The medical supplies bring {name} back to life."
                page.add(page.stock("saved", **slots), plain, "return", name)
            case squad.Promoted(was_out=was_out):
                if was_out:
                    page.add(page.stock("roused", **slots), f"{name} is fit to fight again.", "return", name)
                fallen, page.leaders[soldier.team] = page.leaders[soldier.team], soldier
                alone = not self.view.teams[soldier.team].ready
                slots["leader"] = fallen.name if fallen is not soldier else ""
                page.add(page.color("promoted" + "-alone" * alone, **slots), f"{name} takes command of the team.")

    def _death(self, soldier: Soldier, cause: str, slots: dict[str, str]) -> None:
        page = self.page
        self._dead.add(soldier.id)
        self._held = None
        page.end_paragraph()
        page.mark("death")
        if card := self.view.cards.get(cause):
            killer = thing(card)
            line = self.phrases.fresh([card.detail.kill], **slots) or page.stock("killed", **slots, thing=killer)
        else:
            killer = cause_name(self.view, cause)
            line = page.stock(f"killed-by-{cause if cause in (MISHAP, TRAP, SCENE) else BACKLASH}", **slots)
        page.add(line, f"{soldier.name} is killed by {killer}. {line}".strip(), "death", soldier.name)
        page.add(self.phrases.fresh([soldier.quirk.left], **slots) or page.stock("gone", **slots))
        page.end_paragraph()
