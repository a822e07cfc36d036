import shutil
import socket
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from fastapi.testclient import TestClient

from vivamark import Assessor
from vivamark.errors import InputError
from vivamark.model.folder import write_model
from vivamark.service.app import create_app
from vivamark.service.settings import Settings

TOKEN = {"Authorization": "Bearer open-sesame"}


def test_prompts_are_listed_without_their_answers(service, spoken):
    answer = service.get("/prompts")
    assert {spoken.prompt, "Ask for two kites"} < set(answer.json()["prompts"])
    assert "kites please" not in answer.text


def test_a_rejection_marks_the_wrong_word(service):
    request = {"prompt": "Ask for two kites", "transcript": ["i'd like two kite please"]}
    answer = service.post("/grade", json=request).json()
    assert answer["judgement"] == "reject" and '"kites"' in answer["reason"]
    wrong = [step for step in answer["differences"] if step["kind"] != "same"]
    assert wrong == [{"kind": "replaced", "heard": "kite", "expected": "kites"}]


def test_a_typed_answer_is_not_doubted_and_all_of_its_words_count(service):
    def grade(transcript, **more):
        request = {"prompt": "Ask for two kites", "transcript": transcript, **more}
        return service.post("/grade", json=request).json()

    answer = grade("I'd like 2 kites, please", typed=True)
    assert [answer[name] for name in ("score", "language", "meaning", "reason")] == [1, 1, 1, ""]
    stammered = "i'd like like two kites please"
    assert grade(stammered)["judgement"] == "accept"
    assert grade(stammered, typed=True)["reason"] == 'grammar: leave out "like"'
    assert "one text" in grade(["two", "kites"], typed=True)["detail"]


def test_openapi_describes_every_endpoint(service):
    paths = {"/health", "/prompts", "/grade", "/grade/recording", "/offtopic", "/transcribe"}
    assert set(service.get("/openapi.json").json()["paths"]) == paths
    assert "/openapi.json" in service.get("/docs").text


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b'{"prompt": "Ask for two kits", "transcript": ""}', 'nearest is "Ask for two kites"'),
        (b'{"prompt": "Ask for two kites"}', "transcript"),
        (b'{"prompt": "Ask for two kites", "transcript": 2}', "transcript"),
        (b'{"prompt": "Ask for two kites", "transcript": "%s"}' % (b"a" * 10_001), "10000"),
        (b'{"prompt": "\\ud800", "transcript": "a"}', "prompt"),
        (b"{", "JSON"),
    ],
    ids=["unknown prompt", "no transcript", "number", "too long", "half a character", "not JSON"],
)
def test_a_bad_request_is_told_its_cause(service, body, cause):
    answer = service.post("/grade", content=body, headers={"Content-Type": "application/json"})
    assert answer.status_code == 422 and cause in answer.json()["detail"]
    assert len(answer.text) < 300


def test_clients_at_once_get_their_own_answers_and_nothing_is_kept(
    service, service_home, spoken, encode
):
    def hear(content):
        answer = service.post(
            "/grade/recording", data={"prompt": spoken.prompt}, files={"recording": content}
        )
        return answer.json()["hypothesis"]

    large_silence = encode(np.zeros((2, 48000)), "wav", "pcm_f32le", 48000)  # spools to disk
    with ThreadPoolExecutor(8) as pool:
        heard = list(pool.map(hear, [spoken.path.read_bytes(), large_silence] * 4))
    assert heard == [spoken.words, ""] * 4
    assert not [path for path in service_home.rglob("*") if path.is_file() and path.stat().st_size]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:9"}, 200),
        ({"Host": "[::1]:9"}, 200),
        ({"Host": "localhost:9", "Origin": "http://localhost:9"}, 200),
        ({"Host": "rebound.test"}, 403),
        ({"Host": "localhost.rebound.test", "Origin": "http://localhost.rebound.test"}, 403),
        ({"Origin": "https://other.test"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_without_a_token_other_sites_are_refused(service, headers, status):
    assert service.get("/prompts", headers=headers).status_code == status


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.1", "school.test"])
def test_any_address_but_loopback_needs_a_token(host):
    with pytest.raises(InputError, match="needs a token"):
        Settings(host=host)
    assert Settings(host=host, token="secret").host == host


def test_serve_refuses_an_open_address_before_anything_else(vivamark, tmp_path):
    status, _, err = vivamark("serve", "--model", tmp_path, "--host", "0.0.0.0", "--token", "")
    assert status == 2 and "VIVAMARK_TOKEN" in err


def test_a_taken_port_is_named(vivamark, tiny_model):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, _, err = vivamark("serve", "--model", tiny_model, "--port", port)
    assert status == 2 and f"port {port}" in err


def test_the_token_guards_everything_but_the_page_and_health(guarded_service):
    client, _ = guarded_service
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        for headers in ({}, {"Authorization": "Bearer open-sesam"}):
            status = client.request(*methods, path, headers=headers).status_code
            assert status == (200 if path == "/health" else 401)
    assert client.get("/prompts", headers=TOKEN).status_code == 200


def test_only_a_named_site_may_read_answers(guarded_service):
    client, _ = guarded_service
    asked = {"Access-Control-Request-Method": "POST"}
    asked |= {"Access-Control-Request-Headers": "authorization, content-type"}
    for origin, status in [("https://app.test", 200), ("https://other.test", 400)]:
        assert client.options("/grade", headers=asked | {"Origin": origin}).status_code == status


def test_limits_hold_and_only_usable_recordings_are_kept(guarded_service, spoken, encode):
    client, kept = guarded_service

    def transcribe(name, content):
        return client.post("/transcribe", files={"recording": (name, content)}, headers=TOKEN)

    assert transcribe("big.wav", bytes(1_100_000)).status_code == 413
    unannounced = (b" " * 100_000 for _ in range(11))
    assert client.post("/grade", content=unannounced, headers=TOKEN).status_code == 413
    long = transcribe("long.flac", encode(np.zeros(11 * 16000), "flac", "flac"))
    assert long.status_code == 422 and "10 seconds" in long.json()["detail"]

    assert transcribe("../../Anna.WAV", spoken.path.read_bytes()).status_code == 200
    (file,) = (path for path in kept.parent.rglob("*") if path.is_file())
    assert (file.parent, file.suffix) == (kept, ".wav") and "Anna" not in file.name
    assert file.read_bytes() == spoken.path.read_bytes()


def test_a_model_of_only_the_detector_serves_what_it_can_from_memory(tiny_model, tmp_path):
    write_model(tmp_path / "model", "essays", detector=tiny_model / "offtopic")
    app = create_app(Assessor(tmp_path / "model"), Settings())
    shutil.rmtree(tmp_path / "model")
    client = TestClient(app, base_url="http://localhost")
    request = {"prompt": "Describe your street.", "transcript": "it has trees and old houses"}
    assert 0 <= client.post("/offtopic", json=request).json()["off_topic"] <= 1
    assert client.post("/grade", json=request).status_code == 501
    assert client.post("/transcribe", files={"recording": b""}).status_code == 501
    assert client.get("/health").json()["hears"] is False
