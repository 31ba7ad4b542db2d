# Model-written. docs/activities.md explains the format.
# It never asks where the speaker is or has lived, only which places and times they like.
format_version: 1

zh:
  title: 出门逛一逛
  pictures:
    street.svg: 一条小街，左边是有大树和长椅的公园，中间是果菜摊，右边是招牌上画着茶杯的小店。
  greeting: 您好！今天咱们坐在这儿，在心里出门逛一圈，去哪儿都听您的。您想逛逛吗？
  orientation:
    ask: 一天里头，您最喜欢清早、晌午，还是傍晚？
    answers:
      清早/早: 清早空气新鲜，一天才刚开头。
      晌午/中午/下午: 晌午日头足，吃了饭还能眯一会儿。
      傍晚/晚/黄昏: 傍晚天边红红的，家家飘着饭香。
    other: 好，每个时辰都有它的好。
    easier: 清早太阳刚出来，您喜欢那时候吗？
  warm_up:
    ask: 想象咱们这就动身。您想慢慢溜达、骑自行车，还是坐公共汽车？
    answers:
      慢慢溜达/溜达/走/散步: 慢慢走，路边的景一样也落不下。
      骑自行车/自行车/骑: 车铃丁零一响，风从耳边过。
      坐公共汽车/汽车/公交/坐车: 挑个靠窗的座，一路看过去。
    other: 好，怎么去都听您的。
    easier: 就想着咱们慢慢溜达，您看好吗？
  main:
    - ask: 这条小街，左边是公园，中间是菜摊，右边是茶馆。您想先去哪儿？
      picture: street.svg
      answers:
        公园/左边: 大树底下有张长椅，正好坐坐。
        菜摊/菜/中间/市场: 红的绿的摆了一摊，看着就新鲜。
        茶馆/茶/右边: 一壶茶沏上，能听半条街的新鲜事。
      other: 好，您带路，我跟着。
      easier: 先去公园的长椅上坐坐，好吗？
    - ask: 再往远处想。北方有大雪和热炕，南方有小桥和流水。您更喜欢哪边？
      answers:
        南方/南/小桥/流水: 白墙黑瓦，小船从桥下慢慢摇过去。
        北方/北/雪/炕: 外头白茫茫，屋里热乎乎。
      other: 好，天南地北，各有各的好。
      easier: 小桥流水的景色，您喜欢吗？
    - ask: 要是有位远道来的客人，您会推荐去看长城、西湖，还是您的家乡？
      answers:
        西湖/杭州: 一湖水，半城山，晴天雨天都好看。
        长城/北京: 顺着山脊一直到天边，真有气势。
        我的家乡/家乡/老家: 家乡的好，自己人讲起来最动听。
      other: 好，好地方真是说也说不完。
      easier: 西湖有山有水，您觉得值得看吗？
    - ask: 逛完了，该歇歇脚。您觉得一个地方要待着舒服，最要紧的是亮堂、清静，还是有人说话？
      answers:
        亮堂/亮/阳光/太阳: 屋里一亮堂，心里也亮堂。
        清静/安静: 清清静静的，歇得踏实。
        有人说话/说话/有人/热闹: 有个人搭搭话，时间就过得快。
      other: 谢谢您，自己觉得自在最要紧。
      easier: 屋里有阳光照进来，您喜欢吗？
  goodbye: 今天这一圈就逛到这儿。谢谢您一路做伴，好好歇歇，咱们下回见。

