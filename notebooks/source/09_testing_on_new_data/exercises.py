from course_utils.catalog import Items

ITEMS: Items = []
