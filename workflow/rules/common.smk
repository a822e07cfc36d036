import os
from pathlib import Path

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


wildcard_constraints:
    set="|".join(["train", *TEST_SETS]),
    test_set="|".join(TEST_SETS) or "test",


def memory(megabytes):
    """Memory for a rule, doubled at each retry."""
    return lambda wildcards, attempt: megabytes * 2 ** (attempt - 1)
