"""Engine values as the text that a document stores. Changing any of this changes the file format."""

import json
from decimal import Decimal
from fractions import Fraction
from typing import Any

from gradeapp.engine.awards import Awards, Rounding, Tier
from gradeapp.engine.contest_records import Entrant, Fed
from gradeapp.engine.numbers import number_text
from gradeapp.engine.records import Cell, Credit, Given, Grading, Note, Part, Policy, Source, Status, Subject
from gradeapp.engine.rules import Rule
from gradeapp.engine.scales import Cuts, Scale


def dump_number(number: Decimal | None) -> str | None:
    return None if number is None else number_text(number)


def _finite(text: str) -> Decimal:
    number = Decimal(text)
    if not number.is_finite():
        raise ValueError(text)
    return number


def load_number(text: str | None) -> Decimal | None:
    return None if text is None else _finite(text)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _dump_cuts(cuts: Cuts) -> dict[str, Any]:
    return {"labels": cuts.labels, "minimums": list(map(number_text, cuts.minimums)), "raw": cuts.on_raw_score}


def _load_cuts(data: dict[str, Any]) -> Cuts:
    return Cuts(tuple(data["labels"]), tuple(map(_finite, data["minimums"])), data["raw"])


_PLAIN_FIELDS = ("name", "head_count", "common", "small_class_dot", "standard_centre", "ranks_standard_scores")


def dump_subject(subject: Subject) -> str:
    return _json(
        {name: getattr(subject, name) for name in _PLAIN_FIELDS}
        | {
            "source": subject.source,
            "parts": [[p.key, p.name, dump_number(p.weight), dump_number(p.maximum)] for p in subject.parts],
            "rule": subject.rule,
            "scale": str(subject.scale),
            "credits": number_text(subject.credits),
            "frequencies": [[number_text(score), count] for score, count in subject.frequencies],
            "tie_breaks": subject.tie_breaks,
            "grading": subject.grading,
            "levels": _dump_cuts(subject.levels),
            "cuts": subject.cuts and _dump_cuts(subject.cuts),
        }
    )


def load_subject(text: str) -> Subject:
    data = json.loads(text)
    return Subject(
        source=Source(data["source"]),
        parts=tuple(Part(key, name, load_number(w), load_number(top)) for key, name, w, top in data["parts"]),
        rule=Rule(data["rule"]),
        scale=Scale.parse(data["scale"]),
        credits=_finite(data["credits"]),
        frequencies=tuple((_finite(score), count) for score, count in data["frequencies"]),
        tie_breaks=tuple(map(tuple, data["tie_breaks"])),
        grading=Grading(data["grading"]),
        levels=_load_cuts(data["levels"]),
        cuts=data["cuts"] and _load_cuts(data["cuts"]),
        **{name: data[name] for name in _PLAIN_FIELDS},
    )


def dump_cell(cell: Cell) -> tuple[str, str]:
    """The cell's kind and value."""
    if isinstance(cell, Decimal):
        return "mark", number_text(cell)
    if isinstance(cell, str):
        return "text", cell
    return "credit", _json([cell.policy, cell.reason, cell.reference, number_text(cell.rate), dump_number(cell.value)])


def load_cell(kind: str, value: str) -> Cell:
    if kind == "mark":
        return _finite(value)
    if kind == "text":
        return value
    policy, reason, reference, rate, typed = json.loads(value)
    return Credit(Policy(policy), reason, reference, _finite(rate), load_number(typed))


def dump_note(note: Note) -> str:
    return _json({"status": note.status, "remark": note.remark, "given": note.given and note.given._asdict()})


def load_note(text: str) -> Note:
    data = json.loads(text)
    return Note(Status(data["status"]), data["remark"], data["given"] and Given(**data["given"]))


def dump_entrant(entrant: Entrant) -> tuple[Any, ...]:
    name, id_, listed, official, position, withdrawn, fed = entrant
    fed_text = fed and _json([fed.name, dump_number(fed.listed), fed.official, fed.withdrawn, fed.feed])
    return name, id_, dump_number(listed), official, position, withdrawn, fed_text


def load_fed(text: str | None) -> Fed | None:
    if text is None:
        return None
    name, listed, official, withdrawn, feed = json.loads(text)
    return Fed(name, load_number(listed), official, withdrawn, feed)


def dump_awards(awards: Awards) -> str:
    tiers = [
        {
            "name": tier.name,
            "share": tier.share and str(tier.share),
            "places": tier.places,
            "line": dump_number(tier.line),
            "rounding": tier.rounding,
            "minimum": dump_number(tier.minimum),
        }
        for tier in awards.tiers
    ]
    return _json({"tiers": tiers, "unofficial_awarded": awards.unofficial_awarded})


def load_awards(text: str) -> Awards:
    data = json.loads(text)
    tiers = (
        Tier(
            tier["name"],
            tier["share"] and Fraction(tier["share"]),
            tier["places"],
            load_number(tier["line"]),
            Rounding(tier["rounding"]),
            load_number(tier["minimum"]),
        )
        for tier in data["tiers"]
    )
    return Awards(tuple(tiers), data["unofficial_awarded"])
