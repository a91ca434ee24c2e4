"""`course start`: a learner's work folder."""
