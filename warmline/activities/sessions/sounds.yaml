# Model-written. docs/activities.md explains the format.
format_version: 1

zh:
  title: 好听的声音
  pictures:
    radio.svg: 一台木壳的老式收音机，上面飘着几个音符。
  greeting: 您好！今天想跟您聊聊声音，有雨声，有鸟叫，也有老歌。您愿意跟我聊一会儿吗？
  orientation:
    ask: 这样的日子里，您喜欢身边安安静静的，还是有点热闹声？
    answers:
      安安静静/安静/清静/静: 安静下来，连钟摆的声音都好听。
      有点热闹/热闹: 有说有笑的，屋里就有了人气。
    other: 好，耳朵舒服就是好。
    easier: 安安静静地坐一会儿，您觉得好吗？
  warm_up:
    ask: 想象一下，清早刚醒。您最想听见小鸟叫、公鸡打鸣，还是滴滴答答的雨声？
    answers:
      小鸟叫/鸟/喜鹊/麻雀: 叽叽喳喳的，像是专门来问早安。
      公鸡打鸣/鸡/打鸣: 喔喔喔一声，整个村子都醒了。
      雨声/雨: 听着雨，被窝都显得更暖和。
    other: 好，每个人的早晨都有自己的声音。
    easier: 要是窗外有小鸟叫，您爱听吗？
  main:
    - ask: 这儿画着一台老式收音机。要是它能响，您爱听评书、相声，还是球赛？
      picture: radio.svg
      answers:
        评书/说书: 全凭一张嘴，就叫人舍不得走开。
        相声: 一个逗，一个捧，包袱一抖就乐了。
        球赛/球: 解说的一着急，听的人也跟着使劲。
      other: 好，各人有各人爱听的节目。
      easier: 收音机里说的评书，您平常爱听吗？
    - ask: 二胡悠悠的，笛子亮亮的，锣鼓咚咚的。哪一样最合您的心意？
      answers:
        二胡/胡琴: 只有两根弦，却像在说心里话。
        笛子/笛: 笛声一起，就像到了山水之间。
        锣鼓/鼓/锣: 锣鼓一敲，准是有喜事。
      other: 好，每样乐器都有自己的脾气。
      easier: 二胡的声音，您平常觉得好听吗？
    - ask: 从前街上常有吆喝声。“冰糖葫芦”和“磨剪子嘞”，您觉得哪一声更有味道？
      answers:
        冰糖葫芦/糖葫芦: 光听这一声，嘴里就酸酸甜甜的了。
        磨剪子/剪子/菜刀: 那一声拖得长长的，隔着几条巷子都听得见。
      other: 好，一个地方有一个地方的吆喝。
      easier: 要是街上喊一声“冰糖葫芦”，您听着亲切吗？
    - ask: 最后挑一首歌，哼一哼或者在心里听都行。您选《茉莉花》，还是《洪湖水浪打浪》？
      answers:
        茉莉花/茉莉/好一朵美丽的茉莉花/好一朵茉莉花: 这支曲子又轻又软，好像带着花香。
        洪湖水浪打浪/洪湖/浪打浪: 这调子一摇一摇的，像坐在小船上。
      other: 好，自己心里的那首最好听。
      easier: 《茉莉花》这支小调，您喜欢吗？
  goodbye: 今天的声音就聊到这儿。愿您耳边常有好听的调子。谢谢您，再见。

