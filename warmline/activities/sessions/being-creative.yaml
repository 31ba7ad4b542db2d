# Model-written. docs/activities.md explains the format.
format_version: 1

zh:
  title: 当一回设计师
  pictures:
    flowers.svg: 一只蓝花瓶里插着三枝花，一枝红的，一枝黄的，一枝紫的。
  greeting: 您好！今天请您当设计师，咱们在心里设计几样小东西，不用动手，出主意就行。您愿意吗？
  orientation:
    ask: 要给今天涂上一种颜色，您选粉色、天蓝，还是嫩绿？
    answers:
      粉色/粉: 粉嘟嘟的，又柔和又暖心。
      天蓝/蓝: 蓝莹莹的，又干净又敞亮。
      嫩绿/绿: 绿生生的，看着就有生气。
    other: 好，今天的颜色由您定。
    easier: 淡淡的粉色，您喜欢吗？
  warm_up:
    ask: 画里有红、黄、紫三枝花。您想把哪一枝摆在正中间？
    picture: flowers.svg
    answers:
      红的/红: 红花往中间一站，整瓶都精神了。
      黄的/黄: 黄花在中间，像个小太阳。
      紫的/紫: 紫花在中间，又雅致又大方。
    other: 好，怎么摆都有它的好看。
    easier: 把红花放中间，您看好吗？
  main:
    - ask: 想象设计一条围巾。您会用格子、条纹，还是圆点？
      answers:
        格子/方格: 方方正正的，什么时候都不过时。
        条纹/条子: 一道一道的，看着就利落。
        圆点/点点: 一个个小圆点，活泼得很。
      other: 好，式样各有各的好看。
      easier: 格子图案的围巾，您平常喜欢吗？
    - ask: 想象一个小院子。里头添点什么好，鱼池、石桌，还是秋千？
      answers:
        鱼池/鱼/池: 小鱼游来游去，院子就活了。
        石桌/桌: 摆上一盘棋，能坐一下午。
        秋千: 轻轻一荡，风就来了。
      other: 好，设计师说了算。
      easier: 院子里有个小鱼池，您觉得好吗？
    - ask: 假如给一条小船起名字，您会叫它“顺风号”、“逍遥号”，还是另起一个？
      answers:
        顺风号/顺风: 这名字吉利，走到哪儿都顺当。
        逍遥号/逍遥: 光听名字，就觉得自在。
      other: 好，起名字各有各的讲究。
      easier: “顺风号”这个船名，您听着顺耳吗？
    - ask: 最后说说手艺。剪纸、泥人、木雕，您最欣赏哪一样？
      answers:
        剪纸/窗花: 一张纸，一把剪子，什么都变得出来。
        泥人/泥: 三捏两捏，眉眼就活了。
        木雕/木头: 一刀一刀的，全是耐心。
      other: 好，每样手艺都有它的巧处。
      easier: 剪纸这门手艺，您喜欢吗？
  goodbye: 想象中的设计，到这儿就收笔了。谢谢您做伴，咱们下回见。

