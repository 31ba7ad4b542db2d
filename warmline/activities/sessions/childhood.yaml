# Model-written. docs/activities.md explains the format.
format_version: 1

zh:
  title: 小时候
  pictures:
    toys.svg: 一只红风筝飞在天上，地上有一个陀螺和几颗玻璃球。
  greeting: 您好！今天想跟您聊聊小孩子的玩意儿和吃食，想到什么说什么。您愿意聊聊吗？
  orientation:
    ask: 这个时节，您觉得孩子们是听故事好，还是唱儿歌好？
    answers:
      听故事/故事: 一个故事讲完，总还要再来一个。
      唱儿歌/儿歌/歌: 一个起了头，一屋子都跟着唱。
    other: 好，孩子们总能找着乐子。
    easier: 给孩子讲个故事，您觉得好吗？
  warm_up:
    ask: 您觉得小孩子在哪儿长大最有意思，乡下、城里，还是水边？
    answers:
      乡下/农村/村/山里: 田埂、大树、草垛，处处都能玩。
      城里/城市/胡同/弄堂: 巷子里喊一声，小伙伴就都出来了。
      水边/河/海边/江/湖: 有水的地方，就有小鱼小虾和笑声。
    other: 好，一方水土养一方人。
    easier: 乡下有田有树，您觉得好玩吗？
  main:
    - ask: 这儿画着风筝、陀螺和玻璃球。您最喜欢哪一样？
      picture: toys.svg
      answers:
        风筝/纸鸢: 线在手里，风筝在天上，心也跟着飞高了。
        陀螺: 鞭子一抽，陀螺嗡嗡地转个不停。
        玻璃球/弹珠/弹球: 对着太阳一照，里头像藏着彩虹。
      other: 好，小孩子手里，什么都能变成玩具。
      easier: 那只红风筝，您看着喜欢吗？
    - ask: 一群孩子凑在一起，您觉得玩什么最开心，捉迷藏、跳房子，还是滚铁环？
      answers:
        捉迷藏/藏猫/躲猫: 躲的人大气不敢出，找的人满院子转。
        跳房子/跳格子: 地上画几个格子，就能玩一下午。
        滚铁环/铁环: 铁环哗啷啷地响，一路跑一路笑。
      other: 好，有伴儿一起，玩什么都热闹。
      easier: 捉迷藏这个游戏，您觉得有意思吗？
    - ask: 要给孩子一点零嘴，您会给烤红薯、麦芽糖，还是爆米花？
      answers:
        烤红薯/红薯/地瓜/白薯: 烫得两只手来回倒，也舍不得放下。
        麦芽糖/糖: 一拉老长，能甜上半天。
        爆米花/米花: 砰的一声，整条街都香了。
      other: 好，小时候的一口零嘴，滋味最长。
      easier: 说起烤红薯，您平常爱吃吗？
    - ask: 您见的事多。依您看，小孩子最该学的是诚实、勤快，还是待人和气？
      answers:
        诚实/老实/实话: 做人实在，走到哪儿都让人信得过。
        勤快/勤劳/干活: 手脚勤快，日子就有奔头。
        待人和气/和气/礼貌/善良: 和和气气的，到哪儿都有朋友。
      other: 谢谢您，这是过来人的话。
      easier: 教孩子做人诚实，您赞成吗？
  goodbye: 小时候的事，今天就聊到这儿。跟您聊天很有意思，谢谢您，下回见。

