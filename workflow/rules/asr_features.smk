def features(set):
    return [ASR / f"{set}/features/{shard}" for shard in SHARDS]


rule build_front_end:
    input:
        pretrained=pretrained(ENCODER["model"]) if ENCODER else [],
    output:
        folder=directory(ASR / "front_end"),
    log:
        LOGS / "build_front_end.log",
    benchmark:
        TIMES / "build_front_end.tsv"
    resources:
        mem_mb=memory(4000),
        runtime=10,
    params:
        call=call("asr.training.whisper_export:build_front_end"),
        kind=config["asr"]["front_end"],
        layers=ENCODER and ENCODER["layers"],
    script:
        CALL


rule extract_features:
    input:
        utterances=ASR / "{set}/utterances.jsonl",
        front_end=ASR / "front_end",
    output:
        folder=directory(ASR / "{set}/features/{shard}"),
    log:
        LOGS / "extract_features/{set}-{shard}.log",
    benchmark:
        TIMES / "extract_features/{set}-{shard}.tsv"
    wildcard_constraints:
        set="|".join(["recorded", "train", *TEST_SETS]),
    resources:
        **GPU,
        mem_mb=memory(2000),
        runtime=120,
    params:
        call=call("asr.training.data.features:extract_features"),
        shards=len(SHARDS),
        for_network=lambda wildcards: wildcards.set != "recorded",
    script:
        CALL
