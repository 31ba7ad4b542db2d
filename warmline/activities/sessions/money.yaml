# Model-written. docs/activities.md explains the format.
# The money is make-believe. It never asks for a price, a sum or anything of the speaker's own money.
format_version: 1

zh:
  title: 赶集买东西
  pictures:
    purse.svg: 一个红色的小钱包，旁边有几枚金色和银色的硬币。
  greeting: 您好！今天咱们坐着想象一回赶集，不花钱，也不算账，就聊聊什么值得买。您愿意聊聊吗？
  orientation:
    ask: 想象这个时节的集市，您最爱看水果、布料，还是花草？
    answers:
      水果/果: 应季的水果，又便宜又好吃。
      布料/布/衣服: 一匹一匹的花布，摸着就喜欢。
      花草/花: 花摊前头，不买也想站一会儿。
    other: 好，集上什么都有，慢慢看。
    easier: 摆得满满的水果摊，您平常爱看吗？
  warm_up:
    ask: 买东西的时候，您喜欢讲讲价，还是明码标价省心？
    answers:
      讲讲价/讲价/还价/砍价: 一来一回，讲的是价，也是个乐趣。
      明码标价/标价/省心: 清清楚楚，买卖两头都痛快。
    other: 好，买东西各有各的门道。
    easier: 买东西时讲讲价，您觉得有意思吗？
  main:
    - ask: 这儿画着一个小钱包，假装里头有笔零花钱。您会买点心、买双新鞋，还是先存着？
      picture: purse.svg
      answers:
        买点心/点心/吃的: 纸包一打开，又香又酥。
        买新鞋/鞋: 鞋合脚，走到哪儿都舒服。
        先存着/存/攒/留着: 手里有点余钱，心里就踏实。
      other: 好，钱怎么用，各人有各人的主意。
      easier: 要是有零花钱，您喜欢买点心吗？
    - ask: 假如有两把暖壶，一把贵些但是耐用，一把便宜也能使。您会劝人买哪把？
      answers:
        耐用的/耐用/贵/结实: 一分钱一分货，好东西能用好多年。
        便宜的/便宜/能使/能用: 够用就好，省下的还能添点别的。
      other: 谢谢您，过日子各有各的算法。
      easier: 东西结实耐用，您觉得要紧吗？
    - ask: 从前买东西用粮票和硬币，现在拿手机一扫就行。您觉得现钱好，还是手机方便？
      answers:
        现钱好/现钱/现金/硬币/票: 拿在手里看得见，花了多少心里有数。
        手机方便/手机/方便/扫: 不用找零，出门也轻省。
      other: 谢谢您，买东西的法子真是变了不少。
      easier: 现钱拿在手里，您觉得踏实吗？
    - ask: 也有些东西，集上买不着。健康、情分、好心情，您觉得哪样最金贵？
      answers:
        健康/身体: 身子骨舒坦，千金不换。
        情分/感情/亲情/朋友: 情分是一天一天处出来的。
        好心情/心情/开心/高兴: 心里高兴，粗茶淡饭也香。
      other: 谢谢您，最好的东西往往没有价钱。
      easier: 都说健康千金难买，您同意吗？
  goodbye: 买东西的事今天就聊到这儿，只是说说，一分钱也没花。谢谢您做伴，咱们下回见。

