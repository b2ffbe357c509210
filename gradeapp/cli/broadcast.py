"""The broadcast command: the ticker and its overlay without a window."""

import json
import sys
from argparse import Namespace
from contextlib import closing

from gradeapp.broadcast.on_air import OnAir
from gradeapp.broadcast.state import brief_state
from gradeapp.cli.streams import note
from gradeapp.document.document import Document
from gradeapp.engine.contest import edits as contest_edits
from gradeapp.engine.contest.awards import DEFAULT_AWARDS, PRESETS, Awards, parse_rate
from gradeapp.engine.numbers import parse_number
from gradeapp.errors import GradeAppError, InputError
from gradeapp.i18n import _
from gradeapp.wording.contests import tier_rule
from gradeapp.wording.doubts import range_warning, typed_doubts


def _announce(document: Document, line: bytes) -> None:
    try:
        name, _tab, text = line.decode("utf-8-sig").rstrip().rpartition("\t")
    except UnicodeError:
        raise InputError(_("The line is not UTF-8 text.")) from None
    score = parse_number(text)
    if warning := range_warning(document.contest, score):
        raise InputError(warning)
    if document.contest.show.final:
        raise InputError(_("The cutoffs are already final."))
    for doubt in typed_doubts(document.contest, name.strip(), score):  # namesakes exist, and nobody can be asked
        note(doubt)
    # Nothing here can be undone, so a long show keeps no history of inverses.
    document.edit_contest(contest_edits.announce(document.contest, score, name.strip()), undoable=False)


def broadcast(arguments: Namespace) -> int:
    plan = PRESETS[arguments.preset] if arguments.preset else None
    if arguments.percent is not None:
        plan = Awards.at_rate(parse_rate(arguments.percent))
    if not 0 <= (arguments.port or 0) <= 65535:
        raise InputError(_("A port is a number from 0 to 65535."))
    path = arguments.document
    with closing(Document(path) if path.exists() else Document.create(path)) as document:
        contest = document.contest
        if not contest.steps:
            document.edit_contest(contest_edits.set_awards(plan or DEFAULT_AWARDS), undoable=False)
        if plan != contest.awards:
            note(_("The awards are: {rule}").format(rule="; ".join(map(tier_rule, contest.awards.tiers))))
        with closing(OnAir(document)) as on_air:
            if moved := on_air.serve(arguments.port):
                note(moved)
            print(on_air.address(), json.dumps(brief_state(contest), ensure_ascii=False), sep="\n", flush=True)
            for number, line in enumerate(sys.stdin.buffer, 1):
                try:
                    if line.strip():
                        _announce(document, line)
                        print(json.dumps(brief_state(contest), ensure_ascii=False), flush=True)
                except GradeAppError as error:
                    note(_("row {row}").format(row=number) + f": {error}")
    return 0
