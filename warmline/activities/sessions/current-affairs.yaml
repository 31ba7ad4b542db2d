# Model-written. docs/activities.md explains the format.
# The topics are lasting ones, since Warmline does not know the day's news.
format_version: 1

zh:
  title: 如今的新鲜事
  pictures:
    newspaper.svg: 一份摊开的报纸，旁边放着一部手机。
  greeting: 您好！如今的世界变得快，有几件新鲜事，我想听听您的看法。您愿意说说吗？
  orientation:
    ask: 今天要是有条好消息，您最想听天气好、收成好，还是大家都平安？
    answers:
      天气好/天气/晴: 天一放晴，人心里也亮堂。
      收成好/收成/丰收: 粮仓满了，大家心里都有底。
      大家都平安/平安/健康: 平安两个字，比什么都值钱。
    other: 好，好消息不嫌多。
    easier: 要是听说有好天气，您会高兴吗？
  warm_up:
    ask: 这儿画着一份报纸。想知道外面的事，您喜欢看报、看电视，还是听人讲？
    picture: newspaper.svg
    answers:
      看报/报纸/报: 一张报纸一杯茶，想看多慢就看多慢。
      看电视/电视/新闻联播: 有声有影，跟到了现场一样。
      听人讲/听人/聊天/邻居/广播: 听来的消息，带着人情味儿。
    other: 好，各人有各人的消息门路。
    easier: 慢慢翻一翻报纸，您喜欢吗？
  main:
    - ask: 现在用手机打电话，还能看见对方的脸。您觉得这样好，还是从前的老法子更有味道？
      answers:
        能看见脸好/看见/手机/视频/电话: 隔着千里，也像坐在对面。
        写信有味道/写信/信: 一封信能收着，想看就再看一遍。
        还是见面好/见面/当面: 面对面坐着，是什么也替不了的。
      other: 谢谢您的看法，心意到了最要紧。
      easier: 打电话能看见人，您觉得好吗？
    - ask: 如今的高铁，北京到上海半天就到。出门的话，您喜欢快快地到，还是慢慢看风景？
      answers:
        快快地到/快/高铁: 早上出门，中午就能吃上那边的饭。
        慢慢看风景/慢/风景/绿皮: 窗外一站一个样，路上也是乐趣。
      other: 好，怎么走都好，一路顺当就行。
      easier: 火车跑得又快又稳，您觉得是好事吗？
    - ask: 有的饭馆用机器人端菜了。您觉得挺新鲜，还是人来招呼更好？
      answers:
        挺新鲜/新鲜/机器人/有意思/好玩: 菜自己走到桌边来，从前真想不到。
        人来招呼好/人来/招呼/服务员/真人: 一句“您慢用”，有人说才暖心。
      other: 谢谢您，这事大家的看法还真不一样。
      easier: 机器人给人端菜，您觉得好玩吗？
    - ask: 现在的年轻人都很忙。要送他们一句话，您会说保重身体、常回家看看，还是别乱花钱？
      answers:
        保重身体/身体/健康/休息: 身体是本钱，这话什么时候都不过时。
        常回家看看/回家/看看: 一起吃顿饭，比带什么礼物都强。
        别乱花钱/节约/省/攒钱/存钱: 细水长流，日子才稳当。
      other: 谢谢您，年轻人是该多听听长辈的话。
      easier: 劝年轻人保重身体，您赞成吗？
  goodbye: 新鲜事今天就聊到这儿。谢谢您陪我看看这个世界，咱们下回见。