yue:
  title: 行街買嘢
  pictures:
    purse.svg: 一個紅色散紙包，隔籬有幾個金色同銀色嘅銀仔。
  greeting: 你好呀！今日我哋坐住想像下行街，唔使用錢，亦都唔使計數，淨係傾下乜嘢抵買。你想唔想傾？
  orientation:
    ask: 想像下呢個時節行街，你最鍾意睇生果檔、海味舖，定係國貨公司？
    answers:
      生果檔/生果: 當造嘅生果，又平又靚。
      海味舖/海味/冬菇: 未行到門口，已經聞到陣香。
      國貨公司/國貨/裕華: 由棉襖到茶葉，一間就有齊。
    other: 好，條街乜都有，慢慢睇。
    easier: 擺到滿嘅生果檔，你平時鍾唔鍾意睇？
  warm_up:
    ask: 買嘢嗰陣，你鍾意講下價，定係明碼實價乾手淨腳？
    answers:
      講下價/講價: 一來一回，講嘅係價，亦都係樂趣。
      明碼實價/實價/乾手淨腳: 清清楚楚，大家都爽快。
    other: 好，買嘢各有各心得。
    easier: 買嘢講下價，你覺得好唔好玩？
  main:
    - ask: 呢度畫咗個散紙包，假設入面有筆零用錢。你會買蛋撻、買對新鞋，定係儲起佢？
      picture: purse.svg
      answers:
        買蛋撻/蛋撻/食: 熱辣辣，啲酥皮一咬就散。
        買新鞋/鞋: 對鞋啱腳，行到邊都舒服。
        儲起佢/儲/留返: 有啲錢傍身，個心定啲。
      other: 好，啲錢點用，各有各主意。
      easier: 如果有零用錢，你鍾唔鍾意買蛋撻？
    - ask: 假如有兩個暖水壺，一個貴啲但係襟用，一個平啲都用得。你會叫人買邊個？
      answers:
        襟用嗰個/襟用/貴/耐用: 一分錢一分貨，好嘢用得好多年。
        平嗰個/平: 夠用就得，慳返嘅仲可以加餸。
      other: 多謝你，持家各有各計法。
      easier: 啲嘢襟用，你覺得緊唔緊要？
    - ask: 以前斗零都買到嘢食，而家八達通嘟一下就得。你覺得現金好，定係八達通方便？
      answers:
        現金好/現金/銀紙/散紙/銀仔: 揸喺手睇得到，用咗幾多心中有數。
        八達通方便/八達通/方便/嘟: 唔使找續，個袋都輕啲。
      other: 多謝你，買嘢嘅方法真係變咗好多。
      easier: 現金揸喺手，你覺得實唔實在？
    - ask: 有啲嘢有錢都買唔到。健康、人情、好心情，你覺得邊樣最矜貴？
      answers:
        健康/身體: 行得走得，千金都唔換。
        人情/感情/親情/朋友: 人情係一日一日儲返嚟嘅。
        好心情/心情/開心: 個心開心，鹹魚白菜都好好味。
      other: 多謝你，最好嘅嘢往往冇價錢。
      easier: 人哋話健康係無價寶，你同唔同意？
  goodbye: 買嘢今日就傾到呢度，淨係講下，一個仙都冇使過。多謝你陪我，下次見。

en:
  title: A trip to the shops
  pictures:
    purse.svg: A small red purse, with some gold and silver coins beside it.
  greeting: Hello! Let's sit and imagine some shopping today, with no real money and no sums. Do you fancy a chat about that?
  orientation:
    ask: Imagine some shop windows. Which would you like best, the toy shop, the bookshop or the ironmonger's?
    answers:
      The toy shop / toy: There's often a little train going round and round.
      The bookshop / bookshop / book: It costs nothing to look at all those covers.
      The ironmonger's / ironmonger / tools / hardware: They have a little drawer for everything.
    other: There's plenty to see, and no hurry.
    easier: Is a toy shop's window something you like to look at?
  warm_up:
    ask: In a shop, do you like a chat at the counter, or to be in and out?
    answers:
      A chat / chat / talk / natter: A few friendly words come free with the shopping.
      In and out / quick / straight: That leaves time over for a cup of tea.
    other: Thank you. Every shopper has a method.
    easier: Is it nice when a shopkeeper passes the time of day?
  main:
    - ask: This is a picture of a purse. Let's pretend it holds some spending money. Would you buy a cream cake, get a new hat, or save it?
      picture: purse.svg
      answers:
        A cream cake / cake / cream: A little of what you fancy does you good.
        A new hat / hat: A new hat makes a person walk taller.
        Save it / save / bank: It's good to have something for a rainy day.
      other: Thank you. We all have our own ideas of a treat.
      easier: Is a cream cake your idea of a treat?
    - ask: Suppose one pair of shoes is dear but will last, and another is cheap and cheerful. Which would you advise?
      answers:
        The pair that will last / last / quality / expensive / the dear: Good shoes repay you for years.
        Cheap and cheerful / cheap / cheerful / cheaper: That leaves something over for a treat.
      other: Thank you. There's more than one way to be thrifty.
      easier: Is it worth paying a bit more for things that last?
    - ask: It used to be shillings and sixpences, and now people just tap a card. Do you prefer coins, or is a card handier?
      answers:
        Coins / coin / cash / shilling / sixpence: With coins you can feel just what you've got.
        A card / card / tap: There's no rummaging for change with a card.
      other: Thank you. Paying for things has certainly changed.
      easier: Do you like the jingle of real coins?
    - ask: Some things aren't in any shop. Which would you call most precious, friendship, good health or peace of mind?
      answers:
        Friendship / friend: Friendship gains in value the longer you keep it.
        Good health / health: Feeling well is worth more than gold.
        Peace of mind / peace: A quiet mind is a kind of riches.
      other: Thank you. The best things seldom have a price on them.
      easier: Would you say a good friend is worth more than money?
  goodbye: That's our pretend shopping done, and not a penny spent. Thank you for your company, and goodbye for now.
