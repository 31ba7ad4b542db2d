# Model-written. docs/activities.md explains the format.
format_version: 1

zh:
  title: 归归类
  pictures:
    things.svg: 四样东西，一把蓝茶壶、一只蓝茶杯、一个红苹果和一根胡萝卜。
  greeting: 您好！今天咱们聊聊东西怎么归类，只动嘴，不动手，怎么分都有道理。您愿意聊聊吗？
  orientation:
    ask: 一年四季，您会把哪一季归到“最舒服”里头？
    answers:
      春天/春: 春天花一开，哪儿都是新的。
      夏天/夏: 夏天日头长，还有西瓜吃。
      秋天/秋: 秋天不冷不热，天也高。
      冬天/冬: 冬天屋里暖暖的，最适合歇着。
    other: 好，四季各有各的好。
    easier: 春天暖洋洋的时候，您觉得舒服吗？
  warm_up:
    ask: 有人喜欢样样摆整齐，有人喜欢放在顺手的地方。您是哪一种？
    answers:
      摆整齐/整齐/收拾: 各归各位，看着心里就清爽。
      顺手就好/顺手/随手: 一伸手就够得着，也是一种章法。
    other: 好，各人有各人的摆法。
    easier: 东西摆得整整齐齐，您看着舒心吗？
  main:
    - ask: 画里有茶壶、茶杯、苹果和胡萝卜，怎么配都行。您喜欢哪两样做伴？
      picture: things.svg
      answers:
        茶壶和茶杯/壶/杯: 有壶有杯，就能招待客人了。
        苹果和胡萝卜/苹果/萝卜: 都是能吃的，颜色也都鲜亮。
        茶杯和苹果: 喝口茶，吃口苹果，正好是一顿点心。
      other: 好，这也是一种分法。
      easier: 让茶壶和茶杯做个伴，您看好吗？
    - ask: 西红柿这东西，有人当菜，有人当水果。您把它归到哪边？
      answers:
        当菜/菜/炒: 炒鸡蛋、做汤，都少不了它。
        当水果/水果/生吃/糖: 切开撒点白糖，不比水果差。
        两边都算/两边/都算/都是: 它本事大，两边都吃得开。
      other: 好，这事到现在大家还各说各的呢。
      easier: 拿西红柿做菜，您觉得好吃吗？
    - ask: 说说一般人包里常有的东西。扇子、手绢、点心，您觉得哪样算“最有用”？
      answers:
        扇子/扇: 能扇风，又能遮太阳，想得周到。
        手绢/手帕/纸: 小小一块，用处可多了。
        点心/吃的/饼干: 包里有吃的，心里就不慌。
      other: 好，什么有用，各人有各人的习惯。
      easier: 手边有把扇子，您觉得有用吗？
    - ask: 最后一类叫“让人高兴的东西”。花、好听的歌、小娃娃的笑，您先放哪样进去？
      answers:
        花: 一朵花，就能让屋子亮起来。
        好听的歌/歌/音乐: 好歌不占地方，放多少都行。
        小娃娃的笑/娃娃/笑/孩子: 咯咯一笑，谁都跟着乐。
      other: 好，这一类地方大，什么都装得下。
      easier: 看见花开，您心里高兴吗？
  goodbye: 分门别类的话题先说到这里。多谢您做伴，下回见。

