import random

import pytest

from tests.support.books import workbook


@pytest.fixture
def awards(run):
    def answer(content, *flags, percent=50, name="list.csv"):
        return run.json("awards", run.file(content, name), "--percent", percent, *flags)

    def refusal(content, *flags, percent=50):
        return run.refusal("awards", run.file(content), "--percent", percent, *flags)

    answer.refusal = refusal
    return answer


def each(answer, key):
    return [contestant[key] for contestant in answer["contestants"]]


def cms_text(people, teams):
    def team(name):
        return f"{name:>30}" if teams else ""

    lines = [f"{'Username':>20} {'User':>30}{team('Team')} {'total':>14} {'id':>14} {'Global':>8}"]
    for username, name, team_name, score in people:
        lines.append(f"{username:>20} {name:>30}{team(team_name)} {score:13.2f}* {1:13.0f}  {score + 1:7.2f}*")
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("teams", [False, True])
def test_cms_ranking_of_fixed_width(awards, teams):
    people = [
        ("ada", "Ada Quill, Jr", "North, 2", 90),
        ("a_user_name_longer_than_twenty", "Ben Rook 3", "", 80),
        ("cy", "Cy Vale of the Very Long Name and More", "South", 70.5),
        ("di", "김 하늘", "A team whose name is well over thirty letters", 0),
    ]
    answer = awards(cms_text(people, teams), name="ranking.txt")
    assert each(answer, "id") == [person[0] for person in people]
    assert each(answer, "name") == [person[1] for person in people]
    assert each(answer, "score") == ["91", "81", "71.5", "1"]
    assert "Still being judged, and counted with their scores so far: 4" in answer["notes"]


def test_cms_tasks_may_have_any_name(awards):
    content = "Username,User,Team,total,P,rank,P,Global,P\n7,Ada Quill,N,9,,1,,10,\n8,Ben Rook,S,2,*,2,,4,*\n"
    assert each(awards(content), "score") == ["10", "4"]
    assert each(awards(content, "--column", "rank"), "score") == ["1", "2"]


@pytest.mark.parametrize(
    "header", ["#,User,Email,School,Name,Student ID,Total Score", "#,用戶,電子郵件,學校,名稱,學號,總分數"]
)
def test_hydro_keeps_private_details_private(awards, header):
    rows = [
        "0,coach,c@example.org,North,,990001,200,100,100",
        "1,ada,a@example.org,North,Ada Quill,990002,150,100,50",
        "2,ben@example.org,ben@example.org,North,,990003,40,40,-",
    ]
    answer = awards("\n".join([f"{header},#1 Sum,#2 Total", *rows, ""]))
    assert each(answer, "name") == ["coach", "Ada Quill", "ben"]
    assert each(answer, "official") == [False, True, True]
    assert "9900" not in str(answer)


def test_lemonlime_with_its_total_first(awards):
    answer = awards("Rank,Name,Total Score,total,id\n1,Ada,130,100,30\n2,Ben,20,0,20\n")
    assert (each(answer, "score"), each(answer, "id")) == (["130", "20"], ["", ""])


@pytest.mark.parametrize(
    ("heading", "guest", "others"),
    [
        ("Place", "guest", "123"),
        ("#", "*", "123"),
        ("Platz", "Guest", "123"),
        ("순위", "번외", "123"),
        ("Unofficial", "1", "000"),
        ("Unofficial", "x", ["", "", ""]),
        ("비공식", "O", "XXX"),
        ("打星", "是", "否否否"),
        ("Status", "Unofficial", ["Official"] * 3),
    ],
)
def test_guests(awards, heading, guest, others):
    rows = zip([guest, *others], ["Ada", "Ben", "Cy", "Di"], [90, 80, 70, 60], strict=True)
    answer = awards(workbook([["Spring Cup"], [], [heading, "Name", "Score"], *map(list, rows)]), name="cup.xlsx")
    assert each(answer, "official") == [False, True, True, True]
    assert each(answer, "id") == [""] * 4


def test_an_unclear_guest_flag_is_refused(awards):
    assert "row 3" in awards.refusal("Name,Score,Unofficial\nAda,9,\nBen,8,maybe\n")


