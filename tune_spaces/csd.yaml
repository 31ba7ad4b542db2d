# The first stage sweeps λ for the encoders and classifiers. The second sweeps γ for the decoder,
# on top of the first stage's winner. `owns` lists the settings that a user's file may add to a stage.
# `needs` names the phase without which a parameter has no effect.
# `scored_by` is the schedule whose validations score a trial, and `times` multiplies a range by a
# setting. Elements 0 to 4 of a mask are the paper's λ1 to λ5, and those of decoder.gamma its γ1 to γ3.
lambda:
  objective: macro_f1
  phases: [keyword_encoder, emotion_encoder, therapy, emotion, strategy]
  owns: [mask., encoder.schedule., classifier.]
  scored_by: classifier.schedule
  parameters:
    mask.keyword.0: {low: 0.1, high: 1.0, needs: keyword_encoder}
    mask.keyword.1: {low: 0.1, high: 1.0, needs: keyword_encoder}
    mask.keyword.2: {low: 0.1, high: 1.0, needs: keyword_encoder}
    mask.keyword.3: {low: 0.1, high: 1.0, needs: keyword_encoder}
    mask.keyword.4: {low: 0.0, high: 0.6, needs: keyword_encoder}
    mask.emotion.0: {low: 0.1, high: 0.9, needs: emotion_encoder}
    mask.emotion.1: {low: 0.1, high: 0.9, needs: emotion_encoder}
    mask.emotion.2: {low: 0.1, high: 0.9, needs: emotion_encoder}
    mask.emotion.3: {low: 0.1, high: 0.9, needs: emotion_encoder}
    mask.emotion.4: {low: 0.0, high: 0.6, needs: emotion_encoder}
    mask.emotion_threshold: {low: 0.7, high: 0.95, needs: emotion_encoder}
    classifier.schedule.learning_rate: {low: 0.25, high: 4, log: true, times: classifier.schedule.learning_rate}
gamma:
  objective: reply_loss
  phases: [decoder]
  owns: [decoder.gamma., decoder.schedule., decoder.input_layer, decoder.cross_attention,
    decoder.attention_loss, decoder.planning, decoder.raw_eta, decoder.speaker_loss]
  scored_by: decoder.schedule
  parameters:
    decoder.gamma.1: {low: 0.05, high: 20, log: true, times: decoder.gamma.0}
    decoder.gamma.2: {low: 0.05, high: 20, log: true, times: decoder.gamma.0}
    decoder.schedule.learning_rate: {low: 0.25, high: 4, log: true, times: decoder.schedule.learning_rate}