yue:
  title: 分門別類
  pictures:
    things.svg: 四樣嘢，一個藍茶壺、一隻藍茶杯、一個紅蘋果同一條紅蘿蔔。
  greeting: 你好呀！今日我哋傾下啲嘢點分類，郁口唔使郁手，點分都有道理。你想唔想傾下？
  orientation:
    ask: 一年四季，你會將邊季歸入「最舒服」嗰類？
    answers:
      春天/春: 春天木棉開花，周圍都有生氣。
      夏天/夏: 夏天日頭長，又有西瓜食。
      秋天/秋: 秋高氣爽，行山飲茶都啱。
      冬天/冬: 冬天乾爽，仲有煲仔飯食。
    other: 好，四季各有各好。
    easier: 春天回暖嗰陣，你覺得舒唔舒服？
  warm_up:
    ask: 有人鍾意樣樣執到企企理理，有人鍾意擺喺就手嘅地方。你係邊種？
    answers:
      企企理理/企理/整齊: 樣樣有位，睇落就精神。
      就手就得/就手/順手: 一伸手就攞到，都係一種學問。
    other: 好，各人有各人嘅擺法。
    easier: 啲嘢擺得整整齊齊，你睇落開唔開心？
  main:
    - ask: 幅畫有茶壺、茶杯、蘋果同紅蘿蔔，點配都得。你鍾意邊兩樣擺埋一齊？
      picture: things.svg
      answers:
        茶壺同茶杯/壺/杯: 有壺有杯，可以招呼人客喇。
        蘋果同紅蘿蔔/蘋果/蘿蔔: 兩樣都食得，仲可以一齊煲湯。
        茶杯同蘋果: 飲啖茶，食件蘋果，啱啱好做下午茶。
      other: 好，咁又係一種分法。
      easier: 茶壺同茶杯做個伴，你話好唔好？
    - ask: 番薯呢樣嘢，有人當飯，有人當零食。你會將佢歸邊類？
      answers:
        當飯/飯/正餐: 一條落肚，飽足半日。
        當零食/零食/糖水: 煨到香噴噴，甜過好多糖。
        兩樣都算/兩樣/都係: 佢夠本事，兩邊都食得開。
      other: 好，呢樣真係各有各講法。
      easier: 番薯飽肚，當佢係飯，你話得唔得？
    - ask: 講下一般人個袋常有嘅嘢。縮骨遮、八達通、白花油，你覺得邊樣算「最有用」？
      answers:
        縮骨遮/遮: 好天遮太陽，落雨又擋到，夠周到。
        八達通/卡: 嘟一聲，去邊都得。
        白花油/油: 細細支，好多人個袋都有佢。
      other: 好，乜嘢有用，各有各習慣。
      easier: 一把縮骨遮，你覺得有冇用？
    - ask: 最後一類叫「令人開心嘅嘢」。靚花、好歌、蘇蝦仔嘅笑聲，你先放邊樣入去？
      answers:
        靚花/花: 一朵花就令成間房光猛啲。
        好歌/歌/音樂: 好歌唔阻地方，放幾多都得。
        蘇蝦仔嘅笑聲/蘇蝦/笑/細路: 佢咭咭一笑，個個都跟住笑。
      other: 好，呢類地方大，乜都裝得落。
      easier: 見到花開，你會唔會開心？
  goodbye: 分門別類嘅話題講到呢度先。多謝你同我作伴，下次見。

en:
  title: Sorting things out
  pictures:
    things.svg: Four things, a blue teapot, a blue cup, a red apple and a carrot.
  greeting: Hello! Let's talk about sorting things into groups, where any way of sorting is a good one. Would you like that?
  orientation:
    ask: Which season would you put at the top of your list?
    answers:
      Spring: Everything is fresh and new in spring.
      Summer: Summer has those long, light evenings.
      Autumn / fall: Autumn has the best colours.
      Winter: Winter is the time for being snug.
    other: Thank you. Each season has something going for it.
    easier: Do you like the mild days of spring?
  warm_up:
    ask: Some people like everything tidied away, and some like it all within reach. Which sort are you?
    answers:
      Tidied away / tidy / tidied / neat: A place for everything, and everything in its place.
      Within reach / reach / handy / untidy / messy: Having things to hand is a system too.
    other: Thank you. We all have our own way of keeping things.
    easier: Is a tidy room pleasing to you?
  main:
    - ask: The picture has a teapot, a cup, an apple and a carrot. Any two can make a pair, so which do you fancy together?
      picture: things.svg
      answers:
        Teapot and cup / teapot / pot / cup: Put a teapot with a cup, and you're ready for visitors.
        Apple and carrot / apple / carrot: Both are good to eat, and a horse would agree.
        Cup and apple: A drink and a bite make a nice little break.
      other: That's one way to sort them, and there are plenty.
      easier: Shall the teapot and the cup keep each other company?
    - ask: People never agree about the Jaffa Cake. Would you put it with the cakes, or with the biscuits?
      answers:
        With the cakes / cake: It's soft and spongy, after all.
        With the biscuits / biscuit: It does sit very happily in the biscuit tin.
        I'd just eat it / eat: That settles the matter nicely.
      other: Thank you. That one has even been argued in court.
      easier: As it's made of sponge, shall we call it a cake?
    - ask: Think of the things people carry in a bag. Which would you put under “most useful”, a comb, an umbrella or a hanky?
      answers:
        A comb / comb: A comb soon undoes the work of a windy day.
        An umbrella / umbrella / brolly: Taking one is the surest way to keep the rain off all day.
        A hanky / hanky / handkerchief / tissue: It's a small thing with a hundred uses.
      other: Thank you. No two people's bags are alike.
      easier: Is a comb a useful thing, to your mind?
    - ask: Imagine a box marked “things that cheer us up”. What goes in first, flowers, a song or a good laugh?
      answers:
        Flowers / flower: One bunch can light up a room.
        A song / song / music: Songs take up no room, so we can fit in plenty.
        A good laugh / laugh / joke: Laughter is catching, in the best way.
      other: It's a big box, with room for anything.
      easier: Do flowers cheer you up?
  goodbye: That's all our sorting for today. Thank you for keeping me company, and goodbye until next time.
