"""The grade command."""

from argparse import Namespace

from gradeapp.cli import kept_until_exit
from gradeapp.cli.grade_sources import read_graded
from gradeapp.cli.grade_summary import grades_summary
from gradeapp.cli.reading import check_output
from gradeapp.cli.streams import note
from gradeapp.reports.gradebook_files import export_results


def grade(arguments: Namespace) -> int:
    check_output(arguments, arguments.files)
    graded = read_graded(arguments)
    kept_until_exit[:] = [graded]
    if arguments.output:
        export_results(arguments.output, graded.term, graded.subjects)
    for text in graded.notes:
        note(text)
    if arguments.json:
        import json

        from gradeapp.cli.grade_json import grades_json

        print(json.dumps(grades_json(graded.term, graded.subjects, graded.notes), ensure_ascii=False))
    else:
        print(grades_summary(graded.term, graded.subjects))
    return 0
