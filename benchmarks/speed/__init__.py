"""Speed benchmarks, each of which times our code beside a plain baseline. See docs/speed.md."""
