# How a session reads a speaker's words, with no model. Model-written.
# Each rule is a regular expression, searched for in each clause of the normalized text. A rule with
# no Chinese matches whole words. <name> stands for one of `words`.
words:
  亲人: 妈妈?|爸爸?|爹|娘|母亲|父亲|老伴儿?|老头子?|老太婆|老公|老婆|丈夫|先生|太太|爱人|儿子|女儿|闺女|孩子|孙子?|孙女|哥哥?|姐姐?|弟弟?|妹妹?|家里人|家人|老豆|阿妈|个仔|个女|仔女|细佬|家姐|屋企人
  kin: mum|mummy|mom|mam|mother|dad|daddy|father|parents|husband|wife|son|daughter|children|kids|baby|boy|girl|brother|sister|family|grand\w+
  我: 我们?|咱们?|我哋
  i: i|we

grammar:
  # Sounds and courtesies, which are removed before the other rules are tried.
  padding:
    - ^[嗯哦噢喔唉哎呃额啊呀哼哈呵嘿]+|^唔+$|(?<!^[你您][说讲])[啊呀吧啦喇嘛哦噢咯啰喎吖㗎呗]+(?=\??$)|^(那么?|咁)(?=[就好我今不唔])|^请(?!问)|^唔该|^(还行|还好|一般|麻麻[地哋]?)吧?$|^(谢谢|多谢)[你您]?$
    - m+|h+m+|u+[mh]+|er+m?|a+h+|o+h+|ha(ha)*|^well|please|thank you|thanks|dear$|love(?<=, love)|then$
  negation:
    - '[不没唔冇未]|别(?![的人])|讨厌|戒[了咗]|难[吃喝听看食饮]|吃腻|受够|怕[吃喝食饮]|过敏|憎'
    - not|no|never|neither|nor|none|nothing|cannot|\w+n't|hated?|hates|dislike|awful|horrible|disgusting|allergic|anything except|gave up|sick of|gone off|(is|was|are|were)( always)? (late|broken|gone|burnt)
  not_negation:
    - (.)[不没唔]\1|有[没冇]有?|不错|唔错|[没冇]错|[没冇]问题|不如|差不多|不得了|少不了|离不开|忘不了|特别|不[但光仅]|唔该|唔紧要|不挑|唔拣择
    - not (too |so )?bad|why not|nothing (like|beats|better)|(can't|cannot) (beat|go wrong)|(don't|wouldn't) mind|no (problem|doubt)|can't resist|not fussy
  # What comes before a phrase that is denied, or is said of someone in a picture.
  denial:
    - '[不没唔冇别](太|很|会|觉得|怎么|有|是|系|想|要|用|使|再|算|咁|那么)*$|[他她佢](看着|看起来|看上去|好像|睇落|好似|像是)..?.?$'
    - (not|\w+n't|never|no)( (feel|feeling|really|very|at all|that|too|in|any|want to|a bit|get|be))*$|(he|she|they) (looks?|seems?)( \w+){0,2}$
  # A turn that gives no likely answer is still taken for an answer if it states a preference, or if
  # it is a few words and not a sentence.
  preference:
    - (不太?|唔系?好?)?(喜欢|爱[吃喝看听玩]|[钟中]意)|我?[选挑拣]|宁[愿可]|好[吃喝看听玩食饮睇]$|最好|都[好要想]|[不唔]想[说讲做动郁试]?$|^都[不唔没冇]|^我?(从来|以前|也|都)?([没冇未]有?.{1,2}过|[不唔][吃喝食饮看睇听玩会识](?!你))
    - (i|we)('d| would| do| don't| never| always| quite| really| much)* (like|liked|love|loved|prefer|rather|choose|pick|fancy|enjoy|hate|cared? for|eat|drink|play|played)|can't stand|favou?rite|^(neither|none|both|all)( of (them|those))?$|^(nothing|never)( much| really)?$|i('ve)? never|not keen
  sentence:
    - '[我你您他她佢]|[了咗紧]$|[还仲][没未在喺]|[不没唔冇未]'
    - i|i'm|i've|you|he|she|they|we|it's|he's|she's|they're|there's|is|are|was|were|has|have|had|\w+n't
  # A likely answer that comes with a person or a memory is the start of a story.
  personal:
    - <亲人>|那时候?|那会儿|小时候|以前|从前|当年|年轻|嗰[阵时]|细个|后生嗰|旧时
    - (my|our) (<kin>)|mum|dad|he|she|used to|when (i|we) (was|were)|years ago|in my day|i remember
  asking:
    - \?$|[吗咩][啊呀]?$|[了过咗].{0,3}(没有?|未)[啊呀]?$|^(请问|为什么|为啥|点解)|^(这[儿里]?|呢度|今[天日年])(是不是|系咪)|(什么时候|几时|几点|在哪[儿里]?|喺边度?|怎么办|点算)[^,]{0,4}$(?<![都也].)(?<![都也]..)
    - ^(who|what|where|when|why|how)('s| is| are| do| does| did| will| can| time)|^(can|could|will|would|do|did|are|have) you|^(is|was|has|have) (it|there|this|anyone|i)
  # These end a statement, and expect no answer.
  tag:
    - ^([你您](知道|说是|猜怎么着|信|晓得)[吗不吧]?|[你您]知唔知|是[吧不吗]|是不是|对[吧不]|系咪|系嘛|系咩)[啊呀]?\?$
    - ^((is|was|are|were|do|did|does|would|could|have|can)(n't)? (it|he|she|they|we|you|there|i)|you know|you see|eh|right|really|see)\?$

replies:
  stop:
    - ^(<我>)?(想|要|先|就|还是|可以|能不能)*(停|停止|停下来?|停一?下|停低|结束|退出|打住|收工)[了先吗]?$|^够[了钟]$|^够$
    - (不[想要再]|别|唔想?|唔好)再?(玩|聊|倾|继续|参加)(落去|下去)?[了住]?$|不(玩|聊|继续|参加)了$|(不想?|不要|别)再?(说|做|问|讲|答)(下去)?了$|(唔好|咪|别)再?(问|烦|吵)我?[了住]?$|^(<我>)?唔[讲做]$
    - 到(这[儿里]?|此|呢度)(为止|就好|先)?了?$(?<![来搬]到这)(?<![来搬]到这.)(?<![来搬]到这..)|^(今[天日])?就(这样|咁先?)$|^(那|好)?(再见|拜拜|晚安|早唞)了?$|(下次|改天|明天|第日|听日|迟啲)再[聊说玩倾讲]|(^|我.?.?)[想要]去?(休息|睡觉|瞓觉|歇)(一?[会下]儿?|歇)?了?$|让我(一个人|静|清静)|^(走开|滚|闭嘴|收声|咪嘈|别吵|[你您]?烦不烦)|(想|要)(停|结束)(下来)?了?$
    - ^(just |let's |can we |could we |shall we |you can )?(stop|finish|quit|exit|end)( (it|this|that|now|here|there|talking|asking( me)?( questions)?|for (now|today)|the session))*$
    - (<i>)('d| would)? (want|wish|like|need|rather)( to)? (stop|finish|rest|sleep|lie down|go to (bed|sleep))( (it|this|now|here|there|for (now|today)))*$
    - ^(that's|that is|that'll be) (quite )?(enough|all for (now|today))( for (now|today|one day))?$|^enough( now| for today)?$|had enough( of this| now| for today)?$|^no more( questions| now| today)?$|^i'm (done|finished)( now| for today)?$|call it a day
    - (don't|do not) want to (do (this|it|any more)|play|talk|go on with this|continue|carry on)( any ?more| now| today)?$|leave me (alone|be)|^(can|may) i (go|leave)( now)?$|^go away|^shut up|(piss|fuck|bugger|clear) off|^(ok |okay )?(goodbye|good bye|bye|bye bye|bye-bye|good ?night|cheerio)( now| for now)?$
  go_on:
    - ^好?(<我>)?(就|想|要|可以)?(继续|接着[来聊玩做说讲]?|往下[走说聊]?|下一[个题步条](是啥|是什么|系咩)?|跟住系?[咩乜呢]|[你您](接着|继续)?问|[你您][说讲][吧啦呀啊]|换一?个(话题|题目)?|跳过|讲第二样|[不别]要?停|唔好停)了?$
    - ^((yes|ok|okay) )?(let's |we can |you can |shall we |can we |i want to |i'd like to |i'm ready to )?(go on|carry on|continue|move on|keep going)( now| love)?$|^(what's next|next|next one|next question|skip|skip it|pass|don't stop|something else)$
  # With a yes to the greeting.
  eager:
    - 闲得慌|闲着|得闲|[没冇]事[干做]|冇嘢做|(爱|喜欢|[钟中]意).{0,3}(唠|聊|倾|吹水)
    - nothing (else )?(on|to do)|(nobody|no one)('s| has) been in|(love|like|enjoy|do with) a (good )?(chat|natter)
  searching:
    - 叫(啥|什么)来着|叫[咩乜]呢|[到在]嘴边
    - thingy|thingum\w+|whatsit|what's (it called|the word)|tip of my tongue
  first:
    - ^(就|要)?[第头]一[个样]$
    - ^the first( one)?$
  again:
    - 再[说讲念读](一[遍次]|多次)|讲多次|[没不][听看]清|听不[清见到]|看不[清见到]|[听睇]唔[清到见]|大声[点啲一]|^(喂+|[你您]?还?在吗|有人吗)$|^[你您]?(刚才?|头先)?[说讲]的?(什么|啥|咩|乜嘢?)(话|来着)?$|^(什么|啥|咩话?|乜话|吓)$
    - ^(pardon|pardon me|what|eh|sorry what|come again|are you( still)? there)$|say (that|it) again|repeat (that|it)|what did you say|what was (that|the question)|(can't|cannot|didn't|couldn't) (quite )?(hear|catch|see)( (you|that|it|the picture|very well))*$|speak up
  "yes":
    - ^((好[的啊呀]?)+|(行[啊]?)+|可以|(对[的啊呀]?)+|(是[的啊呀]?)+|(系呀?)+|得|要|想|愿意|当然|[没冇]问题|[没冇]错|成|中|来|嚟|开始|我?(愿意|想)?(试试看?|试下|聊聊|倾下)|[你您][说讲][吧啦呀啊]?|(来吧)+来|啱|有|[你您]好|早晨|早上好)了?$|^我?也?[很挺好几蛮]?(喜欢|钟意|中意|愿意|不错|唔错)的?$|^[很挺几蛮]好的?$
    - ^(yes|yeah|yep|aye|ok|okay|all right|alright|sure|of course|certainly|why not)( \w+){0,3}$|^(fine|good|(lovely ?)+|right|go on|(i'm )?ready|go ahead|i'd be (glad|happy) to|if you like|i'll (try|have a go)|hello|hi|good (morning|afternoon|evening)|(i )?suppose( so)?|if you want|i think so|i (do|would|will|did)|it (does|is|would)|i'd (like|love) (that|to)|(that )?sounds (nice|good|lovely|fun|fine|great)|let's( (start|begin|try|do it))?)$
  "no":
    - ^我?(今天|现在|而家|今日)?(先|还|也|都)?(不|不要|不用|不想|不行|不好|不是|不对|不必|没有?|不愿意|不太?喜欢|不太想|不怎么|唔系几|唔|唔好|唔要|唔使|唔想|唔系|唔得|唔制|冇|唔系?好?[钟中]意)[了住]?$|^算[了数]?$|^再?等(等|一[下会阵]儿?|阵先?)$|^未得住?$|^我?[不唔]想[说讲答]$
    - ^(no|nope|nah|not (now|yet|today|really|just now|just yet|for me|much)|(no )?(i'd )?rather not( say)?|i (don't|do not)( want to( say| answer)?| think so)?|later|maybe later|wait|in a minute)$

# Why a turn gives no answer. Here and below, the first that matches is answered
# with the line of the same name in lines.yaml.
stuck:
  no_preference:
    - 随便|(都行|都可以|都得|都系?一样啫?)$|^([你您](来?定|[挑拣]|看着办|话[事点].*)|随[你您])$|是但|求其|[冇无]所谓
    - (don't|do not) (really )?(mind|care)$|all the same to me|up to you|^(whatever|whichever|you (choose|pick|decide)|either|anything)$
  forgotten:
    - (不记得|唔记得|忘[了记])(?!.{5}|.?[我你您他她佢药])|想不起|记不[得起清住]|[谂记]唔起|^(多少年|好多年|好耐之?)前[的嘅]事了?$
    - (don't|do not|can't|cannot|couldn't) (really )?(remember|recall)(?! (where|who|why|how|my|you|anyone|what to do))|forg[eo]t(ten)?(?! (my|to|where|who))|^(it was )?(a|so|too) long (time )?ago$
  daunted:
    - '[弄做]不来|唔识呢啲|不会了?$|唔识$|太难|好难$'
    - too (hard|difficult)|(no good|not good|no use|useless|hopeless) at
  unsure:
    - ((?<!知)不知道|(?<!知)唔知|不晓得)(?!.{5}|.?[我你您他她佢药])|不清楚|不确定|说不[好上清准出来]|想不[出到]|不懂了?$|不明白|[没不]听懂|听不懂|什么意思|唔清楚|唔肯定|[谂记讲]唔[到出上]|唔明|^(差不多|可能|也许|或者)$
    - (don't|do not) (really )?(know|understand)(?! (where|who|why|how|my|you|anyone|what to do))|dunno|not (too |really |quite )?sure|no idea|(can't|cannot|couldn't) (really )?(think|say|tell|decide)(?! (where|who|my))|what do you mean|^(maybe|perhaps|idk)$

troubles:
  seek:
    - (<亲人>).{0,4}(在哪|去哪|哪[儿里]?去了|喺边|去咗边|什么时候[来回]|几时[嚟返]|怎么还?[不没][来回]|点解.?[唔未][嚟返]|会?来[吗不]|来了[吗没]|来接我[吗不]|嚟唔嚟|嚟咗未|还在吗|还活着|仲喺唔喺度|是不是.?(死|不在|走)|系咪.?[死走])|(<亲人>)呢$|(要|想|在|去|帮我)[找揾搵等](我的?|我个)?(<亲人>)|(见到?|看见|看到)我的?(<亲人>)了?[吗没未]|有冇见[到过]我|回来了[吗没]|返咗?嚟未|^[他她佢](是不是|系咪)死|我要我的?(<亲人>)
    - where('s| is| are| has| have| did)? (my|our) (<kin>)|where's (<kin>)|(when|why) (is|are|will|does|isn't|hasn't|doesn't|won't) (my )?(<kin>)|^(is|are|has) (my (<kin>)|he|she) (\w+ )?(coming|here|dead|alive|died|come|been)|^has \w+ (been in|come (home|back))|(have you seen|i want|i need|looking for|waiting for|find) my (<kin>)
  grief:
    - 去世|过世|过[咗]?身|离世|病逝|葬礼|(<亲人>|[他她佢]|朋友).{0,5}(不在了|唔喺度[喇啦]?$|走了[\d一二两三四五六七八九十几好多半]|走得早|走咗|死咗|死得早)|(<亲人>|[他她佢]|朋友)(前年|去年|旧年|今年|..?月|[都也早就已经])*(走了$|死了|没了|[走没]的$|去咗$)
    - passed (away|on)|died|dead(?! (easy|good|simple|right))|funeral|widow(ed|er)?|(lost|buried) my (<kin>|friend)|late (husband|wife)|(he|she|they|<kin>)('s|'re| is| are| has)( all)? gone( now)?$|(he|she) went last \w+$|was killed|no longer with us
  home:
    - (想|要|得|该|让我|送我|带我|能|可以|几时|畀我)(现在|马上|赶紧)?(回家|回去|返屋企|返归|返去$|离开)|想家|不喜欢这[儿里]|唔[钟中]意呢度|这[儿里]?不是我的?家|唔系我屋企|不想[待住呆]在?这|唔想[住留]?喺呢度|我(要|得|该|想)走了?$
    - (want to|wanna|need to|have to|got to|must|like to|can i|let me|should|time to|when (am i|do i)) (be )?(go|get|going|getting)( back)? home|take me home|(not|isn't) my (home|house)|homesick|(get|let) me out|(want|need) to (leave|get out)$|don't (belong|live|like it) here
  duty:
    - (我[还得要该]+|我必须|我仲要|该|够钟)(赶紧|马上|快啲|赶住)?[去回返]*(上班|返工|开工|接.{0,3}(孩子|儿子|女儿|放学|仔|女|孙)|做饭|煮饭|喂[猪鸡])|(上班|返工).{0,2}迟到|(<亲人>|仔女|细路).{0,3}(等[着紧]?我|等急|[快就]要?放学)
    - i('ve| have)? (must|need to|have to|got to|should) (go and |go to |get to |be at |go )?(work|(pick up|fetch|collect|feed|meet) (the|my) \w+|(get|make|cook|put) (the|his|their) (tea|dinner|supper))|(i'm|i'll be|i am) late|(<kin>) (will be|are|is) (waiting|home soon|wondering)
  lost:
    - 偷[了咗走我]|被偷|[畀俾]人偷|不见了|唔见咗|丢了|找不[到着]我|[揾搵]唔到我|(拿|攞)[了咗走]+我|[动郁翻]我[的啲]?(东西|嘢)|我的?[个副]?(钱包|银包|眼镜|钥匙|锁匙|存折|假牙|钱)(呢$|明明|.?在?哪|.?[喺去]咗?边)
    - stole|stolen|stealing|thief|(taken|took|pinched|can't find|i've lost|i lost|where's|where is|where are) my (?!time|turn|fancy)\w+|(is|are|gone) missing|(moved|moving|hiding) my (things|stuff)|^my (purse|wallet|handbag|glasses) (was|were) (on|in|here|there|just)
  not_mine:
    - ^[这呢那嗰].{0,6}(不是我的|唔系我嘅)(.?[衣衫鞋裤]服?|东西|嘢)?$|(别人|人哋)[的嘅](衣|衫|鞋)
    - (this|that|these|those|it)( \w+)?('s not| is not| are not| isn't| aren't) (mine|my (\w+ )?(cardigan|coat|jumper|dress|shirt|trousers|clothes|shoes|slippers|glasses|teeth|bag|handbag|stick|things))|someone else's (clothes|things)
  strange:
    - (有人|有个人|有个男|有个女).{0,6}(盯着|跟着|害我|监视|望住|跟住|床[底下边]|窗外|墙角|站在)|下毒|落毒|有鬼
    - (someone|somebody|a man|a woman|people|they)('s|'re| is| are)? (in my room|under (my|the) bed|watching me|following me|after me|at the window|in the corner)|poison\w*
  pain:
    - (?<![心最很好])[疼痛](?![爱快我他她孩人])|[很好][疼痛](?![爱快我他她孩人])|不舒服|唔舒服|头晕|恶心|发麻|(腰|腿|脚|肩|膊头|胳膊|手|背).{0,2}[酸麻]
    - hurts?|hurting|aches?|aching|\w+ache|pain|painful|sore|unwell|dizzy|poorly|arthritis|feel(ing)? (sick|ill)|(don't feel|not feeling|i'm not) (very |too )?well
  need:
    - ^(救命|帮帮我|来人)|(想|要|得).{0,2}(厕所|洗手间|小便|大便|解手|屙)|尿[了裤急]|急尿|我[很好有点]*([渴饿冷]|口渴|肚饿|颈渴|冻)了?$|[想要][喝饮][点杯口啖]?水$|(帮|替|给|同)我.{0,4}(电话|叫|拿|倒|攞|开[门窗灯]|关)|[吃食]过?[了咗]?药|我的药|我啲药
    - (need|want|where's|where is) (the |a |to go to the |to use the )?(toilet|loo|lavatory|bathroom|wee|nurse|doctor|drink of water)|i('m| am) (so |very |a bit )?(thirsty|hungry|cold|wet|freezing)|(can|could|will|would) you (call|ring|phone|fetch|get|bring|open|shut)|my (pills|tablets|medicine)|^help( me)?$|i need help
  afraid:
    - 害怕|[好很真]怕(?![冷热辣酸冻吵])|我怕$|好惊(?![讶喜])|我惊$|担心|心慌|不踏实|发愁|紧张|吓[死坏]
    - (?<!i'm )afraid|i'm afraid( of|$)|scared|frightened|terrified|worried|worry|worrying|anxious|nervous
  lonely:
    - 孤[单独零]|寂寞|[没冇]有?人.{0,2}(看我|理我|陪我|管我|探我|要我|跟我|同我)|[不唔][来嚟][看探睇]我|(好久|好耐|一直|都)[没冇不唔][来嚟]了?$|想念|挂住|[很好真]?想(我的?)?(<亲人>|[他她]们?)了?$
    - lonely|(all|so|feel|i'm) alone|(nobody|no one)('s| has) been (in|to see)|(nobody|no one|no-one|never) (ever )?(comes?|visits?|cares|rings|calls|talks)|i (do |still |really )?miss (him|her|them|my|home)
  ashamed:
    - 我.{0,4}(没用|冇用|不中用|[笨蠢傻]|糊涂|累赘|负担)|脑[子筋].{0,3}(不行|不好|坏|唔得)|记性.{0,2}(不好|差|不行|唔好)|[老人]了?[就都]?(没用|不中用|冇用)|什么都(不会|做不|记不)|乜都唔(识|记得)
    - i('m| am| feel)( (so|such|just|a|an|too|old|getting|being))* (stupid|useless|thick|daft|silly|burden|nuisance|fool|hopeless|no good|no use)(?! at)|my (memory|mind|brain|head)('s| is| has)? (going|gone|bad|terrible|not)|can't (do|remember) anything
  sad:
    - 难过|伤心|难受|想哭|哭了|想喊|[不唔]开心|不高兴|心情.?[不唔]好|心情.?差|没意思$|冇意思$|没劲|提不起[劲精]|冇乜?心机|没心情|冇心情|心里.{0,2}[烦苦闷堵]|好闷|^我(今[天日])?(不太好|唔系几好)$
    - sad|unhappy|miserable|depressed|upset|crying|cry|fed up|feel(ing)? (so |very |a bit )?(low|down|awful|terrible|rotten|blue)|a bit (flat|low|down)$|what's the point|^(i'm )?not (so|too|very) good( today)?$|bad day
  angry:
    - 生气|气死|烦死|[好真很]烦|好嬲|激气|吵架|嗌交|骂我|闹我|欺负|虾我
    - angry|furious|annoyed|i'm cross|shout(ed|s)? at me|(rude|nasty|unkind|horrible) to me|had a row|bullied
  hardship:
    - 挨饿|饿肚子|吃不[饱上]|没[得饭]吃|冇得食|冇饭[食开]|食唔饱|穷|[很太真好可]苦(?!瓜)|吃了?.{0,2}苦(?!瓜)|[捱挨]苦|好辛苦|逃[难荒]|走难|打仗|饥荒|[读上念]不起|冇钱|没钱|挨打
    - (were|was|so|very) poor|went (hungry|without)|starv\w+|the war|blitz|bomb\w*|evacuated|hard (times|life)|times were hard|couldn't afford|no money|orphan\w*|(beat|hit|caned) (me|us)
  reluctant:
    - 懒得(说话|动|聊)|费事(讲嘢|郁|倾)|不想说话|唔想讲嘢
    - can't be bothered|not in the mood|don't feel like (it|talking)
  tired:
    - 我.{0,3}[累困攰]|^[有点好很太真啲]*[累困攰乏]了?$|眼瞓|没精神|冇精神|没睡好|睡不[着好]|瞓唔[着到]|瞓得唔好|失眠
    - (i'm|i am|feel|feeling|getting)( (so|very|a bit|too|a little|rather))* (tired|sleepy|weary|worn out|exhausted)|^(so |very |too )?(tired|sleepy)$|(can't|couldn't|didn't) sleep

questions:
  mistaken:
    - '[你您](是不是|系咪|是|系)((我们家?|我哋|我的?|我个)?(<亲人>|[小阿].)|(我们家?|我哋)..+)吗?$'
    - (are you|is that( you)?) (my (<kin>)|our \w+)
  errand:
    - ^[你您](是不是|是|系咪)[来嚟]..+$
    - (have you come|are you here) (about|to|for)
  meal:
    - ^我.{0,2}[吃食].{0,4}[了咗过].{0,3}[没吗未]有?$|(什么时候|几点|几时)[开吃食有]+饭
    - (have i had|did i have|when is|when's|what time is) (my )?(breakfast|lunch|dinner|tea|supper)|have i eaten
  other_year:
    - (今年|现在|而家)(是不是|系咪|是|系)((19|一九).{2}|20[01]\d|[三四五六七八九3-9].)年
    - ^(it's|it is|is it|this is|we're in|are we in)( still)? (19\d\d|20[01]\d)
  lunar_day:
    - ^(今[天日儿]|现在|而家)?.{0,3}初几了?$|(农历|阴历|旧历).{0,2}(几|多少)
  who:
    - '[你您](到底|究竟)?(是|系)(谁|哪位|哪个|边个|边位|什么人|乜水)|[你您](是不是|系咪|是|系)(真?人|机器人?|机械人|护士|医生|大夫|姑娘)吗?$|[你您]叫(什么|啥|咩|乜)|不认识[你您]|唔识得?你|谁在.{0,2}说话|边个(讲紧|喺度讲)'
    - who('s| is| are) (you|this|that (speak|talk)ing|there|speaking|talking)|who am i (talking|speaking)|what are you$|(are you|is that( you)?) (a (real )?(person|robot|nurse|doctor|machine|computer)|the (nurse|doctor)|real|human)|is that you|what's your name|(do i|i don't) know you
  year:
    - (今年|现在|而家)(是|系)?(哪一?年|几年|咩年|边年|什么年|(不是|咪)?(20|二[零〇])?[2二].年)
    - what year is (it|this)|what's the year|is it 20\d\d
  day:
    - (今[天日儿]|现在|而家).{0,2}(几月|几号|星期几|礼拜几|周几|什么日子|咩日子|什么季节)|^(星期几|礼拜几|几号)了?$|^今[天日](是不是|系咪)(星期|礼拜|周)|^今[天日]是?(星期|礼拜|周).吗
    - what('s| is)? (the )?(day|date|month|season)( is it| it is| are we on| today|$)|is it (mon|tues|wednes|thurs|fri|satur|sun)day
  how_here:
    - 我(为什么|怎么|咋|点解)会?(在这|到这|喺呢|嚟咗?呢)
    - why am i here|how (i got|did i get) here|what am i doing here
  clinic:
    - ^(这[儿里]?|呢度)(是不是|系咪|是|系)(医院|卫生[所院]|诊所)
    - is this (the|a) (doctor's|hospital|surgery|clinic)
  where:
    - (这[儿里]?|呢度)(是|系)(哪|边|什么地方|咩地方)|我(现在|而家|这是)?(在哪|喺边)|^(这[儿里]?|呢度)(是不是|系咪|是|系)(养老院|老人院)
    - where am i|where are we|where i am|what is this place|what's this place|is this (the|a) hotel
  test:
    - 考我|考试吗|测[试验]|[答说讲][对错啱][了咗]?[吗没未]|对不对$|^对吗$|啱唔啱$|答案|几分$|当我.{0,2}(小孩|细路)|把我当.{0,2}孩|幼稚|小孩子?玩的|问这.{0,2}干[什嘛吗]|问嚟做[乜咩]
    - (is this|it's|this is) a test|testing me|(is|was) that (right|wrong|correct)|am i right|did i (get it|pass)|(the|right) answer|not a child|childish|this is (silly|stupid|daft)|why (are|do) you ask(ing)?
  yours:
    - ^那?[你您](自己)?呢$|^[你您](自己)?[也最又都平时]*(喜欢|爱|钟意|中意).{0,6}(什么|啥|哪|吗|咩|乜|边)|^[你您](小时候|细个|多大|几岁|几多岁|结婚|住在?哪|住喺?边)(.{0,6}[吗呢未咩乜]|了?$|.{0,4}什么|[儿里度]$)|^[你您](有没有|有冇|有)(<亲人>)|^[你您][吃食去玩][过了咗].{0,5}[吗没未]$
    - ^(and|what about|how about) (you|yourself)$|^(and )?(what|which)( \w+)? (do|would|did) you (like|prefer|choose|pick|have|play|go for|say)|what's (yours|your favou?rite)|^do you (like|have|eat|play)|^(have you (ever|got)|how old are you|where do you live|are you married)|^how are you

subjects:
  visit:
    - ^(?!.*([不唔没冇上想盼]|希望|要是|如果)).*(明天|后天|听日|礼拜|星期|周末|下个月).*[来嚟][看探]我$
    - (<kin>|(my|our) \w+)('s| is| are) coming (on |this |next |to )?(\w+day|tomorrow|week\w*|see me|visit)
  newborn:
    - ^叫做(.)\1$|^小名叫|(刚|啱啱)[添生][了咗].{0,3}(孙|宝宝|bb)
    - they've (called|named) (her|him)|just had (a|her) baby|a new (baby|grand\w+)
  prize:
    - '[得拿攞获][过了咗到].{0,4}(奖|冠军|第一)'
    - (<i>) (once )?won (a|the|first) (prize|medal|cup|trophy|competition)
  work:
    - 我[开揸干做当教][了咗过][\d二两三四五几十]*[十0].?年
    - i (drove|worked|taught|nursed|ran) .*for [\w-]*(ty|teen|\d\d)[\w-]* years
  making_do:
    - (那会儿|那时候?|以前|嗰阵时?)(哪有|边有)[这呢]|一家[七八九十].?口[挤瞓住]
    - we didn't have much$|we didn't have much of|(six|seven|eight|nine|ten) of us (in|to) (one|two|a) (room|bed)s?
  met:
    - (我俩|我们|我哋).*(认识的|识嘅)
    - we (first )?met (at|in|on|when)
  depends:
    - 得看[跟是情]|看情况|要睇下|睇情况
    - depends
  dislike:
    - 不待见|都唔啱$
    - never been (one for|keen on|fond of)

# Whom a turn names, which is the last group that matched. These keep their case.
names:
  kin:
    - 我的?(<亲人>)(?![的嘅])
    - (?i:\bmy (<kin>)\b(?!'s))
  name:
    - (?:我们家|我哋|[你您](?:是不是|系咪|是))(?!<亲人>)([小阿]\w)|(?:^|，)(?:小名叫|叫做)(\w{2})$|^(?![我你您他她佢]|<亲人>|现在|而家|已经|今[天日])(\w{2,3}?)(?:回来了[吗没]|返咗?嚟未)
    - \b(?:[Mm]y|[Oo]ur|[Hh]as|(?:called|named) (?:her|him)) (?!(?i:<kin>)\b|\w+day|Christmas|Easter|God|Lord)([A-Z][a-z]{1,15})\b(?! [A-Z])
