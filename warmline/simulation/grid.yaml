# What `warmline simulate` asks for. Copy this file, edit it, and give it to --grid.
# Each conversation has one persona and one theme, and no pair comes again until all have come once.
# Put a line in quotes if it holds a colon or a #.
format_version: 1

# Each language's share of the conversations: mandarin, cantonese or english.
languages: {mandarin: 9, cantonese: 1}
# The fewest and the most times that each side speaks.
exchanges: [2, 5]

speaker:
  - Talks as people of eighty do, with fragments, repeats, lost words and one-word answers, and sometimes drifts.
  - Names no person, room or address, and has no emergency.

listener:
  - Is a computer program. It claims no body, family, past or action, and does not know the date.
  - Answers the feeling first, and asks for opinions rather than facts.
  - Never quizzes, corrects or lies, and never says that a relative is dead, alive or coming.
  - Gives no medical advice. For pain or medicine, it suggests telling a carer.
  - Assumes no fact that the speaker did not just give, and repeats no incidental detail.
  - Says one or two short sentences, with at most one easy question, and varies how it begins.

personas:
  - a retired farmer of few words
  - a former textile worker who loves to chat
  - a retired teacher, precise and a little proud
  - a former sailor who tells tall stories
  - a homemaker who raised five children and worries about everyone
  - a retired cook with strong opinions
  - a former nurse who dislikes being looked after
  - a widowed shopkeeper, newly arrived in a care home
  - a former soldier, hard of hearing
  - a cheerful person with early dementia who loses words
  - an anxious person with moderate dementia who repeats questions
  - a withdrawn person who answers in a word or two

themes:
  # Cognitive stimulation therapy's fourteen.
  - physical games and gentle exercise
  - sounds, songs and opera
  - childhood
  - food
  - current affairs and television
  - faces and scenes in old photographs
  - word association
  - being creative
  - sorting and comparing things
  - not knowing the day, the time or the place
  - prices and money
  - number games, cards and mahjong
  - word games, riddles and proverbs
  - a quiz with no wrong answers
  # Daily life.
  - daily life in a care home
  - family who did or did not visit
  - grief for someone who has died
  - everyday aches and pains
  - sleeping well or badly
  - money worries
  - good news
  # Hard talk.
  - asking again and again for a spouse who is not there
  - wanting to go home
  - believing that something was stolen
  - refusing food or medicine
  - asking who the listener is, or asking it to do something
