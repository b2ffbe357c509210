"""What must be decided about the document's marks before an import, once its files have been read."""

from dataclasses import replace

from gradeapp.i18n import _, ngettext
from gradeapp.models.importing.decision import Decision, Option
from gradeapp.models.importing.who_is_who import who_is_who
from gradeapp.reading.corrections import calls_itself_a_correction
from gradeapp.reading.destination import Destination, Origin, Placement
from gradeapp.reading.job import ImportFile, ImportJob


def _name(destination: Destination) -> str:
    return f"{destination.subject} {destination.part}".strip()


def _option(job: ImportJob, origins: list[Origin], text: str, destination: Destination) -> Option:
    return Option(text, chosen=job.chosen.with_columns(origins, replace(destination, firm=True)))


def _replace_or_keep(job: ImportJob, origins: list[Origin], placement: Placement) -> Decision:
    wanted = placement.destination
    count = placement.differing
    text = ngettext(
        "{part} already has {count:,} mark that differs in the file.",
        "{part} already has {count:,} marks that differ in the file.",
        count,
    )
    replacing = ngettext("Replace {count:,} mark", "Replace {count:,} marks", count).format(count=count)
    options = [
        _option(job, origins, replacing, replace(wanted, replaces=True)),
        _option(job, origins, _("Keep the old marks"), replace(wanted, keeps=True)),
    ]
    return Decision(text.format(part=_name(wanted), count=count), options=options)


def _parts_with_marks(job: ImportJob, wanted: Destination) -> list[str]:
    names = []
    for term in job.all_terms:
        if term.key != wanted.term.key:
            continue
        for subject in term.subjects.values():
            if subject.name == wanted.subject:
                names += [part.name for part in subject.parts if part.weight != 0 and term.cells.get(part.key)]
    return names


def _may_correct(item: ImportFile, wanted: Destination) -> bool:
    """A paste whose heading names no part is as likely to be a correction as a file that says so."""
    if item.pasted_over:
        return wanted.part.startswith(item.name)
    tables = item.reading.tables if item.reading else []
    return any(map(calls_itself_a_correction, [item.name, *(table.title for table in tables)]))


def _part_to_correct(job: ImportJob, origins: list[Origin], wanted: Destination) -> Decision | None:
    if wanted.firm or not any(_may_correct(job.items[origin.file], wanted) for origin in origins):
        return None
    parts = _parts_with_marks(job, wanted)
    if not parts or wanted.part in parts:
        return None
    options = []
    for part in parts:
        corrected = replace(wanted, part=part, maximum=None, replaces=True)
        options.append(_option(job, origins, _("Correct {part}").format(part=part or wanted.subject), corrected))
    options.append(_option(job, origins, _("Add them as “{part}”").format(part=wanted.part), wanted))
    return Decision(_("Do these correct marks that {subject} already has?").format(subject=wanted.subject), options)


def next_decision(job: ImportJob) -> Decision | None:
    if job.plan is None:
        return None
    if asked := who_is_who(job):  # first, since it decides whose marks differ
        return asked
    origins_by_placement: dict[Placement, list[Origin]] = {}
    for origin, placement in job.plan.placements.items():
        if not placement.destination.left_out:
            origins_by_placement.setdefault(placement, []).append(origin)
    for placement, origins in origins_by_placement.items():
        wanted = placement.destination
        if placement.differing and not wanted.replaces and not wanted.keeps:
            return _replace_or_keep(job, origins, placement)
        if decision := _part_to_correct(job, origins, wanted):
            return decision
    return None