yue:
  title: 好聽嘅聲音
  pictures:
    radio.svg: 一部木殼舊式收音機，上面飄住幾粒音符。
  greeting: 你好呀！今日想同你傾下聲音，有雀仔叫，有電車聲，又有舊歌。你想唔想傾一陣？
  orientation:
    ask: 呢啲日子，你鍾意身邊靜靜哋，定係有啲人聲熱鬧下？
    answers:
      靜靜哋/靜: 靜落嚟，連個鐘滴答滴答都好聽。
      熱鬧下/熱鬧/人聲: 有講有笑，成間屋都有生氣。
    other: 好，對耳仔舒服就得。
    easier: 靜靜哋坐一陣，你覺得好唔好？
  warm_up:
    ask: 想像下朝早啱啱瞓醒。你最想聽到雀仔叫、落雨聲，定係茶樓啲杯碟聲？
    answers:
      雀仔叫/雀: 吱吱喳喳，好似專登嚟同你講早晨。
      落雨聲/雨: 聽住落雨，張被都特別暖。
      茶樓聲/茶樓/杯碟/飲茶: 叮叮噹噹，一聽就知有點心食。
    other: 好，每個人嘅朝早都有自己嘅聲音。
    easier: 如果窗外面有雀仔唱歌，你鍾唔鍾意聽？
  main:
    - ask: 呢度畫咗部舊式收音機。如果佢識響，你鍾意聽講古、諧劇，定係講波？
      picture: radio.svg
      answers:
        講古/故仔/廣播劇/天空小說: 淨係靠把口，就講到人唔捨得行開。
        諧劇/笑話: 你一句我一句，笑到人肚都攣。
        講波/波: 講波嗰個一緊張，聽嘅人都跟住肉緊。
      other: 好，各人有各人啱聽嘅節目。
      easier: 收音機嘅講古節目，你平時鍾唔鍾意聽？
    - ask: 電車叮叮，天星小輪嗚嗚，雪糕車又有音樂。邊種聲你覺得最有香港味？
      answers:
        電車叮叮/電車/叮叮: 叮叮兩聲，慢慢由西環行到筲箕灣。
        天星小輪/小輪/船/天星: 汽笛一響，好似聞到陣海風。
        雪糕車/雪糕: 嗰段音樂一響，大人細路都擰轉頭。
      other: 好，香港地真係乜聲都有。
      easier: 電車叮叮咁響，你聽落親唔親切？
    - ask: 以前街頭成日有人叫賣。「飛機欖」同「磨鉸剪鏟刀」，你覺得邊句叫得有味道啲？
      answers:
        飛機欖/欖: 一嘢就掟到上騎樓，真係好眼界。
        磨鉸剪/鉸剪/鏟刀: 嗰句拉到好長，隔幾條街都聽到。
      other: 好，每條街都有自己嘅叫賣聲。
      easier: 如果有人喺街嗌「飛機欖」，你覺得得唔得意？
    - ask: 最後揀首歌，哼兩句或者喺心入面聽都得。你揀《月光光》，定係《獅子山下》？
      answers:
        月光光/月光/照地堂: 呢首歌輕輕柔柔，氹過幾多代人瞓覺。
        獅子山下/獅子山/羅文: 呢首歌唱出咗好多香港人嘅心聲。
      other: 好，自己心入面嗰首最好聽。
      easier: 《月光光》呢首童謠，你鍾唔鍾意？
  goodbye: 今日啲聲音就傾到呢度。祝你耳邊成日有好歌。多謝你，拜拜。

en:
  title: Sounds and songs
  pictures:
    radio.svg: An old wooden wireless, with musical notes floating above it.
  greeting: Hello! I thought we might talk about sounds today, from birdsong to old tunes. Would you like that?
  orientation:
    ask: On a day like this, do you like peace and quiet, or a bit of bustle?
    answers:
      Peace and quiet / quiet / peace: When it's quiet, even a ticking clock is good company.
      A bit of bustle / bustle / noise / busy: Voices and clatter make a place feel alive.
    other: Whatever is easy on your ears is right.
    easier: Is a quiet few minutes something you enjoy?
  warm_up:
    ask: Imagine you've just woken up. Would you like to hear birdsong, rain on the roof, or the kettle?
    answers:
      Birdsong / bird / blackbird / robin: The birds do sound as if they're wishing us good morning.
      Rain on the roof / rain: Rain on the roof makes a bed feel twice as snug.
      The kettle / kettle / tea: A kettle singing means tea is on its way.
    other: Thank you. Everyone's morning has its own sound.
    easier: Is it nice to hear a bird singing outside the window?
  main:
    - ask: Here's a picture of an old wooden wireless. If it were working, would you like a comedy, a play or the sport?
      picture: radio.svg
      answers:
        A comedy / comedy / laugh / Goons: A good laugh is a tonic.
        A play / play / drama / Archers: They say the pictures are better on the wireless.
        The sport / sport / football / cricket: A good commentator puts you right in the crowd.
      other: Thank you. The wireless has something for every listener.
      easier: Is a comedy something you enjoy on the wireless?
    - ask: A piano ripples, a fiddle sings and a trumpet rings out. Which is most to your taste?
      answers:
        The piano / piano: A piano soon gathers people round it.
        The fiddle / fiddle / violin: A fiddle can be tender one minute and merry the next.
        The trumpet / trumpet / brass: A trumpet makes everyone sit up.
      other: Thank you. Each instrument has a character of its own.
      easier: Do you like the sound of a piano?
    - ask: Some sounds carry a long way. Which would you stop to listen to, church bells, a steam train or the ice cream van?
      answers:
        Church bells / bell / church: Bells across the fields make a day feel special.
        A steam train / train / steam: That whistle always seems to promise a journey.
        The ice cream van / ice cream / van: A few notes of that, and the whole street comes running.
      other: Thank you. Every place has its own sounds.
      easier: Do church bells sound cheerful to you?
    - ask: Let's choose a song, to hum or just to think of. Shall it be “You Are My Sunshine” or “Daisy, Daisy”?
      answers:
        You Are My Sunshine / sunshine / my only sunshine: That one can brighten the greyest day.
        Daisy, Daisy / Daisy / bicycle / give me your answer do: It's hard not to sway along to that one.
      other: The song in your own head is the best of all.
      easier: Is “You Are My Sunshine” a song you like?
  goodbye: That's all our sounds for today. I hope a good tune keeps you company. Thank you, and goodbye for now.
