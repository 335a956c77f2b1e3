import base64
import io
import json
import socket
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import numpy as np
import openai
import pytest
import uvicorn
from drawing import dial
from PIL import Image

from baseline import Reader, Result
from baseline.benchmarks.datasets import load_dataset
from baseline.benchmarks.predict import predict_dataset
from baseline.benchmarks.prompts import CHOOSE
from baseline.cli.serve import serve
from baseline.cli.server import guards
from baseline.cli.server.app import make_app
from baseline.cli.server.prompt import bare_question

CHAT = "/v1/chat/completions"
ENGLISH = "\nFinalize your output with: `Final Answer:`, followed by the reading and its unit (if necessary)."
CHINESE = "\n请以以下格式结束回答：`最终答案：`, 后跟仪表读数和单位。"


def encoded(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def decoded(url):
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))))


def messages(*images, text=""):
    urls = [
        one if isinstance(one, str) else f"data:image/png;base64,{base64.b64encode(one).decode()}" for one in images
    ]
    parts = [{"type": "text", "text": text}, *({"type": "image_url", "image_url": {"url": url}} for url in urls)]
    return [{"role": "user", "content": parts}]


DIAL = dial("0 2 4 6 8 10", 2, unit="bar")
GOOD, BLANK = encoded(DIAL), encoded(Image.new("RGB", (300, 200), "grey"))


@contextmanager
def serving(reader):
    server = uvicorn.Server(uvicorn.Config(make_app(reader, 2, ["Bench.test"]), log_level="critical"))
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
        pool.submit(server.run, [listener])
        try:
            with httpx.Client(base_url=f"http://127.0.0.1:{listener.getsockname()[1]}", timeout=60) as http:
                yield http
        finally:
            server.should_exit = True


@pytest.fixture(scope="module")
def reader():
    return Reader(threads=1)


@pytest.fixture(scope="module")
def http(reader):
    with serving(reader) as client:
        yield client


@pytest.mark.parametrize(
    "image, question, appended, answer",
    [
        (GOOD, "What is the reading?", ENGLISH, "Final Answer: 4 bar"),
        (GOOD, "压力是多少kPa？", CHINESE, "Final Answer: 400 kPa"),
        (GOOD, "What is the reading?", "\nA. 20 psi\nB. 58 psi", "Final Answer: 4 bar"),
        (BLANK, "What is the reading?", ENGLISH, ""),
        (GOOD[:3000], "What is the reading?", "", ""),
    ],
    ids=["english", "chinese", "options", "unread", "damaged"],
)
def test_openai_client_gets_what_predict_writes(http, reader, tmp_path, image, question, appended, answer):
    (tmp_path / "a.png").write_bytes(image)
    (tmp_path / "data.json").write_text(json.dumps([{"question_id": 1, "question": question, "img_path": "a.png"}]))
    (expected,) = predict_dataset(load_dataset(str(tmp_path), None, labels=False), reader, tmp_path / "out.json")
    with openai.OpenAI(base_url=f"{http.base_url}/v1", api_key="none") as client:
        request = {"model": client.models.list().data[0].id, "messages": messages(image, text=question + appended)}
        whole = client.chat.completions.create(**request, temperature=0, max_tokens=100)
        chunks = list(client.chat.completions.create(**request, stream=True))
    streamed = "".join(chunk.choices[0].delta.content or "" for chunk in chunks)
    assert whole.choices[0].message.content == streamed == expected.answer == answer
    assert whole.gaugereader == chunks[-1].gaugereader == expected.to_json()
    assert whole.usage.total_tokens == 0


@pytest.mark.parametrize(
    "question, appended",
    [
        ("What is the reading?", ENGLISH),
        ("What is the reading", ENGLISH.replace("\n", " ")),
        ("读数是多少？", CHINESE),
        ("Look at the left dial. What is it in psi?", " End with **Final Answer:** in the lower line."),
        ("What is the speed?", "\nAnswer the question using a single word or phrase."),
        ("What is the speed?", "\n(A) 20 mph\n(B) 30 mph" + ENGLISH),
        ("What is the speed?", " A.20 mph B.30 mph"),
        ("What is the speed", " Options: ['A.20 mph', 'B.30 mph']"),
        ("速度是多少？", "\n选项：\nA、20 km/h\nB、30 km/h"),
        ("What is the pressure? Give the final answer in psi.", ""),
        ("Read meter A. Give it in amperes (A). Ignore meter B.", ""),
        ("Reply with Final Answer: and the pressure in psi.", ""),
    ],
)
def test_only_what_was_appended_is_cut(question, appended):
    assert bare_question(question + appended) == question


def test_scalebench_prompt_is_unwrapped():
    assert bare_question(CHOOSE.format(question="What is it in psi?", options="A.2; B.3")) == "What is it in psi?"


def test_conversation_uses_the_latest_text_and_image(http):
    turns = [{"role": "system", "content": "Use psi."}, *messages(BLANK), *messages(GOOD, text="In MPa?")]
    turns += [{"role": "assistant", "content": None}, {"role": "user", "content": "And in kPa?"}]
    assert http.post(CHAT, json={"messages": turns}).json()["gaugereader"]["answer"] == "Final Answer: 400 kPa"


