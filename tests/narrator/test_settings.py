import httpx
import pytest
import typer
from typer.testing import CliRunner

from companion import settings
from companion.cli import app
from companion.cli.narrator import Flags, narrator_flags, open_narrator
from companion.errors import CompanionError
from companion.home import home
from companion.narration.providers import OPENAI, key_for
from companion.settings import Settings
from tests.narrator.helpers import KEY, PROSE, URL, body, built_in, narrator, says, tell

MODELS = {"data": [{"id": "tiny"}, {"id": "text-embedding"}, {"id": "big"}]}


def write(text, name="settings.toml"):
    (home() / name).parent.mkdir(parents=True, exist_ok=True)
    (home() / name).write_bytes(text if isinstance(text, bytes) else text.encode())


def test_settings_read_the_same_from_notepad_and_in_any_letter_case():
    write('\ufeffGore = " LOW"\r\nBase-URL = "x"\r\navoid = "Spiders, rats; spiders"\r\ncalls = "9"\r\n')
    assert settings.load() == Settings(gore="low", base_url="x", avoid=("spiders", "rats"), calls=9)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('gore = "none"', "gore must be low, medium or high, not 'none'"),
        ('gorre = "low"', "no setting called 'gorre'"),
        ("\ngore = low", "line 2"),
        ("avoid = [1]", "avoid must be"),
        ("timeout = 0", "timeout must be"),
        ('gore = "low"'.encode("utf-16"), "UTF-8"),
    ],
)
def test_a_mistake_names_the_file_and_the_fix(text, message):
    write(text)
    with pytest.raises(CompanionError, match=rf"settings\.toml.*{message}"):
        settings.load()


def test_flags_override_settings_but_only_add_topics():
    write('gore = "high"\navoid = ["rats"]')
    command, seen = typer.Typer(), []

    @command.command()
    @narrator_flags
    def run(*, flags: Flags):
        seen.append(open_narrator(flags).limits)

    CliRunner().invoke(command, ["--gore", "Low", "--avoid", "fire,dogs"], catch_exceptions=False)
    assert (seen[0].gore, seen[0].avoid) == ("low", ("rats", "fire", "dogs"))


def test_a_model_needs_a_server_and_a_new_server_needs_a_model():
    with pytest.raises(CompanionError, match="needs a server"):
        open_narrator({"model": "tiny"})
    write(f'base_url = "{URL}"\nmodel = "tiny"')
    with pytest.raises(CompanionError, match="needs --model"):
        open_narrator({"base_url": "http://other.test/v1"})
    assert open_narrator({"model": "big"}).model.name == "big"
    assert open_narrator({"model": "None"}).model is None


# Templates


def test_a_players_template_replaces_ours(chat):
    chat.mock(return_value=says(PROSE))
    write("\ufeffTell: {{ beat.facts | join }}\r\n", "mine/Beat.j2.txt")
    write(f'base_url = "{URL}"\nmodel = "tiny"\ntemplates = "mine"')
    tell(open_narrator().model)
    assert body(chat.calls.last)["messages"] == [{"role": "user", "content": "Tell: The lurker appears."}]


def test_a_template_that_does_not_parse_is_refused_before_play():
    write("Fine.\n{% if %}", "mine/voice.j2")
    with pytest.raises(CompanionError, match=r"voice\.j2, line 2: "):
        narrator(templates=str(home() / "mine"))


def test_a_folder_that_replaces_nothing_is_refused():
    write("Hello", "mine/baet.j2")
    with pytest.raises(CompanionError, match=r"replaces no template.*beat\.j2"):
        narrator(templates=str(home() / "mine"))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("voice.j2", "\n{{ story.secrets }}", "voice.j2, line 2: "),
        ("beat.j2", "\n\n{{ message.__globals__ }}", "beat.j2, line 3: access to attribute '__globals__'"),
        ("beat.j2", "{% include '../settings.toml' %}", "beat.j2, line 1: there is no template"),
        ("beat.j2", "{{ 'x' * 10001 }}", "beat.j2 makes a prompt of over 10,000 characters"),
    ],
)
def test_a_template_that_fails_in_play_is_named_once_and_nothing_is_sent(chat, name, text, message):
    write(text, f"mine/{name}")
    model = narrator(templates=str(home() / "mine"))
    story, (notice,) = tell(model)
    assert story == built_in() and message in notice
    assert tell(model) == (built_in(), [])
    assert not chat.called


# companion setup


def set_up(*answers):
    return CliRunner().invoke(app, ["setup"], input="".join(f"{answer}\n" for answer in answers))


def test_setup_lists_tries_and_remembers_and_keeps_other_settings(httpx2_mock):
    write('# mine\nGore = "low"\nMODEL = "old"\n')
    httpx2_mock.get("http://localhost:11434/v1/models").respond(json=MODELS)
    httpx2_mock.post("http://localhost:11434/v1/chat/completions").mock(return_value=says(PROSE))
    result = set_up("seven", "ollama", "2")
    assert "1 big\n  2 tiny\n" in result.output and PROSE in result.output
    assert len(httpx2_mock.calls) == 2
    assert settings.load() == Settings("http://localhost:11434/v1", "tiny", gore="low")
    assert "# mine" in settings.path().read_text()


def test_setup_asks_for_a_key_when_the_server_wants_one(httpx2_mock, chat):
    httpx2_mock.get(f"{URL}/models").mock(side_effect=[httpx.Response(401), httpx.Response(200, json=MODELS)])
    chat.mock(return_value=says(PROSE))
    assert set_up("other", URL, KEY, "TINY").exit_code == 0
    assert chat.calls.last.request.headers["authorization"] == f"Bearer {KEY}"
    assert key_for(URL) == KEY and KEY not in settings.path().read_text()


@pytest.mark.parametrize("answers", [(URL, "tiny"), (URL,)], ids=["failed test call", "end of input"])
def test_an_unfinished_setup_saves_nothing(httpx2_mock, chat, answers):
    httpx2_mock.get(f"{URL}/models").respond(json=MODELS)
    chat.respond(500)
    assert "Nothing was saved" in str(set_up(*answers).exception)
    assert not home().exists()


def test_setup_can_go_back_to_the_built_in_narrator():
    write(f'base_url = "{URL}"\nmodel = "tiny"')
    set_up("none")
    assert open_narrator().model is None


def test_the_offer_of_openai_is_made_once_and_enter_declines(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    asked = []
    monkeypatch.setattr("builtins.input", lambda question: asked.append(question) or "")
    assert [open_narrator(offer=True).model for _ in range(2)] == [None, None]
    assert len(asked) == 1


def test_accepting_the_offer_uses_the_key_without_storing_it(httpx2_mock, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    answers = iter(["Y", "big"])
    monkeypatch.setattr("builtins.input", lambda question: next(answers))
    httpx2_mock.get(f"{OPENAI.url}/models").respond(json=MODELS)
    httpx2_mock.post(f"{OPENAI.url}/chat/completions").mock(return_value=says(PROSE))
    assert open_narrator(offer=True).model.name == "big"
    assert [path.name for path in home().iterdir()] == ["settings.toml"]
