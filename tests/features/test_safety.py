"""Standing rules, the audit trail, the list of hosts and the emergency lock."""

import pytest

from tests.harness import services
from tests.harness.kith import eventually, http_client
from tests.harness.model import Pause, call

HELLO = {"model": "kith", "messages": [{"role": "user", "content": "hi"}]}


@pytest.fixture
def papers(home):
    (folder := home.user / "Papers").mkdir()
    for name in "ab":
        (folder / name).write_text(name)
    return folder


def read(path):
    return call("read_file", path=str(path))


def test_always_outlasts_a_restart_until_its_rule_is_removed(home, model, papers):
    with home.running() as kith:
        kith.use(model)
        model.say(read(papers / "a"))
        assert kith.ask("read", answers=["always"]).statuses == ["done"]

    [rule] = home.json("rules", "list")
    assert rule["words"] == f"Read in {papers}"
    model.say(read(papers / "b"))
    assert home.json("ask", "read")["steps"][0]["status"] == "done"

    home.json("rules", "remove", rule["id"])
    model.say(read(papers / "b"))
    assert home.json("ask", "read")["steps"][0]["status"] == "denied"
    assert "no rule" in home.run("rules", "remove", rule["id"]).stderr


def test_a_yes_for_the_task_ends_with_it(kith, model, papers):
    model.say(read(papers / "a")).say(read(papers / "b")).say("Read.")
    first = kith.ask("read both", answers=["task"])
    model.say(read(papers / "b"))
    second = kith.ask("again", first.conversation)
    assert (first.statuses, len(first.asked), second.statuses) == (["done"] * 2, 1, ["denied"])


def test_the_owners_rules_do_not_cover_an_app(kith, model, papers):
    model.say(read(papers / "a")).say("Read.")
    kith.ask("read", answers=["always"])
    model.say(read(papers / "a"))
    with http_client(kith.url, kith.token(tools=["read_file"])) as app:
        app.post("/v1/chat/completions", json=HELLO)
    assert kith.get("/api/safety/audit")[0]["step"]["status"] == "denied"


def test_the_audit_shows_every_call_with_its_decision_and_answer(kith, model, home):
    model.say(call("get_time"), read(".env"), call("write_file", path="a", content="1"))
    model.say(call("write_file", path="b", content="2"), call("nonsense"))
    kith.ask("go", answers=["once", "no"])

    def seen(**query):
        steps = [row["step"] for row in kith.get("/api/safety/audit", **query)]
        return [(s["status"], s["decision"] and s["decision"]["verdict"]) for s in steps]

    everything = [
        ("failed", None),
        ("denied", "ask"),
        ("done", "ask"),
        ("refused", "refuse"),
        ("done", "go"),
    ]
    assert seen() == everything
    assert seen(kind="asked") == everything[1:3]
    assert seen(kind="blocked") == [everything[1], everything[3]]
    assert seen(q=".ENV") == [everything[3]]
    assert seen(q="' OR 1 --") == []

    newest = kith.get("/api/safety/audit", limit=2)[-1]
    assert seen(before=newest["step"]["id"]) == everything[2:]
    assert newest["conversation"]["title"] == "go"
    assert newest["step"]["approval"]["answered_by"] == "the terminal"
    assert "denied (you said no)" in home.run("audit").stdout


def test_a_question_that_was_replaced_stays_in_the_audit(kith, model, home):
    file = home.write("a.txt", "one")
    model.say(call("write_file", path="a.txt", content="new"))
    answers = iter(["once", "no"])
    kith.ask("go", answers=lambda step: file.write_text("two") and next(answers))

    [row] = kith.get("/api/safety/audit")
    asked = [*row["step"]["earlier_approvals"], row["step"]["approval"]]
    assert [approval["answer"] for approval in asked] == ["once", "no"]