yue:
  title: 今時今日
  pictures:
    newspaper.svg: 一份攤開咗嘅報紙，隔籬放住部手機。
  greeting: 你好呀！今時今日個世界變得快，有幾樣新鮮事想聽下你點睇。你想唔想講下？
  orientation:
    ask: 今日如果有個好消息，你最想聽到好天、啲餸平咗，定係大家平安？
    answers:
      好天/天氣/出太陽: 一出太陽，個人都開朗啲。
      啲餸平咗/餸/平咗/減價: 啲餸一平，家家都開心。
      大家平安/平安/健康: 平安兩個字，值錢過乜都。
    other: 好，好消息唔嫌多。
    easier: 如果聽到話會好天，你會唔會開心？
  warm_up:
    ask: 呢度畫咗份報紙。想知出面發生乜事，你鍾意睇報紙、睇電視，定係聽街坊講？
    picture: newspaper.svg
    answers:
      睇報紙/報紙: 一份報紙一杯茶，幾慢睇都得。
      睇電視/電視: 有聲有畫，好似去咗現場咁。
      聽街坊講/街坊/聽人/收音機: 聽返嚟嘅消息，特別有人情味。
    other: 好，各人有各人嘅門路。
    easier: 慢慢揭下報紙，你鍾唔鍾意？
  main:
    - ask: 而家打電話仲可以見到對方個樣。你覺得咁樣好，定係以前嘅老方法有味道啲？
      answers:
        見到個樣好/見到/手機/視像/電話: 人喺外國，都好似坐喺對面咁。
        寫信有味道/寫信/信: 封信可以收埋，幾時想睇都得。
        都係見面好/見面/面對面: 面對面坐低，係乜都代替唔到。
      other: 多謝你嘅睇法，最緊要有心。
      easier: 打電話見到人，你覺得好唔好？
    - ask: 而家搭港鐵，幾分鐘就過到海。你鍾意咁快，定係搭船慢慢睇海景？
      answers:
        搭港鐵夠快/港鐵/地鐵/快: 眨下眼就由金鐘去到尖沙咀。
        搭船睇海景/船/海景/慢/小輪: 吹住海風睇兩岸，過海都變咗享受。
      other: 好，點去都好，順順利利就得。
      easier: 過海又快又穩陣，你覺得係唔係好事？
    - ask: 有啲酒樓用機械人送餸。你覺得幾得意，定係有伙記招呼好啲？
      answers:
        幾得意/得意/機械人/好玩: 啲餸自己行到埋枱，以前邊諗得到。
        有伙記好/伙記/招呼/真人: 有人記得你飲咩茶，感覺就係唔同。
      other: 多謝你，呢樣嘢真係各有各睇法。
      easier: 機械人捧餸出嚟，你覺得好唔好玩？
    - ask: 而家啲後生好忙。送句說話畀佢哋，你會講保重身體、多啲返嚟飲湯，定係識得儲錢？
      answers:
        保重身體/身體/健康/休息: 身體係本錢，呢句幾時都唔過時。
        返嚟飲湯/飲湯/返嚟/食飯: 一碗湯入面，乜嘢心意都有齊。
        識得儲錢/儲錢/慳: 好天收埋落雨柴，日子先穩陣。
      other: 多謝你，後生係應該多啲聽長輩講。
      easier: 叫後生保重身體，你贊唔贊成？
  goodbye: 新鮮事今日就傾到呢度。多謝你陪我睇下呢個世界，下次見。

en:
  title: The world today
  pictures:
    newspaper.svg: An open newspaper, with a mobile phone beside it.
  greeting: Hello! The world keeps changing, and I'd value your opinion on a few new things. Shall we put it to rights together?
  orientation:
    ask: If today brought good news, would you like it to be fine weather, a new baby, or a win for your team?
    answers:
      Fine weather / weather / sun / sunshine: A fine forecast cheers everybody up.
      A new baby / baby: That's the kind of news that goes all round the street.
      A win / win / team: A win can keep a whole town smiling for a week.
    other: Thank you. We can never have too much good news.
    easier: Would a spell of fine weather be welcome?
  warm_up:
    ask: Here's a picture of a newspaper. Do you like your news from the paper, the television, or a good chat?
    picture: newspaper.svg
    answers:
      The paper / paper / newspaper: A paper lets you go at your own pace.
      The television / television / telly / TV: The television takes you right to the spot.
      A good chat / chat / gossip / neighbours: That's often where the best news is.
    other: Thank you. We all have our own ways of keeping up.
    easier: Do you like leafing through a newspaper?
  main:
    - ask: Nowadays a telephone can show the face of the person you're ringing. Do you like that idea, or were the old ways of keeping in touch nicer?
      answers:
        I like seeing faces / face / phone / telephone / video: Someone across the world can seem just across the table.
        A letter is nicer / letter / write / writing: A letter can be kept, and read again and again.
        A visit is best / visit / in person / face to face: Nothing quite replaces being in the same room.
      other: Thank you for your view. Keeping in touch is what counts.
      easier: Would it be nice to see a friendly face on the telephone?
    - ask: Many people now have their shopping brought to the door. Is that handy, or is it better to go round the shops?
      answers:
        Brought to the door / door / handy / delivered / delivery: It saves the heavy bags, just as the milkman did.
        Round the shops / shops / shop / market: You can see what you're getting, and meet people on the way.
      other: Thank you. There's something to be said on both sides.
      easier: Does having groceries delivered sound useful?
    - ask: There are plans for people to go and live on the Moon. Is that exciting, or should we look after things down here first?
      answers:
        It's exciting / exciting / Moon / adventure: Just think of the view from the kitchen window.
        Down here first / here / Earth / waste: There's certainly plenty to be getting on with at home.
      other: Thank you. It's a question that people love to debate.
      easier: Do you think it would be an adventure for people to live on the Moon?
    - ask: Young people lead busy lives today. Would you tell them to slow down, to save a little, or to enjoy themselves?
      answers:
        Slow down / slow: A lot goes unnoticed by people in a hurry.
        Save a little / save / saving / money: Something put by makes for a good night's sleep.
        Enjoy themselves / enjoy / fun: Good times are worth collecting.
      other: Thank you. They'd do well to listen to their elders.
      easier: Do you think people could do with slowing down a bit?
  goodbye: That's the world put to rights for one day. Thank you for your company, and goodbye until next time.
