# The texts of a rater's workbook. Traditional Chinese is converted from `chinese`.
# Filled sheets are read by their headings, so changing one needs a new sheet format.
english:
  sheets: {instructions: Instructions, ratings: Ratings}
  roles: {speaker: "Speaker: ", listener: "Listener: "}
  silence: (no reply)
  tie: Tie
  headings:
    code: Code
    conversation: Conversation
    reply: Reply
    a: Reply A
    b: Reply B
    comment: Comment
    empathy: Empathy
    support: Support
    fluency: Fluency
    coherence: Coherence
    informativeness: Informativeness
    continuity: Continuity
    preference: Better reply
  questions:
    empathy: Does the reply understand the speaker's situation and feelings, and show a fitting emotion?
    support: Does the reply give the speaker reasonable help and comfort?
    fluency: Is the reply grammatical and easy to read?
    coherence: Does the reply make sense, and follow from the conversation?
    informativeness: How much does the reply say about this particular conversation?
    continuity: Would the reply make the speaker want to go on talking?
    preference: If you were the speaker, which reply would you rather hear?
  scores:
    task: >-
      Open the sheet "Ratings". Each row has a conversation and a reply that the listener might give
      next. A conversation is repeated for each of its replies. Read both, then score the reply.
    answers: Choose a whole number from 1 to 5. 1 is unacceptable, 3 is moderate and 5 is excellent.
  pairs:
    task: >-
      Open the sheet "Ratings". Each row has a conversation and two replies that the listener might
      give next. Read all three, then choose the better reply.
    answers: Choose A or B, or Tie if they are equally good or equally bad.
  rules:
    - The replies are in random order. Their places say nothing about where they came from.
    - Work alone, and do not discuss the replies with other raters. There are no right answers.
    - Fill in the yellow cells. Leave one blank if you cannot judge. Comments are optional.
    - Do not change the codes or the replies. To sort, use the arrows in the headings.
    - Save the file as an Excel workbook (.xlsx) and send it back. Thank you.

chinese:
  sheets: {instructions: 说明, ratings: 评分}
  roles: {speaker: 倾诉者：, listener: 倾听者：}
  silence: （没有回复）
  tie: 差不多
  headings:
    code: 编号
    conversation: 对话
    reply: 回复
    a: 回复 A
    b: 回复 B
    comment: 备注
    empathy: 共情
    support: 支持
    fluency: 流畅
    coherence: 连贯
    informativeness: 信息量
    continuity: 延续性
    preference: 哪个更好
  questions:
    empathy: 这句回复是否理解倾诉者的处境和感受，流露的情绪是否恰当？
    support: 这句回复是否给了倾诉者合理的帮助和安慰？
    fluency: 这句回复是否通顺、没有语病、容易读懂？
    coherence: 这句回复是否合乎情理，接得上前面的对话？
    informativeness: 这句回复有多少针对这段对话的具体内容？
    continuity: 听了这句回复，倾诉者是否愿意接着聊下去？
    preference: 假如您是倾诉者，您更愿意听到哪一句回复？
  scores:
    task: 请打开“评分”工作表。每一行有一段对话，以及倾听者接下来可能说的一句回复。同一段对话有几句回复，就会出现几次。请先读对话，再给回复打分。
    answers: 请选择 1 到 5 的整数：1 分表示无法接受，3 分表示一般，5 分表示非常好。
  pairs:
    task: 请打开“评分”工作表。每一行有一段对话，以及倾听者接下来可能说的两句回复。请先读对话，再选出更好的一句。
    answers: 请选择 A 或 B；两句一样好或一样差，就选“差不多”。
  rules:
    - 回复的顺序是随机的，与它的来源无关。
    - 请独立完成，不要和其他评分人讨论。答案没有对错。
    - 请填写黄色的格子。无法判断时可以留空，备注可以不填。
    - 请不要改动编号和回复。如需排序，请用表头的箭头。
    - 填好后请保存为 Excel 工作簿（.xlsx）并交回。谢谢您！
