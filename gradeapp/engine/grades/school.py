"""The settings that hold for every term."""

from dataclasses import dataclass


@dataclass(frozen=True)
class School:
    name: str = ""
    paper: str = "A4"
    rule_confirmed: bool = False  # asked once, before the first report card
    names_hidden: bool = False
