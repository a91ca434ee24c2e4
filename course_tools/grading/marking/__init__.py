"""The instructor's part: marks, the rubric, reviews and lateness, on a screen or in a sheet."""
