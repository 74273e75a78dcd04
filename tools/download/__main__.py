"""Build the download in dist/, and check it. `python3 run.py download` installs what this needs."""

from .build import build
from .check import check

check(build())
