# Model-written. docs/activities.md explains the format.
format_version: 1

zh:
  title: 坐着动一动
  pictures:
    ball.svg: 草地上有一个红、黄、蓝三色的大皮球。
  greeting: 您好！今天咱们坐着活动活动，聊聊爱玩的游戏。动不动都随您，只听着也行。现在开始，好吗？
  orientation:
    ask: 这个时节，您喜欢到外面透透气，还是在屋里待着？
    answers:
      到外面透气/外面/外头/出去/透气/散步: 外头的空气一吸，人就清爽了。
      在屋里/屋里/屋子/房间: 屋里不怕风不怕晒，也自在。
    other: 好，怎么舒坦就怎么来。
    easier: 天气好的时候到门口透透气，您喜欢吗？
  warm_up:
    ask: 先活动一下手。坐稳了，手指慢慢张开，再轻轻合上，舒服才做。您想试试，还是让手歇着？
    movement: yes
    answers:
      我试试/好/做了/做完/做好/试试: 一张一合，像花慢慢开，照您自己的快慢就好。
      让手歇着/不/歇着/听着: 那就让手歇着，您舒服最要紧。
    other: 好，做多做少都由您。
    easier: 手就放在腿上，只轻轻动一动指头，您愿意吗？
  main:
    - ask: 这儿画着一个彩色的大皮球。要是看一场球，您想看乒乓球、篮球，还是足球？
      picture: ball.svg
      answers:
        乒乓球/乒乓: 小小一个球，你来我往，看得人眼睛都忙不过来。
        篮球: 球唰的一声进了筐，最叫人痛快。
        足球: 等上半天进一个球，满场的人都跳起来。
      other: 好，各有各的看头，热闹就好。
      easier: 乒乓球乒乒乓乓的，您觉得好看吗？
    - ask: 想象屋里飘着个气球。光想想就行，舒服的话也可以用眼睛跟着它。您想让它往高处飘，还是飘给旁边的人？
      movement: yes
      answers:
        往高处飘/高/往上/天上/飞高/高点: 想象那个气球晃晃悠悠，一直飘到房顶上。
        飘给旁边的人/传/旁边: 想象它飘过来，又飘过去，屋里就热闹了。
      other: 好，想象中的气球，怎么玩都行。
      easier: 不用动，就想着气球慢慢往上飘，好吗？
    - ask: 说说拍子。不用动，坐稳了想用脚尖点一点也行。您喜欢慢悠悠的，还是秧歌那样欢快的？
      movement: yes
      answers:
        慢悠悠的/慢: 一下，再一下，像在河边散步。
        欢快的/快/秧歌: 咚咚锵，咚咚锵，光在心里想想就热闹。
      other: 好，您的拍子您做主。
      easier: 就在心里慢慢打个拍子，您看行吗？
    - ask: 最后一个，光动嘴。要是看别人锻炼，您爱看打太极、踢毽子，还是抖空竹？
      answers:
        打太极/太极/打拳: 太极又慢又稳，光看着心就静了。
        踢毽子/毽子: 毽子上下翻飞，那可是真功夫。
        抖空竹/空竹: 空竹嗡嗡一响，老远就听得见。
      other: 好，锻炼各有各的乐子。
      easier: 看别人打太极，您觉得舒心吗？
  goodbye: 坐着玩的小游戏，就到这儿。谢谢您陪我，咱们下回见。

