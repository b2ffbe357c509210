"""The commands' arguments."""

import argparse
from pathlib import Path

from gradeapp import __version__
from gradeapp.engine.contest.awards import Rounding
from gradeapp.engine.grades.rules import Rule
from gradeapp.i18n import _

RULES = [rule.value for rule in Rule]


def _add_reading(command: argparse.ArgumentParser) -> None:
    group = command.add_argument_group(_("how the file is read"))
    group.add_argument("--sheet", metavar="NAME", help=_("the sheet to read, or * for all"))
    group.add_argument("--encoding", metavar="NAME", help=_("the encoding of a text file"))
    group.add_argument("--separator", metavar="CHAR", help=_("one character, or tab, space or none"))
    group.add_argument("--header-row", type=int, metavar="N", help=_("the header’s row; 0 if there is none"))
    group.add_argument("--skip-row", type=int, action="append", default=[], metavar="N", help=_("skip this row"))
    group.add_argument(
        "--keep-row", type=int, action="append", default=[], metavar="N", help=_("count this row as a person")
    )
    group.add_argument("--decimal-mark", choices=(".", ","), metavar=".|,", help=_("a point or a comma"))
    group.add_argument("--above-maximum", action="store_true", help=_("accept marks above their maximum"))
    group.add_argument(
        "--skip-unreadable", action="store_true", help=_("leave out students whose cells cannot be read")
    )
    group.add_argument("--ignore-counts", action="store_true", help=_("go on although the file’s own counts disagree"))
    group.add_argument("--ignore-ranks", action="store_true", help=_("go on although the file’s own ranks disagree"))
    command.add_argument("--json", action="store_true", help=_("print JSON"))


def _add_output(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help=_("write each result to a .csv or .xlsx file")
    )


def _add_awards(command: argparse.ArgumentParser, *, with_tiers: bool = False) -> None:
    group = command.add_mutually_exclusive_group()
    group.add_argument("--percent", metavar="W", help=_("the award rate, such as 30 or 1/12"))
    group.add_argument("--preset", choices=("ioi", "ioi-2021"), help=_("gold, silver and bronze as at the IOI"))
    if with_tiers:
        tier_help = _("an award and its cumulative limit: 10%%, 1/12, top:33 or score:502; may repeat, best first")
        group.add_argument("--tier", action="append", default=[], metavar="NAME=LIMIT", help=tier_help)


def _add_contest_rules(command: argparse.ArgumentParser) -> None:
    group = command.add_argument_group(_("further rules"))
    roundings = [rounding.value for rounding in Rounding]
    group.add_argument("--rounding", choices=roundings, help=_("for limits that fall between places or inside a tie"))
    group.add_argument("--award-guests", action="store_true", help=_("award guests by the same cutoffs"))
    for flag, metavar, purpose in (
        ("--part", "COLUMN", _("the score is the sum of these; may repeat")),
        ("--tie-break", "COLUMN[:low]", _("the higher value wins a tie, or with :low the lower; may repeat, in order")),
    ):
        group.add_argument(flag, action="append", default=[], metavar=metavar, help=purpose)
    group.add_argument("--group-column", metavar="NAME", help=_("rank each group alone"))
    group.add_argument("--group-tiers", metavar="FILE", help=_("limits, with a row per group and a column per award"))
    group.add_argument("--without-zeros", action="store_true", help=_("leave those on 0 out of the field"))
    group.add_argument("--mention", metavar="top-half|score:N", help=_("an honourable mention, judged on the parts"))


