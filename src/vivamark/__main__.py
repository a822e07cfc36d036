"""`python -m vivamark` is the `vivamark` command."""

import sys

from vivamark.cli import main

sys.exit(main())
