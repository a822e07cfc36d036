import os
from pathlib import Path

from vivamark.base.pretrained import locate, short_name
from vivamark.workflow.fingerprint import call

# Word2Vec repeats only with a fixed hash seed.
os.environ["PYTHONHASHSEED"] = "0"

CALL = "../scripts/call.py"
CORPUS = config["corpus"]["name"]
SEED = config["seed"]
TEST_SETS = list(config["corpus"]["test_sets"])
WORK = Path("work") / CORPUS
LOGS = WORK / "logs"
TIMES = WORK / "times"
TABLES = WORK / "results"
PRETRAINED = Path("work/_pretrained")
GPU = {"gpu": 1} if config["gpu"] else {}


wildcard_constraints:
    set="|".join(["train", *TEST_SETS]),
    test_set="|".join(TEST_SETS) or "test",


def memory(megabytes):
    """Memory for a rule, doubled at each retry."""
    return lambda wildcards, attempt: megabytes * 2 ** (attempt - 1)


def pretrained(name):
    """The folder of a Hugging Face model, to use as an input. A local folder stays as it is."""
    return locate(name, PRETRAINED)


rule fetch_model:
    output:
        folder=directory(PRETRAINED / "{name,[^/]+/[^/]+@[^/]+}"),
    log:
        PRETRAINED / "logs/{name}.log",
    localrule: True
    resources:
        mem_mb=memory(1000),
        runtime=30,
    params:
        # No source digest: an edit to the downloader should not retrain every model.
        call="base.pretrained:fetch_model",
    script:
        CALL
