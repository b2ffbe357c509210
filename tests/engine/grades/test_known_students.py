import random

from gradeapp.engine.grades.matching import KnownStudents, match
from gradeapp.engine.grades.roster import Student


def random_list(chance):
    """Lists give different fields, so that later ones fill the gaps of earlier ones."""
    fields = chance.sample(["id", "name", "class_name", "number"], chance.randint(1, 4))
    students = []
    for person in chance.sample(range(12), 5):
        whole = Student(id=f"0{person}", name=f"Kim {person % 9}", class_name=str(person // 4), number=str(person % 4))
        students.append(Student(**{field: getattr(whole, field) for field in fields}))
    return students


def test_look_ups_that_are_kept_match_as_fresh_ones_do():
    for seed in range(200):
        chance = random.Random(seed)
        known = KnownStudents({})
        for _file in range(6):
            incoming = random_list(chance)
            matching = known.match(incoming)
            assert matching == match(known.students, incoming)
            for student, key in zip(incoming, matching.keys, strict=True):
                known.take_in(key or len(known.students) + 1, student)
