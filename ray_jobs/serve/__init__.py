"""Rolling a release out on Ray Serve, and watching a private Ray while it serves."""
