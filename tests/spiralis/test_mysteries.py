"""The cases themselves: fair, varied, secret and of the intended difficulty."""

from collections import Counter

import msgspec
import pytest
from msgspec.structs import replace

from companion.engine import Dice, Luck, Setup, play_out
from companion.errors import CompanionError
from companion.narration.phrases import Limits
from companion.narration.topics import mentions
from companion.spiralis import bots, checker, library, party
from companion.spiralis.game import GAME
from companion.spiralis.mystery import Mystery, fill
from companion.spiralis.terms import SCENES, Phase, Riddle
from tests.core.playing import enter, show, start
from tests.spiralis.table import BELL

CASES = library.cases()


def table_for(seed, **setup):
    return GAME.new_table(GAME.prepare(Setup("spiralis", seed, **setup)))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_every_case_is_fair_and_complete(case):
    assert checker.faults(case) + checker.shortfalls(case) == []


def test_no_ready_made_name_belongs_to_someone_in_a_case():
    words = {
        word for case in CASES for _, text in checker.passages(case) for word in str(text).replace("'", " ").split()
    }
    words = {word.strip('.,;:"?!') for word in words}
    assert [name for name, _ in party.NAMES if words & set(name.split())] == []


def test_over_a_thousand_seeds_full_clues_single_out_the_truth():
    seen = Counter()
    for seed in range(1000):
        mystery = library.prepare(seed)
        case = mystery.case
        for riddle, truth in mystery.truth.items():
            assert checker.remaining(case, riddle, truth, [clue for _, clue in case.clues]) == {truth}
            seen[case.name, riddle, truth] += 1
    assert len(CASES) >= 8
    assert len(seen) == sum(len(case.answers(riddle)) for case in CASES for riddle in Riddle)


def test_over_a_thousand_seeds_bare_clues_alone_reach_the_end():
    for seed in range(1000):
        table, luck = table_for(seed, squad=("doctor",), temper="kind"), Luck(str(seed))

        def player(view, request, luck=luck):
            if request.key == "lead":
                ways = [option for option in request.options if option.startswith("go:")]
                return luck.pick(ways) if len(view.scenes) < SCENES and view.has_time else "theory"
            return next((way for way in ("leave", "veto", "safe") if way in request.options), request.options[0])

        play_out(GAME, table, Dice(seed), player)
        assert not any(clue.fits for clue in table.view.clues.values())
        assert len(table.view.scenes) >= SCENES - 1 and table.view.ending


def test_a_careful_reader_wins_more_often_than_not_and_a_guesser_does_not():
    def rates(bot, games):
        views = []
        for seed in range(games):
            play_out(GAME, table := table_for(seed), Dice(seed), bot)
            views.append(table.view)
        solved = sum(view.ending in ("stopped", "costly") for view in views)
        return solved / games, sum(any(each.removed for each in view.party) for view in views) / games

    solved, removed = rates(bots.careful, 300)
    assert 0.5 <= solved <= 0.7 and 0.2 <= removed <= 0.4
    assert rates(bots.guessing, 100)[0] < solved - 0.3


@pytest.mark.parametrize("seed", range(8))
def test_before_the_finale_only_full_clues_depend_on_the_truth(seed):
    def seen(shift):
        setup = GAME.prepare(Setup("spiralis", seed))
        case = setup.material.case
        truth = {riddle: case.answers(riddle)[shift].id for riddle in Riddle}
        table = GAME.new_table(replace(setup, material=replace(setup.material, truth=truth)))
        public = []
        table.watcher = public.append

        def player(view, request):
            return "leave" if "leave" in request.options else request.options[0]

        play_out(GAME, table, Dice(seed), player, until=lambda view: view.phase is Phase.THEORY or view.rumors[1:])
        return public

    assert seen(0) == seen(1) == seen(2)


