"""The expert's constants. `python -m tenphases.lab.tuning` searches for better ones.

A price is in turns: how much longer the expert would wait to be spared that thing. A "danger" is a
rival's chance of being the winner if the expert is not. Constants on which shared caches are built,
such as `odds.HAZARD`, stay beside their code and cannot be tuned.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, eq=False)
class Prices:
    # Which cards are likely to come.
    useful_discards: float = 0.74
    """How often the next top discard is of use, as a share of how often a blind draw is."""
    useful_later_discards: float = 0.8
    """The same for the turns after that."""
    trust_in_reading: float = 0.6
    """An exponent below 1 on what a rival seems ready to discard, since that changes over time."""
    returning_copies: float = 0.02
    """Added to each card's unseen copies, since a reshuffle can bring any discard back."""
    careless_discards: float = 0.1
    """How often a card that plainly fits the table is discarded all the same."""

    # Picking up.
    drawing_a_skip: float = 0.5
    """A Skip's worth. It is less than a turn, since the extra turn has no discard to take."""
    showing_a_set: float = 0.4
    """Taking a set's number face up for the first time: the table then stops discarding it."""
    blind_draw_by_forecast: float = 1.0
    """What a take must save in a phase that has no plan. A forecast flatters a distant aim."""
    blind_draw_past_a_color_run: float = 0.8
    """What a take must save when going out past a run of one colour."""

    # Discarding.
    giving_a_wild: float = 3.0
    wild_as_a_hit: float = 1.0
    """Handing over a Wild to hasten the end, when any card that fits would do."""
    early_skip: float = 0.7
    """Playing a Skip in the first two turns, before it is clear whom to stop."""
    unseen_copy: float = 0.05
    """Discarding a spare card, for each unseen copy: it might have grown into a group."""
    repeated_discard: float = -0.08
    """Discarding a number again, which tells the table nothing new."""
    twin_in_a_run: float = -0.1
    """Discarding a second card of a number, while collecting a run."""
    twin_after_opening: float = -0.2
    """The same after opening: two numbers have more ways to come to fit than one."""
    step_from_a_run: float = 0.08
    """After opening, keeping a card, for each place between it and the end of a run."""

    # Opening with cards left over that do not fit.
    going_out: float = 3.0
    """The charge for an opening with no hope of going out is 1, and this shared by the rivals."""
    hope_per_stranded_card: float = 0.7
    """What each such card leaves of that hope."""

    # What a discard gives the next player, for each turn that it saves them.
    gift_per_danger: float = 0.9
    gift_once_anyone_opened: float = 0.4
    gift_per_danger_once_anyone_opened: float = 1.7
    gift_to_a_possible_winner: float = 1.4
    """A factor, where the next player is on the last phase."""
    gift_after_opening_in_a_duel: float = 1.25
    gift_after_opening: float = 7.0
    gift_after_opening_if_scored: float = 4.0
    giving_a_hit: float = 4.0
    """A discard that the next player can hit, shared by the cards that they hold."""

    # Helping a rival to go out, so that those who have not opened miss their phase.
    haste_after_opening: float = 1.5
    haste_before_opening: float = 0.8

    # Each point kept in the hand, where points decide and cards have their usual values.
    point_after_opening: float = 0.1
    point_before_opening: float = 0.07
    point_far_from_the_end: float = 0.3
    """The share of that price which is paid though no rival is near going out."""

    # Who is dangerous.
    phase_ahead: float = 0.8
    """In log odds of winning."""
    skipping_an_opener: float = -2.4
    """In phases, for the target of a Skip: whoever has opened keeps their phase anyway."""
    skipping_a_taker: float = 0.4
    """In phases, for each of up to three cards that the target took face up."""

    # Choosing a phase, where they go in any order.
    round_length: float = 8.0
    """The chance to open in time falls from nearly 1 to nearly 0 around this many turns."""
    round_length_spread: float = 2.0
    early_opening: float = 0.25
    """For each turn sooner, since it leaves more time to go out."""

    # Reading a rival whose phase is unlike the standard ones: chances, but for the last.
    taken_for_a_run: float = 0.55
    taken_for_a_pile: float = 0.85
    taken_for_nothing: float = 0.04
    taken_for_another_group: float = 0.08
    discarded_though_wanted: float = 0.1
    change_of_aim: float = 0.08
    """In one turn."""
    run_place_still_wanted: float = 0.15
    """Once a card for that place was taken, passed or discarded."""
    wanted_card: float = 0.5
    """The turns that it saves them, times the root of how many sorts of card the group has."""


PRICES = Prices()
