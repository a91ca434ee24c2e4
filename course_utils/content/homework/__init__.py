"""One folder a homework: public.py is copied into the handout, and key.py stays with the grader."""
