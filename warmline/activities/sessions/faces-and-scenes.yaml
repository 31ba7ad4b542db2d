# Model-written. docs/activities.md explains the format.
# The faces are drawn and belong to nobody, so there is no name to recall.
format_version: 1

zh:
  title: 看人看风景
  pictures:
    seaside.svg: 蓝色的海上有一只白帆船，天上挂着太阳，沙滩上撑着一把红伞。
    faces.svg: 两张笑脸，左边是戴眼镜的白发奶奶，右边是戴草帽、留胡子的爷爷。
    hills.svg: 青山脚下有一座红顶小屋，屋旁有一棵大树，门前流过一条小河。
    pets.svg: 一只橘色的小猫和一只棕色的小狗并排坐着。
  greeting: 您好！我带来几幅画，有人物，也有风景，我会一幅一幅讲给您听。咱们一起看看，好吗？
  orientation:
    ask: 这个时节往窗外看，您最爱看树、看天，还是看远处的灯火？
    answers:
      看树/树/花: 树一季一个样，总也看不厌。
      看天/云/天空: 云彩慢慢地走，心也跟着宽了。
      看灯火/灯火/灯: 一盏一盏亮起来，看着就暖。
    other: 好，窗外总有可看的。
    easier: 要是窗外有棵大树，您会喜欢吗？
  warm_up:
    ask: 见到一个人，您觉得什么最让人亲近，是笑容、眼神，还是说话的声音？
    answers:
      笑容/笑: 一笑起来，生人也像熟人了。
      眼神/眼睛: 眼睛是会说话的。
      声音/说话: 和和气气的一句话，听着就暖。
    other: 好，看人各有各的眼光。
    easier: 别人笑眯眯的，您看着舒服吗？
  main:
    - ask: 这两位是画出来的，一位是戴眼镜的奶奶，一位是戴草帽的爷爷。假如能一起喝茶，您会请哪位？
      picture: faces.svg
      answers:
        戴眼镜的奶奶/奶奶/眼镜/女的/左边: 她笑眯眯的，像是很会拉家常。
        戴草帽的爷爷/爷爷/草帽/男的/右边: 他乐呵呵的，像是一肚子故事。
        两位都请/两位/两个/都想/都请: 那就得多摆一个茶杯，人多热闹。
      other: 好，画里的人，各人看着各有感觉。
      easier: 画里戴眼镜的奶奶，您看着和气吗？
    - ask: 这一幅是海边，有白帆船，有沙滩，还有一把红伞。想象到了画里，您会在伞下乘凉，还是坐船出海？
      picture: seaside.svg
      answers:
        伞下乘凉/伞/乘凉/沙滩/看海: 听着海浪一阵一阵，什么都不用忙。
        坐船出海/船/出海: 风把帆吹得鼓鼓的，天宽海也宽。
      other: 好，到了海边，怎么自在怎么来。
      easier: 想象坐在伞下吹海风，您觉得舒服吗？
    - ask: 这一幅是青山脚下的小屋，门前有条小河。您觉得画里再添点什么好，鸡鸭、菜园，还是小桥？
      picture: hills.svg
      answers:
        鸡鸭/鸡/鸭/鹅: 鸡在门前啄米，鸭在河里游，画就活了。
        菜园/菜: 绿油油的一畦，想吃就去摘。
        小桥/桥: 弯弯的一座，衬着青山正好看。
      other: 好，这幅画就照您的意思想。
      easier: 画上的河里添几只小鸭子，您看好吗？
    - ask: 最后一幅是两张毛茸茸的脸，一只小狗，一只小猫。您看哪个更顺眼？
      picture: pets.svg
      answers:
        小狗/狗: 它一脸老实相，像是很会陪人。
        小猫/猫: 它坐得端端正正，像是知道有人在画它。
      other: 好，自己看着顺眼最要紧。
      easier: 这只棕色小狗的模样，您喜欢吗？
  goodbye: 今天的画就看到这儿。有您一起看，画都有意思多了。谢谢您，再见。

