"""`kith model`: jobs, fallbacks and consent."""

from tests.cli.test_terminal import terminal
from tests.harness.elsewhere import add

ADD = ("model", "add", "far", "--provider", "mistral", "--model", "m")


def consents(kith):
    return [(bool(row["talk"]), bool(row["memory"])) for row in kith.get("/api/models")["consents"]]


def test_with_no_terminal_the_command_is_the_consent_to_talk_and_says_so(kith, home):
    assert "counts as your consent that Mistral gets" in home.run(*ADD).stdout
    assert consents(kith) == [(True, False)]

    home.json("model", "consent", "far", "--memory")
    assert consents(kith) == [(True, True)]
    home.json("model", "withdraw", "Mistral", "--memory")
    assert consents(kith) == [(True, False)]
    assert "what you say: no" in home.run("model", "withdraw", "api.mistral.ai").stdout
    assert "needs no consent" in home.run("model", "consent", "scripted").stderr


def test_on_a_terminal_both_consents_are_asked_for_and_a_no_adds_nothing(kith):
    with terminal(*ADD) as session:
        assert "Mistral will get all that you say" in session.after("Do you agree?", "\n")
        assert session.process.wait(60) == 1
    assert consents(kith) == []

    with terminal(*ADD) as session:
        session.after("Do you agree?", "y\n")
        session.after("your memory", "y\n")
        assert session.process.wait(60) == 0
    assert consents(kith) == [(True, True)]


def test_jobs_and_fallbacks_are_set_listed_and_reset(kith, home):
    add(kith, "far", "https://far.example")
    assert "sent to far.example" in home.run("model", "use", "far", "--job", "coding").stdout
    home.json("model", "fallback", "far")
    talker, far = home.run("model", "list").stdout.splitlines()
    assert talker.endswith("talking, pictures, background")
    assert far.endswith("coding, fallback 1")

    home.json("model", "reset", "coding")
    assert "Not tried" in home.run("model", "fallback").stdout
    assert home.run("model", "fallback", "--may-leave").stdout.count("scripted, then far") == 4
    assert home.json("model", "fallback", "--clear")["fallbacks"] == []
