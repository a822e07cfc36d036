"""Writes the demo corpus in the Shared Task's layout."""

from pathlib import Path
from random import Random
from xml.etree import ElementTree

from vivamark.corpus.demo.exercises import Attempt, Course
from vivamark.corpus.demo.voices import speakers
from vivamark.corpus.tables import write_table
from vivamark.corpus.text import normalise

_FIRST_NUMBER = {"train": 100, "st2": 200, "st3": 300}
_TASK_COLUMNS = ["Id", "Prompt", "Wavfile", "Gender"]
_JUDGED_COLUMNS = ["Transcription", "language", "meaning"]


def write_demo_grammar(exercises: Path, prompts: int | None, grammar: Path) -> None:
    root = ElementTree.Element("grammar")
    for task in Course(exercises, prompts).tasks:
        unit = ElementTree.SubElement(root, "prompt_unit")
        ElementTree.SubElement(unit, "prompt").text = task.exercise.prompt
        ElementTree.SubElement(unit, "translated_prompt").text = task.exercise.translation
        for response in task.exercise.responses:
            ElementTree.SubElement(unit, "response").text = response
    ElementTree.indent(root)
    ElementTree.ElementTree(root).write(grammar, encoding="utf-8", xml_declaration=True)


def speak_demo_set(
    exercises: Path,
    set: str,
    prompts: int | None,
    size: dict[str, int],
    seed: int,
    audio: Path,
    table: Path,
    judgements: Path,
) -> None:
    """Record one set. As in the Shared Task, a test set's labels are only in `judgements`."""
    random = Random(f"{seed} {set}")
    course = Course(exercises, prompts)
    voices = speakers(set, size["voices"], random)
    tasks = [course.tasks[index % len(course.tasks)] for index in range(size["recordings"])]
    random.shuffle(tasks)
    audio.mkdir()
    rows = []
    for index, task in enumerate(tasks):
        voice = index * len(voices) // len(tasks)
        answer = course.answer(task, random)
        name = f"user-{_FIRST_NUMBER[set]}{voice:02}_utt_{index:04}.wav"
        (audio / name).write_bytes(voices[voice].record(answer.words, answer.german, random))
        rows.append(
            {
                "Id": f"{_FIRST_NUMBER[set]}{index:04}",
                "Prompt": task.exercise.prompt,
                "Wavfile": name,
                "Gender": voices[voice].gender,
                "Transcription": _transcription(answer),
                "language": "correct" if answer.labels.language else "incorrect",
                "meaning": "correct" if answer.labels.meaning else "incorrect",
            }
        )
    write_table(table, _TASK_COLUMNS + (_JUDGED_COLUMNS if set == "train" else []), rows)
    write_table(judgements, ["Id", "Prompt", *_JUDGED_COLUMNS], rows)


def _transcription(answer: Attempt) -> str:
    if answer.german:
        words = [word if word.isalpha() else "" for word in answer.words.rstrip("?").split()]
        return " ".join(f"{normalise(word)}*v" if word else "xxx" for word in words)
    return answer.words or "*silence"
