# Model-written. docs/activities.md explains the format.
format_version: 1

zh:
  title: 想到什么说什么
  pictures:
    moon.svg: 深蓝的夜空里有一轮圆月和几颗星星，月光照在水面上。
  greeting: 您好！今天我说一个词，您想到什么就说什么，怎么说都对。咱们玩玩看，好吗？
  orientation:
    ask: 说起这个时节，您先想到的是天气、吃的，还是穿的？
    answers:
      天气/冷/热/雪/雨/风: 冷暖一变，身上最先知道。
      吃的/吃: 什么时节吃什么，这是老讲究。
      穿的/穿/衣服/棉袄: 一换衣裳，就知道换季了。
    other: 好，这就是您心里的这个时节。
    easier: 换季的时候，您会留意天气吗？
  warm_up:
    ask: 头一个词是“红”。您想到灯笼、枫叶，还是别的什么？
    answers:
      灯笼/过年/春联/对联: 红彤彤地一挂，喜气就来了。
      枫叶/红叶: 满山的叶子一红，比画还好看。
      花/玫瑰/牡丹: 红花配绿叶，怎么看都好看。
    other: 好，一个“红”字，能想到的可真多。
    easier: 大红灯笼，您觉得喜庆吗？
  main:
    - ask: 这儿画着一轮圆月。说到“月亮”，您想到中秋、嫦娥，还是别的？
      picture: moon.svg
      answers:
        中秋/月饼/团圆/十五: 月亮圆，月饼也圆，都是好意头。
        嫦娥/玉兔/兔子: 这个故事，一代一代讲了几千年。
        家乡/故乡/老家: 都说月是故乡明。
      other: 好，同一个月亮，各人有各人的念想。
      easier: 中秋的圆月亮，您喜欢看吗？
    - ask: 有些东西总是成双成对。说到“豆浆”，您想给它配油条、包子，还是烧饼？
      answers:
        油条: 油条往豆浆里一泡，真是老搭档。
        包子/馒头: 一口包子一口豆浆，吃得踏实。
        烧饼/饼: 芝麻烧饼一咬直掉渣，配豆浆正好。
      other: 好，怎么配，自己喜欢就行。
      easier: 豆浆配油条，您觉得合适吗？
    - ask: 下一个词是“暖和”。您心里冒出来的是晒太阳、厚棉被，还是小火炉？
      answers:
        晒太阳/太阳: 晒得后背暖烘烘的，真惬意。
        厚棉被/被/被窝: 刚晒过的被子，还有太阳的味道。
        小火炉/炉/炕/火: 围着火坐，话都多起来了。
      other: 好，能让人暖和的，都是好东西。
      easier: 说起晒太阳，您平常觉得舒服吗？
    - ask: 最后一个词是“福气”。在您看来，它跟平安、朋友、好胃口，哪个挨得最近？
      answers:
        平安/健康/身体: 老话说得好，平安就是福。
        朋友: 有个说得上话的人，是难得的福分。
        好胃口/胃口/能吃: 吃得香，睡得着，就是好日子。
      other: 谢谢您，福气是什么，各人心里有杆秤。
      easier: 都说平安是福，您同意吗？
  goodbye: 今天的词就说到这儿。谢谢您陪我这一会儿，下回见。

