# Model-written. docs/activities.md explains the format.
# A saying is always given whole, so nobody is asked to supply its end.
format_version: 1

zh:
  title: 老话新说
  pictures:
    book.svg: 一本翻开的书，旁边放着一支笔。
  greeting: 您好！今天咱们品品老话，再凑两句顺口溜。不用背，也不用猜，您愿意一起玩吗？
  orientation:
    ask: 要用一个词说说今天，您选“自在”、“平常”，还是“热闹”？
    answers:
      自在/舒服/舒坦: 自在两个字，念着都松快。
      平常/普通: 平平常常，也是好日子。
      热闹: 热闹这个词，一念就有声有色。
    other: 好，今天是什么样，您最清楚。
    easier: “自在”这个词，您喜欢吗？
  warm_up:
    ask: 这儿画着书和笔。假如写一个大字贴在门上，您选“福”、“寿”，还是“春”？
    picture: book.svg
    answers:
      福: 福字倒着贴，就是福到了。
      寿: 寿比南山，这个字有分量。
      春: 门上有个春字，四季都暖和。
    other: 好，自己中意的字最好看。
    easier: 福气的“福”，这个字您喜欢吗？
  main:
    - ask: 老话说“远亲不如近邻”。依您看，这话有道理，还是不一定？
      answers:
        有道理/对/道理/邻居: 敲敲门就有人应，是难得的情分。
        不一定/不对/亲人/亲戚: 也是，隔得再远，亲人还是亲人。
      other: 谢谢您，老话也得放到日子里品。
      easier: 有个好邻居，您觉得是好事吗？
    - ask: 两句老话唱反调，一句“慢工出细活”，一句“趁热打铁”。您站哪一边？
      answers:
        慢工出细活/慢/细活: 不慌不忙，做出来的东西经得起看。
        趁热打铁/趁热/打铁/快: 说干就干，机会才跑不掉。
      other: 好，这两句各有各用得着的时候。
      easier: 做事慢一点、细一点，您赞成吗？
    - ask: 咱们打个比方，怎么比都行。“日子甜得像……”，您想接蜜糖、西瓜，还是别的？
      answers:
        蜜糖/蜜/糖: 日子甜得像蜜糖，一直甜到心里。
        西瓜: 日子甜得像西瓜，又甜又水灵。
        甘蔗: 日子甜得像甘蔗，一节更比一节甜。
      other: 好，比方没有定规，各有各的说法。
      easier: “日子甜得像蜜糖”，您听着顺耳吗？
    - ask: 最后凑句顺口溜。上句是“清早起来喝杯茶”，下句接“坐在窗前看看花”，还是“找个老友拉拉呱”？
      answers:
        看看花/花/窗: 清早起来喝杯茶，坐在窗前看看花。念着真悠闲。
        拉拉呱/老友/拉呱/朋友: 清早起来喝杯茶，找个老友拉拉呱。念着真亲热。
      other: 好，顺口溜怎么顺口就怎么来。
      easier: 喝着茶，看看花，这样接您喜欢吗？
  goodbye: 老话今天就品到这儿。跟您说话很有滋味，谢谢您，咱们下回见。

