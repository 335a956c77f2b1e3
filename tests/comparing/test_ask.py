import base64
import io
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image

from baseline.benchmarks.prompts import prompt
from baseline.benchmarks.question import Benchmark, Question

pytest.importorskip("openai")

KEY = "sk-test-0123456789abcdefghij"


def completion(text, finish="stop"):
    return 200, {"choices": [{"message": {"role": "assistant", "content": text}, "finish_reason": finish}]}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        question = request["messages"][0]["content"][1]["text"].split("\n")[0]
        self.server.requests.append(request | {"key": self.headers["Authorization"]})
        self.server.asked.append(question)
        status, body = self.server.reply(question)
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def endpoint():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.asked, server.reply = [], [], lambda question: completion("Final Answer: 4.3 bar")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def output(tmp_path):
    return tmp_path / "out/vlm.json"


@pytest.fixture
def ask(run, endpoint, output, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    url = f"http://127.0.0.1:{endpoint.server_port}/v1"
    return lambda folder, *more: run("ask", folder, "--base-url", url, "--model", "tiny", "-o", output, *more)


def test_the_request_and_the_row(ask, dataset, endpoint, output):
    ask(dataset({}), "--max-side", 32, "--temperature", 0, "--extra", '{"seed": 1}', "--about", "weights 0123abcd")
    (request,) = endpoint.requests
    image, text = request.pop("messages")[0]["content"]
    assert request == {"model": "tiny", "temperature": 0, "seed": 1, "key": f"Bearer {KEY}"}
    assert text["text"].startswith("Q1\nFinalize your output with: `Final Answer:`")
    content = base64.b64decode(image["image_url"]["url"].removeprefix("data:image/jpeg;base64,"))
    assert Image.open(io.BytesIO(content)).size == (32, 24)
    system = "tiny (weights 0123abcd, sees no options, temperature 0.0, seed 1, images up to 32 px)"
    assert json.loads(output.read_text()) == [
        {"question_id": 1, "answer": "Final Answer: 4.3 bar", "confidence": None, "failure": None, "system": system}
    ]


def test_requests_are_in_flight_together(ask, dataset, endpoint):
    barrier = threading.Barrier(3, timeout=10)
    endpoint.reply = lambda question: completion(str(barrier.wait()))
    assert "answered 3 of 3" in ask(dataset({}, {}, {}), "--concurrency", 3, "--retries", 0).stdout


def test_failures_are_retried_then_counted_then_asked_again(ask, run, dataset, endpoint, output):
    folder, replies = dataset({}, {}), {"Q1": [(429, {}), completion("4.3 bar")], "Q2": [(500, {})] * 2}
    endpoint.reply = lambda question: replies[question].pop(0)
    assert "answered 1 of 2 questions; failed requests: 1" in ask(folder, "--retries", 1).stdout
    assert json.loads(run("score", folder, output, "--json").stdout)["failed"] == ["2"]
    replies["Q2"], endpoint.asked = [completion("5 bar")], []
    ask(folder)
    ask(folder)
    assert endpoint.asked == ["Q2"]
    assert [row["answer"] for row in json.loads(output.read_text())] == ["4.3 bar", "5 bar"]


def test_other_settings_do_not_reuse_answers(ask, dataset, endpoint):
    ask(dataset({}))
    ask(dataset({}), "--max-tokens", 5)
    assert endpoint.asked == ["Q1", "Q1"]


@pytest.mark.parametrize(
    ("reply", "answer", "reason"),
    [
        (completion("The needle", "length"), "The needle", "cut off"),
        (completion(None), "", "no text"),
        ((200, {"choices": []}), "Error code: the response is not a chat completion", "request failed"),
        ((200, b"<html>"), "Error code: the response is not a chat completion", "request failed"),
        ((400, {"error": f"bad key: {KEY}"}), "Error code: 400 - bad key: ***", "request failed"),
        ((403, {"error": f"{KEY[:12]}... is barred"}), "Error code: 403 - *** is barred", "request failed"),
        ((401, {"error": f"sk-****{KEY[-4:]}"}), "Error code: 401 - the key was refused", "request failed"),
        (completion(f"You sent {KEY}", "length"), "You sent ***", "cut off"),
    ],
)
def test_odd_replies_are_recorded_without_the_key(ask, dataset, endpoint, output, reply, answer, reason):
    endpoint.reply = lambda question: reply if question == "Q1" else completion("1")
    result = ask(dataset({}, {}))
    row = json.loads(output.read_text())[0]
    assert row["answer"] == answer and reason in row["failure"]["reason"]
    everything = result.stdout + result.stderr + "".join(file.read_text() for file in output.parent.iterdir())
    assert KEY[:12] not in everything and KEY[-4:] not in everything


def test_gives_up_on_an_endpoint_that_refuses_everything(ask, dataset, endpoint):
    endpoint.reply = lambda question: (404, {})
    with pytest.raises(OSError, match="no request succeeded"):
        ask(dataset(*[{}] * 20), "--concurrency", 1)
    assert len(endpoint.asked) == 8


def test_bad_images_are_not_sent(ask, dataset, endpoint, output):
    ask(dataset({"img_path": "data.json"}, {"img_path": "gone.png"}, {}))
    assert endpoint.asked == ["Q3"]
    assert [row["failure"]["stage"] for row in json.loads(output.read_text())[:2]] == ["input", "input"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--options"], "has none"), (["--extra", "[1]"], "JSON object"), (["--base-url", "v1"], "must begin with http")],
)
def test_bad_usage_sends_nothing(ask, dataset, endpoint, arguments, message):
    with pytest.raises(ValueError, match=message):
        ask(dataset({}), *arguments)
    assert endpoint.asked == []


@pytest.mark.parametrize(
    ("layout", "text", "with_options", "ending"),
    [
        (Benchmark.SCALEBENCH, "Speed?", True, "Question: Speed?, Options: A.77; B.88. "),
        (Benchmark.SCALEBENCH, "Speed?", False, "(if necessary)."),
        (Benchmark.MEASUREBENCH, "读数是多少？", False, "的字符串。"),
        (Benchmark.DISTANCE, "Ratio?", False, "Ratio?"),
    ],
)
def test_prompts(layout, text, with_options, ending):
    asked = prompt(Question(1, text, None, benchmark=layout, options=("A.77", "B.88")), with_options)
    assert asked.endswith(ending) and ("77" in asked) == with_options
