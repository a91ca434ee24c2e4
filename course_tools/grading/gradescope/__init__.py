"""An autograder for Gradescope: `bundle` packs it, and `autograder` runs there."""
