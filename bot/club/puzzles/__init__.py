"""The daily puzzle: proving positions, the calendar, and judging an attempt."""
