import csv
import unicodedata


def assert_published(subjects, real_data):
    grades = {"".join(filter(str.isalnum, unicodedata.normalize("NFKC", s["name"]))): s["grades"] for s in subjects}
    published = list(
        csv.DictReader((real_data / "suneung" / "2026-published.csv").read_text(encoding="utf-8").splitlines())
    )
    assert (len(grades), len(published)) == (25, 24 * 9)
    for row in published:
        found = grades[row["subject"]][int(row["grade"]) - 1]
        assert (found["count"], found["cutoff"]) == (int(row["count"]), row["cutoff"] or found["cutoff"])
