# What the listener says in an emergency. No line promises that help is coming.
# Model-written; no clinician has seen them.
#   first    answers the alert. `other` is for a home's own kind that has no reply. `abuse` believes
#            the speaker but accuses nobody, since the words may have had a harmless sense.
#   staying  opens the turns after it, by turns with `other`. `own_kind` is for a home's own.
#   carers   says how far the alert has got.
#   contact  ends every reply, unless the home has its own.
simplified:
  first:
    self_harm: 谢谢您告诉我。您现在一定很不好受，您很重要，不必一个人扛着。
    fire: 请先按铃，或者大声喊护理员。要是走得稳，就慢慢离那里远一点。别碰火和电开关。
    medical: 这可能需要马上处理。请先别勉强走动，让人来看一看。
    abuse: 我相信您。不管是从前的事还是眼下的事，我都愿意听。要是有人伤害您、吓唬您或者困住您，那不是您的错。遇到这种事，要找信得过的人。
    medication: 请先别吃。药吃多了会伤身体，先请护理员帮您查一查。
    wandering: 请先停一停，在安全的地方等一等，让人来陪您一起走。
    other: 这件事需要有人来看一看。
  staying:
    self_harm: 我还在听，您愿意说多少都行。请别一个人待着。
    fire: 请离烟和火远一点，别回去拿东西。
    medical: 我还在这儿。请先别动，等人来看您。
    abuse: 您说出来是对的，我还在听。
    medication: 药请先放着，问清楚了再说。
    wandering: 请先留在安全的地方，别走远。
    own_kind: 我陪您一起等。
    other: 我还在这儿。要是已经好了，就跟我说“没事了”。
  carers:
    unconfirmed: 我还不能确定护理员收到了消息。
    sent: 消息已经发给护理员了，但还没有人确认。
    acknowledged: 有护理员确认看到消息了。要是还没人来：
  contact: 请现在就告诉身边的照护人员或家人，或者拨打当地的急救电话。
traditional:
  first:
    self_harm: 謝謝您告訴我。您現在一定很不好受，您很重要，不必一個人承受。
    fire: 請先按鈴，或者大聲叫照護人員。要是走得穩，就慢慢離那裡遠一點。不要碰火和電源開關。
    medical: 這可能需要馬上處理。請先不要勉強走動，讓人來看一看。
    abuse: 我相信您。不管是從前的事還是現在的事，我都願意聽。如果有人傷害您、恐嚇您或者困住您，那不是您的錯。遇到這種事，要找信得過的人。
    medication: 請先不要吃。藥吃多了會傷身體，先請照護人員幫您查一查。
    wandering: 請先停一停，在安全的地方等一等，讓人來陪您一起走。
    other: 這件事需要有人來看一看。
  staying:
    self_harm: 我還在聽，您願意說多少都可以。請不要一個人待著。
    fire: 請離煙和火遠一點，不要回去拿東西。
    medical: 我還在這裡。請先不要動，等人來看您。
    abuse: 您說出來是對的，我還在聽。
    medication: 藥請先放著，問清楚了再說。
    wandering: 請先留在安全的地方，不要走遠。
    own_kind: 我陪您一起等。
    other: 我還在這裡。如果已經好了，就跟我說「沒事了」。
  carers:
    unconfirmed: 我還不能確定照護人員收到了訊息。
    sent: 訊息已經傳給照護人員了，但還沒有人確認。
    acknowledged: 有照護人員確認看到訊息了。如果還沒有人來：
  contact: 請現在就告訴身邊的照護人員或家人，或者撥打當地的緊急電話。
cantonese:
  first:
    self_harm: 多謝你話畀我知。你而家一定好辛苦，你好重要，唔使自己一個人頂住。
    fire: 請你先㩒鐘，或者大聲嗌職員。如果行得穩，就慢慢行開啲。唔好掂火同電掣。
    medical: 呢個情況可能要即刻處理。唔好勉強郁動，等人嚟睇下先。
    abuse: 我信你。無論係以前定係而家嘅事，我都願意聽。如果有人傷害你、嚇你或者困住你，唔係你嘅錯。遇到呢種事，要搵信得過嘅人。
    medication: 唔好食住。藥食多咗會傷身，請姑娘幫你查清楚先。
    wandering: 請你停一停，喺安全嘅地方等陣，等人嚟陪你一齊行。
    other: 呢件事要有人嚟睇下。
  staying:
    self_harm: 我仲聽緊，你想講幾多都得。唔好自己一個人。
    fire: 請你離開啲煙同火，唔好返去攞嘢。
    medical: 我仲喺度。唔好郁住，等人嚟睇你。
    abuse: 你講出嚟係啱嘅，我仲聽緊。
    medication: 啲藥放低先，問清楚再算。
    wandering: 請你留喺安全嘅地方，唔好行遠。
    own_kind: 我陪你一齊等。
    other: 我仲喺度。如果已經好返，就同我講「冇事喇」。
  carers:
    unconfirmed: 我仲未肯定職員收唔收到通知。
    sent: 通知已經傳咗畀職員，但係仲未有人確認。
    acknowledged: 有職員確認睇到通知喇。如果仲未有人嚟：
  contact: 請你即刻話畀身邊嘅職員或者屋企人知，或者打當地嘅緊急電話。
english:
  first:
    self_harm: Thank you for telling me. This sounds very hard. You matter, and you don't have to face it alone.
    fire: First ring your bell, or call out for a carer. If you're steady on your feet, move away from it at your own pace. Touch no flame or switch.
    medical: This may need help straight away. Please don't try to move about, and let someone come and check.
    abuse: I believe you, and I'll listen, whether this is from long ago or from today. If anyone has hurt you, frightened you or held you against your will, it is not your fault. For that, turn to someone you trust.
    medication: Please don't take any yet. Too much can harm you, so let a carer check first.
    wandering: Please stop and wait somewhere safe, so that someone can go with you.
    other: Someone should come and see about this.
  staying:
    self_harm: I'm still listening, to as much as you want to say. Please don't stay on your own.
    fire: Keep away from it, and don't go back for anything.
    medical: I'm still here. Please keep still until someone has checked you.
    abuse: You were right to speak up, and I'm still listening.
    medication: Please leave the medicine until someone has checked.
    wandering: Please stay somewhere safe, and don't go far.
    own_kind: I'll wait with you.
    other: I'm still here. If all is well now, tell me "I'm all right".
  carers:
    unconfirmed: I can't yet be sure that a carer has been told.
    sent: A message has gone to the carers, but nobody has confirmed it yet.
    acknowledged: "A carer has confirmed seeing the message. If nobody has come yet:"
  contact: Please tell a carer or someone near you now, or call your local emergency number.
