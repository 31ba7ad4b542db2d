# Model-written. docs/activities.md explains the format.
# It never asks where the speaker is or has lived, only which places and times they like.
format_version: 1

zh:
  title: 出门逛一逛
  pictures:
    street.svg: 一条小街，左边是有大树和长椅的公园，中间是果菜摊，右边是招牌上画着茶杯的小店。
  greeting: 您好！今天咱们不出门，就坐着想象一些好地方，聊哪儿都听您的。您愿意聊聊吗？
  orientation:
    ask: 一天里头，您最喜欢清早、晌午，还是傍晚？
    answers:
      清早/早: 清早空气新鲜，一天才刚开头。
      晌午/中午/下午: 晌午日头足，吃了饭还能眯一会儿。
      傍晚/晚/黄昏/晚上: 天色一暗，灯亮起来，一天也就慢下来了。
    other: 好，每个时辰都有它的好。
    easier: 一天刚开头的清早，您喜欢吗？
  warm_up:
    ask: 只是想象一下，要是去看风景，您喜欢慢慢溜达、骑自行车，还是坐公共汽车？
    answers:
      慢慢溜达/溜达/走/散步: 慢慢走，路边的景一样也落不下。
      骑自行车/自行车/骑: 车铃丁零一响，风从耳边过。
      坐公共汽车/汽车/公交/坐车: 挑个靠窗的座，一路看过去。
    other: 好，各有各的走法。
    easier: 慢慢溜达着看风景，您平常喜欢吗？
  main:
    - ask: 画里有条小街，左边是公园，中间是菜摊，右边是茶馆。您最喜欢哪一处？
      picture: street.svg
      answers:
        公园/左边: 画里的大树底下有张长椅，看着就舒服。
        菜摊/菜/中间/市场: 红的绿的摆了一摊，看着就新鲜。
        茶馆/茶/右边: 一壶茶沏上，能听半条街的新鲜事。
      other: 好，一条街上各有各的看头。
      easier: 画里那个有长椅的公园，您看着喜欢吗？
    - ask: 再往远处想。南方有小桥和流水，北方有大雪和热炕。您更喜欢哪边？
      answers:
        南方/南/小桥/流水: 白墙黑瓦，小船从桥下慢慢摇过去。
        北方/北/雪/炕: 外头白茫茫，屋里热乎乎。
      other: 好，天南地北，各有各的好。
      easier: 小桥流水的景色，您喜欢吗？
    - ask: 要是有位远道来的客人，您会推荐去看博物馆、动物园，还是您的家乡？
      answers:
        博物馆/博物: 一件老物件，就是一段故事。
        动物园/动物/熊猫: 光是看熊猫，就能看上半天。
        我的家乡/家乡/老家: 家乡的好，自己人讲起来最动听。
      other: 好，好地方真是说也说不完。
      easier: 博物馆里的老物件，您觉得值得看吗？
    - ask: 最后说说屋里。您觉得一个地方要待着舒服，最要紧的是亮堂、清静，还是有人说话？
      answers:
        亮堂/亮/阳光/太阳: 屋里一亮堂，心里也亮堂。
        清静/安静: 清清静静的，歇得踏实。
        有人说话/说话/有人/热闹: 有个人搭搭话，时间就过得快。
      other: 谢谢您，自己觉得自在最要紧。
      easier: 屋里有阳光照进来，您喜欢吗？
  goodbye: 心里的风景，今天就聊到这儿。谢谢您做伴，咱们下回见。

