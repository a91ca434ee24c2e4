"""Practice, reviews and progress. A lesson's practice.py is written with the names below."""

from course_utils.learning.skills import Calculation, Claim, Judgement, Skill

__all__ = ["Calculation", "Claim", "Judgement", "Skill"]
