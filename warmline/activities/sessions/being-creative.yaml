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
    - ask: 现在想象您自己插一瓶花。您会用牡丹、梅花，还是荷花？
      answers:
        牡丹: 花瓣一层又一层，富贵又大气。
        梅花/梅: 疏疏的几枝，最有风骨。
        荷花/莲: 干干净净的，带着水边的清香。
      other: 好，这瓶花就照您的心思来。
      easier: 大朵的牡丹花，您喜欢吗？
    - ask: 再想象一个装花的瓶子。青花瓷瓶、透亮的玻璃瓶、小竹篮，您挑哪个？
      answers:
        青花瓷瓶/青花/瓷: 白底蓝花，配什么都耐看。
        玻璃瓶/玻璃: 阳光一照，连水都亮晶晶的。
        小竹篮/竹/篮: 像是刚从园子里采回来的。
      other: 好，设计师说了算。
      easier: 青花瓷的花瓶，您觉得好看吗？
    - ask: 给想象中的这瓶花起个名字吧。叫“花好月圆”、“满屋春光”，还是您另起一个？
      answers:
        花好月圆/月圆: 这名字圆圆满满的，真吉利。
        满屋春光/春光: 光听名字，屋里就亮了。
      other: 好，名字由您来定，才算您的作品。
      easier: 就叫它“花好月圆”，您看行吗？
    - ask: 要是真有这么一瓶花，您会把它摆在窗台上、放在饭桌上，还是送给别人？
      answers:
        摆在窗台/窗: 那样，早上头一缕阳光就能照在花上。
        放在饭桌/桌: 有花陪着，吃饭都香些。
        送给别人/送: 收到花的人，一定能觉出这份心意。
      other: 好，它在哪儿，哪儿就添一分好看。
      easier: 窗台上摆着花，您平常喜欢吗？
  goodbye: 想象中的花就插到这儿，愿它在您心里一直开着。谢谢您，咱们下回见。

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
    - ask: 想像下喺旺角花墟揀花，插你自己嗰樽。你會揀劍蘭、桃花，定係薑花？
      answers:
        劍蘭: 一節一節開上去，步步高陞。
        桃花/桃: 粉紅一片，人緣都好啲。
        薑花/薑: 白雪雪，一紮就香足成間屋。
      other: 好，呢樽花就照你心水。
      easier: 講起劍蘭呢種花，你鍾唔鍾意？
    - ask: 再想像一個插花嘅樽。青花瓷樽、玻璃樽、藤籃仔，你揀邊個？
      answers:
        青花瓷樽/青花/瓷: 白底藍花，襯乜都耐睇。
        玻璃樽/玻璃: 陽光一照，連啲水都閃閃哋。
        藤籃仔/藤/籃: 好似啱啱喺花園摘返嚟咁。
      other: 好，設計師話事。
      easier: 青花瓷嘅花樽，你覺得靚唔靚？
    - ask: 幫想像中嗰樽花改個名吖。叫「花開富貴」、「滿堂春」，定係你另外改個？
      answers:
        花開富貴/富貴: 呢個名好意頭，寫落揮春都得。
        滿堂春/滿堂: 淨係聽個名，成間屋都光猛晒。
      other: 好，個名由你定，先算係你嘅作品。
      easier: 就叫佢「花開富貴」，你話得唔得？
    - ask: 如果真係有咁一樽花，你會擺喺窗台、放喺飯枱，定係送畀人？
      answers:
        擺喺窗台/窗: 咁朝早第一道陽光就會照住佢。
        放喺飯枱/枱: 有花陪住，食飯都開胃啲。
        送畀人/送: 收花嗰個，一定感受到你嘅心意。
      other: 好，佢喺邊度，邊度就靚啲。
      easier: 窗台有花擺，你平時鍾唔鍾意？
  goodbye: 想像中嘅花就插到呢度，希望佢喺你心入面一直開住。多謝你，下次見。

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
    ask: The vase in the picture has a red flower, a yellow one and a purple one. Which would you put in the middle?
    picture: flowers.svg
    answers:
      The red one / red: Red in the middle makes the whole vase bold.
      The yellow one / yellow: Yellow in the middle is like a little sun.
      The purple one / purple: Purple in the middle looks rather grand.
    other: They'd look well however you placed them.
    easier: Would the red one look nice in the middle?
  main:
    - ask: Now imagine a garden of your own. What would you plant first, roses, sweet peas or vegetables?
      answers:
        Roses / rose: Roses would scent the whole path.
        Sweet peas / sweet pea: The more you pick, the more they flower.
        Vegetables / vegetable / veg / beans / potatoes / tomatoes: Nothing tastes like what you've grown yourself.
      other: An imaginary garden can grow whatever you please.
      easier: Are roses something you like in a garden?
    - ask: Your imaginary garden needs something to look at. Would you have a pond, a bird table or a cheerful gnome?
      answers:
        A pond / pond / fish / fountain: The water would catch the light, and perhaps a frog.
        A bird table / bird: The robin would be your first visitor.
        A gnome / gnome: He'd keep an eye on things in all weathers.
      other: The designer has the last word.
      easier: Do you like a little pond in a garden?
    - ask: Let's dream up a name for this make-believe garden. “Sunny Corner”, “Dunweeding”, or one of your own?
      answers:
        Sunny Corner / sunny: That's a name to make people smile as they pass.
        Dunweeding / weeding: That's every gardener's dream.
      other: Naming it is the designer's privilege.
      easier: Does “Sunny Corner” have a nice ring to it?
    - ask: If that garden were real, would you sit on the bench, give a tea party, or pick a bunch for someone?
      answers:
        Sit on the bench / sit / bench: You'd have the warm sun, and the bees doing all the work.
        A tea party / tea / party: Out would come the best cups and a sponge cake.
        Pick a bunch / pick / bunch / flowers: Flowers from your own garden say the most.
      other: There's more than one way to enjoy a garden.
      easier: Is sitting on a garden bench something you enjoy?
  goodbye: That's our imaginary garden for today, and you can picture it whenever you like. Thank you, and goodbye for now.
