# Model-written. docs/activities.md explains the format.
format_version: 1

zh:
  title: 插一瓶花
  pictures:
    flowers.svg: 一只蓝花瓶里插着三枝花，一枝红的，一枝黄的，一枝紫的。
  greeting: 您好！今天请您当设计师，咱们在心里插一瓶花，不用动手，出主意就行。您愿意吗？
  orientation:
    ask: 要给今天涂上一种颜色，您选金黄、天蓝，还是嫩绿？
    answers:
      金黄/黄/金: 金灿灿的，像太阳照进屋里。
      天蓝/蓝: 蓝莹莹的，又干净又敞亮。
      嫩绿/绿: 绿生生的，看着就有生气。
    other: 好，今天的颜色由您定。
    easier: 太阳那样的金黄色，您喜欢吗？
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
    - ask: 现在插您自己的那一瓶。您想用牡丹、梅花，还是荷花？
      answers:
        牡丹: 花瓣一层又一层，富贵又大气。
        梅花/梅: 疏疏的几枝，最有风骨。
        荷花/莲: 干干净净的，带着水边的清香。
      other: 好，这瓶花就照您的心思来。
      easier: 插一朵大牡丹，您喜欢吗？
    - ask: 好花要有好瓶配。青花瓷瓶、透亮的玻璃瓶、小竹篮，您挑哪个？
      answers:
        青花瓷瓶/青花/瓷: 白底蓝花，配什么都耐看。
        玻璃瓶/玻璃: 阳光一照，连水都亮晶晶的。
        小竹篮/竹/篮: 像是刚从园子里采回来的。
      other: 好，设计师说了算。
      easier: 用青花瓷瓶来插，您觉得好看吗？
    - ask: 给这瓶花起个名字吧。叫“花好月圆”、“满屋春光”，还是您另起一个？
      answers:
        花好月圆/月圆: 这名字圆圆满满的，真吉利。
        满屋春光/春光: 光听名字，屋里就亮了。
      other: 好，名字由您来定，才算您的作品。
      easier: 就叫它“花好月圆”，您看行吗？
    - ask: 花插好了。您想把它摆在窗台上、放在饭桌上，还是送给别人？
      answers:
        摆在窗台/窗: 早上头一缕阳光，就照在花上。
        放在饭桌/桌: 有花陪着，吃饭都香些。
        送给别人/送: 收到花的人，一定能觉出这份心意。
      other: 好，它在哪儿，哪儿就添一分好看。
      easier: 把花摆在窗台上，您觉得好吗？
  goodbye: 今天的花就插到这儿，愿它在您心里一直开着。谢谢您，咱们下回见。

yue:
  title: 插一瓶花
  pictures:
    flowers.svg: 一個藍色花樽插住三枝花，一枝紅，一枝黃，一枝紫。
  greeting: 你好呀！今日請你做設計師，我哋喺心入面插樽花，唔使郁手，出主意就得。你想唔想試下？
  orientation:
    ask: 幫今日油隻顏色，你揀金黃、天藍，定係青綠？
    answers:
      金黃/黃/金: 金燦燦，好似太陽曬入屋。
      天藍/藍: 又乾淨又開揚。
      青綠/綠: 綠油油，睇落就有生氣。
    other: 好，今日嘅顏色由你定。
    easier: 太陽咁嘅金黃色，你鍾唔鍾意？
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
    - ask: 當我哋行緊旺角花墟，買花插你自己嗰樽。你要劍蘭、桃花，定係薑花？
      answers:
        劍蘭: 一節一節開上去，步步高陞。
        桃花/桃: 粉紅一片，人緣都好啲。
        薑花/薑: 白雪雪，一紮就香足成間屋。
      other: 好，呢樽花就照你心水。
      easier: 買幾枝劍蘭，你鍾唔鍾意？
    - ask: 靚花要有靚樽襯。青花瓷樽、玻璃樽、藤籃仔，你揀邊個？
      answers:
        青花瓷樽/青花/瓷: 白底藍花，襯乜都耐睇。
        玻璃樽/玻璃: 陽光一照，連啲水都閃閃哋。
        藤籃仔/藤/籃: 好似啱啱喺花園摘返嚟咁。
      other: 好，設計師話事。
      easier: 用青花瓷樽嚟插，你覺得靚唔靚？
    - ask: 幫樽花改個名吖。叫「花開富貴」、「滿堂春」，定係你另外改個？
      answers:
        花開富貴/富貴: 呢個名好意頭，寫落揮春都得。
        滿堂春/滿堂: 淨係聽個名，成間屋都光猛晒。
      other: 好，個名由你定，先算係你嘅作品。
      easier: 就叫佢「花開富貴」，你話得唔得？
    - ask: 樽花插好喇。你想擺喺窗台、放喺飯枱，定係送畀人？
      answers:
        擺喺窗台/窗: 朝早第一道陽光就照住佢。
        放喺飯枱/枱: 有花陪住，食飯都開胃啲。
        送畀人/送: 收花嗰個，一定感受到你嘅心意。
      other: 好，佢喺邊度，邊度就靚啲。
      easier: 擺樽花喺窗台，你覺得好唔好？
  goodbye: 今日啲花就插到呢度，希望佢喺你心入面一直開住。多謝你，下次見。

