from gradeapp.cli.main import run

run()
