# Model-written. docs/activities.md explains the format.
format_version: 1

zh:
  title: 好吃的
  pictures:
    fruit.svg: 蓝色的盘子里放着一个红苹果、一个橘子和一根香蕉。
  greeting: 您好！今天咱们聊聊好吃的，一起在心里张罗一桌饭，全听您的口味。您说好吗？
  orientation:
    ask: 这个时节，您平常更喜欢热汤，还是爽口的凉菜？
    answers:
      热汤/汤/热的/热乎: 一碗热汤下肚，浑身都舒坦。
      凉菜/爽口/凉的/凉拌: 清清爽爽的，最开胃。
    other: 好，合自己的胃口就是好的。
    easier: 热乎乎的汤，您平常爱喝吗？
  warm_up:
    ask: 画里有苹果、橘子和香蕉。哪一样最合您的口味？
    picture: fruit.svg
    answers:
      苹果: 苹果又香又甜，还图个平平安安。
      橘子/桔子/橙: 橘子皮一剥开，满屋都是清香。
      香蕉: 香蕉软软糯糯的，吃着不费劲。
    other: 好，水果各有各的甜法。
    easier: 那个红苹果，您看着喜欢吗？
  main:
    - ask: 咱们在心里想一桌饭。主食您会选饺子、面条，还是米饭？
      answers:
        饺子/水饺: 饺子一下锅，就有过节的样子了。
        面条/面: 面条热腾腾的，长长久久。
        米饭/大米/白饭: 锅盖一掀，米香就扑出来了。
      other: 好，主食各有各的香。
      easier: 说起热饺子，您平常爱吃吗？
    - ask: 想象一道拿手菜。红烧肉、清蒸鱼、西红柿炒鸡蛋，您最喜欢哪一道？
      answers:
        红烧肉/肉: 小火慢慢炖，炖得红亮红亮的。
        清蒸鱼/鱼: 放点葱姜就很鲜，还讨个年年有余。
        西红柿炒鸡蛋/西红柿/番茄/鸡蛋: 红的红，黄的黄，最家常也最下饭。
      other: 好，各人有各人爱吃的菜。
      easier: 炖得软软的红烧肉，您喜欢吗？
    - ask: 我尝不了味道，得向您请教。菜要做得好吃，最要紧的是火候、材料新鲜，还是调味？
      answers:
        火候/火: 火候多一分少一分都不一样，这是真功夫。
        材料新鲜/新鲜/材料: 东西新鲜，怎么做都香。
        调味/盐/调料/酱油: 咸淡正好，全凭手上的准头。
      other: 谢谢您，做菜各家有各家的门道。
      easier: 都说做菜要看火候，您觉得有道理吗？
    - ask: 说到吃饭，您平常喜欢热热闹闹地吃，还是清清静静地慢慢吃？
      answers:
        热热闹闹/热闹/一起/大家/人多: 你一筷子我一筷子，饭都格外香。
        清清静静/清静/安静/慢慢/自己: 清清静静的，没人催，多自在。
      other: 好，吃得顺心最要紧。
      easier: 大家围着一张桌子吃饭，您喜欢吗？
  goodbye: 好吃的今天就聊到这儿。跟您聊得很高兴。谢谢您，咱们下回见。

