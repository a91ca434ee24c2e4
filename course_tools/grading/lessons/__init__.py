"""`course grade 04`: who has finished a lesson, and who is stuck on what."""