yue:
  title: 諗到乜講乜
  pictures:
    moon.svg: 深藍色嘅夜空有個圓月同幾粒星，月光照住水面。
  greeting: 你好呀！今日我講一個詞，你諗到乜就講乜，點講都啱。玩下好唔好？
  orientation:
    ask: 講起呢個時節，你最先諗到天氣、食嘢，定係着咩衫？
    answers:
      天氣/凍/熱/雨/風/潮濕: 一轉天氣，個身最先知。
      食嘢/食: 不時不食，呢個係老規矩。
      着咩衫/衫/棉襖: 一換衫，就知轉季喇。
    other: 好，呢個就係你心目中嘅時節。
    easier: 轉季嗰陣，你會唔會留意天氣？
  warm_up:
    ask: 第一個詞係「紅色」。你諗到利是、燈籠，定係其他嘢？
    answers:
      利是/過年/揮春: 紅噹噹，利利是是。
      燈籠: 一掛起嚟，成條街都喜氣洋洋。
      的士: 紅色的士滿街走，一睇就知係香港。
    other: 好，一個「紅」字，諗到嘅嘢真係多。
    easier: 紅色利是封，你覺得夠唔夠喜慶？
  main:
    - ask: 呢度畫咗個圓月。講起「月光」，你諗到中秋、嫦娥，定係第二樣？
      picture: moon.svg
      answers:
        中秋/月餅/團圓/楊桃/燈籠: 食月餅，玩燈籠，一年最靚就係嗰晚月光。
        嫦娥/玉兔/兔: 呢個古仔，一代傳一代講咗幾千年。
        照地堂/地堂: 呢句童謠，一開口就想唱落去。
      other: 好，同一個月光，各人有各人嘅諗法。
      easier: 中秋個月光又大又圓，你鍾唔鍾意睇？
    - ask: 有啲嘢成日孖住嚟。講起「白粥」，你想配油炸鬼、腸粉，定係炒麵？
      answers:
        油炸鬼/油條: 油炸鬼浸落粥度，真係老拍檔。
        腸粉/炸兩: 落啲甜醬麻醬，滑捋捋。
        炒麵/麵: 豉油王炒麵配白粥，飽足成朝。
      other: 好，點配都得，自己鍾意就係。
      easier: 白粥配油炸鬼，你覺得夾唔夾？
    - ask: 下一個詞係「暖笠笠」。你諗到曬太陽、厚棉胎，定係打邊爐？
      answers:
        曬太陽/太陽: 曬到背脊暖晒，真係歎。
        厚棉胎/棉胎/被: 啱啱曬完嘅棉胎，仲有陣太陽味。
        打邊爐/邊爐/火鍋: 圍住個爐，連說話都多啲。
      other: 好，令人暖嘅都係好嘢。
      easier: 講起曬太陽，你平時覺得舒唔舒服？
    - ask: 最後一個詞係「福氣」。你覺得佢同平安、老友、好胃口，邊樣最近？
      answers:
        平安/健康/身體: 老話講得啱，平安就係福。
        老友/朋友: 有個傾得埋嘅人，真係難得。
        好胃口/胃口/食得: 食得係福，瞓得又係福。
      other: 多謝你，乜嘢係福氣，各人心中有數。
      easier: 人哋話平安是福，你同唔同意？
  goodbye: 今日啲詞就講到呢度。多謝你陪咗我一陣，下次見。

en:
  title: What comes to mind
  pictures:
    moon.svg: A full moon and a few stars in a deep blue sky, shining on the water.
  greeting: Hello! In today's game I say a word, and you say whatever comes to mind. Anything goes. Would you like to play?
  orientation:
    ask: What does this time of year make you think of first, the weather, the food or the clothes?
    answers:
      The weather / weather / cold / snow / rain / sun: The weather always gives us something to talk about.
      The food / food: Every season has its own dishes.
      The clothes / clothes / coat: The coat hooks can tell you the season.
    other: Thank you. The seasons mean something different to each of us.
    easier: Do you like to keep an eye on the weather?
  warm_up:
    ask: The first word is “red”. Does that bring you roses, a postbox, or something else?
    answers:
      Roses / rose / poppy / poppies: A red flower stands out in any garden.
      A postbox / postbox / post box / pillar box: There it stands on the corner, in all weathers.
      A bus / bus: A big red bus, with the best seats upstairs at the front.
    other: Thank you. One small word can lead all over the place.
    easier: Do you like red roses?
  main:
    - ask: Here's a picture of a full moon over the water. Does “moon” make you think of stars, of romance, or of something else?
      picture: moon.svg
      answers:
        Stars / star / night / sky: The moon and the stars keep each other company.
        Romance / romantic / courting / love: No wonder it's in so many songs.
        Rockets / rocket / astronaut: Fancy people going all that way.
      other: It's the same moon, and we each see it our own way.
      easier: Do you like a clear night full of stars?
    - ask: Some words go about in pairs. What would you put with “bread”, butter, jam or cheese?
      answers:
        Butter: Bread and butter are the oldest of friends.
        Jam / marmalade / honey: And spread right to the edges, for preference.
        Cheese: Add a pickle, and that's a ploughman's lunch.
      other: Bread is good company for almost anything.
      easier: Does bread and butter sound right to you?
    - ask: The next word is “cosy”. Do you picture a fireside, a warm bed or a pair of slippers?
      answers:
        A fireside / fireside / fire: You can watch the flames for hours.
        A warm bed / bed / blanket: Best of all with the wind blowing outside.
        Slippers / slipper: Slippers mean that the day's work is done.
      other: Thank you. Cosy is wherever you feel at ease.
      easier: Does a seat by the fire sound cosy?
    - ask: The last word is “happiness”. Which sits closest to it for you, friends, laughter or music?
      answers:
        Friends / friend / company: Good company makes an ordinary day special.
        Laughter / laugh: A good laugh lifts the spirits.
        Music / singing / song: The right tune can change a whole day.
      other: Thank you. Each of us knows it when we meet it.
      easier: Would you say that a good friend brings happiness?
  goodbye: That's all our words for today. Thank you for playing, and goodbye until next time.