yue:
  title: 做一次設計師
  pictures:
    flowers.svg: 一個藍色花樽插住三枝花，一枝紅，一枝黃，一枝紫。
  greeting: 你好呀！今日請你做設計師，我哋喺心入面設計幾樣小嘢，唔使郁手，出主意就得。你想唔想試下？
  orientation:
    ask: 幫今日油隻顏色，你揀粉色、天藍，定係青綠？
    answers:
      粉色/粉: 粉粉哋，又柔和又暖心。
      天藍/藍: 又乾淨又開揚。
      青綠/綠: 綠油油，睇落就有生氣。
    other: 好，今日嘅顏色由你定。
    easier: 淡淡哋嘅粉色，你鍾唔鍾意？
  warm_up:
    ask: 幅畫有紅、黃、紫三枝花。你想擺邊枝喺正中間？
    picture: flowers.svg
    answers:
      紅色/紅: 紅花企中間，成樽都醒神晒。
      黃色/黃: 黃花喺中間，好似個小太陽。
      紫色/紫: 紫花喺中間，又斯文又大方。
    other: 好，點擺都有佢嘅靚法。
    easier: 擺紅花喺中間，你話好唔好？
  main:
    - ask: 想像下設計一條頸巾。你會用格仔、間條，定係波點？
      answers:
        格仔/格: 四四正正，幾時都唔過時。
        間條: 一行一行，睇落好爽利。
        波點/圓點: 一粒粒圓點，好活潑。
      other: 好，款式各有各靚。
      easier: 格仔圖案嘅頸巾，你平時鍾唔鍾意？
    - ask: 想像一個小庭院。入面加啲乜好，魚池、石枱，定係韆鞦？
      answers:
        魚池/魚/池: 啲魚游嚟游去，成個庭院都生猛晒。
        石枱/枱: 擺盤棋，就坐到成個下晝。
        韆鞦/鞦韆: 輕輕一盪，就有陣風。
      other: 好，設計師話事。
      easier: 庭院有個小魚池，你覺得好唔好？
    - ask: 假如幫一隻小船改名，你會叫佢「順風號」、「逍遙號」，定係另外改個？
      answers:
        順風號/順風: 呢個名好意頭，去到邊都順利。
        逍遙號/逍遙: 淨係聽個名，都覺得自在。
      other: 好，改名各有各心思。
      easier: 「順風號」呢個船名，你覺得好唔好聽？
    - ask: 最後講下手藝。剪紙、麵粉公仔、木雕，你最欣賞邊樣？
      answers:
        剪紙: 一張紙，一把鉸剪，乜都變到出嚟。
        麵粉公仔/麵粉/公仔: 搓兩搓，就有眼有鼻。
        木雕/木: 一刀一刀，全部都係心機。
      other: 好，每樣手藝都有佢嘅巧妙。
      easier: 剪紙呢門手藝，你鍾唔鍾意？
  goodbye: 想像中嘅設計，做到呢度收筆。多謝你陪我，下次見。

en:
  title: A little designing
  pictures:
    flowers.svg: A blue vase holds three flowers, one red, one yellow and one purple.
  greeting: Hello! Today you can be the designer of a few imaginary things, with ideas as your only tools. Would you like to have a go?
  orientation:
    ask: If you could paint today one colour, would it be pink, sky blue or leaf green?
    answers:
      Pink: Pink gives everything a gentle glow.
      Sky blue / blue: Blue is so clear and calm.
      Leaf green / green: Green is the colour of things growing.
    other: Today's colour is yours to choose.
    easier: Is a soft pink a colour that you like?
  warm_up:
    ask: The vase in the picture has a red flower, a yellow one and a purple one. Which would you put in the middle?
    picture: flowers.svg
    answers:
      The red one / red: Red in the middle makes the whole vase bold.
      The yellow one / yellow: Yellow in the middle is like a little sun.
      The purple one / purple: Purple in the middle looks rather grand.
    other: They'd look well however you placed them.
    easier: Would the red one look nice in the middle?
  main:
    - ask: Imagine designing a scarf. Would you give it checks, stripes or spots?
      answers:
        Checks / check / tartan: Checks never go out of fashion.
        Stripes / stripe / striped: Stripes always look smart.
        Spots / spot / dots: Spots are such a cheerful pattern.
      other: Every pattern has its admirers.
      easier: Do you usually like checks on a scarf?
    - ask: Imagine a little back yard. What would suit it best, a pond, a bird table or a cheerful gnome?
      answers:
        A pond / pond / fish / fountain: The water would catch the light, and perhaps a frog.
        A bird table / bird: The robin would be your first visitor.
        A gnome / gnome: He'd keep an eye on things in all weathers.
      other: The designer has the last word.
      easier: Is a little pond something you like?
    - ask: If you were naming a boat, would it be “Skylark”, “Dunrowing”, or a name of your own?
      answers:
        Skylark / lark: That's a name for skimming over the water.
        Dunrowing / rowing: That's every tired sailor's dream.
      other: Naming it is the designer's privilege.
      easier: Does “Skylark” have a nice ring to it, for a boat?
    - ask: The last one is about crafts. Which do you admire most, pottery, woodwork or stained glass?
      answers:
        Pottery / pot / clay: It's a marvel what can come from a lump of clay.
        Woodwork / wood / carving: Good woodwork lasts for generations.
        Stained glass / glass: It comes alive when the light shines through.
      other: Every craft has a skill of its own.
      easier: Is handmade pottery something you like?
  goodbye: That's all our imaginary designing for today. Thank you for your company, and goodbye for now.