def test_a_rank_is_never_an_id(awards):
    assert each(awards("#,Score\n1,90\n2,80\n3,70\n"), "id") == [""] * 3
    assert each(awards("No.,Score\n1,90\n2,80\n2,80\n4,70\n"), "id") == [""] * 4


def test_the_disqualified_are_out_of_the_field(awards):
    answer = awards("Rank,Username,Points\n1,ada,9\n2,ben,5\n3,cy,-9999.0\n3,di,-9999\n")
    assert answer["count"] == 2
    assert "Left out as disqualified, with a score of −9999: 2" in answer["notes"]


@pytest.mark.parametrize("size", [4, 40])
@pytest.mark.parametrize(
    "headings",
    [
        "A B C Punkte",
        "Punkte A B C",
        "A B C Score Share% Penalty",
        "A B First C D Second Everything",
        "A B First C D Second Total",
        "Score Penalty",
    ],
)
def test_the_total_that_the_values_show(awards, headings, size):
    chance = random.Random(size)
    lines = ["Name," + headings.replace(" ", ",")]
    totals = []
    for number in range(size):
        row = {task: chance.randrange(100) for task in "ABCD" if task in headings.split() or task == "A"}
        total = sum(row.values())
        if "First" in headings:
            row |= {"First": row["A"] + row["B"], "Second": row["C"] + row["D"]}
        row |= {"Share%": total / 4, "Penalty": chance.randrange(900)}
        lines.append(",".join([f"Player {number}", *(str(row.get(name, total)) for name in headings.split())]))
        totals.append(str(total))
    assert each(awards("\n".join(lines) + "\n"), "score") == totals


@pytest.mark.parametrize(
    ("content", "likely"),
    [
        ("Rank,Name,Jury,Public\n1,Ada,3,90\n2,Ben,8,70\n3,Cy,5,20\n", "Public"),
        ("Name,Score,Total\nAda,6,8\nBen,5,8\nCy,7,10\n", "Score"),
        ("Name,A,B,Total,Bonus,Outcome\nAda,1,2,3,5,8\nBen,3,4,7,0,7\nCy,2,2,4,1,5\n", "Outcome"),
    ],
)
def test_an_unclear_total_is_asked_for(awards, content, likely):
    message = awards.refusal(content)
    assert f"Which column is the total? Name it with --column. It is probably “{likely}”" in message
    assert awards(content, "--column", likely)["count"] == 3


def test_ranks_that_agree_are_said_to(awards):
    answer = awards("Rank,Name,Score\n4,Di,1\n=2,Ben,5\n1,Ada,9\n=2,Cy,5\n")
    assert "The 4 ranks in “Rank” agree with the scores." in answer["notes"]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("1,Ada,9\n3,Ben,7\n2,Cy,5\n4,Di,1", "7 has rank 3, and 5 has rank 2"),
        ("1,Ada,9\n2,Ben,7\n1,Cy,8\n2,Di,1", "2 first places"),
        ("1,Ada,9\n-,Ben,7\n2,Cy,5\n3,Di,1", "no rank to row 3"),
        ("1,Ada,9\n2,Ben,7\n3,Cy,7\n4,Di,1", "tied on 7"),
    ],
)
def test_ranks_that_disagree_are_asked_about(awards, rows, words):
    content = f"Place,Name,Score\n{rows}\n"
    message = awards.refusal(content)
    assert all(part in message for part in ("“Place”", words, "--ignore-ranks"))
    assert awards(content, "--ignore-ranks")["count"] == 4


def test_a_split_tie_away_from_every_line_is_no_question(awards):
    answer = awards("Rank,Name,Score\n1,Ada,9\n2,Ben,7\n3,Cy,7\n4,Di,1\n", percent=75)
    assert each(answer, "rank") == [1, 2, 2, 4]


def test_the_ranks_of_one_day_contradict_nothing(awards):
    assert awards("Name,Day 1 rank,Total\nAda,2,9\nBen,1,7\nCy,3,5\n")["count"] == 3
