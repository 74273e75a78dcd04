"""A round that one turn ends."""

BENS_HAND = "R1 B2 G3 Y4 R5 B6 G7 Y8 R9 B10"
LAST_TURN = "take, open R1 B2 G3 Y4 R5 B6 G7 Y8 R9, hit B10 0, hit R11 0"


def dealt(stage, phases, **switches):
    """Ben can go out in one turn, and his last card is a hit."""
    table = stage.table(["Ann", "Ben"], rules={"preset": "classic", "phases": phases, **switches})
    me = table.start("", BENS_HAND, up="R11").visit(0)
    me.is_at_ply(0)
    return table, me
