import csv
from dataclasses import replace
from decimal import Decimal

from gradeapp.broadcast.airing import on_air_state
from gradeapp.engine.contest import ceremony, edits, record_edits
from gradeapp.engine.contest.awards import PRESETS, Mention
from gradeapp.engine.contest.contest import Contest
from gradeapp.engine.contest.entrant import Entrant
from gradeapp.engine.contest.figures import Figure
from gradeapp.reports.contest.outcome import outcome_of
from gradeapp.wording.contests import tier_label
from tests.support.shows import MEDALS, SCORES

ROWS = [Entrant(name, listed=Decimal(score)) for name, score in SCORES.items()]


def ceremony_of(rows=ROWS, awards=MEDALS, **show):
    contest = Contest()
    contest.apply(edits.set_awards(awards))
    contest.apply(replace(edits.enqueue(contest, rows), show={"scene": "ceremony", **show}))
    return contest


def on_air(contest):
    return on_air_state(contest).content


def play(contest, steps=10_000):
    pictures = []
    while len(pictures) < steps and (edit := ceremony.forward(contest)):
        contest.apply(edit)
        pictures.append(on_air(contest))
    return pictures


def in_words(content):
    if content.card is None:
        return " ".join(["standings:", *(row.person.name for row in content.standings.rows)])
    return " ".join([f"{content.picture} {content.card.heading}:", *(person.name for person in content.card.people)])


def key_of(contest, name):
    (key,) = contest.named(name)
    return key


def test_it_rises_to_the_champion_and_goes_back_the_same_way():
    contest = ceremony_of()
    assert in_words(on_air(contest)) == "title Awards ceremony:"
    pictures = play(contest)
    assert list(map(in_words, pictures)) == [
        *("award Bronze:", "winners Bronze: Fay", "winners Bronze: Eve", "winners Bronze: Dan"),
        "together Bronze: Dan Eve Fay",
        *("award Silver:", "winners Silver: Cat", "winners Silver: Bob", "together Silver: Bob Cat"),
        *("award Gold:", "champion Champion: Ann"),
        "standings: Ann Bob Cat Dan Eve Fay",
    ]
    assert [tier.cutoff for tier in pictures[0].tiers] == [None, None, 410]
    assert pictures[0].card.detail == "Cutoff score 410 · 3 winners"
    assert pictures[-1].standings.others == "and 3 more contestants"
    for picture in reversed(pictures):
        assert on_air(contest) == picture
        contest.apply(ceremony.back(contest))
    assert ceremony.back(contest) is None


def test_a_page_at_a_time_and_everyone_named_on_request():
    words = list(map(in_words, play(ceremony_of(paged_awards=["bronze"], names_everyone=True))))
    assert words[:3] == ["award Bronze:", "winners Bronze: Dan Eve Fay", "award Silver:"]
    assert words[-1] == "standings: Ann Bob Cat Dan Eve Fay Gus Hal Ivy"


def test_a_special_prize_does_not_give_away_the_champion():
    contest = ceremony_of()
    contest.apply(record_edits.give_prize(contest, [key_of(contest, "Ann")], "Youngest"))
    (person,) = play(contest, 2)[-1].card.people
    assert (person.name, person.award, person.score, person.place) == ("Ann", "Youngest", None, "")


def test_whoever_gains_an_award_midway_is_called_but_not_before_their_cue():
    contest = ceremony_of()
    play(contest, 5)
    contest.apply(edits.correct(contest, key_of(contest, "Gus"), Decimal(500)))
    assert in_words(on_air(contest)) == "together Bronze: Dan Eve"
    assert list(map(in_words, play(contest, 2))) == ["winners Bronze: Gus", "award Silver:"]


def test_groups_follow_each_other_as_on_paper_unless_the_operator_turns_to_one():
    rows = [row._replace(listed_group="Junior" if row.name < "E" else "Senior") for row in ROWS]
    contest = ceremony_of(rows, group=2)
    on_paper = [group.name for group in outcome_of(contest).groups]
    assert on_air(contest).group == on_paper[0]
    assert [each.group for each in play(contest) if each.picture == "champion"] == on_paper == ["Senior", "Junior"]
    contest = ceremony_of(rows)
    contest.apply(ceremony.turn_to(contest, 2))
    assert [each.group for each in play(contest) if each.picture == "champion"] == ["Junior", "Senior"]


def test_the_jury_s_silver_is_called_counted_and_above_the_line():
    contest = ceremony_of()
    contest.apply(record_edits.give_award(contest, [key_of(contest, "Dan")], "silver"))
    pictures = play(contest)
    assert "together Silver: Bob Cat Dan" in map(in_words, pictures)
    assert [tier.awarded for tier in pictures[-1].tiers] == [1, 4, 6]
    assert [row.person.name for row in pictures[-1].standings.rows if row.line_below] == ["Ann", "Dan", "Fay"]


def test_ioi_2023_airs_each_published_award_and_true_place(real_data):
    published = list(csv.DictReader((real_data / "contests" / "ioi2023-days.csv").read_text().splitlines()))
    rows = []
    for row in published:
        days = tuple(Figure(day, Decimal(row[day])) for day in ("day1", "day2"))
        rows.append(Entrant(row["id"], listed=Decimal(row["total"]), official=row["official"] == "1", figures=days))
    contest = ceremony_of(rows, replace(PRESETS["ioi"], parts=("day1", "day2"), mention=Mention()))
    cards = [each.card for each in play(contest) if each.picture in ("winners", "champion")]
    aired = [(person.name, person.award, person.rank) for card in cards for person in card.people]

    expected = []
    for row, entrant in zip(published, rows, strict=True):
        place = 1 + sum(other.official and other.listed > entrant.listed for other in rows)
        if row["award"]:
            expected.append((row["id"], tier_label(row["award"]), place if entrant.official else None))
    assert sorted(aired) == sorted(expected)
    assert aired[-1][1:] == ("Gold", 1)
