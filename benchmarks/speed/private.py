from benchmarks.speed.harness import isolated_environment as private_home  # noqa: F401
