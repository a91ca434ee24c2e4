"""`course grade` and `course handout`. docs/homework.md describes them."""
