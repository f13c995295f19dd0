"""A package for each game: its rules, computers, screens and art. `registry` lists them."""