@pytest.mark.parametrize("seed", range(3))
def test_an_imagined_mystery_fits_the_casebook_and_can_be_played_out_from_any_beat(seed):
    table, luck, truths = table_for(seed), Luck("imagine"), set()

    def fork(view):
        if view.title:
            secrets = GAME.imagine(view, luck)
            for riddle in view.riddles:
                assert secrets.mystery.truth[riddle] in view.possible(riddle)
            truths.add(secrets.mystery.truth[Riddle.WHO])
            if not luck.below(2):
                copy = type(table)(msgspec.json.decode(msgspec.json.encode(view), type=type(view)), secrets)
                play_out(GAME, copy, Dice(1), bots.careful)
        return False

    play_out(GAME, table, Dice(seed), bots.careful, until=fork)
    assert len(truths) > 2


def test_standing_orders_never_gamble_the_last_level():
    session = start("spiralis", squad=("detective",))
    session.prefer(orders={"risk": "always"})
    enter(session, 1)
    view, before = session.view, len(session.view.clues)
    view.living[0].levels = dict.fromkeys(view.living[0].levels, 2)
    session.answer(next(option.id for option in session.question.options if option.id == "clue1.0"))
    show(session)
    assert (session.question.key, len(view.clues)) == ("risk", before)


def test_a_topic_kept_out_rules_out_cases_and_sentences():
    assert all(library.prepare(seed, avoid=["drowning"]).case is not BELL for seed in range(40))
    setup = replace(GAME.prepare(Setup("spiralis", 1)), material=Mystery(BELL, library.assemble(BELL, Luck("")).truth))
    session = type(start("spiralis")).start(setup, limits=Limits(avoid=("salt",)), auto=True)
    show(session)
    told = [entry.text for entry in session.history.entries() if entry.kind == "narration"]
    assert len(told) > 40 and not any(mentions(text, ["salt"]) for text in told)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_no_slot_is_left_unfilled(case):
    setup = replace(GAME.prepare(Setup("spiralis", 1)), material=library.assemble(case, Luck("slots")))
    session = type(start("spiralis")).start(setup, auto=True)
    assert not [text for text in show(session) if "{" in text or "  " in text]


def test_slots_take_a_capital_where_a_sentence_starts():
    assert (
        fill('{he} asks, "Why?" {he} waits for {what}.', he="she", what="{he}")
        == 'She asks, "Why?" She waits for {he}.'
    )


@pytest.mark.parametrize(
    ("setup", "message"),
    [({"squad": ("wizard",)}, "not a profession"), ({"squad": ("thief",) * 6}, "at most 5"), ({"temper": "x"}, "kind")],
)
def test_bad_options_are_refused(setup, message):
    with pytest.raises(CompanionError, match=message):
        GAME.prepare(Setup("spiralis", 1, **setup))


def _with_clues(change):
    return replace(BELL, place=tuple(replace(p, clue=tuple(map(change, p.clue))) for p in BELL.place))


@pytest.mark.parametrize(
    ("case", "fault"),
    [
        (_with_clues(lambda clue: replace(clue, opens=())), 'place "cottage" cannot be reached'),
        (_with_clues(lambda clue: replace(clue, opens=("moon",))), 'there is no "moon"'),
        (_with_clues(lambda clue: replace(clue, finding=clue.finding[:1])), "0 findings fit"),
        (replace(BELL, opening="{who} did it."), "cannot be filled before the finale"),
        (replace(BELL, place=(replace(BELL.place[0], clue=BELL.place[0].clue[1:]),), ritual=()), "no clue tells"),
    ],
)
def test_the_checker_finds_what_would_spoil_a_case(case, fault):
    assert any(fault in line for line in checker.faults(case))


def test_the_checker_finds_a_single_route():
    thin = replace(BELL, place=tuple(replace(p, clue=p.clue[:1]) if p.id == "tower" else p for p in BELL.place))
    assert not checker.faults(thin)
    assert any('"what" cannot be solved without' in line for line in checker.shortfalls(thin))
