import re

import pytest

from companion import games
from companion.cli.narrator import open_narrator
from companion.engine import Setup
from companion.narration.topics import mentions
from companion.session import Session


@pytest.mark.parametrize(
    ("topic", "text", "meant"),
    [
        ("spiders", "A spider drops.", True),
        ("Spiders", "Cobwebs fill the hatch.", True),
        ("no spiders please", "Something spidery moves.", True),
        ("spiders", "insects . bones", False),
        ("bugs", "insects . bones", True),
        ("Children", "A child's shoe lies there.", True),
        ("kids", "Two girls wave.", True),
        ("CHILDREN", "The babies' ward is empty.", True),
        ("children", "The kidney dish is full.", False),
        ("harm to animals", "The dog lies dead by the door.", True),
        ("animal cruelty", "Horses have starved in their stalls.", True),
        ("Harm to animals", "A wet retriever follows her.", False),
        ("harm to animals", "The clerk lies dead.", False),
        ("harm to animals", "starvation . harm to animals", True),
        ("dogs", "The hounds are loose.", True),
        ("rats and snakes", "A viper sleeps there.", True),
        ("rats", "The rate of fire drops, and it is rated low.", False),
        ("fire", "Zen opens fire and keeps firing.", False),
        ("fire", "The roof is on fire.", True),
        ("fire", "cults . fire . radiation", True),
        ("self-harm", "He has hanged himself.", True),
        ("drowning", "They drowned standing up.", True),
        ("claustrophobia", "freezing . confined spaces", True),
        ("stabbing", "It stabs at the door.", True),
        ("car crashes", "A car crash blocks the road.", True),
        ("araignées", "Une araignee descend.", True),
        ("蜘蛛", "大きな蜘蛛がいる。", True),
        ("(.*", "Anything at all.", False),
        (" ", "", False),
    ],
)
def test_a_topic_is_read_as_it_was_meant(topic, text, meant):
    assert mentions(text, [topic]) is meant


@pytest.mark.parametrize("game", games.GAMES)
def test_topics_bind_the_built_in_narrator(game):
    def heard(flags):
        narration, story = open_narrator(flags), []
        for seed in range(2):
            session = Session.start(narration.prepare(Setup(game, seed)), limits=narration.limits, auto=True)
            story += [entry.text for entry in session.play() if entry.kind == "narration"]
        return re.findall(r"\b(?:child|children|boy|girl|spiders?|cobwebs?|blood|bleeds?)\b", " ".join(story).lower())

    assert heard({})
    assert not heard({"avoid": ["Children, spiders", "blood"]})
