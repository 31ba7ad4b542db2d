# Model-written. docs/activities.md explains the format.
# No step has a sum or a right number.
format_version: 1

zh:
  title: 数字里的乐子
  pictures:
    dice.svg: 绿色的桌面上有两颗骰子，一颗是三点，一颗是五点。
  greeting: 您好！今天跟数字玩一玩，不算题，只挑您喜欢的数。咱们试试，好吗？
  orientation:
    ask: 一个星期有七天。您喜欢周末，还是平常的日子？
    answers:
      周末/星期天/礼拜天/星期六: 一到周末，连街上的脚步都慢了。
      平常的日子/平常/平时: 平常日子有板有眼，过着踏实。
    other: 好，哪一天都能是好日子。
    easier: 清闲的周末，您喜欢吗？
  warm_up:
    ask: 六是顺，八是发，九是长久。您想挑哪个当今天的吉利数？
    answers:
      六/6/顺: 六六大顺，愿您事事顺心。
      八/8/发: 八方来财，红红火火。
      九/9/长久: 长长久久，是个好兆头。
    other: 好，您看中的，就是吉利数。
    easier: 六六大顺的“六”，您喜欢吗？
  main:
    - ask: 这儿画着两颗骰子，一颗五点，一颗三点。您看哪一颗顺眼？
      picture: dice.svg
      answers:
        五点/五/5: 四个角加一个心，摆得匀匀称称。
        三点/三/3: 斜斜的一排，像上台阶，步步高。
      other: 好，骰子一滚，几点都有乐子。
      easier: 五点像朵小梅花，您觉得好看吗？
    - ask: 好多玩意儿里都有数字。麻将、扑克、象棋，您觉得哪样最有意思？
      answers:
        麻将: 哗啦哗啦一洗牌，四个人能乐一下午。
        扑克/纸牌/打牌: 一副牌，能变出几十种玩法。
        象棋/棋: 两个人下，常有一圈人围着看。
      other: 好，玩什么不要紧，高兴就行。
      easier: 看人打麻将，您觉得热闹吗？
    - ask: 假如请朋友吃饭，您觉得几个人一桌最好，四个、两个，还是十个？
      answers:
        四个/四/4: 一人坐一边，谁说话都听得见。
        两个/两/二/2: 两个人，正好说说知心话。
        十个/十/10: 十全十美，菜也能多点几样。
      other: 好，人多人少，投缘就好。
      easier: 四个人围一张方桌，您觉得合适吗？
    - ask: 吉祥话里也有数字。“万事如意”、“一帆风顺”、“百福临门”，您爱听哪一句？
      answers:
        万事如意/万事/如意: 那就愿您样样都称心。
        一帆风顺/一帆/风顺/1: 那就愿您天天顺风顺水。
        百福临门/百福/临门: 那就愿各样福气都到您门前。
      other: 好，吉祥话不嫌多，都送给您。
      easier: 把“万事如意”送给您，好吗？
  goodbye: 数字今天就玩到这儿。谢谢您陪我，祝您一天都顺顺当当，再见。

