"""The expert bot's tunable constants. `python -m tenphases.lab.tuning` searches for better ones.

A price is a cost in turns: how much longer the expert would wait to avoid that thing. A gift is the
help that a discard gives the next player. A rival's danger is their chance of being the winner if
the expert is not. Constants on which shared caches are built, such as `odds.HAZARD`, stay beside
their code and cannot be tuned.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, eq=False)
class Prices:
    """The expert bot's tunable constants. Most are costs in turns; one below 0 is a reward."""

    # Which cards are likely to come.
    useful_discards: float = 0.74
    """How often next turn's top discard is useful, relative to how often a blind draw is."""
    useful_later_discards: float = 0.8
    """How often the top discard is useful in later turns, relative to a blind draw."""
    trust_in_reading: float = 0.6
    """An exponent on the estimate of how readily a rival discards each card.

    It is below 1 to weaken that estimate, since the rival's needs change over time.
    """
    returning_copies: float = 0.02
    """A small number added to each card's unseen copies: a reshuffle can bring any discard back."""
    careless_discards: float = 0.1
    """How often a rival discards a card that fits a meld, relative to one that does not."""

    # Picking up.
    drawing_a_skip: float = 0.5
    """The worth, in turns, of drawing a Skip.

    Playing it gains an extra turn, but one with no discard to take, so it is worth less than 1.
    """
    showing_a_set: float = 0.4
    """The cost, in turns, of first taking a discard for a set: rivals then keep that number."""
    blind_draw_by_forecast: float = 1.0
    """The turns that the top discard must save, by simulation, for the bot to take it and not draw.

    Simulation is used for phases that have no solver of their own. It needs this margin because it
    overrates cards that help only in the long run.
    """
    blind_draw_past_a_color_run: float = 0.8
    """The turns that the top discard must save for the bot to take it and not draw blind.

    This applies after opening, when a run of one colour on the table makes hits scarce.
    """

    # Discarding.
    giving_a_wild: float = 3.0
    wild_as_a_hit: float = 1.0
    """The extra cost, in turns, of helping a rival go out with a Wild, not another fitting card."""
    early_skip: float = 0.7
    """The cost, in turns, of playing a Skip in the first two turns, before a target is clear."""
    unseen_copy: float = 0.05
    """The cost, in turns, of a discard, for each unseen card of the same number.

    Had the card been kept, those might have made a group with it.
    """
    repeated_discard: float = -0.08
    """The cost, in turns, of discarding a number that the bot has discarded before.

    It is below 0, a reward, since rivals learn nothing new about the hand.
    """
    twin_in_a_run: float = -0.1
    """The cost, in turns, of discarding a duplicate number while collecting a run: a reward."""
    twin_after_opening: float = -0.2
    """The cost, in turns, of discarding a duplicate number after opening.

    It is below 0, since two different numbers have more ways to come to fit a meld than one.
    """
    step_from_a_run: float = 0.08
    """The cost, in turns, of keeping a card after opening, for each step from it to a run's end."""

    # Opening with cards left over that do not fit.
    going_out: float = 3.0
    """A weight for the cost, in turns, of an opening that leaves no hope of going out.

    That cost is `1 + going_out / rivals`, times the chance that a rival who has not yet opened wins
    the game if the bot does not.
    """
    hope_per_stranded_card: float = 0.7
    """The chance of going out is multiplied by this for each card an opening leaves unplayable."""

    # What a discard gives the next player, for each turn that it saves them.
    gift_per_danger: float = 0.9
    gift_once_anyone_opened: float = 0.4
    gift_per_danger_once_anyone_opened: float = 1.7
    gift_to_a_possible_winner: float = 1.4
    """The factor on the cost of helping the next player, if they are on the last phase."""
    gift_after_opening_in_a_duel: float = 1.25
    gift_after_opening: float = 7.0
    gift_after_opening_if_scored: float = 4.0
    giving_a_hit: float = 4.0
    """The cost, in turns, of a discard that the next player can hit, if they hold one card.

    It is divided by the number of cards that they hold.
    """

    # Helping a rival to go out, so that those who have not opened miss their phase.
    haste_after_opening: float = 1.5
    haste_before_opening: float = 0.8

    # Each point kept in the hand, where points decide and cards have their usual values.
    point_after_opening: float = 0.1
    point_before_opening: float = 0.07
    point_far_from_the_end: float = 0.3
    """The weight of the points kept in hand while no rival has opened.

    Once one has, `1 / cards` is added to it, for the opened rival who holds the fewest cards.
    """

    # Which rival is likely to win.
    phase_ahead: float = 0.8
    """How much each phase of progress adds to a rival's log odds of winning."""
    skipping_an_opener: float = -2.4
    """Added to a rival's phase number, when picking a Skip's target, if they have opened.

    It is below 0, since a lost turn can no longer cost them their phase.
    """
    skipping_a_taker: float = 0.4
    """Added to a rival's phase number, when picking a Skip's target, for each discard they took.

    Up to three count, and only while the rival holds them and has not opened.
    """

    # Choosing a phase, where they go in any order.
    round_length: float = 8.0
    """A typical round's length in turns. A phase that needs more is seldom opened in time."""
    round_length_spread: float = 2.0
    """How much a round's length is taken to vary around its typical length, in turns.

    The larger it is, the more gradually a slow phase loses its chance of being opened in time.
    """
    early_opening: float = 0.25
    """The worth, in turns, of opening one turn sooner, which leaves more time to go out."""

    # For `AimReading`, which guesses what a rival wants. The first five say how likely the rival is
    # to take or discard a card.
    taken_for_a_run: float = 0.55
    taken_for_a_pile: float = 0.85
    taken_for_nothing: float = 0.04
    taken_for_another_group: float = 0.08
    discarded_though_wanted: float = 0.1
    change_of_aim: float = 0.08
    """The chance that in one turn a rival changes which numbers or colours they collect."""
    run_place_still_wanted: float = 0.15
    """A factor that lowers the chance that a rival wants a card for some place in a run.

    It applies once they have taken, passed over or discarded a card for that place.
    """
    wanted_card: float = 0.5
    """A scale for the turns that a rival saves by getting a card that they want for a group.

    The turns are this times the square root of how many sorts of card the group tells apart: 12
    numbers for a set, 4 colours for a colour group. So a rarer card saves more.
    """


PRICES = Prices()
