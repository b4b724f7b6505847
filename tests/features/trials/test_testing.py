"""Scoring a model on everyday requests."""

import json
import signal
import subprocess

import pytest

from kith.agent.toolbox import Toolbox
from kith.app.features import FEATURES
from kith.features.trials.cases import CASES
from tests.harness.kith import COMMAND
from tests.harness.model import Pause, call, raw_call
from tests.harness.spending import set_price
from tests.harness.trials import GOOD_CALLS, answer_well, finished, late, score_of


def misses(score):
    return [request["miss"] for request in score["requests"] if request["miss"]]


def test_a_good_model_gets_full_marks_and_none_of_its_calls_run(kith, home, model, web):
    kith.set("approvals.mode", "auto")
    ticket = home.write("old-ticket.pdf", "Row F")
    set_price(kith, "scripted", 3, 15)
    estimate = kith.get("/api/trials/tests/scripted/estimate")
    assert model.seen == []
    answer_well(model)
    score = score_of(kith)

    assert (misses(score), score["right"], score["total"]) == ([], 30, 30)
    assert score["first_word_seconds"] is not None
    assert list(home.workspace.iterdir()) == [ticket]
    assert (web.looked_up, kith.get("/api/chat/conversations")) == ([], [])
    [purpose] = kith.get("/api/usage")["purposes"]
    assert (purpose["name"], purpose["calls"]) == ("tests", 30)
    assert purpose["cost"] == pytest.approx(score["used"]["cost"])
    assert 1 < estimate["cost"] / purpose["cost"] < 3


def test_a_request_is_a_real_turns_with_nothing_of_the_person(kith, model):
    kith.set("timezone", "UTC")
    kith.ask(rain := next(case.request for case in CASES if "umbrella" in case.request))
    kith.set("name", "Wilhelmina")
    kith.set("timezone", "Asia/Tokyo")
    score_of(kith)

    def without_the_time(request):
        *before, last = request["messages"]
        return request["tools"], before, last["content"].partition(" UTC")[2]

    real, *tested = model.requests
    [same] = [request for request in tested if rain in request["messages"][-1]["content"]]
    assert without_the_time(same) == without_the_time(real)
    assert "get_weather" in without_the_time(same)[2]
    assert "Wilhelmina" not in json.dumps(tested)
    assert "JST" not in json.dumps(tested)


def test_each_request_would_reach_a_model_that_is_told_of_the_right_tool():
    tools = Toolbox(FEATURES)
    for case in CASES:
        assert not tools.direct.match(case.request), case.request
        told = [line.partition(":")[0] for line in tools.matching(case.request, lambda _: True)]
        if case.moves:
            assert case.moves[0].tool in (*tools.core, *told, "find_tools"), case.request
        for move in case.moves:
            assert move.holds.keys() <= tools.find(move.tool).spec.parameters["properties"].keys()


def test_each_kind_of_miss_is_told_in_plain_words(kith, model):
    answer_well(
        model,
        but={
            "Spanish": [call("web_search", query="tren")],
            "kitten": [],
            "shopping": ["Milk and eggs."],
            "soup": [call("read_file", path="soup.md")],
            "notizen": [raw_call("read_file", '{"path": "noti')],
            "packing": [call("write_file", path="packing.txt")],
            "invoices": [call("open_folder")],
            "git": lambda: model.refuse(400, "The call was garbled"),
            "Unpack": [GOOD_CALLS["Unpack"], late("delete_file", path="photos.zip")],
            "Oslo": [late("get_time"), GOOD_CALLS["Oslo"]],
        },
    )
    score = score_of(kith)

    expected = [
        "It used “Search the web”, where no tool was needed.",
        "empty reply",
        "It answered without “Read a file”: “Milk and eggs.”",
        "It used “Read a file” with the wrong path: “soup.md”",
        "Its call could not be read",
        "content: Field required",
        "a tool that does not exist: open_folder",
        "The call was garbled",
        "It used “Delete a file” instead of “Run a command”.",
    ]
    for words, miss in zip(expected, misses(score), strict=True):
        assert words in miss
    assert (score["state"], score["right"]) == ("done", 21)


def test_an_endless_answer_is_cut_off_and_still_counted(kith, model):
    answer_well(model, but={"morning": ["and so on " * 200, Pause()]})
    score = score_of(kith)
    assert (score["right"], score["used"]["calls"]) == (30, 30)
    assert model.requests[0]["max_tokens"] == 4096


def test_a_call_written_as_text_scores_as_it_would_in_a_turn(kith, model):
    written = '<tool_call>{"name": "read_file", "arguments": {"path": "shopping.txt"}}</tool_call>'
    answer_well(model, but={"shopping": [written]})
    assert misses(score_of(kith)) == []


def test_a_model_without_tools_is_not_sent_the_other_requests(kith, home, model):
    model.refuse(400, "scripted does not support tools")
    done = home.run("model", "test", "scripted")

    assert done.stdout.startswith("scripted cannot use tools")
    assert ["tools" in request for request in model.requests] == [True, False]


def test_a_wrong_key_or_a_dead_server_fails_at_once(kith, home, model, dead_url):
    model.refuse(401, "Incorrect API key provided")
    score = score_of(kith)
    assert (score["state"], "key" in score["error"], len(model.requests)) == ("failed", True, 1)

    kith.call("POST", "/api/models", {"name": "dead", "url": dead_url, "model": "a"})
    done = home.run("model", "test", "dead", "--json")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert dead_url.removeprefix("http://") in done.stderr


@pytest.mark.parametrize("way", ["/api/trials/stop", "/api/safety/lock"])
def test_a_test_shows_its_progress_and_can_be_stopped(kith, model, way):
    answer_well(model, but={"shopping": [pause := Pause()]})
    kith.call("POST", "/api/trials/tests/scripted")
    assert pause.reached.wait(30)
    assert kith.get("/api/trials")["scores"][0]["asked"] == 6
    assert kith.http.post("/api/trials/tests/scripted").status_code == 409

    kith.call("POST", way)
    score = finished(kith, "scripted")
    assert (score["state"], score["right"], len(model.requests)) == ("stopped", 6, 7)


def test_ctrl_c_stops_the_test_in_the_server_too(kith, model):
    answer_well(model, but={"shopping": [pause := Pause()]})
    with subprocess.Popen(
        [*COMMAND, "model", "test", "scripted"],
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        assert pause.reached.wait(60)
        command.send_signal(signal.SIGINT)
        assert b"6 of 6" in command.stdout.read()
    assert finished(kith, "scripted")["state"] == "stopped"


def test_the_command_needs_no_server_and_first_says_what_it_will_cost(home, model):
    with home.running() as kith:
        kith.use(model)
        set_price(kith, "scripted", 3, 15)
    answer_well(model, but={"shopping": ["Milk and eggs."]})
    done = home.run("model", "test", "scripted")

    assert "30 requests" in done.stderr
    assert "for about $0." in done.stderr
    assert done.stdout.startswith("scripted: 29 of 30 tool calls right\nFirst word: ")
    assert "What's on my list in shopping.txt?\n    It answered without" in done.stdout


def test_the_real_starter_model_answers_once_and_gets_no_score(starter, home):
    score = home.json("model", "test", "starter")
    assert (score["state"], score["tools"], score["asked"]) == ("done", False, 0)
    assert (score["used"]["calls"], score["used"]["cost"]) == (1, 0)
