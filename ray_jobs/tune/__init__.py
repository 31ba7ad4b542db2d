"""The Ray Tune side of a sweep."""
