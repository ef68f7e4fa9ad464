"""The figures that an SLP reads. Pages, reports and notes all take theirs from here."""
