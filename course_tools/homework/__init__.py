"""A homework's folder, and the handout made from it."""
