"""The Keeper's design: rumors, rituals, the clock, the theory and the finale."""

import pytest

from companion.engine import Luck
from companion.narration.brief import Brief
from companion.narration.guard import Guard
from companion.narration.phrases import Limits, Phrases
from companion.spiralis import bots, events
from companion.spiralis.finale import STUCK
from companion.spiralis.game import GAME
from companion.spiralis.terms import Depth, Riddle
from tests.spiralis.table import Case, says

WIN_STRUGGLE = ("struggle.0", "safe", (5, 1), 2)
SAFE_CHECK = 10
REMEDY = ("remedy:burn.0", "safe")
WIN, LOSE = ((5, 1), 1), ((2, 1), 8)


def test_one_more_riddle_is_posed_after_each_scene_and_the_theory_waits_for_all():
    case = Case()
    for number, place in enumerate(("tower", "harbor", "school", "cottage"), 1):
        assert (len(case.view.riddles), "theory" in case.request.options) == (number, False)
        case.walk(place)
    assert "theory" in case.request.options


def test_the_investigation_cannot_spend_the_last_segment():
    case = Case().walk("tower").rig(doom=6).walk("harbor")
    assert (case.view.slack, case.request.options) == (1, ("theory",))
    assert len(case("theory").view.riddles) == len(Riddle)


def test_later_omens_wear_down_each_stat_in_turn():
    case = Case().walk("tower", "harbor", "school", "cottage")
    assert [event.stat for event in case.events if isinstance(event, events.LevelLost)] == [
        "standing",
        "stamina",
        "sanity",
    ]


@pytest.mark.parametrize(("suspect", "left"), [("orrin", ["orrin"]), ("tull", ["orrin", "vane", "crale"])])
def test_a_rumor_may_be_about_the_guilty_or_the_innocent(suspect, left):
    case = Case().walk("tower", "harbor", "school", "cottage")(f"press:{suspect}", "rumor.0", "safe", (5, 1), (2, 2))
    assert (case.view.possible(Riddle.WHO), case.view.doom) == (left, 5)
    assert f"press:{suspect}" not in case.request.options


def test_a_rebuff_checks_standing_and_tells_nothing():
    case = Case().walk("tower", "harbor").rig(standing=6)("press:orrin", "rumor.0", "safe", (1, 1), (2, 2), 1)
    assert (case.level("standing"), len(case.view.possible(Riddle.WHO))) == (5, 4)


def test_the_weak_ritual_costs_a_check_and_shows_a_clue_once():
    case = Case().walk("tower")("cast:weak", 1)
    assert (case.view.clues["the ringers' book"].depth, case.level("sanity"), case.view.doom) == (Depth.FULL, 9, 2)
    assert "cast:weak" not in case.walk("harbor").request.options


def test_the_moderate_ritual_needs_its_tools_and_costs_a_level():
    case = Case().walk("tower", "vicarage")
    assert "cast:moderate" not in case.request.options
    case.walk("inn").rig(stamina=8)("cast:moderate")
    assert (case.level("stamina"), case.view.doom, case.count(events.Rolled)) == (7, 1, 0)


def test_enter_does_not_solve_the_case_unless_the_player_asks_for_that():
    truth = dict(zip(Riddle, ("tull", "ebb", "spite", "mill", "clapper"), strict=True))
    case = Case(truth=truth).walk("tower")("cast:weak", 10).walk("harbor", "school", "cottage")("theory")
    assisted = GAME.question(case.view, case.request, {"deduction": "assisted"})
    assert (case.question.default, assisted.default) == (STUCK, "crale")
    assert [("RULED OUT" in option.detail) for option in assisted.options] == [True, True, False, False]
    assert not any("RULED OUT" in option.detail for option in case.question.options)
    marked = case(STUCK).question
    assert (marked.default, marked.options, case.view.theory) == ("crale", assisted.options, {})
    assert "Your clues leave 2" in marked.text
    assert case("tull").view.theory == {Riddle.WHO: "tull"}
    assert case.question.default == STUCK  # help with one riddle gives nothing of the next away


def test_a_right_theory_and_a_first_win_stop_it():
    case = Case().finale()(*WIN_STRUGGLE, SAFE_CHECK, *REMEDY, *WIN)
    assert (case.view.ending, case.view.doom) == ("stopped", 0)
    assert [solution.id for solution in case.view.solutions] == list(case.view.theory.values())


def test_a_second_try_stops_it_at_a_price():
    case = Case().finale()(*WIN_STRUGGLE, SAFE_CHECK, *REMEDY, *LOSE, SAFE_CHECK, "burn", *REMEDY, (5, 1), (1, 1))
    assert (case.view.ending, case.view.doom, case.level("stamina")) == ("costly", 3, 7)


def test_the_right_remedy_out_of_time_only_puts_it_off():
    case = Case().finale(doom=6)(*WIN_STRUGGLE, SAFE_CHECK, *REMEDY, (2, 1), (1, 1, 8), SAFE_CHECK)
    assert case.asked() == ("stand", ("cast:powerful:name", "yield"))
    assert case("yield").view.ending == "delayed"


def test_the_wrong_culprit_costs_standing_and_warns_the_right_one():
    case = Case().finale(who="vane")
    assert (case.view.doom, case.level("standing"), case.view.tasks[0].against.sides) == (2, 5, (8, 10))


