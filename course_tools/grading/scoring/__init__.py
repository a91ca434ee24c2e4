"""From what a notebook did to its points."""
