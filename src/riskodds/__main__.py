"""`python -m riskodds` is the `risk` command."""

from ._cli import main

main()
