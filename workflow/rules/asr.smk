ASR = WORK / "asr"
SHARDS = range(config["asr"]["shards"])
ENCODER = config["asr"]["encoder"] if config["asr"]["front_end"] == "encoder" else None


wildcard_constraints:
    shard=r"\d+",
    # `first` has not heard the held-out speakers; `final` has heard everyone.
    model="first|final",


include: "asr_features.smk"


def recognitions(test_set):
    return {}
