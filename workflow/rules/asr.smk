ASR = WORK / "asr"
GMM = ASR / "gmm/lda_mllt"
SHARDS = range(config["asr"]["shards"])
ENCODER = config["asr"]["encoder"] if config["asr"]["front_end"] == "encoder" else None


wildcard_constraints:
    shard=r"\d+",
    # `first` has not heard the held-out speakers; `final` has heard everyone.
    model="first|final",
    search="open|prompted",


def held_out_of(wildcards):
    return ASR / "train/held_out.json" if wildcards.model == "first" else []


include: "asr_features.smk"
include: "asr_gmm.smk"
include: "asr_data.smk"
include: "asr_graphs.smk"
include: "asr_network.smk"
include: "asr_decoding.smk"


def recognitions(test_set):
    """N-best tables by system and condition, from the weakest model to the model folder's."""
    unseen = LANGUAGE_MODEL["without_test_responses"]
    tables = {
        (system, "open" if unseen else "prompted"): ASR / f"{test_set}/{system}.nbest.tsv"
        for system in ("gmm", "cross-entropy", "smbr")
    }
    rescored = ("default", "open") if unseen else ("rescored", "prompted")
    return tables | {
        rescored: ASR / f"{test_set}/rescored.nbest.tsv",
        ("default", "prompted"): ASR / f"{test_set}.nbest.tsv",
    }
