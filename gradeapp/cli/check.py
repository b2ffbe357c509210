"""The check command."""

import json
from argparse import Namespace

from gradeapp.cli.reading import choices_from, joined_table, read_files
from gradeapp.cli.streams import naming, note
from gradeapp.engine.grades.checking import Check, Disagreement
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import Scale
from gradeapp.reading.checking import check_table
from gradeapp.wording.checking import check_notes, disagreement_sentence, disagreement_texts, verdict


def _disagreement_json(disagreement: Disagreement) -> dict[str, str]:
    student = disagreement.term.student(disagreement.student)
    texts = disagreement_texts(disagreement)
    return {
        "id": student.id,
        "name": student.name,
        "subject": texts.subject,
        "figure": disagreement.figure,
        "stated": texts.stated,
        "computed": texts.computed,
    }


def _check_json(result: Check, notes: list[str]) -> dict[str, object]:
    return {
        "rule": result.rule,
        "scale": str(result.scale),
        "compared": result.compared,
        "disagreements": [_disagreement_json(disagreement) for disagreement in result.disagreements],
        "notes": notes,
    }


def check(arguments: Namespace) -> int:
    scale = Scale.parse(arguments.scale) if arguments.scale else None
    table, notes = joined_table(read_files(arguments.files, choices_from(arguments, for_check=True)))
    with naming(", ".join(arguments.files)):
        result = check_table(table, Rule(arguments.rule), scale)
    notes += check_notes(result)
    for text in notes:
        note(text)
    if arguments.json:
        print(json.dumps(_check_json(result, notes), ensure_ascii=False))
    else:
        for disagreement in result.disagreements:
            print(disagreement_sentence(disagreement))
        print(verdict(result))
    return 1 if result.disagreements else 0
