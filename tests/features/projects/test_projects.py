"""Projects: their instructions and model, and conversations coming and going."""

import pytest

from tests.harness import services
from tests.harness.filing import CONVERSATIONS, about, add_project, file, refusal, titles
from tests.harness.model import ScriptedModel


def test_instructions_follow_a_conversation_in_and_out_and_leave_the_prefix_alone(kith, model):
    garden = add_project(kith, instructions="Use Latin plant names.")
    inside = kith.ask("Roses", project="gARDEN").conversation
    assert "Use Latin plant names." in model.last_prompt
    outside = kith.ask("Taxes").conversation
    assert "Latin" not in model.last_prompt
    assert model.requests[0]["messages"][0] == model.requests[1]["messages"][0]

    assert file(kith, outside, project=garden)["project_name"] == "Garden"
    kith.call("PATCH", f"/api/projects/{garden}", {"instructions": "Be brief."})
    kith.ask("More", outside)
    assert "Be brief." in model.last_prompt

    assert file(kith, inside, title="Still in")["project"] == garden
    assert file(kith, inside, project=None)["project"] is None
    kith.ask("More", inside)
    assert "Be brief." not in model.last_prompt


def test_the_coding_model_answers_only_while_the_switch_is_on(kith, model):
    garden = add_project(kith, coding=True)
    with ScriptedModel() as coder:
        kith.call("POST", "/api/models", {"name": "coder", "url": coder.url, "model": "scripted"})
        kith.call("POST", "/api/models/coder/use", {"job": "coding"})
        conversation = kith.ask("Fix the test", project=garden).conversation
        assert (len(coder.requests), len(model.requests)) == (1, 0)

        kith.call("PATCH", f"/api/projects/{garden}", {"coding": False})
        kith.ask("Thanks", conversation)
        assert (len(coder.requests), len(model.requests)) == (1, 1)


def test_deleting_a_project_keeps_its_conversations(kith, model):
    garden = add_project(kith, instructions="Use Latin plant names.", coding=True)
    both = [kith.ask("Roses", project=garden, off_record=off).conversation for off in (False, True)]
    assert [about(kith, each)["coding"] for each in both] == [True, True]

    kith.call("DELETE", f"/api/projects/{garden}")

    assert kith.get("/api/projects") == []
    for each in both:
        assert (about(kith, each)["project"], about(kith, each)["coding"]) == (None, False)
        assert kith.ask("And tulips?", each).outcome == "done"
        assert "Latin" not in model.last_prompt


@pytest.mark.parametrize("text", ["Prune the roses in March. ", "三月修剪玫瑰。"])
def test_the_longest_instructions_leave_a_small_model_room_to_talk(kith, model, text):
    model.listing["context_length"] = 8192
    kith.use(model, "small")
    body = {"name": "Garden", "instructions": text * 1000}
    status, message = refusal(kith.http.post("/api/projects", json=body))
    assert (status, kith.get("/api/projects")) == (413, [])

    fits = (text * 1000)[: int(message.split("the first ")[1].split(".")[0].replace(",", ""))]
    conversation = kith.ask("Begin", project=add_project(kith, instructions=fits)).conversation
    for _ in range(5):
        assert kith.ask("word " * 1000, conversation).outcome == "done"
        assert fits.strip() in model.last_prompt


def test_a_secret_is_blanked_in_instructions_titles_and_tags(kith, home):
    kith.set("web.brave_key", services.KEY)
    garden = add_project(kith, instructions=f"The key is {services.KEY}.")
    file(kith, kith.ask("Roses", project=garden).conversation, title=services.KEY)
    file(kith, kith.ask("Tulips").conversation, tags=[services.KEY])

    assert kith.get(f"/api/projects/{garden}")["instructions"].startswith("The key is ")
    assert home.files_holding(services.KEY) == []


def test_bad_names_and_unknown_projects_are_refused_and_nothing_is_stored(kith):
    add_project(kith, "Étude")
    other, loose = add_project(kith), kith.ask("Taxes").conversation

    def add(name):
        return refusal(kith.http.post("/api/projects", json={"name": name}))[0]

    def ask(**more):
        return refusal(kith.http.post("/api/chat/turns", json={"text": "Roses", **more}))

    assert [add(" \n"), add("x" * 61), add("éTUDE")] == [400, 413, 409]
    assert kith.http.patch(f"/api/projects/{other}", json={"name": "étude"}).status_code == 409
    assert ask(project="Gardn") == (404, "There is no project 'Gardn'. Did you mean Garden?")
    assert ask(project=other, conversation=loose)[0] == 409
    assert (titles(kith), len(kith.entries(loose))) == (["Taxes"], 2)


def test_an_apps_conversation_cannot_be_given_a_projects_instructions(kith):
    headers = {"Authorization": f"Bearer {kith.token()}", "X-Kith-Conversation": "bot"}
    body = {"model": "kith", "messages": [{"role": "user", "content": "From the app"}]}
    assert kith.http.post("/v1/chat/completions", json=body, headers=headers).is_success
    [theirs] = kith.get(CONVERSATIONS)

    moved = kith.http.patch(f"{CONVERSATIONS}/{theirs['id']}", json={"project": add_project(kith)})

    assert (moved.status_code, about(kith, theirs["id"])["project"]) == (403, None)


def test_slash_commands_file_a_conversation_with_no_model(kith, model):
    add_project(kith)
    conversation = kith.ask("/title  Spring\nplans").conversation

    def say(text):
        told = kith.ask(text, conversation)
        return told.text or told.error["text"]

    assert say("/tag #Roses, soil tools") == "Tags: roses, soil, tools."
    assert say("/tag -soil") == "Tags: roses, tools."
    assert say("/project").endswith("one of: Garden, none.")
    assert say("/project Gardn").endswith("Did you mean Garden?")
    assert say("/project garden") == "This conversation is now in Garden."
    say("/pin")
    say("/archive")
    assert titles(kith, archived=True, pinned=True, project="Garden") == ["Spring plans"]

    assert (say("/pin"), say("/project none")[-11:]) == ("No longer pinned.", "no project.")
    assert titles(kith, pinned=False) == ["Spring plans"]
    assert model.requests == []
