"""From a class's download to one notebook a student."""