yue:
  title: 講飲講食
  pictures:
    fruit.svg: 藍色碟上面有個紅蘋果、一個橙同一條香蕉。
  greeting: 你好呀！今日我哋講飲講食，喺心入面諗下啲好嘢食，全部跟你口味。你話好唔好？
  orientation:
    ask: 呢個時節，你平時鍾意老火湯多啲，定係糖水多啲？
    answers:
      老火湯/湯: 煲足幾個鐘，啖啖都係心機。
      糖水/紅豆沙/芝麻糊: 一碗糖水落肚，甜到入心。
    other: 好，啱自己胃口就係好嘢。
    easier: 熱辣辣嘅老火湯，你平時鍾唔鍾意飲？
  warm_up:
    ask: 幅畫有蘋果、橙同香蕉。邊樣最啱你口味？
    picture: fruit.svg
    answers:
      蘋果: 蘋果又香又甜，仲有個平安嘅好意頭。
      橙/柑: 一剝開個皮，成間屋都香。
      香蕉/蕉: 香蕉腍腍哋，食落唔使費力。
    other: 好，生果各有各甜法。
    easier: 嗰個紅蘋果，你睇落鍾唔鍾意？
  main:
    - ask: 講起茶葉，你平時會揀普洱、香片，定係壽眉？
      answers:
        普洱: 普洱夠醇，越沖越有味。
        香片/茉莉: 一揭開個蓋就聞到花香。
        壽眉: 壽眉清清哋，好易入口。
      other: 好，每種茶都有自己嘅香。
      easier: 講起普洱，你平時啱唔啱飲？
    - ask: 淨係講下啫，蝦餃、燒賣、叉燒包，你最鍾意邊樣點心？
      answers:
        蝦餃: 皮薄到見到入面隻蝦，真係考師傅。
        燒賣: 熱辣辣，一啖一粒。
        叉燒包/叉燒: 個包爆開口，好似對住人笑。
      other: 好，點心各有各好食。
      easier: 講起蝦餃，你平時鍾唔鍾意食？
    - ask: 我試唔到味，要請教你。煮餸要好食，最緊要係火候、夠新鮮，定係調味？
      answers:
        火候/火/鑊氣: 火候爭少少都唔同，呢啲係真功夫。
        夠新鮮/新鮮/材料: 材料新鮮，清蒸已經好好味。
        調味/鹽/豉油: 鹹淡啱啱好，全靠手勢。
      other: 多謝你，煮餸每家都有自己嘅秘訣。
      easier: 人人都話煮餸講火候，你覺得有冇道理？
    - ask: 平時食飯，你鍾意成枱人熱熱鬧鬧，定係靜靜哋慢慢歎？
      answers:
        熱熱鬧鬧/熱鬧/一齊/成枱/人多: 你夾畀我，我斟畀你，特別好食。
        慢慢歎/慢慢/靜靜/自己: 一啖一啖慢慢食，真係寫意。
      other: 好，食得開心最緊要。
      easier: 大家圍埋一枱食嘢，你鍾唔鍾意？
  goodbye: 飲飲食食，今日就傾到呢度。同你傾得好開心。多謝你，下次見。

en:
  title: Good things to eat
  pictures:
    fruit.svg: A blue dish holds a red apple, an orange and a banana.
  greeting: Hello! Let's dream up a meal today, all to your own taste. Does that sound good?
  orientation:
    ask: At this time of year, which do you usually prefer, hot soup or a crisp salad?
    answers:
      Hot soup / soup / broth: Soup warms you all the way down.
      A crisp salad / salad: A salad is like a bit of the garden on a plate.
    other: Thank you. What suits your appetite is what counts.
    easier: Is hot soup something you enjoy?
  warm_up:
    ask: The picture shows an apple, an orange and a banana. Which do you like best?
    picture: fruit.svg
    answers:
      The apple / apple: An apple is good as it comes, and even better in a pie.
      The orange / orange: Peeling an orange scents the whole room.
      The banana / banana: A banana is soft and sweet, and comes in its own wrapper.
    other: Thank you. Every fruit is sweet in its own way.
    easier: Does that red apple look good to you?
  main:
    - ask: Let's imagine a main course. Would you pick a roast dinner, fish and chips, or a curry?
      answers:
        A roast dinner / roast / beef / lamb / chicken: The smell of a roast brings everyone to the table.
        Fish and chips / fish / chips: Some say they taste best straight out of the paper.
        A curry / curry / rice: All those spices make a kitchen smell wonderful.
      other: Thank you. Everyone has a dinner they like best.
      easier: Are you fond of a roast dinner with gravy?
    - ask: People always have views on puddings. Which is your sort, treacle sponge, trifle or rice pudding?
      answers:
        Treacle sponge / treacle / sponge / custard: Sponge and custard were made for each other.
        Trifle: All those layers make it look like a celebration.
        Rice pudding / rice: Families have been known to compete for the skin.
      other: Thank you. Pudding is a very personal matter.
      easier: Is treacle sponge something you like?
    - ask: I can't taste a thing, so I need your advice. What's the secret of good cooking, fresh ingredients, taking your time, or the seasoning?
      answers:
        Fresh ingredients / fresh / ingredients: With good fresh things you're halfway there.
        Taking your time / time / slow / slowly / patience: The best dishes won't be hurried.
        The seasoning / seasoning / salt / pepper / herbs: The right pinch makes all the difference.
      other: Thank you. Every kitchen has its own secrets.
      easier: Do you think fresh ingredients make a difference?
    - ask: Thinking of meals in general, do you like a big noisy table, or a quiet one by the window?
      answers:
        A big noisy table / big / noisy / company / everyone: Food tastes better with dishes being passed about.
        A quiet one / quiet / window: At a quiet table nobody hurries you.
      other: The main thing is to enjoy it your way.
      easier: Do you like having company at mealtimes?
  goodbye: That's the end of our imaginary meal. I was glad of your company at it. Thank you, and goodbye for now.
