# Model-written. docs/activities.md explains the format.
# The therapy's quiz, turned round: the speaker is the judge, and every verdict stands.
format_version: 1

zh:
  title: 您来当评委
  pictures:
    pets.svg: 一只橘色的小猫和一只棕色的小狗并排坐着。
  greeting: 您好！今天咱们想象几场小比赛，请您当评委，您说谁赢谁就赢。您愿意当这个评委吗？
  orientation:
    ask: 先评一评节日。春节、中秋、端午，您把头一名给谁？
    answers:
      春节/过年: 鞭炮、饺子、新衣裳，春节的排场最大。
      中秋: 有月亮，有月饼，中秋最有诗意。
      端午/粽子: 粽叶飘香，龙舟下水，端午最有劲头。
    other: 好，每个节日都有自己的好。
    easier: 过年热热闹闹的，您喜欢吗？
  warm_up:
    ask: 第一场，小猫对小狗。您觉得谁更讨人喜欢？
    picture: pets.svg
    answers:
      小猫/猫: 小猫要是听见了，准得意地翘尾巴。
      小狗/狗: 小狗要是听见了，准高兴得摇尾巴。
      打个平手/平手/都喜欢/都好/两个: 猫有猫的好，狗有狗的好。
    other: 好，它们俩都听评委的。
    easier: 画里这只橘色的小猫，您看着可爱吗？
  main:
    - ask: 第二场，南方北方争了好多年。豆腐脑是咸的好，还是甜的好？
      answers:
        咸的/咸/卤: 浇上一勺卤，再撒点香菜，真香。
        甜的/甜/糖: 淋上糖水，又滑又嫩。
        都好吃/都好/都喜欢: 评委公道，南方北方都高兴。
      other: 好，这场官司就听您的。
      easier: 浇了卤的咸豆腐脑，您平常爱吃吗？
    - ask: 第三场比本事。孙悟空会七十二变，诸葛亮会借东风。故事里这两位，您更佩服谁？
      answers:
        孙悟空/悟空/猴: 一个筋斗十万八千里，随叫随到。
        诸葛亮/孔明/诸葛: 扇子一摇，主意就来了。
      other: 好，能人各有各的本事。
      easier: 孙悟空这个猴王，您喜欢吗？
    - ask: 第四场比香味。桂花、刚出锅的馒头、雨后的泥土，您评哪个最好闻？
      answers:
        桂花: 花那么小，却能香满一条街。
        刚出锅的馒头/馒头: 笼屉一揭，热气里全是麦香。
        雨后的泥土/泥土/雨: 那股清气一来，就知道庄稼喝饱了。
      other: 好，鼻子的事，评委说了算。
      easier: 桂花开的时候，您觉得好闻吗？
    - ask: 最后一场，评最管用的发明。电灯、洗衣机、电话，您把奖给谁？
      answers:
        电灯/灯: 绳子一拉，黑夜就亮了。
        洗衣机/洗衣: 它让多少双手不用再泡冷水。
        电话/手机: 再远的人，也能听见声音了。
      other: 好，让日子省心的，都该得奖。
      easier: 电灯一开满屋亮，您觉得它该得奖吗？
  goodbye: 想象中的比赛到这儿就结束了。评委辛苦了，谢谢您，咱们下回见。