yue:
  title: 坐住郁一郁
  pictures:
    ball.svg: 草地上面有個紅、黃、藍三色嘅大波。
  greeting: 你好呀！今日我哋坐住鬆下筋骨，傾下啲玩意。郁唔郁隨你，淨係聽都得。而家開始好唔好？
  orientation:
    ask: 呢個時節，你鍾意落樓下吸下新鮮空氣，定係留喺室內？
    answers:
      落樓下/樓下/出去/落街/新鮮空氣/散步: 吸啖新鮮空氣，成個人都醒神啲。
      留喺室內/室內/入面/房: 室內唔怕日曬雨淋，都好自在。
    other: 好，點舒服就點嚟。
    easier: 好天嗰陣喺門口吹下風，你鍾唔鍾意？
  warm_up:
    ask: 先鬆下對手。坐穩，手指慢慢打開，再輕輕合埋，舒服先好做。你想試下，定係畀對手唞下？
    movement: yes
    answers:
      我試下/好/做咗/做完/試下: 一開一合，好似朵花慢慢開，跟你自己嘅快慢就得。
      畀對手唞下/唔使/唞下/聽住: 咁就畀對手唞下，你舒服最緊要。
    other: 好，做多做少都由你。
    easier: 對手放喺大髀，淨係輕輕郁下手指，你想唔想試？
  main:
    - ask: 呢度畫咗個彩色大波。如果睇場波，你想睇足球、乒乓波，定係羽毛球？
      picture: ball.svg
      answers:
        足球/踢波/南華: 大球場一入波，成個山頭都聽到人嗌。
        乒乓波/乒乓: 細細個波你來我往，睇到眼都唔得閒。
        羽毛球: 個球輕飄飄，一殺落嚟又快到不得了。
      other: 好，各有各好睇，最緊要熱鬧。
      easier: 睇人踢足球，你覺得好唔好睇？
    - ask: 想像下有個氣球飄緊。淨係諗就得，舒服嘅話都可以用眼跟住佢。你想佢飄上高，定係飄去隔籬？
      movement: yes
      answers:
        飄上高/高/上天: 想像個氣球飄下飄下，飄到上天花板。
        飄去隔籬/傳/隔籬: 想像佢飄過嚟又飄過去，即刻熱鬧晒。
      other: 好，想像中嘅氣球，點玩都得。
      easier: 唔使郁，淨係諗住個氣球慢慢飄上去，好唔好？
    - ask: 講下拍子。唔使郁，坐穩想用腳尖點下都得。你鍾意慢慢嘅，定係舞獅鑼鼓咁生猛？
      movement: yes
      answers:
        慢慢嘅/慢: 一下，又一下，好似喺海皮散步咁。
        舞獅鑼鼓/舞獅/鑼鼓/生猛/快: 查篤查篤撐，淨係諗下都夠熱鬧。
      other: 好，你嘅拍子你話事。
      easier: 就喺心入面慢慢打拍子，你話好唔好？
    - ask: 最後一條，郁口就得。如果睇人哋晨運，你鍾意睇耍太極、踢毽，定係舞劍？
      answers:
        耍太極/太極: 太極又慢又穩，睇住個心都靜落嚟。
        踢毽/毽: 個毽飛上飛落，真係考功夫。
        舞劍/劍: 把劍一閃一閃，幾咁有氣勢。
      other: 好，晨運各有各樂趣。
      easier: 睇人哋耍太極，你覺得舒唔舒服？
  goodbye: 坐住玩嘅小遊戲，就玩到呢度。多謝你陪我，下次見。

en:
  title: Gentle games
  pictures:
    ball.svg: A big red, yellow and blue beach ball is lying on the grass.
  greeting: Hello! Today has some gentle games to play sitting down. Moving is up to you, and just listening is fine. Would you like to begin?
  orientation:
    ask: At this time of year, do you like a breath of fresh air, or to stay indoors?
    answers:
      Fresh air / outside / outdoors / walk / garden: A breath of air blows the cobwebs away.
      Indoors / inside / stay in: Indoors, the weather can do as it likes.
    other: Whatever keeps you comfortable is the thing.
    easier: Is fresh air something you enjoy when it's fine?
  warm_up:
    ask: Let's wake the hands. Stay seated and, only if it's comfortable, open your fingers slowly and close them again. Would you like to try, or let them rest?
    movement: yes
    answers:
      I'll try / yes / try / done: Open and closed, like a daisy, at whatever speed suits you.
      Let them rest / no / rest / listen: Then your hands can take it easy.
    other: As much or as little as you like.
    easier: Would you like just to wiggle a finger, with your hands in your lap?
  main:
    - ask: Here's a picture of a big bright beach ball. If you were watching a match, would you pick football, cricket or tennis?
      picture: ball.svg
      answers:
        Football / soccer / footie: There's nothing like the roar when a goal goes in.
        Cricket: Cricket is a fine game, and it even stops for tea.
        Tennis / Wimbledon: Tennis means white clothes, green grass and strawberries.
      other: Thank you. Every game has its own followers.
      easier: Is football something you like to watch?
    - ask: Imagine a balloon drifting by. Just picture it or, if it's comfortable, follow it with your eyes. Shall it go up high, or across to a neighbour?
      movement: yes
      answers:
        Up high / up / high: Picture it drifting all the way to the ceiling.
        To a neighbour / neighbour / neighbor / across: Picture it going to and fro, as it might at a party.
      other: An imaginary balloon can go wherever you like.
      easier: Shall we keep still, and just picture a balloon floating upwards?
    - ask: This one needs no moving, though you can tap a toe from your chair if it's comfortable. Do you prefer a slow waltz or a lively march?
      movement: yes
      answers:
        A slow waltz / waltz / slow: One, two, three, and round the ballroom in your mind.
        A lively march / march / lively: Just imagine the brass band going by.
      other: You're the one who sets the beat.
      easier: Would you like just to imagine a waltz playing?
    - ask: The last one is only a chat. Of the old fairground games, do you like the skittles, the coconut shy or the hoopla?
      answers:
        The skittles / skittle / bowls / bowling: Skittles make such a satisfying clatter.
        The coconut shy / coconut: Those coconuts always seem to be glued on.
        The hoopla / hoopla / hoop: The best prize is always just too wide for the hoop.
      other: Thank you. A fair has something for everybody.
      easier: Do you think skittles is a fun game to watch?
  goodbye: That's our games for today. Thank you for joining me, and goodbye until next time.
