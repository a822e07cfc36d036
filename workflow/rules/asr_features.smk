def features(set):
    return [ASR / f"{set}/features/{shard}" for shard in SHARDS]


def extra_corpus(wildcards):
    """Its files, not its folder, whose date stays when one of them is edited."""
    folder = DATA / config["asr"]["extra_corpora"][int(wildcards.number)]
    return [folder / name for name in ("text", "wav.scp", "utt2spk")] + list(
        folder.glob("segments")
    )


rule read_extra_corpus:
    input:
        files=extra_corpus,
    output:
        utterances=ASR / r"extra/{number,\d+}.jsonl",
    log:
        LOGS / "read_extra_corpus/{number}.log",
    benchmark:
        TIMES / "read_extra_corpus/{number}.tsv"
    localrule: True
    resources:
        mem_mb=memory(1000),
        runtime=5,
    params:
        call=call("asr.training.data.data_directory:read_data_directory"),
    script:
        CALL


rule list_utterances:
    input:
        responses=WORK / "corpus/{set}.tsv",
        extra=lambda wildcards: [
            ASR / f"extra/{number}.jsonl"
            for number in range(len(config["asr"]["extra_corpora"]))
            if wildcards.set == "train"
        ],
    output:
        utterances=ASR / "{set}/utterances.jsonl",
    log:
        LOGS / "list_utterances/{set}.log",
    benchmark:
        TIMES / "list_utterances/{set}.tsv"
    localrule: True
    resources:
        mem_mb=memory(1000),
        runtime=5,
    params:
        call=call("asr.training.data.utterances:list_utterances"),
        perturbed_share=lambda wildcards: (
            config["asr"]["perturbed_share"] if wildcards.set == "train" else 0
        ),
        seed=SEED,
    script:
        CALL


rule hold_out_speakers:
    input:
        utterances=ASR / "train/utterances.jsonl",
    output:
        speakers=ASR / "train/held_out.json",
    log:
        LOGS / "hold_out_speakers.log",
    benchmark:
        TIMES / "hold_out_speakers.tsv"
    localrule: True
    resources:
        mem_mb=memory(1000),
        runtime=5,
    params:
        call=call("asr.training.data.utterances:hold_out_speakers"),
        share=config["asr"]["held_out_share"],
        seed=SEED,
    script:
        CALL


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
    resources:
        mem_mb=memory(2000),
        runtime=120,
    params:
        call=call("asr.training.data.features:extract_features"),
        shards=len(SHARDS),
    script:
        CALL
