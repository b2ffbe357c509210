"""The check command."""

import json
from argparse import Namespace

from gradeapp.cli.reading import choices_from, joined_table, read_files
from gradeapp.cli.streams import naming, note
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import Scale
from gradeapp.i18n import _
from gradeapp.reading.checking import check_table, verdict
from gradeapp.reading.role_names import figure_name


def check(arguments: Namespace) -> int:
    scale = Scale.parse(arguments.scale) if arguments.scale else None
    table, notes = joined_table(read_files(arguments.files, choices_from(arguments)))
    with naming(", ".join(arguments.files)):
        result = check_table(table, Rule(arguments.rule), scale)
    for text in notes + result.notes:
        note(text)
    if arguments.json:
        found = [
            {"id": table.students[item.student - 1].id, "name": table.students[item.student - 1].name}
            | {"subject": item.subject, "figure": item.figure, "stated": item.stated, "computed": item.computed}
            for item in result.disagreements
        ]
        answer = {"rule": result.rule, "scale": str(result.scale), "compared": result.compared}
        print(json.dumps(answer | {"disagreements": found, "notes": notes + result.notes}, ensure_ascii=False))
    else:
        for item in result.disagreements:
            text = _("{student}, {subject}, {figure}: the sheet says {stated}, but it should be {computed}.")
            names = {"student": item.who, "subject": item.subject, "figure": figure_name(item.figure)}
            print(f"{text.format(stated=item.stated, computed=item.computed, **names)} {item.reason}".strip())
        print(verdict(result))
    return 1 if result.disagreements else 0
