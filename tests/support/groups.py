"""Adds and removes one group."""

from gradeapp.engine.contest.group_edits import change_group
from gradeapp.engine.contest.set_up import set_rules


def add_group(contest, group):
    return change_group(contest, max(contest.groups) + 1, group)


def remove_group(contest, key):
    return set_rules(contest, contest.common_awards, {key: None})
