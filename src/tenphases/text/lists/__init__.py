"""Reading lists of phases as people type or paste them, in English or Russian.

Start at `reading.py`, which has the public functions. `pieces.py` cuts a text at its line ends and
phase numbers. `numbered.py` or `unnumbered.py` gathers the pieces into entries, one for each phase.
`asides.py` finds the text that belongs to no phase, and `grammar.py` reads each phase.

Most functions take `senses`: a string with one character for each word's meaning. `../wording.py`
lists the characters.
"""