def build_parser() -> argparse.ArgumentParser:
    setattr(argparse, "_", _)  # noqa: B010 - argparse's own words come from the app's catalogue too
    parser = argparse.ArgumentParser(
        prog="gradeapp",
        description=_("Rank-based grades and live award cutoffs."),
        epilog=_("With no command, opens the window: gradeapp [FILE]"),
    )
    parser.add_argument("--version", action="version", version=f"GradeApp {__version__}", help=_("print the version"))
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def add(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=purpose)

    for name, purpose in (
        ("ranks", _("read N K and K ranks; print their grades by the percent rule")),
        ("counts", _("read N and N scores; print the students in grades 1 to 9 by the suneung rule")),
        ("cutoffs", _("read n w and n scores; print the award cutoff after each")),
    ):
        add(name, purpose).add_argument("file", nargs="?", default="-", metavar="FILE")

    scale_help = _("9, 5, stanine, or a list such as A:30,B:70,C:100")
    grade = add("grade", _("grade a table of scores or a frequency table"))
    grade.add_argument("files", nargs="+", metavar="FILE")
    grade.add_argument("--rule", choices=RULES)
    grade.add_argument("--scale", help=scale_help)
    for flag, metavar, purpose in (
        ("--column", "NAME", _("grade this column; may repeat")),
        ("--part", "COLUMN=WEIGHT/MAXIMUM", _("a weighted part of one subject; may repeat")),
        ("--tie-break", "COLUMN", _("the higher mark here wins a tie; may repeat, in order")),
    ):
        grade.add_argument(flag, action="append", default=[], metavar=metavar, help=purpose)
    grade.add_argument("--term", metavar="NAME", help=_("report this term, and not the latest"))
    numbers_help = _("what the columns hold, where the file does not show it")
    grade.add_argument("--numbers", choices=("ranks", "scores"), help=numbers_help)
    grade.add_argument("--weighted", action="store_true", help=_("use the weights that the file states"))
    _add_output(grade)
    _add_reading(grade)

    check = add("check", _("recompute a finished sheet and list each disagreement"))
    check.add_argument("files", nargs="+", metavar="FILE")
    check.add_argument("--rule", choices=RULES, default="neis")
    check.add_argument("--scale", help=scale_help)
    _add_reading(check)

    record = add("record", _("give each student’s averages and standing over all their terms"))
    record.add_argument("files", nargs="+", metavar="FILE")
    record.add_argument("--scale", help=scale_help)
    _add_output(record)
    _add_reading(record)

    awards = add("awards", _("give a contest’s final cutoffs and awards"))
    awards.add_argument("file", metavar="FILE")
    _add_awards(awards, with_tiers=True)
    awards.add_argument("--column", metavar="NAME", help=_("the column of scores"))
    awards.add_argument(
        "--official-column", metavar="NAME", help=_("the column that says who is official: 1/0 or yes/no")
    )
    awards.add_argument("--all-official", action="store_true", help=_("count everyone as official"))
    awards.add_argument("--school-column", metavar="NAME", help=_("the column of schools or countries"))
    _add_contest_rules(awards)
    _add_output(awards)
    _add_reading(awards)

    broadcast = add("broadcast", _("run the ticker and its overlay without a window"))
    broadcast.add_argument("document", type=Path, metavar="DOCUMENT")
    _add_awards(broadcast)
    broadcast.add_argument("--port", type=int, metavar="P", help=_("the overlay’s port; 0 picks a free one"))
    feed_help = _("a score file or a CMS ranking server, whose scores go straight on air")
    broadcast.add_argument("--feed", default="", metavar="FILE|ADDRESS", help=feed_help)

    add("selftest", _("work through the real window and exit with 0 or 1"))
    return parser


def argparse_messages() -> list[str]:
    """Never called: it lists, for the catalogue, the messages of argparse that a user can meet."""
    return [
        _("usage: "),
        _("options"),
        _("positional arguments"),
        _("show this help message and exit"),
        _("%(prog)s: error: %(message)s\n"),
        _("the following arguments are required: %s"),
        _("one of the arguments %s is required"),
        _("unrecognized arguments: %s"),
        _("not allowed with argument %s"),
        _("expected one argument"),
        _("argument %(argument_name)s: %(message)s"),
        _("invalid choice: %(value)r (choose from %(choices)s)"),
        _("invalid %(type)s value: %(value)r"),
    ]
