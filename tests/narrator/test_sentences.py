import pytest

from companion.narration import sentences as module
from companion.narration.sentences import Reader, sentences

STORY = ["The rail hums in the dark.", "Rust falls."]


@pytest.fixture(autouse=True)
def no_first_look(monkeypatch):
    monkeypatch.setattr(module, "FIRST_LOOK", -1)


def read(text, size, reader=None):
    return list(sentences((reader or Reader()).story(text[at : at + size] for at in range(0, len(text), size))))


@pytest.mark.parametrize("size", [1, 3, 1000])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The rail hums in the dark. Rust falls.", STORY),
        ("<think>Brick could die. Or not.</think>\nThe rail hums in the dark. Rust falls.", STORY),
        ("[THINK]A plan.[/THINK]The rail hums in the dark. <Thinking>More?</Thinking>Rust falls.", STORY),
        ("Okay, so. It should be tense. Rust is good.\n</think>The rail hums in the dark. Rust falls.", STORY),
        ("The rail hums in the dark. Rust falls. <think>That never ends.", STORY),
        ("- **The rail** hums in the _dark_.\n\n2. Rust falls.", STORY),
        (
            "Sgt. Vance waits 2.5 hours. Dr. J. Finch does not.",
            ["Sgt. Vance waits 2.5 hours.", "Dr. J. Finch does not."],
        ),
        ('"Run! Now!" Brick shouts. "Why?" she asks.', ['"Run! Now!" Brick shouts.', '"Why?" she asks.']),
        ("Zen' s lamp lights Brick'S face.", ["Zen's lamp lights Brick's face."]),
        (
            "The house' seats creak. The miners' sign says 'keep' here.",
            ["The house's seats creak.", "The miners' sign says 'keep' here."],
        ),
        ("It waits... and waits. Then it moves.", ["It waits... and waits.", "Then it moves."]),
        ("霧が出る。灯が消える。", ["霧が出る。", "灯が消える。"]),
    ],
)
def test_the_story_is_the_same_however_the_stream_is_cut(text, expected, size):
    assert read(text, size) == expected


def test_a_sentence_is_given_before_the_reply_has_ended():
    def chunks():
        yield "The rail hums in the dark. Rust"
        raise AssertionError("read too far")

    assert next(sentences(Reader().story(chunks()))) == STORY[0]


def test_a_model_that_has_reasoned_with_no_opening_tag_is_waited_for_next_time():
    reader = Reader()
    read("Okay, then.</think>Rust falls.", 1, reader)
    assert read("A rail would suit this. Rust too.</think>Rust falls.", 1, reader) == ["Rust falls."]


def test_the_first_reply_is_held_a_moment_to_see_how_the_model_writes(monkeypatch):
    monkeypatch.setattr(module, "FIRST_LOOK", float("inf"))
    assert read("A rail would suit this. Rust too.</think>Rust falls.", 1) == ["Rust falls."]
