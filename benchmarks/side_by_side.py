"""Measuring ours beside theirs. The sides take turns, so that the machine's load falls on both."""

from statistics import median


def compare(title, theirs, ours, measure, slices, *, unit, spec):
    """Print each side's median. Return the median ratios of slices that ran side by side."""
    sides = [theirs, *ours.values()]
    their_values, *our_values = zip(*([*map(measure, sides)] for _ in range(slices)), strict=True)
    print(f"\n{title:<42}{median(their_values):{spec}} {unit}")
    found = []
    for name, values in zip(ours, our_values, strict=True):
        ratios = [our / their for our, their in zip(values, their_values, strict=True)]
        spread = f"{median(ratios):.2f}x ({min(ratios):.2f} to {max(ratios):.2f})"
        print(f"{name:<42}{median(values):{spec}}  {spread}")
        found.append(median(ratios))
    return found