yue:
  title: 睇人睇風景
  pictures:
    seaside.svg: 藍色大海上面有隻白帆船，天上有太陽，沙灘有把紅色太陽傘。
    faces.svg: 兩個笑緊嘅人，左邊係戴眼鏡嘅白髮婆婆，右邊係戴草帽、留鬚嘅伯伯。
    hills.svg: 青山腳下有間紅頂屋仔，隔籬有棵大樹，門前有條小河。
    pets.svg: 一隻橙色貓仔同一隻啡色狗仔並排坐住。
  greeting: 你好呀！我帶咗幾幅畫嚟，有人又有風景，我會逐幅講畀你聽。一齊睇下好唔好？
  orientation:
    ask: 呢個時節望出窗，你最鍾意睇樹、睇天，定係睇遠處嘅燈？
    answers:
      睇樹/樹/花: 棵樹每季都唔同樣，點睇都唔厭。
      睇天/雲/天空: 啲雲慢慢飄，個心都闊啲。
      睇燈/燈: 一盞一盞着起，睇落就暖。
    other: 好，窗外面總有嘢睇。
    easier: 如果窗外面有棵大樹，你會唔會鍾意？
  warm_up:
    ask: 見到一個人，你覺得乜嘢最令人親切，笑容、眼神，定係把聲？
    answers:
      笑容/笑: 一笑起嚟，生面口都變熟人。
      眼神/眼: 對眼係識講嘢嘅。
      把聲/聲: 好聲好氣講句嘢，聽落就暖。
    other: 好，睇人各有各眼光。
    easier: 人哋笑騎騎，你睇落舒唔舒服？
  main:
    - ask: 呢兩位係畫出嚟嘅，一位係戴眼鏡嘅婆婆，一位係戴草帽嘅伯伯。假如可以一齊飲茶，你會請邊位？
      picture: faces.svg
      answers:
        戴眼鏡嘅婆婆/婆婆/眼鏡/女人/左邊: 佢笑瞇瞇，似係好好傾嘅街坊。
        戴草帽嘅伯伯/伯伯/草帽/男人/右邊: 佢成個開心樣，似係有好多古仔講。
        兩位都請/兩位/兩個/都請: 咁就要開多個位，人多好傾啲。
      other: 好，畫入面嘅人，各人睇有各人嘅感覺。
      easier: 畫入面戴眼鏡嘅婆婆，你覺得佢和唔和善？
    - ask: 呢幅係沙灘，有啲似淺水灣，有帆船同紅色太陽傘。想像入咗幅畫，你會喺傘下面乘涼，定係坐船出海？
      picture: seaside.svg
      answers:
        傘下乘涼/傘/遮/乘涼/沙灘: 聽住啲浪一陣一陣，乜都唔使忙。
        坐船出海/船/出海: 順風順水，海闊天空。
      other: 好，去到海邊，點自在就點玩。
      easier: 想像坐喺傘下面吹海風，你覺得舒唔舒服？
    - ask: 呢幅係山腳嘅屋仔，好似新界啲村咁。你話加啲乜落去好，雞鴨、菜田，定係小橋？
      picture: hills.svg
      answers:
        雞鴨/雞/鴨/鵝: 雞喺門口啄米，鴨喺河度游，幅畫即刻生猛晒。
        菜田/菜: 綠油油一片，想食就去摘。
        小橋/橋: 彎彎一道橋，襯住青山啱啱好。
      other: 好，幅畫就照你意思諗。
      easier: 畫入面條河加幾隻鴨仔，你話好唔好？
    - ask: 最後一幅係兩個毛茸茸嘅樣，一隻狗仔，一隻貓仔。你睇邊隻順眼啲？
      picture: pets.svg
      answers:
        狗仔/狗: 佢個樣好老實，似係好識陪人。
        貓仔/貓: 佢坐得好端正，好似知道有人畫緊佢。
      other: 好，自己睇得順眼最緊要。
      easier: 呢隻啡色狗仔個樣，你鍾唔鍾意？
  goodbye: 今日啲畫就睇到呢度。有你一齊睇，有趣好多。多謝你，拜拜。

en:
  title: Faces and places
  pictures:
    seaside.svg: A white sailing boat on a blue sea, under the sun, with a red sunshade on the sand.
    faces.svg: Two smiling faces. On the left is a white-haired woman in glasses, and on the right a man with a straw hat and a moustache.
    hills.svg: A red-roofed cottage below green hills, with a big tree and a stream.
    pets.svg: A ginger cat and a brown dog are sitting side by side.
  greeting: Hello! I have a few pictures of people and places, and I'll describe each one. Shall we look at them together?
  orientation:
    ask: Looking out of a window at this time of year, do you like to watch the trees, the sky or the cars?
    answers:
      The trees / tree / garden: Trees have something new to show in every season.
      The sky / sky / cloud: The sky never paints the same picture twice.
      The cars / car / traffic: There's always something going by.
    other: Thank you. A window always has something to offer.
    easier: Would you like a big tree outside the window?
  warm_up:
    ask: What makes you warm to a person, their smile, their eyes or their voice?
    answers:
      Their smile / smile: A smile can make a stranger seem like a friend.
      Their eyes / eye: Eyes can say a lot without a word.
      Their voice / voice: A kind voice puts anyone at ease.
    other: Thank you. We each notice something different.
    easier: Is it nice when someone smiles at you?
  main:
    - ask: These two are only drawings, a lady in glasses and a man in a straw hat. If they were real, which would you ask to tea?
      picture: faces.svg
      answers:
        The lady / lady / woman / glasses: She looks as if she'd be a good talker.
        The man / man / hat / gentleman: He looks as if he has a tale or two to tell.
        Both of them / both: That would mean the big teapot, and an extra cup.
      other: Thank you. A face strikes each of us differently.
      easier: Does the lady in the drawing look friendly to you?
    - ask: This picture is the seaside, with a boat and a red sunshade. If you were there, would you sit in the shade, go for a paddle, or take the boat out?
      picture: seaside.svg
      answers:
        Sit in the shade / sit / shade / sunshade / deckchair: There's nothing to do there but listen to the waves.
        Go for a paddle / paddle / paddling / swim: The first wave over the toes is always a surprise.
        Take the boat out / boat / sail / sailing: With the wind in the sail, you could go anywhere.
      other: A day by the sea is yours to spend as you please.
      easier: Does that shady spot in the picture look pleasant?
    - ask: This picture is a cottage in the hills, by a stream. Which would suit it best, ducks, roses or some sheep?
      picture: hills.svg
      answers:
        Ducks / duck: A few ducks on the stream would bring it to life.
        Roses / rose / flowers: Roses round the door would make it a proper cottage.
        Some sheep / sheep / lamb: They'd dot the hills like little clouds.
      other: We'll picture it your way.
      easier: Would some ducks look nice on that stream?
    - ask: The last picture has two furry faces, a dog's and a cat's. Which appeals to you more?
      picture: pets.svg
      answers:
        The dog / dog / puppy: That looks like a faithful friend.
        The cat / cat / kitten: That cat seems to know it's sitting for a portrait.
      other: What pleases your own eye is what matters.
      easier: Has this brown dog got a nice face, do you think?
  goodbye: That's the last of our pictures. They were all the better for your company. Thank you, and goodbye for now.
