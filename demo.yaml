# What `make demo` changes in the cpu preset, to reach its page within a quarter of an hour.
# Its replies come from the whole sample, however briefly the networks are trained.
encoder:
  schedule: {max_steps: 20, max_valid: 32}
classifier:
  # Two turns in three show no emotion, and so brief a training would otherwise learn only that.
  balance: 0.6
  schedule: {max_steps: 60, max_valid: 200}
decoder:
  schedule: {max_steps: 30, max_valid: 16}
evaluation: {generate: false, max_conversations: 60}