yue:
  title: 細個嗰陣
  pictures:
    toys.svg: 一隻紅色紙鷂喺天上面飛，地下有個陀螺同幾粒波子。
  greeting: 你好呀！今日想同你傾下細路仔嘅玩意同零食，諗到乜講乜。你有冇興趣呀？
  orientation:
    ask: 呢個時節，你覺得啲細路聽古仔好，定係唱兒歌好？
    answers:
      聽古仔/古仔/故事: 講完一個，實會嗌多個。
      唱兒歌/兒歌/歌: 一個開口，成班都跟住唱。
    other: 好，細路仔點都搵到嘢玩。
    easier: 講個古仔畀細路聽，你覺得好唔好？
  warm_up:
    ask: 你覺得細路仔喺邊度大最好玩，鄉下、屋邨，定係海邊？
    answers:
      鄉下/圍村/農村: 有田有樹有魚塘，周圍都有得玩。
      屋邨/徙置區/走廊/唐樓: 喺走廊嗌一聲，成班街坊仔就走晒出嚟。
      海邊/海/艇: 摸蜆捉蟹，玩到唔記得食飯。
    other: 好，邊度大都有邊度嘅味道。
    easier: 鄉下有田有樹，你覺得好唔好玩？
  main:
    - ask: 呢度畫咗紙鷂、陀螺同波子。你最鍾意邊樣？
      picture: toys.svg
      answers:
        紙鷂/風箏: 喺天台放紙鷂，個心都跟住飛高。
        陀螺: 條繩一抽，個陀螺就轉到唔停。
        波子/彈珠: 對住太陽一照，入面好似有條彩虹。
      other: 好，落到細路手，乜都變到玩具。
      easier: 嗰隻紅色紙鷂，你睇落鍾唔鍾意？
    - ask: 成班細路喺埋一齊，你話玩乜最開心，伏匿匿、跳飛機，定係拍公仔紙？
      answers:
        伏匿匿/捉迷藏: 匿嗰個唔敢唞氣，搵嗰個周圍捐。
        跳飛機/飛機: 地下畫幾個格，就玩到成個下晝。
        拍公仔紙/公仔紙: 拍到手板紅晒都唔肯停。
      other: 好，有伴一齊，玩乜都熱鬧。
      easier: 伏匿匿呢個遊戲，你覺得好唔好玩？
    - ask: 如果請細路食零食，你會請砵仔糕、麥芽糖夾餅，定係雞蛋仔？
      answers:
        砵仔糕/缽仔糕: 兩支竹籤一篤，又煙韌又有紅豆。
        麥芽糖夾餅/麥芽糖/糖: 一拉拉到好長，甜足半日。
        雞蛋仔: 外脆內軟，一粒一粒搣住食。
      other: 好，細個嘅一啖零食，味道最耐。
      easier: 講起砵仔糕，你平時鍾唔鍾意食？
    - ask: 你見識多。依你睇，細路最應該學老實、勤力，定係有禮貌？
      answers:
        老實/誠實: 做人老實，去到邊都有人信。
        勤力/肯做: 肯做肯學，日子就有希望。
        有禮貌/禮貌/孝順: 識得尊重人，去到邊都有朋友。
      other: 多謝你，呢啲係過來人嘅說話。
      easier: 教細路做人要老實，你贊唔贊成？
  goodbye: 細個嘅嘢，今日就傾到呢度。同你傾偈好有趣，多謝你，下次見。

en:
  title: Childhood
  pictures:
    toys.svg: A red kite is flying above a spinning top and some marbles.
  greeting: Hello! Today is about children's toys, games and treats, and whatever they bring to mind. Would you care to join me?
  orientation:
    ask: At this time of year, which is nicer for children, a story or a sing-song?
    answers:
      A story / story / stories: And one story is never quite enough.
      A sing-song / song / sing / singing: One starts, and soon they've all joined in.
    other: Thank you. Children find their fun anywhere.
    easier: Do you think a story is a treat for a child?
  warm_up:
    ask: Where do you think is the best place to grow up, the country, the town or the seaside?
    answers:
      The country / country / countryside / farm / village: There are trees to climb and streams to jump.
      The town / town / city: In a town there's always someone to play with in the street.
      The seaside / seaside / sea / coast: A beach is a playground that's swept clean twice a day.
    other: Thank you. Every place leaves its mark on us.
    easier: Do fields and trees sound like a good place to play?
  main:
    - ask: The picture shows a kite, a spinning top and some marbles. Which do you like best?
      picture: toys.svg
      answers:
        The kite / kite: A kite tugs at its string as if it were alive.
        The spinning top / top / spinning: A good top fairly hums as it goes round.
        The marbles / marble: Held up to the light, each one has a swirl of colour inside.
      other: In a child's hands, anything can be a toy.
      easier: Do you like the look of that red kite?
    - ask: Which playground game sounds the most fun to you, hopscotch, skipping or conkers?
      answers:
        Hopscotch: A bit of chalk and a stone could fill an afternoon.
        Skipping / skip / rope: Skipping had a rhyme for every occasion.
        Conkers / conker: Some say that vinegar was the secret of a champion conker.
      other: Thank you. With friends about, any game will do.
      easier: Does hopscotch seem a good game to you?
    - ask: Imagine an old sweet shop, with all the jars in rows. Would you pick toffee, sherbet or liquorice?
      answers:
        Toffee: A good toffee lasts for ages.
        Sherbet / lemon: Sherbet fizzes right up your nose.
        Liquorice / licorice / allsorts: Liquorice leaves a black tongue to show for it.
      other: Thank you. Choosing was always half the pleasure.
      easier: Is toffee a sweet that you like?
    - ask: You've seen a good deal of life. What matters most for a child to learn, kindness, honesty or hard work?
      answers:
        Kindness / kind / manners: A kind child makes friends wherever they go.
        Honesty / honest / truth: People can rely on someone who tells the truth.
        Hard work / work: Sticking at a thing takes a person a long way.
      other: Thank you. That's the voice of experience.
      easier: Would you say that kindness is worth teaching?
  goodbye: That's all our talk of childhood for today. Thank you for talking with me, and goodbye until next time.