def test_undo_from_the_terminal_goes_back_a_step_at_a_time_and_the_model_is_told(kith, model, home):
    kith.set("approvals.mode", "edits")
    file = home.write("a.txt", "1")
    model.say(*(call("write_file", path="a.txt", content=text) for text in "23")).say("Done.")
    told = kith.ask("count")

    contents = []
    for arguments in ([], [], ["--redo"]):
        home.json("undo", *arguments)
        contents.append(file.read_text())
    assert contents == ["2", "1", "2"]

    kith.undo(told.steps[1])  # it is undone already
    kith.ask("and now?", told.conversation)
    assert file.read_text() == "2"
    assert model.last_prompt.count("The person undid") == 1


def test_each_host_is_listed_with_what_it_was_for_until_the_list_is_cleared(home, model, web):
    services.duckduckgo(web, [])
    web.names["router.example"] = ["192.168.0.1"]
    with home.running() as kith:
        kith.use(model)
        model.say(call("read_page", url="router.example"), *[call("web_search", query="a")] * 2)
        assert kith.ask("look at router.example").statuses == ["refused", "done", "done"]

    with home.running() as kith:
        hosts = {row["host"]: row for row in kith.get("/api/safety/hosts")}
        assert set(hosts) == {"127.0.0.1", "html.duckduckgo.com", "router.example"}
        assert hosts["127.0.0.1"]["purpose"] == "talk to a model"
        assert (hosts["html.duckduckgo.com"]["times"], hosts["router.example"]["blocked"]) == (
            2,
            True,
        )
        assert "blocked: read a page" in home.run("hosts").stdout

        kith.call("DELETE", "/api/safety/hosts")
        assert kith.get("/api/safety/hosts") == []
    assert not home.files_holding("html.duckduckgo.com")


def test_the_emergency_lock_stops_every_turn_and_shuts_every_door(kith, model, home):
    model.say("Slowly", pause := Pause()).say(call("write_file", path="a", content="1"))
    writing = kith.begin("talk")
    pause.reached.wait(30)
    asking = kith.begin("write")
    step, unused_link = kith.waiting_step(), kith.link()

    with kith.browser() as phone, http_client(kith.url, kith.token(owner=True)) as script:
        assert phone.post("/api/safety/lock").is_success
        assert phone.get("/api/settings").status_code == 401
        assert phone.get("/api/sign-in").json()["locked"]
        assert not phone.post("/api/sign-in", json={"link": unused_link.split("=")[1]}).is_success
        assert script.post("/v1/chat/completions", json=HELLO).json()["error"]["code"] == "locked"
        assert script.delete("/api/safety/lock").status_code == 403
        assert "kith unlock" in home.run("ask", "hi").stderr

        assert kith.entries(writing)[-1]["state"] == "stopped"
        assert kith.entries(asking)[-1]["status"] == "denied"
        late = kith.http.post(
            f"/api/chat/approvals/{step['approval']['id']}", json={"answer": "once"}
        )
        assert (late.status_code, list(home.workspace.iterdir())) == (409, [])

        with kith.browser():  # signing in lifts it
            assert script.post("/v1/chat/completions", json=HELLO).is_success
        assert phone.get("/api/settings").status_code == 401


def test_the_emergency_lock_outlasts_a_restart_and_holds_background_work(home, model):
    with home.running() as kith:
        kith.use(model)
        conversation = kith.ask("a secret about quokkas").conversation
        home.json("lock")

    with home.running() as kith:
        kith.call("DELETE", f"/api/chat/conversations/{conversation}")
        assert kith.get("/api/sign-in")["locked"]
        assert home.files_holding("quokka")
        home.json("unlock")
        eventually(lambda: not home.files_holding("quokka"))


def test_the_emergency_lock_stops_a_background_job(kith, model, home, sandbox):
    kith.set("commands.wait_seconds", 1)
    model.say(call("run_command", command="sleep 600"))
    told = kith.ask("wait", answers=["once"])
    assert len(kith.get("/api/commands")) == 1

    kith.call("POST", "/api/safety/lock")
    assert kith.get("/api/commands") == []
    [step] = [entry for entry in kith.entries(told.conversation) if entry["kind"] == "step"]
    assert step["card"]["state"] == "stopped"
