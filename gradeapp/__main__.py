import sys

from gradeapp.cli.main import main

sys.exit(main())