yue:
  title: 你嚟做評判
  pictures:
    pets.svg: 一隻橙色貓仔同一隻啡色狗仔並排坐住。
  greeting: 你好呀！今日我哋想像幾場小比賽，請你做評判，你話邊個贏就邊個贏。你肯唔肯做？
  orientation:
    ask: 先評下啲節日。過年、中秋、端午，你將冠軍畀邊個？
    answers:
      過年/新年: 行花市、逗利是、食年糕，過年最夠排場。
      中秋: 有月光，有月餅，中秋最有詩意。
      端午/糭/龍舟: 食糭扒龍舟，端午最有氣勢。
    other: 好，每個節日都有自己嘅好。
    easier: 過年熱熱鬧鬧，你鍾唔鍾意？
  warm_up:
    ask: 第一場，貓仔對狗仔。你覺得邊隻得人錫啲？
    picture: pets.svg
    answers:
      貓仔/貓: 貓仔如果聽到，實威到豎起條尾。
      狗仔/狗: 狗仔如果聽到，實開心到猛擺尾。
      打和/都鍾意/都好/兩隻: 貓有貓好，狗有狗好。
    other: 好，佢哋兩隻都聽評判話。
    easier: 畫入面隻橙色貓仔，你覺得得唔得意？
  main:
    - ask: 第二場係餅舖大戰。蛋撻對菠蘿包，你判邊個贏？
      answers:
        蛋撻/撻: 又滑又香，一出爐就有人排隊。
        菠蘿包/菠蘿: 入面冇菠蘿，都照樣咁多人擁護。
        兩樣都要/兩樣/都好/都鍾意: 評判夠公道，兩樣都係贏家。
      other: 好，呢場就聽你判。
      easier: 講起蛋撻，你平時鍾唔鍾意食？
    - ask: 第三場比身手。黃飛鴻有無影腳，李小龍有雙節棍。你捧邊個場？
      answers:
        黃飛鴻/飛鴻/關德興/無影腳: 黃師傅功夫好，仲以德服人。
        李小龍/小龍/雙節棍: 佢一出手，全世界都識得中國功夫。
      other: 好，高手各有各本事。
      easier: 黃飛鴻呢位師傅，你欣唔欣賞？
    - ask: 第四場鬥香。白蘭花、炒栗子、啱啱出爐嘅燒鵝，你判邊樣最好聞？
      answers:
        白蘭花/白蘭/花: 細細朵扣喺衫度，香足一日。
        炒栗子/栗子: 隔成條街都聞到，一聞就知天涼喇。
        燒鵝/鵝/燒味: 行過燒味舖，對腳都唔捨得走。
      other: 好，香唔香，評判話事。
      easier: 白蘭花陣清香，你鍾唔鍾意？
    - ask: 最後一場，選最有用嘅發明。電飯煲、冷氣機、電話，你頒獎畀邊樣？
      answers:
        電飯煲/飯煲: 㩒個掣就有飯食，唔使再睇火。
        冷氣機/冷氣: 香港嘅夏天，真係多得佢。
        電話/手機: 幾遠嘅人，都聽到把聲。
      other: 好，令生活輕鬆嘅都應該有獎。
      easier: 電飯煲煮飯咁方便，你覺得佢抵唔抵攞獎？
  goodbye: 想像中嘅比賽到呢度完滿結束。辛苦晒評判，多謝你，下次見。

en:
  title: You be the judge
  pictures:
    pets.svg: A ginger cat and a brown dog are sitting side by side.
  greeting: Hello! Let's imagine a few friendly contests today. You're the judge, and whatever you say wins. Would you like to play?
  orientation:
    ask: First, the best day of the year. Does the prize go to Christmas, to Easter or to birthdays?
    answers:
      Christmas / Xmas: Christmas has the lights, the carols and the pudding.
      Easter: Easter has hot cross buns and chocolate on its side.
      Birthdays / birthday: Everyone gets a turn at those.
    other: Thank you. Every special day has its supporters.
    easier: Do you like the lights at Christmas?
  warm_up:
    ask: Round one is cats against dogs. Which makes the better companion?
    picture: pets.svg
    answers:
      Cats / cat / kitten: A cat would expect nothing less.
      Dogs / dog / puppy: Any dog would wag his whole back end at that.
      It's a draw / draw / both / tie: That would be a sardine for one and a bone for the other.
    other: They'll both abide by the judge's word.
    easier: Do you like the look of the ginger cat in the picture?
  main:
    - ask: Round two has divided Devon and Cornwall for years. On a scone, is it jam first or cream first?
      answers:
        Jam first / jam: Cornwall will be delighted.
        Cream first / cream: Devon will be delighted.
        Just butter / butter: Plain and simple has its champions too.
      other: The judge has spoken, and it's a good scone either way.
      easier: Do you like the jam to go on first?
    - ask: Round three is for storybook heroes. Would you rather have Robin Hood or Sherlock Holmes on your side?
      answers:
        Robin Hood / Robin: He'd bring all his merry men along too.
        Sherlock Holmes / Sherlock / Holmes: Nothing would get past him.
      other: Thank you. Heroes come in all kinds.
      easier: Does Robin Hood seem a good sort to you?
    - ask: Round four is for the best smell. Is it new bread, cut grass or lavender?
      answers:
        New bread / bread: It can draw people in from the end of the street.
        Cut grass / grass: One breath of that, and it's summer.
        Lavender: A little bag of it sweetens a whole drawer.
      other: The judge's nose decides it.
      easier: Do you like the smell of new bread?
    - ask: The final is for the most useful invention. The washing machine, the telephone or the electric light?
      answers:
        The washing machine / washing / washer: It gave a great many people their Mondays back.
        The telephone / telephone / phone: It brings a faraway voice right into the room.
        The electric light / light / electric / electricity: One click, and the dark is gone.
      other: Anything that makes life easier deserves a prize.
      easier: Do you think the washing machine deserves a prize?
  goodbye: That's the end of our pretend contest. Thank you for being the judge, and goodbye until next time.
