LANGUAGE_MODEL = config["asr"]["language_model"]
GENERAL_ARPA = ASR / "language_models/general.arpa"


def hidden_sentences(model):
    return ASR / f"train/hidden/{model}.json" if LANGUAGE_MODEL["without_test_responses"] else []


rule list_hidden_sentences:
    input:
        utterances=ASR / "train/utterances.jsonl",
        held_out=held_out_of,
        test_utterances=[ASR / f"{name}/utterances.jsonl" for name in PRESENT_SETS],
        grammar=WORK / "corpus/grammar.tsv",
    output:
        hidden=ASR / "train/hidden/{model}.json",
    log:
        LOGS / "list_hidden_sentences/{model}.log",
    benchmark:
        TIMES / "list_hidden_sentences/{model}.tsv"
    localrule: True
    resources:
        mem_mb=memory(1000),
        runtime=5,
    params:
        call=call("asr.training.data.hidden_sentences:list_hidden_sentences"),
    script:
        CALL


rule prune_general_model:
    output:
        arpa=GENERAL_ARPA,
    log:
        LOGS / "prune_general_model.log",
    benchmark:
        TIMES / "prune_general_model.tsv"
    resources:
        mem_mb=memory(2000),
        runtime=20,
    params:
        call=call("asr.training.general_english:prune_general_model"),
        words=LANGUAGE_MODEL["general_words"],
        ngrams=LANGUAGE_MODEL["general_ngrams"],
    script:
        CALL


rule train_language_model:
    input:
        utterances=ASR / "train/utterances.jsonl",
        held_out=held_out_of,
        grammar=WORK / "corpus/grammar.tsv",
        general=GENERAL_ARPA if LANGUAGE_MODEL["weights"]["general"] else [],
        hidden=hidden_sentences("{model}"),
    output:
        arpa=ASR / "language_models/{model}.arpa",
    log:
        LOGS / "train_language_model/{model}.log",
    benchmark:
        TIMES / "train_language_model/{model}.tsv"
    resources:
        mem_mb=memory(2000),
        runtime=20,
    params:
        call=call("asr.training.language_model:train_language_model"),
        order=LANGUAGE_MODEL["order"],
        weights=LANGUAGE_MODEL["weights"],
    script:
        CALL


rule train_unigram:
    input:
        utterances=ASR / "train/smbr.jsonl",
    output:
        arpa=ASR / "language_models/unigram.arpa",
    log:
        LOGS / "train_unigram.log",
    benchmark:
        TIMES / "train_unigram.tsv"
    localrule: True
    resources:
        mem_mb=memory(1000),
        runtime=10,
    params:
        call=call("asr.training.language_model:train_unigram"),
    script:
        CALL


rule compile_graph:
    input:
        arpa=ASR / "language_models/{name}.arpa",
        gmm=GMM,
    output:
        folder=directory(ASR / "graphs/{name,first|final|unigram}"),
    log:
        LOGS / "compile_graph/{name}.log",
    benchmark:
        TIMES / "compile_graph/{name}.tsv"
    resources:
        mem_mb=memory(4000),
        runtime=30,
    params:
        call=call("asr.lang.graph:compile_graph"),
    script:
        CALL
