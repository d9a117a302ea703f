"""Defence. `survey` finds each opponent's attacks, `threats` lists them, and `guard` meets them."""
