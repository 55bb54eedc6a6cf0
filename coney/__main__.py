"""`python -m coney` is the `coney` command."""

import sys

from coney.cli.main import main

sys.exit(main())
