"""What a verdict of "Try it again" claims, stated apart from how the coach reaches it."""

from tenphases import Game
from tenphases.engine.cards import WILD
from tenphases.engine.moves import Discard, Open, Skip
from tests.coach.claims import (
    Followed,
    adds_a_hit,
    fits,
    helps,
    is_collected,
    is_true_reason,
    lacks,
    lets_out,
    stranded,
    unseen,
)


def answers(view, openings=()):
    """Every legal way to finish the decision, once for each position that it leaves."""
    if view.stage != "play":
        return [(move,) for move in view.legal]
    found, seen = [], set()

    def extend(game, begun):
        for move in (*game.legal_moves(), *(() if begun else openings)):
            (after := game.copy()).play(move)
            is_over = after.round != view.round or after.winner is not None
            now = after.last_round if is_over else after.view(view.seat)
            mark = (is_over or now.hand, *((m.low, m.high) for m in now.melds))
            is_last = is_over or isinstance(move, Discard | Skip)
            if (mark := (*mark, is_last and move)) not in seen:
                seen.add(mark)
                found.append((*begun, move)) if is_last else extend(after, (*begun, move))

    extend(Game.from_view(view, seed=1), ())
    return found


def answers_to(mistake):
    known = (mistake.played, mistake.better)
    return answers(mistake.view, [move for move in known if isinstance(move, Open)])


def cards_left(view, turn):
    if any(meld.owner == view.seat for meld in turn.melds):
        return stranded(turn.hand, turn.melds)
    return lacks(turn.hand, view.phase)


def plain_faults(view, moves):
    """What any player would agree is worse, the worst first. The lower, the better."""
    if view.stage != "play":
        return ()
    turn = Followed(view, *moves)
    if turn.is_over:
        return False, False, False, 0
    is_unopened = not any(meld.owner == view.seat for meld in turn.melds)
    return is_unopened, True, turn.discard is WILD, cards_left(view, turn)


def remarked_fault(mistake, moves):
    """How much these moves have of what the remark held against the played ones."""
    view, code = mistake.view, mistake.reason.code
    if code == "choice":
        return lacks(view.hand, view.rules.phases[moves[0].phase - 1])
    if view.stage == "draw":
        return moves != mistake.better_moves
    turn = Followed(view, *moves)

    def useless(is_of_use, beside):
        """How many of the unseen cards would not help."""
        copies = unseen(view).items()
        return sum(
            n for card, n in copies if card.number and not is_of_use(card, turn.hand, beside)
        )

    return {
        **dict.fromkeys(["wins", "opens", "opens_for_points"], lambda: not turn.opens),
        **dict.fromkeys(["farther", "strands"], lambda: cards_left(view, turn)),
        **dict.fromkeys(["wild_spent", "fewer_hits"], lambda: useless(adds_a_hit, turn.melds)),
        "fewer_ways_out": lambda: useless(lets_out, turn.melds),
        "narrower": lambda: useless(helps, view.phase),
        "goes_out": lambda: not turn.is_over,
        "wild_thrown": lambda: turn.discard is WILD,
        "points": lambda: view.rules.card_points.of(turn.hand),
        "gives_hit": lambda: fits(turn.discard, turn.melds),
        "gives_wanted": lambda: is_collected(view, turn.discard),
    }[code]()


def contradiction(mistake, tried, outcome):
    """Name the way in which this outcome goes against plain sense or the remark, if it does."""
    ways = tried, mistake.played_moves, mistake.better_moves
    plain, plain_played, plain_advised = (plain_faults(mistake.view, way) for way in ways)
    fault, fault_played, fault_advised = (remarked_fault(mistake, way) for way in ways)
    is_mended = fault <= fault_advised and plain <= plain_played
    found = {
        "accepts a plainly worse move": outcome == "best" and plain > plain_advised,
        "accepts the remarked fault": (
            outcome == "best" and fault >= fault_played and plain >= plain_advised
        ),
        "misses a plain gain": outcome in ("alike", "worse") and plain < plain_played,
        "misses a plain loss": outcome in ("alike", "better") and plain > plain_played,
        "misses that the fault is mended": outcome in ("alike", "worse") and is_mended,
        "tells a move from itself": tried == mistake.played_moves and outcome != "alike",
    }
    return next((name for name, is_so in found.items() if is_so), None)


def is_explained(mistake, tried, verdict):
    """Whether it is accepted, or each comparison in the verdict has a true reason."""
    view, played = mistake.view, mistake.played_moves
    if verdict.outcome == "best":
        return True
    if not verdict.reason or not is_true_reason(view, tried, verdict.better, verdict.reason):
        return False
    if verdict.outcome == "alike":
        return tried != played or verdict.reason == mistake.reason
    worse, better = (tried, played) if verdict.outcome == "worse" else (played, tried)
    return is_true_reason(view, worse, better, verdict.contrast)