yue:
  title: 俗語有道理
  pictures:
    book.svg: 一本打開咗嘅書，隔籬放住枝筆。
  greeting: 你好呀！今日我哋傾下俗語，再作兩句順口溜。唔使背，又唔使估，你想唔想一齊玩？
  orientation:
    ask: 用一個詞形容今日，你揀「寫意」、「平平淡淡」，定係「熱鬧」？
    answers:
      寫意/舒服/自在: 寫意兩個字，講出口都鬆一鬆。
      平平淡淡/平淡/普通: 平平淡淡，都係好日子。
      熱鬧: 熱鬧呢個詞，一講就有聲有色。
    other: 好，今日係點，你最清楚。
    easier: 「寫意」呢個詞，你鍾唔鍾意？
  warm_up:
    ask: 呢度畫咗書同筆。假如寫張揮春，你會寫「出入平安」、「龍馬精神」，定係一個「福」字？
    picture: book.svg
    answers:
      出入平安/平安: 貼喺門口，出出入入都安心。
      龍馬精神/精神/龍馬: 四個字讀出嚟都夠晒中氣。
      福: 福字倒轉貼，就係福到喇。
    other: 好，自己啱心水嘅字最好睇。
    easier: 「出入平安」四個字，你鍾唔鍾意？
  main:
    - ask: 俗語話「有麝自然香」。你覺得有道理，定係唔一定？
      answers:
        有道理/啱/道理: 有真本事，遲早有人識欣賞。
        唔一定/唔係: 又係，好嘢有時都要出聲先有人知。
      other: 多謝你，俗語都要放入生活度先知味道。
      easier: 有本事就自然有人欣賞，你同唔同意？
    - ask: 有兩句唱反調，一句「慢工出細貨」，一句「蘇州過後冇艇搭」。你企邊邊？
      answers:
        慢工出細貨/慢/細貨: 唔急唔忙，做出嚟嘅嘢先見得人。
        蘇州過後冇艇搭/蘇州/冇艇搭/快: 話做就做，機會先唔會走甩。
      other: 好，兩句各有啱用嘅時候。
      easier: 做嘢慢啲、仔細啲，你贊唔贊成？
    - ask: 廣東話形容嘢好生鬼。「甜絲絲」、「脆卜卜」、「軟腍腍」，你覺得邊個最好聽？
      answers:
        甜絲絲/甜: 講出口，嘴角都會向上彎。
        脆卜卜/脆: 一聽就好似咬緊蛋卷咁。
        軟腍腍/軟: 一聽就諗起啱啱蒸好嘅馬拉糕。
      other: 好，廣東話真係講極都有。
      easier: 「甜絲絲」三個字，你聽落順唔順耳？
    - ask: 最後作句順口溜。上句係「朝早起身飲杯茶」，下句接「行去窗邊睇下花」，定係「約埋老友笑哈哈」？
      answers:
        睇下花/花/窗: 朝早起身飲杯茶，行去窗邊睇下花。讀落真係悠閒。
        笑哈哈/老友/笑/朋友: 朝早起身飲杯茶，約埋老友笑哈哈。讀落真係開心。
      other: 好，順口溜點順口就點作。
      easier: 飲住茶，睇下花，咁接你鍾唔鍾意？
  goodbye: 俗語今日就傾到呢度。同你講嘢好有味道，多謝你，下次見。

en:
  title: Sayings and rhymes
  pictures:
    book.svg: An open book, with a pen beside it.
  greeting: Hello! Today we can weigh up some old sayings and make a little rhyme. There's nothing to spell or guess. Will you join me?
  orientation:
    ask: If you had one word for today, would it be “peaceful”, “ordinary” or “lively”?
    answers:
      Peaceful / quiet / calm: That's a restful word even to say.
      Ordinary / normal: There's a lot to be said for an ordinary day.
      Lively / busy: That's a word with a spring in its step.
    other: You're the best judge of your own day.
    easier: Is “peaceful” a word you like?
  warm_up:
    ask: Imagine that the book in this picture is for words that are fun to say. Which goes in first, “lullaby”, “hullabaloo” or “codswallop”?
    picture: book.svg
    answers:
      Lullaby: It almost rocks you to sleep by itself.
      Hullabaloo: That word makes its own racket.
      Codswallop: It's a most satisfying way to disagree.
    other: Thank you. There's room in the book for any word.
    easier: Does “lullaby” have a pleasant sound to you?
  main:
    - ask: They say that laughter is the best medicine. Is that true, or not always?
      answers:
        It's true / yes / true: A good laugh does seem to loosen everything.
        Not always / no / sometimes: That's fair. Some days call for a kind word instead.
      other: Thank you. Sayings have to be tried against real life.
      easier: Do you think a laugh does a person good?
    - ask: Two sayings disagree. “Many hands make light work”, but “too many cooks spoil the broth”. Whose side are you on?
      answers:
        Many hands / hands / light work: A job shared goes by in no time.
        Too many cooks / cook / broth: Some jobs go best with one person in charge.
      other: Thank you. Each of them has its day.
      easier: Is it nice to have a helping hand with a job?
    - ask: Here's one that can end any way you like. “As happy as…” a lark, a sandboy, or something of your own?
      answers:
        A lark / lark / bird: As happy as a lark, singing away up in the blue.
        A sandboy / sandboy / sand boy: As happy as a sandboy, whoever he may have been.
        Larry: As happy as Larry, who seems to have had a marvellous life.
      other: Thank you. There's no rule about how it ends.
      easier: Do you like the sound of “as happy as a lark”?
    - ask: Our rhyme begins “I do enjoy a cup of tea”. Shall it end “beneath a shady apple tree”, or “with fish and chips beside the sea”?
      answers:
        The apple tree / tree / apple / shady: I do enjoy a cup of tea, beneath a shady apple tree. That's a fine little poem.
        Beside the sea / sea / fish / chips: I do enjoy a cup of tea, with fish and chips beside the sea. That's a holiday in two lines.
      other: A poet may end a line however they please.
      easier: Shall our rhyme end with the apple tree?
  goodbye: That's all our sayings and rhymes for today. Thank you for sharing your time with me, and goodbye for now.
