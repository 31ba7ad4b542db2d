"""Rolling a release out on Ray Serve, on a cluster or on a private Ray."""
