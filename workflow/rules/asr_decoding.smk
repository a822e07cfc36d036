DECODING = config["asr"]["decoding"]


def rescorer(model):
    return ASR / f"rescorers/{model}" if ENCODER and ENCODER["rescore"] else []


def model_for(wildcards):
    return "first" if wildcards.set == "train" else "final"


def to_decode(wildcards):
    return (
        ASR / wildcards.set / ("tuning.jsonl" if wildcards.set == "train" else "utterances.jsonl")
    )


def network_for(wildcards):
    system = wildcards.get("system", "smbr")
    return [] if system == "gmm" else ASR / f"networks/{model_for(wildcards)}-{system}"


def graph_for(wildcards):
    return ASR / f"graphs/{model_for(wildcards)}"


def beams_for(wildcards):
    scale = {"acoustic_scale": DECODING["gmm_acoustic_scale"]} if wildcards.system == "gmm" else {}
    return DECODING["beams"] | scale


def candidates(set, search):
    return [ASR / f"{set}/candidates/{search}/{shard}.jsonl" for shard in SHARDS]


rule decode:
    input:
        utterances=to_decode,
        features=ASR / "{set}/features/{shard}",
        gmm=GMM,
        network=network_for,
        graph=graph_for,
    output:
        lattices=ASR / "{set}/lattices/{system}/{shard}.ark",
    log:
        LOGS / "decode/{set}-{system}-{shard}.log",
    benchmark:
        TIMES / "decode/{set}-{system}-{shard}.tsv"
    resources:
        mem_mb=memory(2000),
        runtime=60,
    params:
        call=call("asr.training.lattices:decode_shard"),
        beams=beams_for,
    script:
        CALL


rule list_lattice_paths:
    input:
        utterances=to_decode,
        features=features("{set}"),
        lattices=[ASR / f"{{set}}/lattices/{{system}}/{shard}.ark" for shard in SHARDS],
        graph=graph_for,
    output:
        table=ASR / "{set}/{system,gmm|cross-entropy|smbr}.nbest.tsv",
    log:
        LOGS / "list_lattice_paths/{set}-{system}.log",
    benchmark:
        TIMES / "list_lattice_paths/{set}-{system}.tsv"
    resources:
        mem_mb=memory(2000),
        runtime=20,
    params:
        call=call("asr.training.transcripts:list_lattice_paths"),
        acoustic_scale=lambda wildcards: beams_for(wildcards)["acoustic_scale"],
        nbest=config["asr"]["nbest"],
    script:
        CALL


rule gather_candidates:
    input:
        utterances=to_decode,
        features=ASR / "{set}/features/{shard}",
        lattices=ASR / "{set}/lattices/smbr/{shard}.ark",
        grammar=WORK / "corpus/grammar.tsv",
        front_end=ASR / "front_end",
        gmm=GMM,
        network=network_for,
        graph=graph_for,
        rescorer=lambda wildcards: rescorer(model_for(wildcards)),
    output:
        unprompted=ASR / "{set}/candidates/open/{shard}.jsonl",
        prompted=ASR / "{set}/candidates/prompted/{shard}.jsonl",
    log:
        LOGS / "gather_candidates/{set}-{shard}.log",
    benchmark:
        TIMES / "gather_candidates/{set}-{shard}.tsv"
    resources:
        mem_mb=memory(2000),
        runtime=60,
    params:
        call=call("asr.training.transcripts:gather_candidates"),
        beams=DECODING["beams"],
        wanted=DECODING["candidates"],
        for_tuning=lambda wildcards: wildcards.set == "train",
    script:
        CALL


rule tune_weights:
    input:
        utterances=ASR / "train/utterances.jsonl",
        candidates=candidates("train", "{search}"),
    output:
        weights=ASR / "weights/{search}.json",
    log:
        LOGS / "tune_weights/{search}.log",
    benchmark:
        TIMES / "tune_weights/{search}.tsv"
    localrule: True
    resources:
        mem_mb=memory(2000),
        runtime=10,
    params:
        call=call("asr.training.ranking_weights:tune_weights"),
    script:
        CALL


rule rank_prompted:
    input:
        utterances=to_decode,
        features=features("{set}"),
        candidates=candidates("{set}", "prompted"),
        weights=ASR / "weights/prompted.json",
    output:
        table=ASR / "{set}.nbest.tsv",
        problems=ASR / "{set}.problems.tsv",
    log:
        LOGS / "rank_prompted/{set}.log",
    benchmark:
        TIMES / "rank_prompted/{set}.tsv"
    resources:
        mem_mb=memory(2000),
        runtime=20,
    params:
        call=call("asr.training.transcripts:rank_candidates"),
        nbest=config["asr"]["nbest"],
    script:
        CALL


rule rank_open:
    input:
        utterances=to_decode,
        features=features("{set}"),
        candidates=candidates("{set}", "open"),
        weights=ASR / "weights/open.json",
    output:
        table=ASR / "{set}/rescored.nbest.tsv",
        problems=ASR / "{set}/rescored.problems.tsv",
    log:
        LOGS / "rank_open/{set}.log",
    benchmark:
        TIMES / "rank_open/{set}.tsv"
    resources:
        mem_mb=memory(2000),
        runtime=20,
    params:
        call=call("asr.training.transcripts:rank_candidates"),
        nbest=config["asr"]["nbest"],
    script:
        CALL


rule assemble_recogniser:
    input:
        front_end=ASR / "front_end",
        gmm=GMM,
        network=ASR / "networks/final-smbr",
        graph=ASR / "graphs/final",
        rescorer=rescorer("final"),
        open_weights=ASR / "weights/open.json",
        prompted_weights=ASR / "weights/prompted.json",
    output:
        folder=directory(ASR / "recogniser"),
    log:
        LOGS / "assemble_recogniser.log",
    benchmark:
        TIMES / "assemble_recogniser.tsv"
    localrule: True
    resources:
        mem_mb=memory(1000),
        runtime=10,
    params:
        call=call("asr.training.assembly:assemble_recogniser"),
        settings={
            "beams": DECODING["beams"],
            "candidates": DECODING["candidates"],
            "nbest": config["asr"]["nbest"],
        },
    script:
        CALL