@pytest.mark.parametrize(
    "body, status, words",
    [
        ([], 400, "body"),
        ({}, 400, "messages"),
        ({"messages": [{"role": "user", "content": [{"type": "audio"}]}]}, 400, "messages.0.content.0"),
        ({"messages": messages(GOOD), "n": 2}, 400, "n:"),
        ({"messages": messages()}, 400, "one image, not 0"),
        ({"messages": messages(BLANK, BLANK)}, 400, "one image, not 2"),
        ({"messages": messages("data:image/png;base64,a")}, 400, "base64"),
        ({"messages": messages(b"text")}, 400, "not an image"),
        ({"messages": messages(encoded(DIAL, "ICO", sizes=[(16, 16)]))}, 400, "format"),
        ({"messages": messages(encoded(Image.new("1", (8001, 8000))))}, 413, "64 megapixels"),
        ({"messages": messages(BLANK, text="?" * 8001)}, 413, "8000 characters"),
    ],
)
def test_bad_requests(http, body, status, words):
    reply = http.post(CHAT, json=body)
    assert reply.status_code == status
    assert words in reply.json()["error"]["message"]


def test_links_and_paths_are_refused(http, tmp_path):
    (path := tmp_path / "a.png").write_bytes(GOOD)
    for url in (f"{http.base_url}/", path.as_uri(), str(path)):
        assert "fetches nothing" in http.post(CHAT, json={"messages": messages(url)}).json()["error"]["message"]


@pytest.mark.parametrize("path", [CHAT, "/read"])
def test_body_is_bounded_with_or_without_a_length(http, monkeypatch, path):
    monkeypatch.setattr(guards, "MOST_BYTES", 1000)
    bodies = [bytes(1000), bytes(1001), iter([bytes(600)] * 2)]
    assert [http.post(path, content=body).status_code for body in bodies] == [400, 413, 413]


def test_stalled_upload_times_out(http, monkeypatch):
    monkeypatch.setattr(guards, "UPLOAD_S", 0.05)
    assert http.post("/read", content=(time.sleep(0.2) or b"a" for _ in range(2))).status_code == 408


def test_full_queue_refuses_then_recovers(monkeypatch):
    monkeypatch.setattr(guards, "MOST_REQUESTS", 2)
    entered, release = threading.Semaphore(0), threading.Event()

    def read(image, question):
        entered.release()
        release.wait(30)
        return Result((), "Final Answer: 1", None)

    with serving(SimpleNamespace(read=read, fingerprint="")) as http, ThreadPoolExecutor() as pool:
        held = [pool.submit(http.post, CHAT, json={"messages": messages(BLANK)}) for _ in range(2)]
        assert all(entered.acquire(timeout=30) for _ in held)
        refused = http.post(CHAT, json={"messages": messages(BLANK)})
        release.set()
        assert (refused.status_code, refused.headers["retry-after"]) == (429, "1")
        assert [future.result().status_code for future in held] == [200, 200]
        assert http.post(CHAT, json={"messages": messages(BLANK)}).status_code == 200


def test_fault_in_the_reader_is_an_empty_answer_or_an_error():
    with serving(SimpleNamespace(read=lambda image, question: 1 / 0, fingerprint="")) as http:
        assert http.post(CHAT, json={"messages": messages(BLANK)}).json()["choices"][0]["message"]["content"] == ""
        assert http.post("/read", content=BLANK).json()["error"]["type"] == "server_error"


@pytest.mark.parametrize(
    "headers, status",
    [
        ({"host": "localhost:9", "origin": "http://localhost:9"}, 200),
        ({"host": "[::1]:9"}, 200),
        ({"host": "bench.test"}, 200),
        ({"host": "other.test", "origin": "http://other.test"}, 403),
        ({"host": "localhost:9", "origin": "http://localhost:10"}, 403),
        ({"origin": "http://other.test"}, 403),
        ({"origin": "null"}, 403),
    ],
)
def test_other_sites_are_refused(http, headers, status):
    assert http.post("/read", content=BLANK, headers=headers).status_code == status


def test_upload_has_a_layer_for_each_stage(http):
    exif = Image.Exif()
    exif[0x0112] = 6
    sideways = encoded(DIAL.rotate(90).crop((0, 0, 720, 700)), "JPEG", exif=exif, quality=95)
    reply = http.post("/read", params={"question": "In kPa?"}, content=sideways).json()
    assert reply["summaries"] == ["400 kPa"]
    assert decoded(reply["photo"]).shape == (900, 875, 3)
    layers = {stage: decoded(url) for stage, url in reply["layers"].items()}
    assert list(layers) == ["detect", "pointer", "ticks", "ocr", "value"]
    assert all(0 < (layer[..., 3] > 0).mean() < 0.1 for layer in layers.values())
    assert [stage for stage, layer in layers.items() if (layer == (255, 176, 0, 255)).all(-1).any()] == ["ticks"]


def test_page_needs_no_other_host(http):
    assert "default-src 'self'" in http.get("/").headers["content-security-policy"]
    for path in ("/", "/page/script.js", "/page/style.css"):
        assert "://" not in http.get(path).raise_for_status().text
    assert [http.get(path).json()["error"]["message"] for path in ("/docs", "/redoc")] == ["Not Found"] * 2


def test_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    with pytest.raises(ValueError, match="needs uvicorn.*'serve' extra"):
        serve()
