gamma:
  objective: reply_and_emotion
  phases: [dcks]
  owns: [emotion., schedule., workspace.selection, knowledge.enabled, knowledge.attend]
  scored_by: schedule
  parameters:
    emotion.gamma: {low: 0.1, high: 10, log: true}
    schedule.learning_rate: {low: 0.25, high: 4, log: true, times: schedule.learning_rate}
