"""Commands, projects and Kith's own notes, in `kith ask` and `kith chat`."""

from tests.harness.model import call


def test_new_begins_a_conversation_of_the_same_kind(kith, home):
    project = kith.call("POST", "/api/projects", {"name": "Garden"})
    typed = "Beans\n/new Peas\nAnd more\n/new\nLeeks\n"

    assert home.run("chat", "--private", "--project", "garden", typed=typed).returncode == 0

    made = kith.get("/api/chat/conversations")
    assert [(each["title"], each["private"], each["project"]) for each in made] == [
        (title, True, project["id"]) for title in ("Leeks", "Peas", "Beans")
    ]


def test_new_takes_privacy_from_the_conversation_that_it_leaves(kith, home):
    old = kith.ask("Secret", private=True).conversation
    new = home.json("ask", "/new More", "--conversation", old)["conversation"]

    assert new != old
    assert kith.get(f"/api/chat/conversations/{new}")["private"]


def test_a_link_into_the_app_is_a_whole_address(kith, home):
    said = home.run("ask", "how do I change the theme").stdout
    assert f"Theme ({kith.url}/settings/general#theme)" in said


def test_json_text_never_gives_an_unbacked_claim_alone(kith, home, model):
    model.say("I saved the note.").say("Sorry, nothing was written.")
    assert home.json("ask", "Keep a note")["text"] == "Sorry, nothing was written."

    model.say("I saved the note.").say("I saved the note.")
    assert "no record of this being done" in home.json("ask", "Keep a note")["text"]


def test_a_summary_and_a_budget_are_each_one_line(kith, home, model):
    kith.set("budget.steps", 1)
    model.say(call("get_time"))
    told = home.run("chat", typed="One\nTwo\nThree\n/compact\n").stderr

    assert told.count("reached its budget of 1 step") == 1
    assert told.count("reads a summary") == 1
