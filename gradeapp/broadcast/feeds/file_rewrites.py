"""Which rows of a file cannot be trusted, because it may be in the middle of being written again."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.identity import code_key

_Scores = list[Decimal | None]


class RewriteWatch:
    """A log that is half written again has someone's first rows, and not yet those that correct them."""

    def __init__(self) -> None:
        self._most_rows: dict[str, int] = {}  # by id
        self._last_scores: dict[str, _Scores] = {}
        self._whole_lines: list[bytes] = []

    def ids_cut_short(self, rows: Sequence[Entrant]) -> set[str]:
        """The levelled ids that have fewer rows than they once had."""
        scores_by_id: defaultdict[str, _Scores] = defaultdict(list)
        for row in rows:
            if row.id:
                scores_by_id[code_key(row.id)].append(row.listed)
        cut_short = set()
        for key, scores in scores_by_id.items():
            last = self._last_scores.get(key, [])
            is_changed_in_place = len(scores) == len(last) and scores != last  # so the file is a log no longer
            if is_changed_in_place or len(scores) >= self._most_rows.get(key, 0):
                self._most_rows[key] = len(scores)
            else:
                cut_short.add(key)
        self._last_scores.update(scores_by_id)
        return cut_short

    def is_last_line_cut(self, data: bytes) -> bool:
        """For a writer that never ends its last line: the file has lost lines, or that line its end."""
        lines = data.splitlines()
        last = lines[-1]
        if len(lines) < len(self._whole_lines):
            return last not in self._whole_lines
        if last not in self._whole_lines and any(line.startswith(last) for line in self._whole_lines):
            return True
        self._whole_lines = lines
        return False
