"""`course build`: from notebooks/source/ to the notebooks and the pages that list them."""
