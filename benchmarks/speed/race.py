from benchmarks.speed.harness import BenchmarkOptions as Conditions  # noqa: F401
from benchmarks.speed.harness import memory_of  # noqa: F401
