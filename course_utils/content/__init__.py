"""Exercises, their known mistakes and quiz questions: one file a lesson."""