def test_the_wrong_place_costs_time_and_a_check():
    case = Case().finale(where="mill")(1)
    assert (case.view.doom, case.level("stamina")) == (3, 7)


def test_the_wrong_reason_leaves_only_force_and_losing_costs():
    case = Case().finale(why="gold")
    case("struggle.0", "safe", (1, 1), (1, 1, 8))
    assert (case.view.doom, case.level("stamina")) == (2, 7)


def test_the_wrong_entity_costs_sanity_and_strengthens_it():
    case = Case().finale(what="ebb")(*WIN_STRUGGLE, SAFE_CHECK)
    assert (case.view.doom, case.level("sanity"), case.view.tasks[0].against.sides) == (2, 9, (8, 10))


def test_the_wrong_remedy_fails_whatever_is_rolled():
    case = Case().finale(how="clapper")(*WIN_STRUGGLE, SAFE_CHECK, "remedy:clapper.0", "safe", (6, 6), 1, SAFE_CHECK)
    assert case.view.doom == 4
    assert case.request.options[:2] == ("backward", "burn")


@pytest.mark.parametrize(
    ("choice", "ending", "lost"),
    [
        ("cast:powerful:profession", "delayed", {"profession"}),
        ("cast:powerful:name", "costly", {"name"}),
        ("yield", "lost", set()),
    ],
)
def test_the_powerful_ritual_takes_a_die_for_ever(choice, ending, lost):
    case = Case().finale(doom=6, who="vane")("struggle.0", "safe", (5, 1), (2, 2), SAFE_CHECK, choice)
    assert (case.view.ending, case.view.party[0].lost_dice) == (ending, lost)


def test_too_late_and_no_ritual_is_lost():
    case = Case().finale(doom=6, via=("tower", "harbor", "school", "wall"), who="vane")
    assert case("struggle.0", "safe", (5, 1), (2, 2), SAFE_CHECK).view.ending == "lost"


def test_in_the_finale_only_the_ally_can_take_over():
    case = Case().finale().rig(sanity=1)
    assert case.asked() == ("successor", ("ally", "nobody"))
    case("ally")
    assert (case.view.living[0].name, case.view.ally, case.request.key) == ("Dr. Ida Larner", None, "move")
    assert case.view.living[0].pronouns == "she"


def test_the_reveal_tells_found_from_missed():
    case = Case()("go:tower", "clue1.0", "safe", 4, "leave").finale(via=("harbor", "school", "cottage"))
    case(*WIN_STRUGGLE, SAFE_CHECK, *REMEDY, *WIN)
    told = GAME.fact(case.view, events.Solved(case.view.solutions[0])).text
    assert "Found in the ringers' book: The ringer writes left-handed." in told
    assert "Missed in the muffler: The ringer keeps a dog." in told


@pytest.mark.parametrize(("doom", "dice"), [(2, (8,)), (3, (8, 8)), (6, (8, 8, 8))])
def test_the_horror_grows_with_the_clock(doom, dice):
    assert Case().finale(doom=doom)(*WIN_STRUGGLE, SAFE_CHECK).view.tasks[0].against.sides == dice


@pytest.mark.parametrize(("what", "dice"), [("mother", ["name", "profession"]), ("ebb", ["name"])])
def test_knowing_the_horror_counts_as_expertise(what, dice):
    case = Case(squad=("doctor",)).finale(what=what)(*WIN_STRUGGLE, SAFE_CHECK, "remedy:burn.0")
    assert [die.source for die in case.request.about.hands[0].dice] == dice


@pytest.mark.parametrize(("level", "advice"), [(3, "stamina"), (2, "safe")])
def test_enter_risks_a_level_on_the_last_roll_unless_it_is_the_last_level(level, advice):
    case = Case().finale(doom=6)(*WIN_STRUGGLE, SAFE_CHECK).rig(stamina=level)("remedy:burn.0")
    assert bots.careful(case.view, case.request) == advice


def told(case, since=0):
    return [brief.text for brief in GAME.briefs(case.view, case.events[since:], Phrases(Luck("told"), Limits(), {}))]


def test_words_kept_as_story_are_answered_with_a_detail_of_the_place():
    case = Case()("go:tower")
    before = len(case.events)
    (answer,) = told(case(says("I listen at the louvers"), "story"), before)
    assert answer in case.view.scenes[-1].closer


def test_the_ending_says_what_became_of_each_survivor():
    case = Case().finale()(*WIN_STRUGGLE, SAFE_CHECK, *REMEDY, *WIN)
    closing = told(case, case.events.index(case.last(events.Closed)))
    assert case.view.living[0].name in closing[1]


def test_an_ally_who_leaves_is_remembered():
    case = Case().walk("tower")
    case.table.emit(events.AllyLeft("Dr. Ida Larner", ""))
    assert [each.pronouns for each in GAME.memory(case.view).cast if "Larner" in each.name] == ["she"]


@pytest.mark.parametrize(
    ("sentence", "objection"),
    [
        ("Abel Nunn died here, and the rope is still wet.", ""),
        ("Constable Pask turns his helmet over in the doorway.", ""),
        ("Constable Pask died here, and the rope is still wet.", "death"),
    ],
)
def test_a_model_may_mourn_the_victim_and_nobody_else(sentence, objection):
    memory = GAME.memory(Case()("go:tower").view)
    assert len({each.name for each in memory.cast}) == len(memory.cast)
    assert Guard(Brief("area", ()), memory, Limits()).objection(sentence) == objection
