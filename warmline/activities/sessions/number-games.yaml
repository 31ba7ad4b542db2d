# Model-written. docs/activities.md explains the format.
# No step has a sum or a right number.
format_version: 1

zh:
  title: 数字里的乐子
  pictures:
    dice.svg: 绿色的桌面上有两颗骰子，一颗是三点，一颗是五点。
  greeting: 您好！今天跟数字玩一玩，不算题，只挑您喜欢的数。咱们试试，好吗？
  orientation:
    ask: 日子有单有双。您喜欢双数，还是单数？
    answers:
      双数/双: 好事成双，听着就圆满。
      单数/单: 单数利落，独一份儿。
    other: 好，单也好，双也好，都是好日子。
    easier: 都说好事成双，这话您爱听吗？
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
        五点/五/5: 四个角加一个心，像一朵小梅花。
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
    - ask: 最后用数字送句吉祥话。“五福临门”、“一帆风顺”、“十全十美”，您要哪一句？
      answers:
        五福临门/五福/五/5: 那就愿五样福气都到您门前。
        一帆风顺/一帆/风顺/1: 那就愿您天天顺风顺水。
        十全十美/十全/十/10: 那就愿您样样都称心。
      other: 好，吉祥话不嫌多，都送给您。
      easier: 把“五福临门”送给您，好吗？
  goodbye: 数字今天就玩到这儿。谢谢您陪我，祝您一天都顺顺当当，再见。

yue:
  title: 數字好意頭
  pictures:
    dice.svg: 綠色枱面有兩粒骰仔，一粒三點，一粒五點。
  greeting: 你好呀！今日同數字玩下，唔使計數，淨係揀你鍾意嘅冧巴。試下好唔好？
  orientation:
    ask: 日子有單有雙。你鍾意雙數，定係單數？
    answers:
      雙數/雙: 好事成雙，聽落就圓滿。
      單數/單: 單數夠爽快，獨一無二。
    other: 好，單又好，雙又好，都係好日子。
    easier: 人哋話好事成雙，呢句你啱唔啱聽？
  warm_up:
    ask: 八係發，三係生猛，九係長久。你揀邊個做今日嘅幸運號碼？
    answers:
      八/8/發: 八八八，發發發，車牌都係呢個最搶手。
      三/3/生猛: 生生猛猛，龍精虎猛。
      九/9/長久: 長長久久，好兆頭。
    other: 好，你睇中嘅就係幸運號碼。
    easier: 好意頭嘅「八」字，你鍾唔鍾意？
  main:
    - ask: 呢度畫咗兩粒骰仔，一粒五點，一粒三點。你睇邊粒順眼啲？
      picture: dice.svg
      answers:
        五點/五/5: 四隻角加個心，好似朵梅花仔。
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
    - ask: 最後用數字送句好說話。「五福臨門」、「一帆風順」、「十全十美」，你要邊句？
      answers:
        五福臨門/五福/五/5: 咁就祝五樣福氣都嚟到你門口。
        一帆風順/一帆/風順/1: 咁就祝你日日順風順水。
        十全十美/十全/十/10: 咁就祝你樣樣都稱心。
      other: 好，好說話唔嫌多，全部送晒畀你。
      easier: 送句「五福臨門」畀你，好唔好？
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
    ask: Let's pick a lucky number for today. Seven, three, or one of your own?
    answers:
      Seven / 7: Seven has been thought lucky for thousands of years.
      Three / 3: They do say third time lucky.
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
    - ask: Bingo callers say “two little ducks” for 22, and “legs eleven” for 11. Which call tickles you more?
      answers:
        Two little ducks / duck / 22 / twenty two: And the whole hall answers “quack, quack”.
        Legs eleven / legs / eleven / 11: Somebody always whistles at that one.
      other: Thank you. Every caller has a few favourites.
      easier: Does “two little ducks” make you smile?
    - ask: What's the nicest number of people for tea, two, four or a dozen?
      answers:
        Two / 2: Tea for two is just right for a proper talk.
        Four / 4: That's one on each side of the table.
        A dozen / dozen / twelve / 12: That would call for the big teapot and a second cake.
      other: Few or many, it's the company that counts.
      easier: Is two a nice number for a chat, do you think?
  goodbye: That's all our numbers for today. I hope it's a lucky one for you. Thank you, and goodbye until next time.
