"""Downloads, from a hub of our own on the loopback address."""

import hashlib
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
import yaml
from huggingface_hub import constants

from vivamark.base import pretrained
from vivamark.base.pretrained import fetch_files, fetch_model, locate, revisions, short_name
from vivamark.errors import InputError
from vivamark.grading import judge

OLD, NEW = "a" * 40, "b" * 40
REFERENCES = {"main": NEW, "refs/pr/1": OLD, OLD: OLD, NEW: NEW}
SHARDS = ["model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"]
VARIANTS = ["model.fp32-00001-of-00001.safetensors", "pytorch_model.fp32.bin", "onnx/model.json"]


class Hub(BaseHTTPRequestHandler):
    """One repository, whose files each hold their own commit and name."""

    def do_GET(self):
        path = urlsplit(self.path).path
        request = (self.command, path)
        if self.server.busy and request not in self.server.refused:
            self.server.refused.add(request)
            return self.answer(429, {"RateLimit": '"api";r=0;t=0'})
        route = re.fullmatch(r"(?:/api/models)?/our/model/(tree|resolve)/([^/]+)/?(.*)", path)
        if not route:
            return self.answer(404, {"X-Error-Code": "RepoNotFound"})
        kind, revision, file = map(unquote, route.groups())
        if not (commit := REFERENCES.get(revision)):
            return self.answer(404, {"X-Error-Code": "RevisionNotFound"})
        if kind == "tree":
            tree = [{"type": "file", "path": f, "size": 1, "oid": OLD} for f in self.server.files]
            return self.answer(200, {}, json.dumps(tree).encode())
        if file not in self.server.files:
            return self.answer(404, {"X-Error-Code": "EntryNotFound"})
        self.server.served.add(file)
        content = f"{commit} {file}".encode()
        headers = {"X-Repo-Commit": commit, "ETag": hashlib.sha1(content).hexdigest()}
        return self.answer(200, headers, content)

    do_HEAD = do_GET

    def answer(self, status, headers, content=b""):
        self.send_response(status)
        for key, value in {**headers, "Content-Length": len(content)}.items():
            self.send_header(key, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content)


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files = ["config.json", "model.safetensors"]
        server.busy, server.refused, server.served = False, set(), set()
        endpoint = f"http://127.0.0.1:{server.server_port}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, endpoint)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", endpoint)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        monkeypatch.setattr(pretrained, "PINS", tmp_path / "pins.json")
        pretrained.PINS.write_text("{}")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("name", "pins", "commit"),
    [
        ("our/model", {}, NEW),
        ("our/model", {"our/model": OLD}, OLD),
        ("our/model@main", {"our/model": OLD}, NEW),
        ("our/model@refs/pr/1", {}, OLD),
    ],
)
def test_the_revision_is_the_given_or_the_pinned_one_and_is_recorded(
    hub, tmp_path, name, pins, commit
):
    pretrained.PINS.write_text(json.dumps(pins))
    folder = locate(name, tmp_path)
    assert folder.parent == tmp_path / "our"
    fetch_model(str(folder.relative_to(tmp_path)), folder)  # as the rule's wildcard has it
    assert (folder / "model.safetensors").read_text() == f"{commit} model.safetensors"
    assert revisions([folder]) == {"our/model": commit}


@pytest.mark.parametrize("weights", [["model.safetensors"], SHARDS, ["pytorch_model.bin"]])
def test_one_set_of_weights_is_fetched(hub, tmp_path, weights):
    hub.files = list({"config.json", "pytorch_model.bin", *weights, *VARIANTS})
    fetch_model("our/model", tmp_path / "first")
    assert hub.served == {"config.json", *weights}
    fetch_files("our/model", hub.files, tmp_path / "all")
    fetch_model("our/model", tmp_path / "second")
    assert {file.name for file in tmp_path.glob("second/[!.]*")} == {"config.json", *weights}


def test_named_files_are_fetched_at_the_pinned_revision(hub, tmp_path):
    hub.files = ["en/one.onnx", "en/two.onnx"]
    pretrained.PINS.write_text(json.dumps({"our/model": OLD}))
    fetch_files("our/model", ["en/two.onnx"], tmp_path / "voices")
    assert (tmp_path / "voices/en/two.onnx").read_text() == f"{OLD} en/two.onnx"
    assert hub.served == {"en/two.onnx"}
    assert revisions([tmp_path / "voices"]) == {"our/model": OLD}


def test_a_rate_limit_on_every_request_is_waited_out(hub, tmp_path):
    hub.busy = True
    fetch_model("our/model", tmp_path / "model")
    assert (tmp_path / "model/model.safetensors").read_text() == f"{NEW} model.safetensors"
    assert {method for method, _ in hub.refused} == {"HEAD", "GET"}


def test_a_model_in_the_cache_needs_no_network(hub, tmp_path, monkeypatch):
    fetch_model("our/model", tmp_path / "first")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    hub.files = []
    fetch_model("our/model", tmp_path / "second")
    assert (tmp_path / "second/model.safetensors").read_text() == f"{NEW} model.safetensors"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("our/modle", "Repository Not Found"),
        ("our/model@v9", "Revision Not Found"),
        ("our/model", "no PyTorch weights"),
    ],
)
def test_a_failure_names_its_cause(hub, tmp_path, name, cause):
    hub.files = ["config.json"]
    with pytest.raises(InputError, match=cause):
        fetch_model(name, tmp_path / "model")


def test_local_folders_of_one_name_stay_apart(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    for owner in "ab":
        (tmp_path / owner / "final").mkdir(parents=True)
        (tmp_path / owner / "final/model.safetensors").write_text(owner)
    folders = [locate(name, Path("downloads")) for name in ["a/final", "~/b/final", "c/final"]]
    assert folders == [Path("a/final"), tmp_path / "b/final", Path("downloads/c/final@main")]
    assert len(set(map(short_name, folders))) == 3
    assert len(set(revisions(folders[:2]).values())) == 2
    assert locate("~/absent", Path("downloads")) == tmp_path / "absent"


def test_the_default_models_are_pinned(workflow):
    def models(settings):
        for key, value in settings.items() if isinstance(settings, dict) else enumerate(settings):
            if isinstance(value, dict | list):
                yield from models(value)
            elif key == "model" and "/" in str(value):
                yield value

    files = [workflow.root / "config.yaml", *workflow.root.glob("recipes/*/config.yaml")]
    names = {name for file in files for name in models(yaml.safe_load(file.read_bytes()))}
    assert names
    assert [
        name for name in names if not re.search("@[0-9a-f]{40}$", pretrained.pinned(name))
    ] == []


def test_a_run_records_the_commit_of_each_model(tiny_run, tiny_model):
    recorded = json.loads((tiny_model / "manifest.json").read_bytes())["pretrained"]
    assert {"openai/whisper-tiny", "sentence-transformers/all-MiniLM-L6-v2"} <= set(recorded)
    pins = json.loads(pretrained.PINS.read_bytes()) | dict([judge.BASE_MODEL.split("@")])
    assert recorded.items() <= pins.items()
    table = (tiny_run / "results/run_versions.tsv").read_text()
    for name, commit in recorded.items():
        assert f"\t{name}\t{commit}\n" in table
