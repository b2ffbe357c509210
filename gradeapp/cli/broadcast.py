"""The broadcast command: the ticker and its overlay without a window."""

import json
import threading
from argparse import Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from gradeapp.broadcast.running_show import RunningShow
from gradeapp.broadcast.state_json import brief_json
from gradeapp.cli.broadcast_feed import FeedRunner, choose_feed
from gradeapp.cli.streams import input_lines, note
from gradeapp.document.document import Document
from gradeapp.engine.contest import edits as contest_edits
from gradeapp.engine.contest.awards import DEFAULT_AWARDS, PRESETS, Awards, parse_rate
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.gate import doubts_about, has_a_loaded_list
from gradeapp.engine.contest.show import Scene, Show
from gradeapp.engine.scores import parse_score
from gradeapp.errors import GradeAppError, InputError
from gradeapp.i18n import _
from gradeapp.reading import limits
from gradeapp.wording.contests import tier_rule
from gradeapp.wording.doubts import typed_doubts


def _only_joins_a_feed(contest: Contest, edit: ContestEdit) -> bool:
    """A feed alone is no full list, or the input could add nobody beside it."""
    if contest.show.field_size or has_a_loaded_list(contest):
        return False
    return not replace(doubts_about(contest, edit), strangers={})


def _announce(document: Document, line: bytes) -> None:
    try:
        name, _tab, text = line.decode("utf-8-sig").rstrip().rpartition("\t")
    except UnicodeError:
        raise InputError(_("The line is not UTF-8 text.")) from None
    name = name.strip()
    score = parse_score(text)
    doubts = typed_doubts(document.contest, name, score)
    edit = contest_edits.announce(document.contest, score, name)
    # Nothing here can be undone, so a long show keeps no history of inverses.
    document.edit_contest(edit, undoable=False, confirmed=_only_joins_a_feed(document.contest, edit))
    for doubt in doubts:  # namesakes exist, and nobody can be asked
        note(doubt)


def _asked_awards(arguments: Namespace) -> Awards | None:
    if arguments.percent is not None:
        return Awards.at_rate(parse_rate(arguments.percent))
    if arguments.preset:
        return PRESETS[arguments.preset]
    return None


def _open_or_create(path: Path) -> Document:
    if path.exists():
        return Document(path)
    return Document.create(path)


def _settle_awards(document: Document, asked: Awards | None) -> None:
    """A show that has begun keeps its own."""
    if not document.contest.steps:
        document.edit_contest(contest_edits.set_awards(asked or DEFAULT_AWARDS), undoable=False, confirmed=True)
    awards = document.contest.awards
    if awards != asked:
        note(_("The awards are: {rule}").format(rule="; ".join(map(tier_rule, awards.tiers))))


def _print_state(document: Document) -> None:
    print(json.dumps(brief_json(document.contest), ensure_ascii=False), flush=True)


def _note_what_is_in_the_way(show: Show) -> None:
    """The window left these switched on, and only the window can switch them off."""
    if show.holding:
        note(_("The holding screen is up, so the overlay shows nothing new. Take it down in the window."))
    if show.rehearsal:
        note(_("This document is in a rehearsal, whose scores are thrown away when it ends. End it in the window."))
    if show.scene == Scene.CEREMONY:
        note(_("This document is in its ceremony, which only the window can step through."))


def _announce_input(document: Document, lock: threading.Lock) -> None:
    for number, line in enumerate(input_lines(), 1):
        if line.isspace():
            continue
        with lock:
            try:
                limits.check_line_size(len(line))
                _announce(document, line)
            except GradeAppError as error:
                cause, _break, _details = str(error).partition("\n")
                note(_("row {row}").format(row=number) + f": {cause}")
            else:
                _print_state(document)


def broadcast(arguments: Namespace) -> int:
    asked = _asked_awards(arguments)
    if not 0 <= (arguments.port or 0) <= 65535:
        raise InputError(_("A port is a number from 0 to 65535."))
    with closing(_open_or_create(arguments.document)) as document:
        _settle_awards(document, asked)
        _note_what_is_in_the_way(document.contest.show)
        # The window's switches are not followed: the command always serves, and runs only the feed that it is given.
        choose_feed(document, arguments.feed)
        with closing(RunningShow(document, can_ask=False)) as show, closing(FeedRunner(document, show)) as feed:
            if warning := show.serve(arguments.port):
                note(warning)
            print(show.address)
            _print_state(document)
            feed.start()
            _announce_input(document, feed.lock)
    return 0