en:
  title: Design a garden
  pictures:
    flowers.svg: A blue vase holds three flowers, one red, one yellow and one purple.
  greeting: Hello! Today you can be the designer of an imaginary garden, with no digging at all. Would you like to have a go?
  orientation:
    ask: If you could paint today one colour, would it be gold, sky blue or leaf green?
    answers:
      Gold / golden / yellow: Gold is like sunlight coming into a room.
      Sky blue / blue: Blue is so clear and calm.
      Leaf green / green: Green is the colour of things growing.
    other: Today's colour is yours to choose.
    easier: Do you like a sunny golden colour?
  warm_up:
    ask: This vase has a red flower, a yellow one and a purple one. Which would you put in the middle?
    picture: flowers.svg
    answers:
      The red one / red: Red in the middle makes the whole vase bold.
      The yellow one / yellow: Yellow in the middle is like a little sun.
      The purple one / purple: Purple in the middle looks rather grand.
    other: They'd look well however you placed them.
    easier: Would the red one look nice in the middle?
  main:
    - ask: Now for your own garden. What shall we plant first, roses, sweet peas or vegetables?
      answers:
        Roses / rose: Roses will scent the whole path.
        Sweet peas / sweet pea: The more you pick, the more they flower.
        Vegetables / vegetable / veg / beans / potatoes / tomatoes: Nothing tastes like what you've grown yourself.
      other: It's your garden, so it shall be as you say.
      easier: Would you like some roses in it?
    - ask: A garden needs something to look at. Would you have a pond, a bird table or a cheerful gnome?
      answers:
        A pond / pond / fish / fountain: The water will catch the light, and perhaps a frog.
        A bird table / bird: The robin will be your first visitor.
        A gnome / gnome: He'll keep an eye on things in all weathers.
      other: The designer has the last word.
      easier: Would a little pond be pleasant?
    - ask: It deserves a name on the gate. “Sunny Corner”, “Dunweeding”, or one of your own?
      answers:
        Sunny Corner / sunny: That's a name to make people smile as they pass.
        Dunweeding / weeding: That's every gardener's dream.
      other: Naming it is the designer's privilege.
      easier: Does “Sunny Corner” have a nice ring to it?
    - ask: The garden is finished. Will you sit on the bench, give a tea party, or pick a bunch for someone?
      answers:
        Sit on the bench / sit / bench: There's the warm sun, and the bees doing all the work.
        A tea party / tea / party: Out come the best cups and a sponge cake.
        Pick a bunch / pick / bunch / flowers: Flowers from your own garden say the most.
      other: It's there for you to enjoy as you please.
      easier: Would a rest on the garden bench be welcome?
  goodbye: We'll close the garden gate for today, and it's yours to visit whenever you like. Thank you, and goodbye for now.