yue:
  title: 數字好意頭
  pictures:
    dice.svg: 綠色枱面有兩粒骰仔，一粒三點，一粒五點。
  greeting: 你好呀！今日同數字玩下，唔使計數，淨係揀你鍾意嘅冧巴。試下好唔好？
  orientation:
    ask: 一個禮拜有七日。你鍾意週末，定係平日？
    answers:
      週末/禮拜日/星期日/禮拜六: 一到週末，連街上啲人都行慢啲。
      平日/平時: 平日有規有矩，過得踏實。
    other: 好，邊日都可以係好日子。
    easier: 悠悠閒閒嘅週末，你鍾唔鍾意？
  warm_up:
    ask: 八係發，六係有祿，九係長久。你揀邊個做今日嘅幸運號碼？
    answers:
      八/8/發: 八八八，發發發，車牌都係呢個最搶手。
      六/6/祿: 有福有祿，路路暢通。
      九/9/長久: 長長久久，好兆頭。
    other: 好，你睇中嘅就係幸運號碼。
    easier: 好意頭嘅「八」字，你鍾唔鍾意？
  main:
    - ask: 呢度畫咗兩粒骰仔，一粒五點，一粒三點。你睇邊粒順眼啲？
      picture: dice.svg
      answers:
        五點/五/5: 四隻角加個心，擺得四四正正。
        三點/三/3: 斜斜一行，好似上樓梯，步步高。
      other: 好，骰仔一碌，幾多點都好玩。
      easier: 五點好似朵梅花仔，你覺得靚唔靚？
    - ask: 好多玩意都有數字。打麻雀、玩啤牌、捉象棋，你覺得邊樣最過癮？
      answers:
        打麻雀/麻雀/麻將/打牌: 嘩啦嘩啦一洗牌，四隻腳開心成個下晝。
        玩啤牌/啤牌/十五湖/紙牌: 一副牌，變到幾十種玩法。
        捉象棋/棋: 兩個人捉，成班人圍住做軍師。
      other: 好，玩乜唔緊要，開心就得。
      easier: 睇人打麻雀，你覺得熱唔熱鬧？
    - ask: 假如約人飲茶，你覺得幾多個人一枱最好，四個、兩個，定係十二個？
      answers:
        四個/四/4: 一人坐一邊，邊個講嘢都聽到。
        兩個/兩/二/2: 兩個人，啱晒講心事。
        十二個/十二/12/一圍: 坐滿一圍，乜點心都叫得齊。
      other: 好，人多人少，啱傾就得。
      easier: 四個人坐一張枱，你覺得啱唔啱數？
    - ask: 好說話入面都有數字。「萬事如意」、「一帆風順」、「百福臨門」，你啱聽邊句？
      answers:
        萬事如意/萬事/如意: 咁就祝你樣樣都稱心。
        一帆風順/一帆/風順/1: 咁就祝你日日順風順水。
        百福臨門/百福/臨門: 咁就祝乜嘢福氣都嚟到你門口。
      other: 好，好說話唔嫌多，全部送晒畀你。
      easier: 送句「萬事如意」畀你，好唔好？
  goodbye: 數字今日就玩到呢度。多謝你陪我，祝你成日都順順利利，拜拜。

en:
  title: Lucky numbers
  pictures:
    dice.svg: Two dice on a green table, one showing three and the other five.
  greeting: Hello! Today we're playing with numbers, with no sums at all, only the ones you like. Shall we give it a try?
  orientation:
    ask: There are seven days to pick from. Which do you like best, Sunday, Saturday or Friday?
    answers:
      Sunday: Sunday has a slower pace all its own.
      Saturday: Saturday is the day for outings and dances.
      Friday: Friday has the whole weekend in front of it.
    other: Thank you. Any day can turn out to be a good one.
    easier: Do you enjoy a peaceful Sunday?
  warm_up:
    ask: Let's pick a lucky number for today. Seven, eleven, or one of your own?
    answers:
      Seven / 7: Seven has been thought lucky for thousands of years.
      Eleven / 11: Two ones side by side, keeping each other company.
      Thirteen / 13: That's a bold one, and a baker's dozen too.
    other: Whichever number you fancy is the lucky one today.
    easier: Shall we have lucky seven?
  main:
    - ask: Here's a picture of two dice, showing five and three. Which pattern do you like better?
      picture: dice.svg
      answers:
        The five / five / 5: Four corners and a middle, like a little flower.
        The three / three / 3: Three in a row, like steps going up.
      other: Thank you. The fun of dice is that anything may turn up.
      easier: The five looks like a little flower. Do you like it?
    - ask: Plenty of games have numbers in them. Which would you choose, bingo, dominoes or cards?
      answers:
        Bingo: There's that hush when someone needs just one more.
        Dominoes / domino: They make a lovely click on the table.
        Cards / card / whist / bridge / rummy: One pack holds a hundred different games.
      other: Thank you. The best game is the one you enjoy.
      easier: Is bingo a game that you enjoy?
    - ask: Numbers turn up in sayings. Which do you like better, “on cloud nine” or “one in a million”?
      answers:
        On cloud nine / cloud / nine / 9: It sounds a very comfortable place to be happy.
        One in a million / million: That's about the nicest thing to be called.
      other: Thank you. We all have our favourite sayings.
      easier: Do you like the sound of “on cloud nine”?
    - ask: What's the nicest number of people for tea, two, four or a dozen?
      answers:
        Two / 2: Tea for two is just right for a proper talk.
        Four / 4: That's one on each side of the table.
        A dozen / dozen / twelve / 12: That would call for the big teapot and a second cake.
      other: Few or many, it's the company that counts.
      easier: Is two a nice number for a chat, do you think?
  goodbye: That's all our numbers for today. I hope it's a lucky one for you. Thank you, and goodbye until next time.
