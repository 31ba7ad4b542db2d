"""The Ray Serve application, its API and its chat page."""
