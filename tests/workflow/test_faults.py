"""After SIGKILL or a full disk, the documented rerun gives what an undisturbed run gives."""

import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

ASR = Path("work/demo/asr")
NETWORK = ASR / "networks/final-cross-entropy"
FIRST_EPOCH = f"{ASR}/networks/.resume-{NETWORK.name}-{'?' * 12}"


def contents(folder):
    return {
        file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()
    }


@pytest.fixture
def kill(workflow):
    def kill(directory, *targets, once, jobs_too=True):
        """Start the workflow, and kill it as soon as a file matches the pattern `once`."""
        command = workflow.command(directory, *targets)
        with (directory / "killed.log").open("w") as log:
            process = subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True)
        while not any(directory.glob(once)):
            assert process.poll() is None, (directory / "killed.log").read_text()[-6000:]
            time.sleep(0.02)
        (os.killpg if jobs_too else os.kill)(process.pid, signal.SIGKILL)
        process.wait()
        workflow.run(directory, "--unlock")

    return kill


def test_killed_training_resumes_and_gives_the_same_network(workflow, kill, tiny_run, tiny_copy):
    shutil.rmtree(tiny_copy / NETWORK)
    kill(tiny_copy, NETWORK, once=FIRST_EPOCH)
    assert not (tiny_copy / NETWORK).exists()

    workflow.run(tiny_copy, NETWORK)
    log = (tiny_copy / "work/demo/logs/train_cross_entropy/final.log").read_text()
    assert "resuming from a checkpoint" in log
    assert "epoch 1:" not in log
    assert contents(tiny_copy / NETWORK) == contents(tiny_run / NETWORK)


def test_a_failed_write_leaves_no_output_and_names_its_cause(workflow, tiny_run, tiny_copy):
    features = ASR / "st3/features/0"
    shutil.rmtree(tiny_copy / features)
    assert workflow.plan(tiny_copy) == set()  # features may be deleted to save space

    limited = ["prlimit", "--fsize=300000"]
    assert "File too large" in workflow.run(tiny_copy, features, prefix=limited, succeeds=False)
    assert [path.name for path in (tiny_copy / features).parent.iterdir()] == ["1"]
    # What the failed job's last run led to is not taken for up to date.
    assert {"extract_features", "decide"} <= workflow.plan(tiny_copy)

    workflow.run(tiny_copy, features)
    assert contents(tiny_copy / features) == contents(tiny_run / features)


def test_a_failed_kaldi_program_fails_its_rule_with_kaldis_message(workflow, tiny_copy):
    (tiny_copy / ASR / "language_models/final.arpa").write_text("not a language model\n")
    printed = workflow.run(tiny_copy, ASR / "graphs/final", succeeds=False)
    assert "Error in rule compile_graph" in printed
    assert "ERROR (arpa2fst" in printed
    assert not (tiny_copy / ASR / "graphs/final").exists()


@pytest.mark.slow
def test_a_run_that_is_killed_four_times_gives_the_same_tables(workflow, kill, tiny_run, tiny_copy):
    for path in ("results", "work/demo/results", "work/demo/model", NETWORK):
        shutil.rmtree(tiny_copy / path)
    kill(tiny_copy, "all", NETWORK, once=FIRST_EPOCH)
    kill(tiny_copy, once=f"{ASR}/st3/lattices/smbr/.partial-*")
    # Snakemake alone dies here, and its job goes on beside the rerun.
    kill(tiny_copy, once=f"{ASR}/st3/candidates/prompted/.partial-*", jobs_too=False)
    kill(tiny_copy, once="work/demo/.partial-*-model")
    assert not (tiny_copy / "work/demo/model").exists()

    workflow.run(tiny_copy)
    assert workflow.tables(tiny_copy) == workflow.tables(tiny_run)
    assert not list((tiny_copy / "work/demo").rglob(".partial-*"))


@pytest.fixture
def small_disk(tmp_path):
    """A 1 GB file system on `tmp_path`, which exists only in a namespace of this test's own.

    Gives the words that run a command there, and the path at which the test sees its files.
    """
    script = 'mount -t tmpfs -o size=1g tmpfs "$0" && echo ready && cat'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline() == b"ready\n"
        enter = ["nsenter", "--target", holder.pid, "--user", "--mount", "--preserve-credentials"]
        yield enter, Path(f"/proc/{holder.pid}/root{tmp_path}")


@pytest.mark.slow
def test_a_disk_that_fills_up_gives_the_same_tables(workflow, tiny_run, tmp_path, small_disk):
    enter, seen = small_disk
    shutil.copytree(tiny_run, seen, symlinks=True, dirs_exist_ok=True)
    features = ASR / "st3/features/0"
    for path in (features, "work/demo/model", "work/demo/results", "results"):
        shutil.rmtree(seen / path)

    model = size_of(tiny_run / "results/model")
    for target, room in [(features, 300_000), ("all", model // 2), ("all", 3 * model // 2)]:
        (seen / "filler").unlink(missing_ok=True)
        with (seen / "filler").open("wb") as filler:
            os.posix_fallocate(filler.fileno(), 0, shutil.disk_usage(seen).free - room)
        printed = workflow.run(tmp_path, target, prefix=enter, succeeds=False)
        assert "No space left" in printed, printed[-6000:]
        assert not (seen / "results/model").exists()

    (seen / "filler").unlink()
    workflow.run(tmp_path, prefix=enter)
    assert workflow.tables(seen) == workflow.tables(tiny_run)
    assert contents(seen / "results/model").keys() == contents(tiny_run / "results/model").keys()


def size_of(folder):
    return sum(file.stat().st_size for file in folder.rglob("*"))
