"""Makes folder.tar.xz with the code of release 0.1.0. Run it only to cover more of format 1.

    PYTHONPATH=RELEASE/src python build.py RELEASE SCRATCH

The release's own workflow trains the folder on the demo corpus. The pretrained networks are very
small ones with mostly random weights, so the folder has the real layout and fits in git. The
archive also holds answers, as transcripts and recordings, and what the release made of them.
"""

import csv
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import torch
import yaml
from transformers import (
    AutoTokenizer,
    BertConfig,
    BertModel,
    GenerationConfig,
    WhisperConfig,
    WhisperFeatureExtractor,
    WhisperModel,
)

RECORDINGS = 8
# Hesitations, a name, words that are nobody's, and nothing at all.
CHANGES = ["{}", "um {}", "oh {} er", "{} ottokar", "blorf zib", ""]


def small_tokenizer(model, text, folder):
    tokenizer = AutoTokenizer.from_pretrained(model).train_new_from_iterator([text], 500)
    tokenizer.save_pretrained(folder)
    return len(tokenizer)


def small_whisper(text, folder):
    sizes = {"attention_heads": 2, "ffn_dim": 32, "layers": 2}
    config = WhisperConfig(
        vocab_size=small_tokenizer("openai/whisper-tiny", text, folder),
        d_model=48,
        pad_token_id=0,
        **{f"{side}_{name}": sizes[name] for side in ("encoder", "decoder") for name in sizes},
    )
    whisper = WhisperModel(config)
    for side in (whisper.encoder, whisper.decoder):
        side.embed_positions.weight.data.zero_()  # they would drown the speech, and not compress
    # Cepstra go into the random layers. On noise a recogniser learns little, and lattices explode.
    cosines = torch.cos(torch.outer(torch.arange(24), torch.pi * (torch.arange(80) + 0.5) / 80))
    first, second = whisper.encoder.conv1.weight.data, whisper.encoder.conv2.weight.data
    first[:, :, 1] = torch.cat([cosines, -cosines]) * (1 + torch.arange(48) % 24)[:, None] / 20
    second[:, :, 1] = torch.eye(48)
    whisper.save_pretrained(folder)
    WhisperFeatureExtractor().save_pretrained(folder)
    GenerationConfig(is_multilingual=False).save_pretrained(folder)


def small_bert(text, folder):
    words = small_tokenizer("sentence-transformers/all-MiniLM-L6-v2", text, folder)
    sizes = {"num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    BertModel(BertConfig(vocab_size=words, hidden_size=16, **sizes)).save_pretrained(folder)


def train(release):
    torch.manual_seed(1)
    text = (release / "recipes/demo/exercises.yaml").read_text()
    if not Path("whisper").exists():
        small_bert(text, "first")
        small_bert(text, "second")
        small_whisper(text, "whisper")
    recipe = yaml.safe_load((release / "tests/workflow/tiny.yaml").read_text())
    recipe["corpus"]["demo"] |= {"prompts": 36, "train": {"recordings": 300, "voices": 12}}
    recipe["asr"] |= {"encoder": {"model": "whisper", "layers": [1]}, "shards": 1}
    recipe["asr"]["network"] = {"width": 64, "dilations": [1, 2], "dropout": 0}
    recipe["asr"]["cross_entropy"] |= {"epochs": 60}
    narrow = {"beam": 8, "max_active": 300, "lattice_beam": 2}
    recipe["asr"]["smbr"]["lattices"] = narrow | {"lattice_beam": 1}
    recipe["asr"]["decoding"] = {
        "beams": narrow | {"acoustic_scale": 0.6, "beam": 16, "lattice_beam": 6}
    }
    second = {"model": "second", "prompt_prefix": "query: ", "response_prefix": "passage: "}
    recipe["offtopic"]["default"] = {"encoders": [{"model": "first"}, second]}
    Path("recipe.yaml").write_text(yaml.safe_dump(recipe))
    targets = ["results/model", "work/demo/corpus/st2.truth.tsv"]
    options = ["-s", release / "Snakefile", "--cores", "1", "--configfile", "recipe.yaml"]
    subprocess.run([sys.executable, "-m", "snakemake", *targets, *options], check=True)


def write_answers(folder):
    with Path("work/demo/corpus/st2.truth.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    typed = [(r["Prompt"], change.format(r["Transcription"])) for r in rows for change in CHANGES]
    lines = [f"{number}\t{prompt}\t{text}\n" for number, (prompt, text) in enumerate(typed)]
    (folder / "transcripts.tsv").write_text("".join(["Id\tPrompt\tRecResult\n", *lines]))
    (folder / "audio").mkdir()
    lines = ["Id\tPrompt\tWavfile\n"]
    for row in sorted(rows, key=lambda row: len(row["Transcription"]))[4 : 4 + RECORDINGS]:
        recording = Path(shutil.copy(row["Wavfile"], folder / "audio"))
        lines.append(f"{row['Id']}\t{row['Prompt']}\t{recording.name}\n")
    (folder / "recordings.tsv").write_text("".join(lines))


def write_outputs(folder):
    commands = {
        "transcripts": ["grade", "transcripts.tsv"],
        "recordings": ["grade", "recordings.tsv", "--audio", "audio"],
        "transcribed": ["transcribe", "audio"],
    }
    for name, arguments in commands.items():
        with (folder / f"{name}.expected.tsv").open("w") as output:
            command = [sys.executable, "-m", "vivamark", *arguments, "--model", "model"]
            subprocess.run(command, stdout=output, cwd=folder, check=True)


if __name__ == "__main__":
    archive, release = Path(__file__).resolve().with_name("folder.tar.xz"), Path(sys.argv[1])
    os.chdir(sys.argv[2])
    train(release)
    packed = Path("packed")
    shutil.copytree("results/model", packed / "model")
    write_answers(packed)
    write_outputs(packed)
    with tarfile.open(archive, "w:xz", preset=9) as tar:
        tar.add(packed, ".")