yue:
  title: 周圍行下
  pictures:
    street.svg: 一條小街，左邊係有大樹同長凳嘅公園，中間係菜檔，右邊係招牌畫住茶杯嘅舖頭。
  greeting: 你好呀！今日我哋唔使出門，坐住想像下啲好地方，講邊度都聽你話。你想唔想傾下？
  orientation:
    ask: 一日入面，你最鍾意朝早、晏晝，定係黃昏？
    answers:
      朝早/早: 朝早空氣清新，一日啱啱開始。
      晏晝/下晝/中午: 晏晝有得歎下午茶，仲可以瞌一陣。
      黃昏/晚/挨晚: 天色一暗，啲燈着晒，成日都慢落嚟。
    other: 好，每個時辰都有佢嘅好。
    easier: 一朝早嗰段時間，你鍾唔鍾意？
  warm_up:
    ask: 淨係想像下啫，如果去睇風景，你鍾意搭電車、搭巴士，定係慢慢行？
    answers:
      搭電車/電車/叮叮: 坐上層車頭，成條街都睇晒。
      搭巴士/巴士/小巴: 揀個窗口位，一路睇風景。
      慢慢行/行路/散步: 慢慢行，間間舖頭都望到。
    other: 好，各有各行法。
    easier: 坐電車睇風景，你平時鍾唔鍾意？
  main:
    - ask: 幅畫有條街，左邊係公園，中間係菜檔，右邊係茶餐廳。你最鍾意邊度？
      picture: street.svg
      answers:
        公園/左邊: 畫入面棵大樹下面有張長凳，睇落都舒服。
        菜檔/菜/中間/街市: 紅紅綠綠擺滿檔，仲會搭棵蔥添。
        茶餐廳/茶/右邊: 茶餐廳一出蛋撻，門口都聞到香。
      other: 好，一條街各有各好睇。
      easier: 畫入面有長凳嗰個公園，你睇落鍾唔鍾意？
    - ask: 再諗遠啲。九龍、港島、新界，你覺得邊度最親切？
      answers:
        九龍/旺角/深水埗/油麻地/觀塘/黃大仙: 九龍夠晒熱鬧，乜都買得到。
        港島/香港島/灣仔/中環/西環/北角: 港島背山面海，斜路同老舖特別多。
        新界/元朗/沙田/大埔/屯門/荃灣: 新界地方闊落，有山有田。
      other: 好，每個地方都有自己嘅人情味。
      easier: 九龍啲街熱熱鬧鬧，你鍾唔鍾意？
    - ask: 假如有朋友由外國嚟玩，你會推介博物館、睇熊貓，定係睇大戲？
      answers:
        博物館/博物: 一件舊物，就係一段古。
        睇熊貓/熊貓: 淨係睇佢食竹，都睇到半日。
        睇大戲/大戲/粵劇: 鑼鼓一響，唔識聽都覺得好睇。
      other: 好，好地方真係數都數唔晒。
      easier: 博物館啲舊物，你覺得值唔值得睇？
    - ask: 最後講下室內。一個地方要坐得舒服，你話最緊要光猛、清靜，定係有人傾偈？
      answers:
        光猛/光/太陽: 間屋光猛，個心都開朗。
        清靜/靜: 清清靜靜，唞得安樂。
        有人傾偈/傾偈/有人/熱鬧: 有人傾兩句，時間就過得快。
      other: 多謝你，自己覺得自在最緊要。
      easier: 有陽光曬入屋，你鍾唔鍾意？
  goodbye: 心入面嘅風景，今日就傾到呢度。多謝你陪我，下次見。

en:
  title: Out and about
  pictures:
    street.svg: A little street, with a park bench under a tree on the left, a market stall in the middle and a tea shop on the right.
  greeting: Hello! Let's take an imaginary outing today, without leaving your chair. We'll only be talking about places. Would you like that?
  orientation:
    ask: Which part of the day do you like best, the morning, the afternoon or the evening?
    answers:
      The morning / morning / early: In the morning the whole day is still ahead.
      The afternoon / afternoon: An afternoon has room for tea and forty winks.
      The evening / evening / night: The lamps come on, and everything slows down.
    other: Thank you. Every hour has something to recommend it.
    easier: Do you like a bright, fresh morning?
  warm_up:
    ask: Just in your imagination, would you rather see the sights by bus, by bicycle or on foot?
    answers:
      By bus / bus: A window seat, and someone else to do the driving.
      By bicycle / bicycle / bike / cycle: In the imagination it's downhill all the way.
      On foot / foot / walk / walking / stroll: On foot you can look over every garden wall.
    other: Thank you. There are many ways to get about.
    easier: Is a bus ride something you enjoy?
  main:
    - ask: The street in this picture has a park on the left, a market stall in the middle and a tea shop on the right. Which do you like best?
      picture: street.svg
      answers:
        The park / park / on the left / bench: That bench under the tree does look restful.
        The market stall / market / stall / middle: A good stall has everything piled high and fresh.
        The tea shop / tea / cafe / on the right: A tea shop always smells of warm scones.
      other: Thank you. A street has something for everyone.
      easier: Does the park in the picture look pleasant to you?
    - ask: Now imagine a holiday. Would you rather go south to the coast, or north to the hills and lochs?
      answers:
        South to the coast / south / coast / sea / Cornwall: There's always that first glimpse of the sea.
        North to the hills / north / hill / loch / Scotland: There's heather and clear air for miles.
      other: Every point of the compass has something to see.
      easier: Are you fond of the coast?
    - ask: If a visitor came from abroad, would you send them to London, to a country village, or to your own home town?
      answers:
        London / Big Ben / palace: They'd have the river, the palace and Big Ben all in a day.
        A country village / village / country: A green, a church and a pub make a good introduction.
        My home town / home town / hometown: A place is best described by someone who belongs to it.
      other: Thank you. There's no end of places worth seeing.
      easier: Do you think London is worth a visit?
    - ask: Now let's think about indoors. What makes a room comfortable for you, a good chair, a sunny window or company?
      answers:
        A good chair / chair / armchair: A good chair gets to know your shape.
        A sunny window / window / sun / sunny: Sunlight makes any room friendlier.
        Company / people / friends: It's the people who make a place.
      other: Thank you. Feeling at ease is what matters.
      easier: Is a comfortable armchair important to you?
  goodbye: That's the end of our imaginary outing. Thank you for your company, and goodbye until next time.
