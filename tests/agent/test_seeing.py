"""Which model is shown a picture, for how long, and what happens if it cannot see."""

from kith.agent.history import UNSEEN
from tests.harness.elsewhere import model_at
from tests.harness.model import DEFAULT_REPLY, ScriptedModel, call
from tests.harness.pictures import pictures_in, plain

BLIND = {"architecture": {"input_modalities": ["text"]}}


def shown(model):
    return len(pictures_in("openai", model.requests[-1]))


def test_a_picture_that_a_local_model_looked_at_is_not_sent_elsewhere_later(kith, model, home, web):
    home.write("cat.png", plain())
    with model_at(web, "https://llm.example/v1") as cloud:
        kith.use(cloud, "cloud")
        seen_there = kith.ask("Who is this? @cat.png").conversation
        kith.call("POST", "/api/models/scripted/use", {"job": "pictures"})
        seen_here = kith.ask("Who is this? @cat.png").conversation

        kith.ask("Name it", seen_here)
        assert (shown(model), shown(cloud)) == (1, 0)
        kith.ask("Name it", seen_there)
        assert shown(cloud) == 1


def test_the_pictures_model_looks_and_the_next_message_goes_back(kith, model, home):
    home.write("cat.png", plain())
    model.listing |= BLIND
    with ScriptedModel() as eyes:
        kith.call("POST", "/api/models", {"name": "eyes", "url": eyes.url, "model": "scripted"})
        kith.call("POST", "/api/models/eyes/use", {"job": "pictures"})
        eyes.say("A ginger cat.")
        told = kith.ask("Who is this? @cat.png")
        assert (told.text, shown(eyes), model.requests) == ("A ginger cat.", 1, [])

        kith.ask("Name it", told.conversation)
        assert (shown(model), len(eyes.requests)) == (0, 1)
        assert UNSEEN in model.last_prompt
        assert "A ginger cat." in model.last_prompt

        model.say(call("read_file", path="cat.png"))
        kith.ask("Look again", told.conversation)
        assert shown(eyes) == 2


def test_a_model_known_not_to_see_is_not_asked_and_another_can_take_it_up(kith, model, home):
    home.write("cat.png", plain())
    model.listing |= BLIND
    told = kith.ask("Who is this? @cat.png")
    assert (told.error["error"], told.text, model.requests) == ("cannot_see", "", [])
    assert "--job pictures" in told.error["text"]

    with ScriptedModel() as eyes:
        kith.use(eyes, "eyes")
        assert (kith.retry(told.conversation).text, shown(eyes)) == (DEFAULT_REPLY, 1)


def test_a_refusal_is_put_plainly_and_does_not_spoil_the_conversation(kith, model, home):
    home.write("cat.png", plain())
    model.refuse(500, "image input is not supported - hint: you may need to provide the mmproj")
    told = kith.ask("Who is this? @cat.png")
    assert (told.error["error"], len(model.requests)) == ("cannot_see", 1)

    kith.use(model, "another")
    model.refuse(404, "No endpoints found that support image input")
    assert (kith.ask("Never mind", told.conversation).text, shown(model)) == (DEFAULT_REPLY, 0)


def test_a_branch_shows_the_picture_that_its_step_was_taken_over_with(kith, model, home):
    photo = home.write("cat.png", plain())
    told = kith.ask("Who is this? @cat.png")
    photo.write_bytes(plain("blue"))
    [reply] = told.entries("reply")

    assert kith.branch(reply["turn"], before=reply["id"])[1]["copy_of"]
    first, second = (pictures_in("openai", request) for request in model.requests)
    assert first == second != []


def test_pictures_shrink_to_share_a_small_window_and_give_way_before_the_talk(kith, model, home):
    kith.use(model, window=8192)
    for name in "abcdef":
        home.write(f"{name}.jpg", plain(size=(1600, 1200), kind="JPEG"))
    model.say("Five red squares.")
    told = kith.ask("@a.jpg @b.jpg @c.jpg @d.jpg @e.jpg")
    assert shown(model) == 5
    assert 3000 < told.entries("reply")[0]["fill"]["tokens"] < 6144

    kith.ask("and these? @e.jpg @f.jpg", told.conversation)
    assert shown(model) == 2
    assert str(model.requests[-1]).count(UNSEEN) == 5
    assert "Five red squares." in str(model.requests[-1])


def test_only_the_newest_of_earlier_pictures_are_sent_again(kith, model, home):
    names = [home.write(f"{number}.png", plain()).name for number in range(10)]
    told = kith.ask(" ".join(f"@{name}" for name in names))
    assert shown(model) == 10
    kith.ask("which is best?", told.conversation)
    assert shown(model) == 8


def test_a_picture_does_not_move_a_local_project_to_the_talking_model(kith, model, home, web):
    home.write("logo.png", plain())
    with model_at(web, "https://llm.example/v1") as cloud:
        kith.use(cloud, "cloud")
        kith.call("POST", "/api/models/scripted/use", {"job": "coding"})
        kith.call("POST", "/api/projects", {"name": "work", "coding": True})
        model.say(call("read_file", path="logo.png"))
        kith.ask("tidy the assets", project="work")

    assert (shown(model), cloud.requests) == (1, [])


def test_a_server_that_takes_one_picture_gets_the_newest_and_keeps_its_window(kith, model, home):
    for name in "ab":
        home.write(f"{name}.png", plain())
    conversation = kith.ask("Describe @a.png").conversation
    model.refuse(400, "At most 1 image(s) may be provided in one request.")
    told = kith.ask("And @b.png", conversation)

    assert (shown(model), told.entries("summary")) == (1, [])
    assert told.entries("reply")[-1]["fill"]["window"] == 32_768