yue:
  title: 周圍行下
  pictures:
    street.svg: 一條小街，左邊係有大樹同長凳嘅公園，中間係菜檔，右邊係招牌畫住茶杯嘅舖頭。
  greeting: 你好呀！今日我哋坐喺度，喺心入面出去行個圈，去邊都聽你話。你想唔想行下？
  orientation:
    ask: 一日入面，你最鍾意朝早、晏晝，定係黃昏？
    answers:
      朝早/早: 朝早空氣清新，一日啱啱開始。
      晏晝/下晝/中午: 晏晝有得歎下午茶，仲可以瞌一陣。
      黃昏/晚/挨晚: 黃昏個天紅紅哋，家家都有飯香。
    other: 好，每個時辰都有佢嘅好。
    easier: 朝早太陽啱啱出，你鍾唔鍾意嗰陣？
  warm_up:
    ask: 當我哋而家出發。你想搭電車、搭巴士，定係慢慢行？
    answers:
      搭電車/電車/叮叮: 坐上層車頭，成條街都睇晒。
      搭巴士/巴士/小巴: 揀個窗口位，一路睇風景。
      慢慢行/行路/散步: 慢慢行，間間舖頭都望到。
    other: 好，點去都聽你話。
    easier: 就當我哋坐緊電車，你話好唔好？
  main:
    - ask: 呢條街左邊係公園，中間係菜檔，右邊係茶餐廳。你想去邊度先？
      picture: street.svg
      answers:
        公園/左邊: 大樹下面有張長凳，啱晒坐低。
        菜檔/菜/中間/街市: 紅紅綠綠擺滿檔，仲會搭棵蔥添。
        茶餐廳/茶/右邊: 蛋撻啱啱出爐，門口都聞到香。
      other: 好，你帶路，我跟住。
      easier: 先去公園張長凳坐下，好唔好？
    - ask: 再諗遠啲。港島、九龍、新界，你覺得邊度最親切？
      answers:
        九龍/旺角/深水埗/油麻地/觀塘/黃大仙: 九龍夠晒熱鬧，乜都買得到。
        港島/香港島/灣仔/中環/西環/北角: 港島背山面海，斜路同老舖特別多。
        新界/元朗/沙田/大埔/屯門/荃灣: 新界地方闊落，有山有田。
      other: 好，每個地方都有自己嘅人情味。
      easier: 九龍啲街熱熱鬧鬧，你鍾唔鍾意？
    - ask: 有朋友由外國嚟玩，你會推介佢上山頂、去長洲，定係睇大佛？
      answers:
        上山頂/山頂/纜車: 纜車斜斜咁上去，成個維港喺腳下。
        去長洲/長洲/離島: 坐船入去，食海鮮，睇漁船。
        睇大佛/大佛/大嶼山: 大佛坐喺山頂，望住都覺得心靜。
      other: 好，好地方真係數都數唔晒。
      easier: 上山頂睇夜景，你覺得值唔值得去？
    - ask: 行完要唞下腳。一個地方要坐得舒服，你話最緊要光猛、清靜，定係有人傾偈？
      answers:
        光猛/光/太陽: 間屋光猛，個心都開朗。
        清靜/靜: 清清靜靜，唞得安樂。
        有人傾偈/傾偈/有人/熱鬧: 有人傾兩句，時間就過得快。
      other: 多謝你，自己覺得自在最緊要。
      easier: 有陽光曬入屋，你鍾唔鍾意？
  goodbye: 今日呢個圈就行到呢度。多謝你一路陪住，好好唞下，下次見。

en:
  title: Out and about
  pictures:
    street.svg: A little street, with a park bench under a tree on the left, a market stall in the middle and a tea shop on the right.
  greeting: Hello! Let's take an imaginary outing today, without leaving your chair. You choose the way. Would you like to come?
  orientation:
    ask: Which part of the day do you like best, the morning, the afternoon or the evening?
    answers:
      The morning / morning / early: In the morning the whole day is still ahead.
      The afternoon / afternoon: An afternoon has room for tea and forty winks.
      The evening / evening / night: The lamps come on, and everything slows down.
    other: Thank you. Every hour has something to recommend it.
    easier: Do you like a bright, fresh morning?
  warm_up:
    ask: Imagine we're setting off. Shall we go by bus, by bicycle or on foot?
    answers:
      By bus / bus: A window seat, and someone else to do the driving.
      By bicycle / bicycle / bike / cycle: In the imagination it's downhill all the way.
      On foot / foot / walk / walking / stroll: On foot you can look over every garden wall.
    other: We'll travel however you like.
    easier: Shall we picture a nice ride on the bus?
  main:
    - ask: This street has a park on the left, a market stall in the middle and a tea shop on the right. Where would you go first?
      picture: street.svg
      answers:
        The park / park / on the left / bench: There's a bench free, just under the tree.
        The market stall / market / stall / middle: Everything is piled high and fresh this morning.
        The tea shop / tea / cafe / on the right: The scones have just come out of the oven.
      other: You lead the way, and I'll follow.
      easier: Would you like to start with a sit in the park?
    - ask: Now let's go further afield. Would you head north to the hills and lochs, or south to the coast?
      answers:
        South to the coast / south / coast / sea / Cornwall: There's always that first glimpse of the sea.
        North to the hills / north / hill / loch / Scotland: There's heather and clear air for miles.
      other: Every point of the compass has something to see.
      easier: Does a trip to the coast appeal to you?
    - ask: If a visitor came from abroad, would you send them to London, to a country village, or to your own home town?
      answers:
        London / Big Ben / palace: They'd have the river, the palace and Big Ben all in a day.
        A country village / village / country: A green, a church and a pub make a good introduction.
        My home town / home town / hometown: A place is best described by someone who belongs to it.
      other: Thank you. There's no end of places worth seeing.
      easier: Do you think London is worth a visit?
    - ask: It's time to put our feet up. What makes a room comfortable for you, a good chair, a sunny window or company?
      answers:
        A good chair / chair / armchair: A good chair gets to know your shape.
        A sunny window / window / sun / sunny: Sunlight makes any room friendlier.
        Company / people / friends: It's the people who make a place.
      other: Thank you. Feeling at ease is what matters.
      easier: Is a comfortable armchair important to you?
  goodbye: That's the end of our outing. Thank you for coming along. Have a good rest, and goodbye until next time.
