import pytest

from gradeapp.cli.main import main


@pytest.fixture
def command(tmp_path, capsys):
    def run(name, text, encoding="utf-8"):
        path = tmp_path / "numbers.txt"
        path.write_text(text, encoding=encoding)
        status = main([name, str(path)])
        printed = capsys.readouterr()
        return status, (printed.out or printed.err).strip()

    return run


def test_cutoffs_reads_scores_as_a_cell_does(command):
    assert command("cutoffs", "3 30\n70점 85,5 ９０") == (0, "70 85.5 90")


def test_counts_takes_two_spellings_of_a_score_for_a_tie(command):
    assert command("counts", "3\n85,5 85.5점 70") == command("counts", "3\n85.5 85.5 70")


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
def test_the_encoding_makes_no_difference(command, encoding):
    assert command("cutoffs", "2 50\n70 80", encoding) == (0, "70 80")


def test_a_bad_score_is_placed_by_row_and_column(command):
    status, message = command("cutoffs", "4 30\n1 2\n3 x")
    assert status == 2
    assert "row 3, column 2" in message
