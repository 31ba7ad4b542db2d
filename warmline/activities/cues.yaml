# How a session reads a speaker's words, with no model. Model-written.
# Each rule is a regular expression, searched for in each clause of the normalized text. A rule with
# no Chinese matches whole words. <name> stands for one of `words`.
words:
  亲人: 妈妈?|爸爸?|爹|娘|母亲|父亲|老伴儿?|老头子?|老太婆|老公|老婆|丈夫|先生|太太|爱人|儿子|女儿|闺女|孩子|孙子?|孙女|哥哥?|姐姐?|弟弟?|妹妹?|家里人|家人|老豆|阿妈|个仔|个女|仔女|细佬|家姐|屋企人
  kin: mum|mummy|mom|mam|mother|dad|daddy|father|parents|husband|wife|son|daughter|children|kids|baby|boy|girl|brother|sister|family|grand\w+
  节: 过年|春节|新年|元旦|元宵|清明|端午|中秋|重阳|冬至|圣诞
  festival: christmas|easter|new year|halloween
  我: 我们?|咱们?|我哋
  i: i|we

grammar:
  # Sounds and courtesies, which are removed before the other rules are tried.
  padding:
    - ^[嗯哦噢喔唉哎呃额啊呀哼哈呵嘿]+|^唔+$|(?<!^[你您][说讲])[啊呀吧啦喇嘛哦噢咯啰喎吖㗎呗]+(?=\??$)|^(那么?|咁)(?=[就好我今不唔])|^请(?!问)|^唔该|^(谢谢|多谢)[你您]?$
    - m+|h+m+|u+[mh]+|er+m?|a+h+|o+h+|ha(ha)*|^well|please|thank you|thanks|dear$|love(?<=, love)|then$
  negation:
    - '[不没唔冇未]|别(?![的人])|讨厌|戒[了咗]|难[吃喝听看食饮]|吃腻|受够|怕[吃喝食饮]|过敏|憎'
    - not|no|never|neither|nor|none|nothing|cannot|\w+n't|hated?|hates|dislike|awful|horrible|disgusting|allergic|anything except|gave (it |that |them )?up|sick of|gone off|(is|was|are|were)( always)? (late|broken|gone|burnt)
  not_negation:
    - (.)[不没唔]\1|有[没冇]有?|不错|唔错|[没冇]错|[没冇]问题|不如|差不多|不得了|少不了|离不开|忘不了|特别|不[但光仅]|唔该|唔紧要|不挑|唔拣择
    - not (too |so )?bad|why not|nothing (like|beats|better)|(can't|cannot) (beat|go wrong)|(don't|wouldn't) mind|no (problem|doubt)|can't resist|not fussy
  # What comes before a phrase that is denied, or is said of someone in a picture.
  denial:
    - '[不没唔冇别](太|很|会|乜病?|啥|什么|觉得|怎么|有|是|系|想|要|用|使|再|算|咁|那么)*$|[他她佢](看着|看起来|看上去|好像|睇落|好似|像是)..?.?$'
    - (not|\w+n't|never|no)( (feel|feeling|really|very|at all|that|too|in|any|want to|a bit|get|be))*$|(he|she|they) (looks?|seems?)( \w+){0,2}$
  # A clause of only these, formulas and the step's own words has no news. Leave out any word that
  # can carry a worry by itself, such as "go", "here" or 走.
  small:
    - 还是|就是|当然|肯定|绝对|今[天日]|应该|可能|大概|好像|好似|反正|其实|真[是系的]|觉得|[这那呢嗰][个样种些啲]|这么|那么|一[个点下样]|有点|比较|[梗一]定?系|始终|可以|(啥|什么|乜)都|知道了?|明白|原来|谢谢|多谢|唔该|姑娘|问题|[聊倾问试]+[天偈下吓看]?|[点我你您的嘅地得了咗着是系就都也又很挺蛮几太最更真好对啱行那这咁个啲些不唔没冇未有吧啊呀啦喇嘛呢哦嗯咯啰喎吖㗎呗啫嘞哈哎唉呵噢嘿哟]
    - i see|i'm afraid|is that (so|right)|i|i'd|i'll|today|i'm|i've|(for|to|ask) me|it|it's|that|that's|this|those|them|they're|the|a|an|one|ones|some|any|and|or|of|to|for|with|so|too|very|quite|really|just|then|now|is|was|be|am|do|does|did|don't|didn't|doesn't|would|wouldn't|will|not|no|yes|never|much|a bit|think|suppose|expect|reckon|guess|say|maybe|perhaps|probably|definitely|always|of course|you know|well|right|ooh|dear|dearie|duck|pet|love$|lass|nurse|indeed|anyway|though|ask|another|question|chat|let's|ta|if you like|at all
  # These are small too, in an answer to a step.
  liking:
    - 喜欢|[钟中]意|爱[吃喝看听玩]?|讨厌|好[吃喝看听玩食饮睇闻]|[选挑拣要]|兴趣|愿意|同意|赞成|不错|唔错
    - like|liked|love|loved|prefer|rather|fancy|enjoy|enjoyed|hate|can't stand|cared? for|keen( on)?|fond|(you )?(can't|cannot) beat|neither|none|either|fussy|agree|not bad|my (thing|cup of tea)
  opinion:
    - '[吃喝看听玩食饮睇]过?|[香靓正棒美]|漂亮|舒服|有意思|得意|可爱|有道理|紧要|要紧|重要|多啲|第一|[两三][个样]|全部?|样样'
    - choose|pick|go (for|with)|have a go|have|take|eat|play|played|watch|favou?rite|best|better|nice|nicer|lovely|good|grand|pretty|beautiful|smashing|fine|all right|every time|any day|has to be|got to be|sounds?|looks?|both|all (two|three|four)|all|true
  what_is:
    - (是|系)(什么|啥|咩|乜)|(什么|啥|咩|乜)[是系叫]
    - what('s| is| are| does)
  where_is:
    - 在哪|喺边
    - where('s)?
  unable:
    - '[不唔][到了动郁见]|不[让能准]|唔[畀准]|[咬嚼吃食][不唔][得下落]|[没冇]牙|不行了'
    - can't|cannot|not allowed|never had|won't let
  chewing:
    - '[咬嚼][不唔](动|到|郁|开)|[没冇]有?牙|牙口?[不唔]好'
    - can't (chew|bite)|no teeth|(not|n't) got (the|any|my) teeth
  walking:
    - 走不[动了]|行唔[到郁]|腿脚不
    - can't (walk|get about|get around)|legs (have gone|don't work|won't)
  # With a picture showing, a question that has one of these is about it.
  pointing:
    - ^[这那呢嗰](?![儿里度么会阵时]|.?[天日]).{0,4}([是系]|能[吃不]|[给畀]我|食得)|(谁|边个)(的|嘅|送|画|放|摆)|^[个啲].{1,3}系边个$|^它
    - ^(is|are|was|were) (that|those|these|they|this(?! (morning|afternoon|evening|place)))|^(who|what|can|may|shall) .*(those|these|them|that|this)( here| there| for)?$|^whose|^(does|will) (it|he) bite|^is it (real|mine|ours)
  # An ailment that comes with one of these only says what a thing is for.
  remedy:
    - 靠[佢它]|[搽擦抹].{0,4}就好|管用|最灵|能治|医[到得好]
    - good for|swear by|cures?|the thing for|see(s)? off
  # A death that comes with one of these was news, and no bereavement.
  public:
    - 全国|全世界|[成全]个?(香港|城)|报纸|新闻
    - the whole (country|world|nation)|on the news|in the papers
  speaker:
    - '[我俺]'
    - i|i'\w+|me|my|we|we'\w+|us|our|mine
  listener:
    - '[你您]'
    - you|you'\w+|your
  # A few words against a step, or against the theme in answer to the greeting.
  never_did:
    - '[没冇未]有?.{1,2}过|^我?都?(不认识|唔识佢哋?)$'
    - never (did|been|tried|played|have|saw|went|heard)|^(i )?don't know (them|those|any of (them|those))$
  gave_up:
    - 戒[了咗]
    - gave (it |that |them )?up
  not_keen:
    - '[不唔](太|怎么|系[几好]|大)?(爱|喜欢|[钟中]意|在行|感兴趣)|[没冇](什么|啥|乜)?兴趣'
    - not much of an?|(not|never been|never was) (much of )?(a )?one for|not (really )?my (thing|line)|not (keen|interested)|never (liked|cared for)|don't (much )?(like|care for)
  # After an invitation to talk, this hands the talking back.
  your_turn:
    - ^(好|行|那|咁)*[你您][说讲][吧啦呀啊]$
    - ^(go on|go ahead|you tell me)$
  # After a wish that only a person can meet, this presses for it.
  urging:
    - ^(那|咁)?[你您]?(就|快点?|快啲|赶紧)*(帮我)?(打|叫|拿|攞|倒)(一?下)?$|^快[点啲]$
    - ^(go on|go ahead|do it|hurry up|(ring|call|phone|fetch|get) (it|him|her|them))$
  disowning:
    - (不是|唔系)我[的嘅个件对]
    - (not|isn't|aren't) (my|our|mine|ours)
  # In a step's question.
  make_believe:
    - 想[象像]|假[如设装]
    - imagin\w+|pretend|suppose
  food:
    - '[吃菜饭汤餸味茶]|食(?!指)|点心|零嘴|豆浆|白粥|胃口'
    - food|eat|meals?|cooking|taste|soup|puddings?|main course|sweet shop|cakes?|bread|apple
  dishes:
    - 主食|拿手菜|零[嘴食]|点心|叉烧包
    - main course|sweet shop|toffee
  visiting:
    - 回家看看|返嚟饮汤|打电话|客人|[请约].{1,2}(吃饭|饮茶)|热热闹闹
    - keeping in touch|visitor|people for tea|noisy table
  cheer:
    - 福气|高兴|开心|甜得像
    - happy|happiness|cheer us|laughter
  writing:
    - 写[一信张]|看报|睇报纸|老(法子|方法)
    - from the paper|the book
  asks_liking:
    - 喜欢吗|爱.吗|[钟中]唔[钟中]意
  asks_leave:
    - ^好吗|看好吗|好唔好$|想[不唔]想|想试|愿意
  # With a trouble, this is alarm and no request for the time.
  late:
    - 咁夜|这么晚|天都?[快要]?黑|天黑
    - (that|so|getting) late|is that the time|(it's|getting) dark|(back|here|home) by now
  # With a request to say it again.
  louder:
    - 大声|大点声
    - speak up|louder
  unseen:
    - '[看睇]|[这那呢嗰].{0,3}[是系]'
    - see|what's (that|this)|what are
  someone:
    - '[他她佢]'
    - he|she|he's|she's|him|her
  present:
    - 现在|如今|而家|今[天日]|刚才?|头先|啱啱|昨|[寻琴][日晚]|这[儿里]|呢度|有人
    - (someone|somebody)('s)?|now|today|tonight|yesterday|last night|this morning|here|these days
  all:
    - 都[好要想]|都(喜欢|[钟中]意|爱|不错|唔错)|全部|样样|[两三][个样]都
    - both|all (three|four)|all of (them|those)|them all|they're all|the lot
  # A few words with one of these are an answer that the step did not list.
  preference:
    - ^我?(还是|就|都系)?[最更比较]*(喜欢|爱[吃喝看听玩]|[钟中]意)(?![你您回返])|^我[选挑拣](?![了咗])|^我[饮食睇听]开
    - ^i (quite |really |much |do |always )*(liked?|loved?|prefer(red)?)|^i'(d|ll) (choose|pick|go for|say|put|send|call)|favou?rite
  personal:
    - <亲人>|[他她佢]|那时候?|那会儿|小时候|以前|从前|当年|年轻|嗰[阵时]|细个|后生嗰|旧时
    - (my|our) (<kin>)|mum|dad|he|she|used to|when (i|we) (was|were)|years ago|in my day|i remember
  past:
    - 那时候?|那会儿|那[年阵]|小时候|以前|从前|当年|早年|过去|年轻|后来|有一[回次年]|嗰[阵时年]|细个|后生嗰|旧时|旧阵|[\d十]几?岁|[\d十几]多?年
    - used to|when (i|we) (was|were)|(i|we|they|it|there) (was|were)|(we|he|my \w+) (never |always |once )?(had|went|did|got|made|kept|won|\w+ed)|(we|he|she)'d|years|once|in my day|those days|back then|as a (girl|boy|lad|child)
  asking:
    - \?$|[吗咩][啊呀]?$|该.{1,3}了吧$|[了过咗].{0,3}(没有?|未)[啊呀]?$|^(请问|为什么|为啥|点解)|^我([的个件对副把张啲].{1,4}|[鞋衫包])呢$|(怎么|咋|点解)[还仲][不没唔未]|^(这[儿里]?|呢度|今[天日年])(是不是|系咪)|(什么时候|几时|几点|在哪[儿里]?|喺边度?|怎么办|点算)[^,]{0,4}$(?<![都也].)(?<![都也]..)
    # Speech recognisers often leave out the question mark.
    - ^(?!.*([不唔](知|记得|晓得|管|论|理)|[没冇](什么|啥|乜|咩|人)|谁[说知叫让]|哪[有像能怕]|边有|那么|[都也就]|[知晓]道|[说问话讲想教][我他她佢]))(.{0,8}(是谁|系边个|哪[儿里]|边度|啥时候|干[啥嘛]|做[乜咩]|为啥|点解).{0,5}|.{0,6}(什么|啥|乜嘢|咩嘢?)(嚟[嘅㗎]?|东西|意思)?[啊呀]?|.{0,6}(是不是|系咪|有冇|有没有|使唔使|要不要|能不能|可唔可以).{1,8})$
    - ^(现在|而家|这|呢个)?[是系].{1,4}(还是|定系?).{1,5}$|^.{0,3}几(路|点|号)(?!.*[就都])|^它.{1,4}不$|怎么走[啊呀]?$|点[去行][啊呀]?$
    - ^(who|what|where|when|why|how)('s| is| are| do| does| did| will| can| time)|^(can|could|will|would|do|did|are|have) you|^(is|are|was|has|have|do|am|can) (it|there|this|that|they|we|anyone|anybody|i)(?= )
  # These end a statement, and expect no answer.
  tag:
    - ^[你您](信[不唔]信|知不知道)\?$|[那哪]能.{1,3}吗?\?$|还[叫算].{1,4}吗\?$|^(谁不|边个唔|还用[说问]|仲使[问讲]).{0,4}\?$
    - ^(不然|要不然|如果唔系|唔系嘅话)(?!.*(怎么办|咋办|点算)).{0,4}(怎么|咋|哪|点|边).*\?$
    - ^((how|why) else|(who|what|where) else (would|could)|what could be (better|nicer)).*\?$
    - ^(who (doesn't|wouldn't)|what's not to|what else|is that (so|right)).{0,12}\?$
    - ^[你您](说|话)(.{1,2})[不唔]..?[啊呀]?\?$|^[你您](猜|估下?|想想|谂下|别说|看|睇)\?$
    - ^(can|would) you (believe|imagine|credit)( it| that)?\?$|^(do )?you know what\?$|^(mind you|i tell you)\?$
    - ^([你您](知道|说是|猜怎么着|信|晓得)[吗不吧]?|[你您]知唔知|是[吧不吗]|是不是|对[吧不]|系咪|系嘛|系咩)[啊呀]?\?$
    - ^((is|was|are|were|do|did|does|would|could|have|can)(n't)? (it|he|she|they|we|you|there|i)|you know|you see|eh|right|really|see)\?$

replies:
  stop:
    - ^(<我>)?(想|要|先|就|还是|可以|能不能)*(停|停止|停下来?|停一?下|停低|结束|退出|打住|收工)[了先吗]?$|^够[了钟]$|^够$
    - (不[想要再]|别|唔想?|唔好)再?(玩|聊|倾|继续|参加)(落去|下去)?[了住]?$|不(玩|聊|继续|参加)了$|(不想?|不要|别)再?(说|做|问|讲|答)(下去)?了$|(唔好|咪|别)再?(问|烦|吵)我?[了住]?$|^(<我>)?唔[讲做]$
    - 到(这[儿里]?|此|呢度)(为止|就好|先)?了?$(?<![来搬]到这)(?<![来搬]到这.)(?<![来搬]到这..)|^今[天日]就(这样|咁先?)$|^(那|好)?(再见|拜拜|晚安|早唞)了?$|(下次|改天|明天|第日|听日|迟啲)再[聊说玩倾讲]|(^|我.?.?)[想要]去?(休息|睡觉|瞓觉|歇)(一?[会下]儿?|歇)?了?$|让我(一个人|静|清静)|^(走开|滚|闭嘴|收声|咪嘈|别吵|[你您]?烦不烦)|(想|要)(停|结束)(下来)?了?$
    - ^(just |let's |can we |could we |shall we |you can )?(stop|finish|quit|exit|end)( (it|this|that|now|here|there|talking|asking( me)?( questions)?|for (now|today)|the session))*$
    - (<i>)('d| would)? (want|wish|like|need|rather)( to)? (stop|finish|rest|sleep|lie down|go to (bed|sleep))( (it|this|now|here|there|for (now|today)))*$
    - ^(that's|that is|that'll be) (quite )?(enough|all for (now|today))( for (now|today|one day))?$|^enough( now| for today)?$|(i've )?(talked|said) enough$|had enough( of this| now| for today)?$|^no more( questions| now| today)?$|^i'm (done|finished)( now| for today)?$|call it a day
    - (don't|do not) want to (do (this|it|any more)|play|talk|go on with this|continue|carry on)( any ?more| now| today)?$|leave me (alone|be)|^(can|may) i (go|leave)( now)?$|^go away|^shut up|(piss|fuck|bugger|clear) off|^(ok |okay )?(goodbye|good bye|bye|bye bye|bye-bye|good ?night|cheerio)( now| for now)?$
  go_on:
    - ^(好|行|那|咁)*(<我>|[你您])?(就|想|要|可以)?(继续|接着[来聊玩做说讲问]?|往下[走说聊问讲]?|跟住系?[咩乜呢]|[不别]要?停|唔好停)[说讲问]?了?$|^(好|行|那|咁)*([你您](接着|继续|再|即管|尽管)?|再)?问(下去|落去)?$|^(好|行|那|咁)*[你您][说讲][吧啦呀啊]$
    - ^((yes|ok|okay|all right) )?(let's |we can |you can |you |do |shall we |can we |i want to |i'd like to |i'm ready to )?(go on|go ahead|carry on|continue|keep going|ask away|fire away|ask me another( one)?)( then)?( now| love| dear)?$|^don't stop$
  skip:
    - ^(好|那|咁)*(下一[个题步条](问题)?(是啥|是什么|系咩)?|换一?个(话题|题目)?|跳过|[讲倾]第二样|[说聊]点?别的|还有(什么|啥)问题|仲有咩问)了?$
    - ^(let's |shall we |can we )?move on$|^(what's (the )?next|next|skip|skip it|pass|something else|what else( have you got)?)( one| question)?$
  # The end of a story.
  closing:
    - ^(反正|大概|差唔多)?就(是|系)?(这样|这些|这么[多些]|这么回事|咁多?|咁样)了?$|^(没了|没别的了|冇啦|冇嘢|没什么|没啥|冇乜)(好?[说讲]的?)?了?$|^[说讲][完远]了?$|^都过去了$|^不说这个了$
    - ^that's (all|it|about it|all there is( to it)?|the story)( really)?$|^nothing (more|else|much|to tell)( really)?$|^there (you|we) (are|go)$|^(anyway|never mind|listen to me going on)$
  # With a yes to the greeting.
  eager:
    - 闲得慌|闲着|得闲|[没冇]事[干做]|冇嘢做|(爱|喜欢|[钟中]意).{0,3}(唠|聊|倾|吹水)
    - nothing (else )?(on|to do)|(nobody|no one)('s| has) been in|(love|like|enjoy|do with) a (good )?(chat|natter)
  # In answer to the greeting, with or without one.
  keen:
    - 啱晒?我|正合我|我最?(拿手|在行)|问对人|问啱人|[揾搵找](对|啱)人
    - right up my street|my favou?rite (subject|thing)|don't get me started|plenty of opinions|come to the right
  searching:
    - 叫(啥|什么)来着|叫[咩乜]呢|[到在]嘴边
    - thingy|thingum\w+|whatsit|what's (it called|the word)|tip of my tongue
  first:
    - ^(就|要)?[第头]一[个样]$
    - ^the first( one)?$
  again:
    - 再[说讲念读](一[遍次]|多次)|讲多次|[没不][听看]清|听不[清见到]|看不[清见到]|[听睇]唔[清到见]|大声[点啲一]|^(喂+|[你您]?还?在吗|有人吗)$|^[你您]?(刚才?|头先)?[说讲]的?(什么|啥|咩|乜嘢?)(话|来着)?$|^(什么|啥|咩话?|乜话|吓)$|^[这那呢嗰][个些啲]?画?的?[是系](什么|啥|咩|乜)嘢?嚟?[嘅㗎]?$
    - ^(pardon|pardon me|what|what's (that|this)|what are (those|they)|eh|sorry what|come again|are you( still)? there)$|say (that|it) again|repeat (that|it)|what did you say|what was (that|the question)|(can't|cannot|didn't|couldn't) (quite )?(hear|catch|see)( (you|that|it|the picture|very well))*$|speak up
  "yes":
    - ^((好[的啊呀啦]?)+|要得|也[好行]|(行[啊]?)+|(得啦?)+|可以|(对[的啊呀]?)+|(是[的啊呀]?)+|(系呀?)+|得|要|想|愿意|当然|[没冇]问题|[没冇]错|成|中|来|嚟|开始|我?(愿意|想)?(试试看?|试下|聊聊|倾下)|[你您][说讲][吧啦呀啊]?|(来吧)+来|(好|行)*(都?听[你您]的|[你您](说[了得]|讲得)[算对啱])|啱|有|[你您]好|早晨|早上好)了?$|^我?也?[很挺好几蛮]?(喜欢|钟意|中意|愿意|不错|唔错)的?$|^[很挺几蛮]好的?$|^[都也]?(还(行|好|可以|不错)|几好|过得去)$
    - ^(yes|yeah|yep|aye|ok|okay|all right|alright|sure|of course|certainly|why not)|^(fine|good|(lovely ?)+|(that's )?right|(go on|if you say so|whatever you say|very well)( then)?( dear| love)?|(i'm )?ready|go ahead|i'd be (glad|happy) to|if you like|i'll (try|have a go)|hello|hi|good (morning|afternoon|evening)|(i )?suppose( so)?|if (you want|i must)|i think so|i (do|would|will|did)|it (does|is|would)|i'd (like|love) (that|to)|(that )?sounds (nice|good|lovely|fun|fine|great)|let's( (start|begin|try|do it))?)$
  "no":
    - ^我?(今天|现在|而家|今日)?(先|还|也|都)?(不+|不要|不用|不想|不行|不好|不是|不对|不必|没有?|不愿意|不太?喜欢|不太想|不怎么|唔系几|唔|唔好|唔要|唔使|唔想|唔系|唔得|唔制|冇|唔系?好?[钟中]意)[了住]?$|^算[了数]?$|^再?等(等|一[下会阵]儿?|阵先?)$|^未得住?$|^我?[不唔]想[说讲答]$
    - ^(no|nope|nah|not (now|yet|today|really|just now|just yet|for me|much)|(no )?(i'd )?rather not( say)?|i (don't|do not)( want to( say| answer)?| think so)?|later|maybe later|wait|in a minute)$

# Why a turn gives no answer. Here and below, the first that matches is answered
# with the line of the same name in lines.yaml.
stuck:
  no_preference:
    - 随便|(啥|什么|乜|哪个|边样)?(都行|都可以|都得|都系?一样啫?)$|^都[系是](咁|那样)$|^都差[不唔]多$|^([你您](来?定|[挑拣]|话点就点|说(哪个|啥|什么)就.{1,3}|看着办|话[事点].*)|随[你您])$|是但|求其|[冇无]所谓
    - (don't|do not) (really )?(mind|care)$|not (bothered|fussed)|makes no (odds|difference)|doesn't matter|all the same( to me)?$|up to you|^(whatever|whichever|you (choose|pick|decide)|either|anything)$
  lukewarm:
    - ^(一般般?|马马虎虎|凑合|麻麻[地哋]?)$
    - ^(so[- ]so|middling|fair to middling)$
  forgotten:
    - (不记得|唔记得|忘[了记])(?!.{5}|.?[我你您他她佢药])|想不起来?|记不[得起清住]来?|[谂记]唔起|^(多少年|好多年|好耐之?)前[的嘅]事了?$|^(太久|太耐|咁耐)了?$
    - (don't|do not|can't|cannot|couldn't) (really )?(remember|recall)(?! (where|who|why|how|my|you|anyone|what to do))|forg[eo]t(ten)?(?! (my|to|where|who))|^(it was |it's )?(all )?(a|so|too|such a) long (time )?ago$
  daunted:
    - '[弄做]不来|唔识(呢啲|[做玩讲])|不会[做玩]?了?$|唔识$|太难|好难$|^我?(哪儿?|边度?)(会|懂|识).{0,5}$'
    - too (hard|difficult)|^(how would|what do) i know.*|(no good|not good|no use|useless|hopeless) at( \w+){0,2}
  unsure:
    - ((?<!知)不知道|(?<!知)唔知|不晓得)(?!.{5}|.?[我你您他她佢药])|不清楚|不确定|说不[好上清准出来]来?|想不[出到]来?|不懂了?$|不明白|[没不]听懂|听不懂|什么意思|唔清楚|唔肯定|[谂记讲]唔[到出上]|唔明|^(差不多|可能|也许|或者)$
    - (don't|do not) (really )?(know|understand)(?! (where|who|why|how|my|you|anyone|what to do))|dunno|not (too |really |quite )?sure|no idea|(can't|cannot|couldn't) (really )?(think|say|tell|decide)(?! (where|who|my))|what do you mean|^(maybe|perhaps|idk)$

troubles:
  ring:
    - 我[想要].{0,5}打个?电话|^[你您]?能?(帮我)?给我?(<亲人>)打个电话|(帮|同)我打个?电话
    - (can i|could i|may i|i want to|i must|i need to) (call|ring|phone|telephone) (my|home|him|her|<kin>)
  unwanted:
    - '(是不是|系咪)?[不唔](要|爱|疼|锡|管|理)我了?[吗咩]?$|把我.?[忘扔丢]|唔记得咗?我|嫌弃?我'
    - (doesn't|don't) (\w+ ){0,2}(want|love) me( any ?more)?$|forgotten (about )?me|(abandoned|dumped) me
  unfound:
    - (<亲人>|[他她佢]).{0,3}(找不[到着]我[了的]?$|[揾搵](唔到我|我唔到)$|[不唔]知道?我(在[哪这]|喺[边呢]))
    - (<kin>|he|she|they) (won't|can't|doesn't|don't) (know where (i am|to find me)|(be able to )?find me)
  waiting:
    - (<亲人>|[他她佢]).{0,8}((怎么|咋|点解)[还仲]?|[还仲])[不没唔未](见人|[来回嚟返到])|(<亲人>|[他她佢]).{0,3}(说好?了?|话).{0,6}[来嚟]接我|我[在喺]?.{0,3}等[着紧]?我?[的个]?(<亲人>)|等了.{1,4}[还也都][不没]
    - (<kin>|he|she)('s| is| are) (ever so |very |so |never this )?late|(<kin>|he|she) (still )?(hasn't|haven't|has not) (come|been|turned up|got)|(<kin>|he|she) (should|ought to) (be|have been) (here|back|home)|(<kin>|he|she) (said|promised) (he|she|they)'d (be here|be back|come|fetch|collect|pick)|i'm (waiting|watching|looking out) for (my )?(<kin>)|(<kin>|he|she)('s| is) (usually|always|normally) (back|here|home) by|what's keeping|(when|what time)('s| is) (my )?(<kin>) coming
  seek:
    - (<亲人>).{0,4}(在哪|去哪|哪[儿里]?去了|喺边|去咗边|什么时候[来回]|几时[嚟返]|(怎么|咋)还?[不没][来回]|点解.?[唔未][嚟返]|会?来[吗不]|来了[吗没]|来接我[吗不]|嚟唔嚟|嚟咗未|还在吗|还活着|仲喺唔喺度|是不是.?(死|不在|走)|系咪.?[死走])|^我?[的个]?(<亲人>)呢$|(要|想|在|去|帮我)[找揾搵等](我的?|我个)?(<亲人>)|(见到?|看见|看到)我的?(<亲人>)了?[吗没未]|有冇见[到过]我|回来了[吗没]|返咗?嚟未|^[他她佢](是不是|系咪)死|我要我的?(<亲人>)
    - where('s| is| are| has| have| did)? (my|our) (<kin>)|where's (<kin>)|(when|why) (is|are|will|does|isn't|hasn't|doesn't|won't) (my )?(<kin>)|^(is|are|has) (my (<kin>)|he|she) (\w+ )?(coming|here|dead|alive|died|come|been)|^is (?!it|lunch|dinner|tea|the)\w+ (here|coming|about)$|(<kin>)('s| is) coming (for|to fetch) me|^has \w+ (been in|come (home|back))|(have you seen|i want|i need|looking for|waiting for|find) my (<kin>)
  grief:
    - (老家|乡下).{0,2}[没冇][有晒]?人了?$|去世|过世|过[咗]?身|离世|病逝|葬礼|(<亲人>|[他她佢]|朋友).{0,5}(不在了|唔喺度[喇啦]?$|走了[\d一二两三四五六七八九十几好多半]|走得早|走了?[以之]?后|走咗|死咗|死得早)|(<亲人>|[他她佢]|朋友)(前年|去年|旧年|今年|..?月|[都也早就已经])*(走了$|死了|没了|[走没]的$|去咗$)
    - passed (away|on)|(?<!who's )died|dead(?! (easy|good|simple|right))|funeral|widow(ed|er)?|(lost|buried) my (<kin>|friend)|late (husband|wife)|(he|she|they|<kin>)('s|'re| is| are| has)( all)? gone( now)?$|(he|she) went last \w+$|was killed|no longer with us|(nobody|no one)('s| is)? left( there| now)*$
  home:
    - (想|要|得|该|让我|送我|带我|能|可以|几时|畀我)(现在|马上|赶紧)?(回家|回去|返屋企|返归|返去$|离开)|想家|不喜欢这[儿里]|唔[钟中]意呢度|这[儿里]?不是我的?家|唔系我屋企|不想[待住呆]在?这|唔想[住留]?喺呢度
    - (want to|wanna|need to|have to|got to|must|like to|can i|let me|should|time to|when (am i|do i)) (be )?(go|get|going|getting)( back)? home|take me home|(not|isn't) my (home|house)|homesick|(get|let) me out|(want|need) to (leave|get out)$|rather be (at )?home|don't (belong|live|like it) here
  leave:
    - 我(要|得|该|想)走了?$
    - ^i('d| have|'ve)? (want to|must|have to|got to|ought to|better) (go|be going|be off|get going)( now)?$
  duty:
    - (我[还得要该]+|我必须|我仲要|该|够钟|我赶[住着])(赶紧|马上|快啲|赶住)?[去回返]*(上班|返工|开工|接.{0,3}(孩子|儿子|女儿|放学|仔|女|孙)|做饭|煮饭|喂[猪鸡])|(上班|返工).{0,2}迟到|(<亲人>|仔女|细路|他们|佢哋).{0,3}(等[着紧]?我|等急|[快就]?要?放学)
    - i('ve| have)? (must|need to|have to|got to|should) (go and |go to |get to |be at |go )?(work|(pick up|fetch|collect|feed|meet) (the|my) \w+|(get|make|cook|put) (the|his|their) (tea|dinner|supper))|(i'm|i'll be|i am) late|(<kin>) (will be|are|is) (waiting|home soon|wondering)|(he|she|they)'ll be (waiting|wondering|worried)
  taken:
    - 偷[了咗走我]|被偷|[畀俾]人偷|(拿|攞)[了咗走]+我|[畀俾被让叫]人(搞乱|翻|弄乱|抄|动过|郁过)|[动郁翻]过?我[的啲]?(东西|嘢)
    - stole|stolen|stealing|thief|(('s|has|have|'ve) taken|(someone|somebody) took|pinched) my (?!time|turn|fancy|pills|tablets)\w+|(been|gone|going|went) through my|(someone|somebody)('s| has) (taken|had) (it|them|my)
  lost:
    - 不见了|唔见咗|丢了|找不[到着]我|[揾搵]唔到我|^我[的个件对副把张啲].{1,4}呢$|^我[鞋衫包]呢$|我的?[个副]?(钱包|银包|眼镜|钥匙|锁匙|存折|假牙|钱)(呢$|明明|.?在?哪|.?[喺去]咗?边)
    - (can't find|i've lost|have you seen|where's|where is|where are|where did i put|who's got) my (?!time|turn|fancy)\w+|(is|are|gone) missing|(moved|moving|hiding) my (things|stuff)|(someone|somebody)('s| has) moved (it|them)|^my (purse|wallet|handbag|glasses) (was|were) (on|in|here|there|just)
  not_mine:
    - ^[这呢那嗰].{0,6}(不是我的|唔系我[嘅个件对])(.?[衣衫鞋裤包]服?|东西|嘢)?$|(别人|人哋)[的嘅](衣|衫|鞋)
    - (this|that|these|those|it)( \w+)?('s not| is not| are not| isn't| aren't) (mine|my (\w+ )?(cardigan|coat|jumper|dress|shirt|trousers|clothes|shoes|slippers|glasses|teeth|bag|handbag|stick|things))|someone else's (clothes|things)
  strange:
    - (有人|有个人|有个男|有个女).{0,6}(盯着|跟着|害我|监视|望住|跟住|床[底下边]|窗外|墙角|站在)|下毒|落毒|有鬼
    - (someone|somebody|a man|a woman|people|they)('s|'re| is| are)? (in my room|under (my|the) bed|watching me|following me|after me|at the window|in the corner)|poison\w*|smell (of )?(burning|smoke|gas)
  pain:
    - (?<![心最很好])[疼痛](?![爱快我他她孩人])|[很好][疼痛](?![爱快我他她孩人])|不舒服|唔舒服|头晕|恶心|发麻|[手脚腿][抖震]|(腰|腿|脚|肩|膊头|胳膊|手|背).{0,2}[酸麻]
    - hurts?|hurting|aches?|aching|\w+ache|pain|painful|(are|is|i'm) (so |very |too )?stiff|too tight|(hands?|legs?) (shakes?|trembles?|are shaky)|sore|unwell|dizzy|poorly|arthritis|feel(ing)? (sick|ill)|(don't feel|not feeling|i'm not) (very |too )?well
  appetite:
    - '[没冇]有?(什么|乜)?胃口|[吃食].{0,4}[没冇]有?味|吃不下|食唔落|不想吃(饭|东西)|唔想食[饭嘢]'
    - (no|lost my|not much) appetite|off my food|nothing tastes|can't taste|don't (feel like eating|eat much)
  thirsty:
    - 我[很好有点]*(渴|口渴|颈渴)了?$|^好?[口颈]渴|[想要][喝饮][点杯口啖]?水$
    - i('m| am) (ever so |so |very |a bit )?(thirsty|gasping|parched)|(need|want) a drink of water
  need:
    - ^(救命|帮帮我|来人)|(想|要|得).{0,2}(厕所|洗手间|小便|大便|解手|屙)|尿[了裤急]|急尿|^[好真很]?[冷冻]$|我[很好有点]*([饿冷]|肚饿|冻)了?$|^[你您]?(能|可唔可以)?(帮|替|给|同)我.{0,4}(电话|叫|拿|倒|攞|开[门窗灯]|关)(?!.*了)|[吃食]过?[了咗]?药了?[吗没未]|[该没未要][吃食]药|我的药|我啲药
    - (need|want|where's|where is) (the |a |to go to the |to use the )?(toilet|loo|lavatory|bathroom|wee|nurse|doctor)|i('m| am) (ever so |so |very |a bit )?(hungry|cold|wet|freezing)|(can|could|will|would) you (call|ring|phone|fetch|get|bring|open|shut)|(need|want|for|n't had|i had|forgot(ten)?) my (pills|tablets|medicine)|^help( me)?$|i need help
  dread:
    - (<亲人>|[他她佢]|老师).{0,3}[会要该][闹骂嬲]|(<亲人>|[他她佢]|老师).{0,3}[会要该](生气|发火|怪我)|[会要怕惊](挨[骂说]|[畀俾]人闹)
    - (\w+'ll|will) (be (ever so |so )?(cross|angry|furious)|tell me off|(be|get) (in|into) trouble|get told off)
  afraid:
    - 害怕|(?<!啥)[好很真]怕(?![冷热辣酸冻吵])|我怕$|好惊(?![讶喜])|我惊$|我[怕惊]([他她佢]|荡失|迷路|走丢|[跌摔])|担心|心慌|不踏实|发愁|紧张|吓[死坏]
    - (?<!i'm )afraid|i'm afraid( of|$)|scared|frightened|terrified|worried|worry|worrying|anxious|nervous
  lonely:
    - 孤[单独零]|寂寞|[没冇]有?人.{0,2}(看我|理我|陪我|管我|探我|要我|跟我|同我)|[不唔][来嚟][看探睇]我|(好久|好耐|一直|都)[没冇不唔][来嚟]了?$|[没冇]有?人([来嚟了]|打[畀俾]我|给我打电话|[找揾搵]我)$|想念|挂住|[很好真]?想(我的?)?(<亲人>|[他她]们?)了?$
    - lonely|(all|so|feel|i'm) alone|(nobody|no one)('s| has) been (in|to see)|(nobody|no one|no-one|never) (ever )?(comes?|visits?|cares|rings|calls|talks)|i (do |still |really )?miss (him|her|them|my|home)
  ashamed:
    - 我.{0,4}(没用|冇用|不中用|[笨蠢傻]|糊涂|累赘|负担)|脑[子筋].{0,3}(不行|不好|坏|唔得)|记性.{0,2}(不好|差|不行|唔好)|[老人]了?[就都]?(没用|不中用|冇用)|什么都(不会|做不|记不)|乜都唔(识|记得)
    - i('m| am| feel)( (so|such|just|a|an|too|old|getting|being))* (stupid|useless|thick|daft|silly|burden|nuisance|fool|hopeless|no good|no use)(?! at)|my (memory|mind|brain|head)('s| is| has)? (going|gone|bad|terrible|not)|can't (do|remember) anything
  sad:
    - 难过|伤心|难受|想哭|[刚又].{0,3}哭了|想喊|[不唔]开心|不高兴|心情.?[不唔]好|心情.?差|没意思$|冇意思$|没劲(?!儿)|[没冇](什么|啥|乜嘢?)好?(高兴|开心)|提不起[劲精]|冇乜?心机|没心情|冇心情|心里.{0,2}[烦苦闷堵]|好闷|^我(今[天日])?(不太好|唔系几好)$
    - sad|unhappy|miserable|depressed|upset|crying|cry|fed up|feel(ing)? (so |very |a bit )?(low|down|awful|terrible|rotten|blue)|a bit (flat|low|down)$|what's the point|nothing (does|cheers me)|^(i'm )?not (so|too|very) good( today)?$|bad day
  angry:
    - 生气|气死|烦死|[好真很]烦|好嬲|激气|吵架|嗌交|骂我|闹我|欺负|虾我
    - angry|furious|annoyed|i'm cross|shout(ed|s)? at me|(rude|nasty|unkind|horrible) to me|had a row|bullied
  unheard:
    - '[你您].{0,2}([没不唔冇](在|有)?听|听[不唔][懂明])|我[刚都不是]+[说讲]过了|[别唔好]+学我|[你您].{0,2}[笨蠢傻]|答非所问'
    - you('re| are)? (not|don't|never) listen\w*|i('ve)? (just|already) (told you|said)|(stop|why do you keep) (repeating|copying)|you('re| are)? (a |so )?(stupid|daft|useless|idiot)
  reluctant:
    - 懒得(说话|动|聊)|[也都][不唔]想[动郁]$|费事(讲嘢|郁|倾)|不想说话|唔想讲嘢
    - can't be bothered|not in the mood|don't feel like (it|talking)
  sleepless:
    - 没睡好|睡不[着好]|瞓唔[着到]|瞓得唔好|失眠
    - (can't|couldn't|didn't|don't|never|hardly) (sleep|slept)|(lie|lay|been) awake
  tired:
    - 我.{0,3}[累困攰]|^[有点好很太真啲]*[累困攰乏]了?$|眼瞓|没精神|冇精神
    - (i'm|i am|feel|feeling|getting)( (so|very|a bit|too|a little|rather))* (tired|sleepy|weary|worn out|exhausted)|^(so |very |too )?(tired|sleepy)$

questions:
  mistaken:
    - '[你您](是不是|系咪|是|系)((我们家?|我哋|我的?|我个)?(<亲人>|[小阿].)|(我们家?|我哋)..+)吗?$'
    - (are you|is that( you)?) my (<kin>)|(are you|is that you) our \w+
  drawing:
    - ^[这那呢嗰她他佢][个位只幅张]?(人|画[的上]?)?(是|系)(谁|边个|哪[儿里]|边度|不是我|咪我|我.{1,5}[吗咩]$|(我|咱们).{1,6}$)|^[这那呢嗰][个间条只座].{0,3}(?<![不唔])[是系](我|咱们)(?![最钟中喜爱])|^[部个只架间].{1,4}系我.{1,3}嘅$|^[这那呢嗰].?(不就?是|咪系).{1,4}[街路村]
    - ^(who's|who is|who are|whose is) (that|she|he|they|the (lady|man))( \w+)?$|^(is (that|this|she|he)|are (they|those)) (my|our|me|mine)|^that's (our|my) (?!fav|choice|sort|kind|cup|pick|answer|one|vote|lucky)\w+|^(that's|that is|this is|is (that|this)) (?!a |the )(\w+ ){1,2}(street|road|lane|square|park|beach|bay|farm)$
  like_this:
    - ^(是不是|系咪|是)?(这样|咁样?)(做|动|郁)?[吗咩]?$(?<=[吗咩样])|^系咪咁样?$
    - ^like (this|that|so)$|am i doing it (right|properly)
  price:
    - ^.{0,4}(多少|几多?)钱
    - ^how much (is|are|does|do|will)
  pretend:
    - (要不要|使唔使|用不用)[给畀花交收]?钱|[要用][给畀花交收]?钱[吗咩不]|(哪儿?|边度)[也都][不唔]想去|[不唔]想出[门去街]|我[没冇]带(钱|银包)|^(咱们|我们|我哋)(现在|而家|这就|这是)?(要|就)?.{0,2}(去|出发|出门).{0,3}[吗咩哪边]|^去(哪儿?|边度?)$|^(是不是|系咪)要?(出门|出街|去)|[给畀]我[吃喝食饮]?[的嘅㗎][吗咩]
    - (have|need|got) to pay|don't want to go (out|anywhere)|(haven't|not) (got|brought) (any|my) (money|purse)|no money (on|with) me|^are we (going|having)|^(do|will|shall) i (need|get) my coat|^is (it|that) for me$
  request:
    - ^(那就|那|咁)?(给我[来盛倒]|来一?[碗杯个份]|[畀俾]我一?[碗杯个件]|斟杯)|有得[食饮].{0,3}[咩吗未]|^(是不是|系咪)有.{1,3}[吃喝食饮]|^(茶|饭|汤|点心)[在喺](哪|边)
    - (one|two|no) sugars?|(can|could|may) i have (a|some|one)|i'd (like|love) (a cup|(some|one)( now)?$)|not too (hot|much)$|^i'll have (mine|it) (now|here)|^where('s| is) the (tea|cake|soup)$
  errand:
    - ^[你您](是不是|是|系咪)[来嚟]..+$
    - (have you come|are you here) (about|to|for)
  meal:
    - ^我.{0,2}[吃食].{0,4}[了咗过].{0,3}[没吗未]有?$|(什么时候|几点|几时)[开吃食有]+饭
    - (have i had|did i have|when is|when's|what time is) (my )?(breakfast|lunch|dinner|tea|supper)|have i eaten|is it (breakfast|lunch|dinner|tea|supper) ?time
  other_year:
    - (今年|现在|而家)(是不是|系咪|是|系)((19|一九).{2}|20[01]\d|[三四五六七八九3-9].)年
    - ^(it's|it is|is it|this is|we're in|are we in)( still)? (19\d\d|20[01]\d)
  lunar_day:
    - ^(今[天日儿]|现在|而家)?.{0,3}初几了?$|(农历|阴历|旧历).{0,2}(几|多少)
  who:
    - '[你您](到底|究竟)?(是|系)(谁|哪位|哪个|边个|边位|什么人|乜水)|[你您](是不是|系咪|是|系)(真?人|机器人?|机械人|护士|医生|大夫|姑娘)吗?$|[你您]叫(什么|啥|咩|乜)|^[你您](是不是|系咪|是|系)(?![说话不个来嚟]|.*好).{2,7}$|不认识[你您]|唔识得?你|谁在.{0,2}说话|边个(讲紧|喺度讲)'
    - who('s| is| are) (you|this|that (speak|talk)ing|there|speaking|talking)|who am i (talking|speaking)|what are you$|(are you|is that( you)?) (a (real )?(person|robot|nurse|doctor|machine|computer)|the (nurse|doctor)|real|human)|^are you (a|the|from) \w+|is that you|what's your name|(do i|i don't) know you
  year:
    - (今年|现在|而家)(是|系)?(哪一?年|几年|咩年|边年|什么年|(不是|咪)?(20|二[零〇])?[2二].年)
    - what year is (it|this)|what's the year|is it 20\d\d
  festival:
    - (快|就快|就嚟|是不是|系咪|要).{0,2}<节>|<节>.{0,3}(了[吗没]|[咗到]未|[吗咩]$)
    - ^(is it|it's|it must be|it'll soon be)( nearly| almost)? <festival>( now| yet| already| soon| time)?$
  day:
    - (今[天日儿]|现在|而家).{0,2}(几月|几号|星期几|礼拜几|周几|什么日子|咩日子|什么季节)|^(星期几|礼拜几|几号)了?$|^今[天日](是不是|系咪)(星期|礼拜|周)|^(现在|而家)(是不是|系咪|是).天吗?$|^今[天日]是?(星期|礼拜|周).吗
    - what('s| is)? (the )?(day|date|month|season)( is it| it is| are we on| today|$)|is it (spring|summer|autumn|winter)( now| yet| already)?$|is it (mon|tues|wednes|thurs|fri|satur|sun)day
  time:
    - ^(现在|而家)?几多?点钟?了?$|(现在|而家)[是系](早上|朝早|白天|日头|上午).{0,5}$|^都?(咁夜|这么晚)了?$
    - what time is it|^is (it|that) (that late|so late|the time)|what's the time|^is it (morning|afternoon|evening|night|bed)( ?time)?( now| yet| already)?$
  how_here:
    - 我(为什么|怎么|咋|点解)会?(在这|到这|喺呢|嚟咗?呢)
    - why am i here|how (i got|did i get) here|what am i doing here
  clinic:
    - ^(这[儿里]?|呢度)(是不是|系咪|是|系)(医院|卫生[所院]|诊所)
    - is this (the|a) (doctor's|hospital|surgery|clinic)
  strangers:
    - '[这那呢嗰][些啲班]人.{0,2}[是系](谁|边个)'
    - who are (all )?(these|those) people
  way:
    - 怎么(走|回去)吗?$|点(去|行|返去)$|[认识]得?路吗
    - how (do|can) i get (to|back|there)|which way is|know the way
  weather:
    - (外[面头边]|出面|是不是|系咪).{0,3}([下落]紧?[雨雪]|好天|出太阳).{0,2}[吗咩]$|(是不是|系咪)[下落]紧?[雨雪]|天气(怎么样|点)
    - ^is it (still )?(raining|snowing|sunny|(cold|warm|fine|nice) out\w*)|what's the weather
  where:
    - (这[儿里]?|呢度)(是|系)(哪|边|什么地方|咩地方)|我(现在|而家|这是)?(在哪|喺边)|^(这[儿里]?|呢度)(是不是|系咪|是|系)(养老院|老人院)
    - where am i|where are we|(don't know|not sure) where i am|what is this place|what's this place|is this (the|a) hotel
  test:
    - 考我|要(计数|算数|算账)|考试吗|(是不是|系咪|要)考试|(算术|计数).{0,2}[不唔][好行得]|测[试验][我吗咩]|[答说讲][对错啱][了咗]?[吗没未]|对不对$|^对吗$|啱唔啱$|答案|几分$|当我.{0,2}(小孩|细路)|把我当.{0,2}孩|幼稚(?!园)|小孩子?玩的|问这.{0,2}干[什嘛吗]|问嚟做[乜咩]
    - (is this|it's|this is) a test|testing me|(is|was) that (right|wrong|correct)|am i right|did i (get it|pass)|(the|right) answers?|not a child|childish|this is (silly|stupid|daft)|why (are|do) you ask(ing)?
  heard_of:
    - '[你您].{0,3}(听[说讲]?|[看睇见])过.{0,6}[吗没未]有?$|[你您](认不认识|识唔识)'
    - ^have you (ever )?(heard|seen|read)|^do you know (the|that|him|her)
  yours:
    - ^那?[你您](自己)?呢$|^[你您](自己)?[也最又都平时]*(喜欢|爱|钟意|中意).{0,6}(什么|啥|哪|吗|咩|乜|边|还是|定系)|^[你您](小时候|细个|多大|几岁|几多岁|结婚|住在?哪|住喺?边)(.{0,6}[吗呢未咩乜]|了?$|.{0,4}什么|[儿里度]$)|^[你您](有没有|有冇|有)(<亲人>)|[你您][吃食去玩听看睇][过了咗].{0,5}[吗没未]$
    - ^(and|what about|how about) (you|yourself)$|^(and )?(what|which)( \w+)? (do|would|did) you (like|prefer|choose|pick|have|play|go for|say)|what's (yours|your favou?rite)|^do you (like|have|eat|play)|^(have you (ever|got)|how old are you|where do you live|are you married)|^how are you

subjects:
  far_away:
    - (<亲人>).{0,5}(移.?民|[在喺去](了|咗)?(国外|外国|外地))|一年[才先只]?[回返来嚟]+一[次趟回]
    - (<kin>)('s| is| are| lives?| went| moved)( all)? (abroad|overseas|(in|to) (australia|canada|america|new zealand))|emigrated|(see|visit|come)s? (them |him |her )?once a year
  hardship:
    - 挨饿|饿肚子|吃不[饱上起]|[没冇][得饭][吃食开]|食唔[饱起]|穷|[很太真好可]苦(?!瓜)|吃了?.{0,2}苦(?!瓜)|[捱挨]苦|辛苦(?![你您])|逃[难荒]|走难|打仗(?!似的|一样|咁)|大火|烧[晒光]|乜都冇|啥都没|哭了|喊咗|埋[在喺了]|饥荒|[读上念买][不唔]起|[冇没]钱|[挨捱][打骂]|打我|[淹浸饿冻病]死|[生得大重]病|病[了咗倒]|住院|出事|受罪|遭罪|可怜|凄凉|好惨|后悔|^可惜|不成了|日本仔打|鬼子|委屈|冤枉|下岗|失业|离婚|[没冇](上过学|念过书|读过书|书读)|不容易|唔容易|(细个|小时候|从小)[就要得]+(做嘢|干活|做工)|[五六七八九十][一二三]?岁就(?!会|识)|火烛|发大水|再也?[没冇]|再也.不[着到了]
    - (were|was|so|very) poor|went (hungry|without)|starv\w+|the war|blitz|bomb\w*|evacuated|hard (times|life|work it was)|(times|it) (were|was) (very |so )?(hard|awful|terrible|dreadful)|couldn't afford|no money|didn't have much|orphan\w*|(beat|hit|caned|left) (me|us)$|drown\w*|killed|accident|(was|got|fell|taken) ill|cancer|stroke|polio|divorce\w*|outlived|laid off|(had to|went out to) work at \w+|never (came back|saw (him|her|them) again)|broke (my|his|her) heart
  permission:
    - (得|要)先?问(问|一?下|过)?我?[的个]?(<亲人>|阿爸)|(<亲人>)(同意|答应|批准)了?[才先]
    - (must|have to|need to|better|should) (ask|check with) (my )?(<kin>)|if (my )?(<kin>) (says|lets me)
  concern:
    - '[还仲][没未不唔](?![错如是敢])|我未|还.{1,2}着呢|得赶紧|[没冇未][关锁喂收熄闩]|来不及|赶唔切|怎么办|咋办|点算|我[还仲]?(得|该|必须)(?![了过到])|迟到|[找揾搵][不唔][到着]|[不唔]见[了咗人]|[我都][不唔](认识|识得)|赶不上|再不.{1,3}[就要]|等着?钱用'
    - (?<!if )i('ve| have)? (must|ought to|need|have to|got to)|(hasn't|haven't) (come|been|\w+ed|done|brought|got my|had my)|(is|are|'s|be) late|left (the|my) \w+ (on|open|out)|can't find|(shall|'ll) miss (the|my)|expecting me
  weary:
    - (天天|日日|每[天日])都?[是系]?(一样|这样|咁)|[不唔]过[节年]|[没冇].{0,2}福[气分]|(好久|好耐)[没冇]出|[没冇](啥|什么|乜)(盼头|用处|好买)|^(漫长|好长|难熬|难捱|无聊|闷)$|^我?也?[没冇](啥|什么|乜|多少|几多)(东西|家当)$|^[没冇](啥|什么|乜)(金贵|矜贵|要紧|紧要|值得)
    - ^(too |very )?(long|dull|boring|empty|endless|dreary)$|(days?|it)('s| is| are)( all| always)? the same|all the same (in )?here|same as (ever|always|every)|what (would|do) i (spend|want|need|do with)|don't (celebrate|bother|get out)|(haven't|not) got (much|a lot|anything)( left)?$|^i'm not( particularly| really| very)?$
  resigned:
    - '[习就都]惯了|惯咗|[没冇]办法$'
    - (get|got|getting) used to (it|that)|mustn't grumble|can't be helped
  unheeded:
    - 都[不唔]听
    - ^(they )?(never|don't|won't) listen
  on_own:
    - 一个人(吃|食|过|住|待|惯)
    - ^(just|only) me$|(eat|live|sit|i'm) on my own
  strict:
    - (<亲人>|阿爸|[他她佢]).{0,2}(不[让准许]|唔[畀准])我
    - (<kin>|he|she) (won't|wouldn't|doesn't|never) lets? (me|us)
  noisy:
    - ^(这[儿里]|呢度)?[太好真很][吵嘈]
    - (it's|it is) (so |very |too |ever so )?(noisy|loud)
  unlettered:
    - 不[识认]得?字|唔识字|不会[写认]字|唔识写字
    - (can't|cannot|never learn(ed|t) to) (read|write)
  owed:
    - 借.{0,12}[没未不唔]有?还|欠我
    - (borrowed|lent).{0,40}(never|not|n't)|owes me
  kind:
    - ^[你您](这个?人)?[真好太很][是系]?.{0,2}(好|乖|客气|会说话|有心|好人|耐心)了?$|[跟同和][你您](聊|倾|说话).{0,4}(高兴|开心|好)|(好似|像)(而家|现在|咱们|我哋)(咁|这样)
    - you('re| are)( a| very| ever so| so| such a)* (kind|good|nice|lovely)|(nice|lovely|good) (talking|to talk|chatting) (to|with) you|like (now|we are now|you and me)$
  visit:
    - ^(?!.*([不唔没冇上想盼]|希望|要是|如果)).*(明天|后天|听日|礼拜|星期|周末|下个月).*[来嚟][看探]我$
    - (<kin>|(my|our) \w+)('s| is| are) coming (on |this |next |to )?(\w+day|tomorrow|week\w*|see me|visit)
  newborn:
    - ^叫做(.)\1$|^小名叫|(刚|啱啱)[添生][了咗].{0,3}(孙|宝宝|bb)
    - they've (called|named) (her|him)|just had (a|her) baby|a new (baby|grand\w+)
  prize:
    - '[得拿攞获][过了咗到].{0,4}(奖|冠军|第一)'
    - (<i>) (once )?won (a|the|first) (prize|medal|cup|trophy|competition)
  depends:
    - 得看[跟是情]|看情况|要睇下|睇情况
    - depends
  glad:
    - 高兴|开心|快活|[可真好太最][香美甜靓]|好[吃玩食听看睇]|好味|过瘾|热闹|有意思|幸福|笑得|笑到|得意
    - lovely|wonderful|marvellous|beautiful|delicious|grand|smashing|happy|happiest|loved|laughed|such fun|great fun|a treat
  surprise:
    - 差一?点|[冲吹刮][跑走]|竟然|居然|[上度里]生[仔孩]|真[的系]见过|明星
    - (very )?nearly (went|lost|missed)|(washed|blew|blown) away|gave birth (on|in)|(once|actually) met
  funny:
    - 拿.{0,4}笑话|闹.{0,2}笑话|笑死|搞笑|出洋相
    - (he|she|we|they)'d had a few$|tipsy|cheeky|mischief|for a (laugh|dare)|in stitches
  nickname:
    - 花名|外号|都叫我.{1,2}[姐哥叔婶仔妹王]$
    - nickname|(they all|everyone|everybody) called me
  courtship:
    - 求婚|谈恋爱|拍拖|相亲|结婚那|成亲
    - proposed|courting|our wedding|honeymoon|first (date|kiss)
  cherished:
    - '[好很最可][锡疼宠]我|对我[很真可最]?好'
    - (was|were|is) (ever so |so |very |always )?(good|kind) to me|(they|he|she) (was|were) (a )?(good|kind) (people|folk|man|woman)|doted on|spoil(ed|t) me
  moved:
    - 眼湿湿|眼眶|感动
    - tears? to my eyes?|lump in my throat|well up|goose ?(bumps|pimples)
  keepsake:
    - 还[用留收存]着|仲[用留收][紧住]|[戴用穿留][了咗].{1,3}年
    - (still (got|have|keep|use|wear)|kept) ([\w']+ ){0,3}(letters|photos?|photographs?|ring|medals?|dress|watch|books?|cards|brooch)
  work:
    - (当|干|做|揸|教)[了咗过](一辈子|.{1,3}年)|(以前|从前|当年|旧时)([在喺].{1,6}[做当推](?!手术|检查|化疗|梦)|[是系做当].{0,2}[匠师工员])
    - i (was|used to be) an? (\w+ )?(\w*(keeper|maker|driver|teacher|worker|man|smith)|nurse|cook|clerk|chef|maid|typist|secretary|miner|farmer|tailor|baker|butcher|builder|carpenter|joiner|engineer|mechanic|seamstress|waitress|midwife)|i worked (as|at|in|for|on)
  little_one:
    - '[曾重]孙|孙.{0,4}(识|会)[笑行走叫]'
    - great[- ]grand(son|daughter|child|children)|pounds \w+ ounces|first (steps|tooth)
  pet:
    - 养[过了咗].{0,3}[狗猫鸟雀]
    - (had|kept) an? (\w+ )?(dog|cat|puppy|kitten|budgie|pony)
  music:
    - 跳舞|扭秧歌|唱[戏歌曲]|大戏|弹琴
    - danc(e|es|ed|ing)|piano|choir|sang|the band
  cooking:
    - 我(?!的?<亲人>).{0,5}([煲蒸炖腌焗]|包饺|擀)
    - i (used to |always )?(baked?|cook(ed)?|pickled?)
  big_family:
    - '[兄姐姊][弟妹].{0,2}[三四五六七八九十]个|[三四五六七八九十]个?(兄弟|姐妹|姊妹)|排行|我[是系]老[大小幺]'
    - (five|six|seven|eight|nine|ten|eleven|twelve) (of us|children|brothers|sisters)|i was the (eldest|oldest|youngest)
  handmade:
    - '[织雕绣缝钩车][过了咗]一?[条件套双对个]|亲手[做整]'
    - (knitted|sewed|carved|crocheted|embroidered)|made (all )?(my|our|her) own
  dressing_up:
    - 口红|唇膏|旗袍|长衫|[烫电]头?发|高跟鞋|高踭鞋
    - i wore|lipstick|high heels|best (frock|dress|suit)
  shopping:
    - 我.{0,8}([拣挑][鱼菜布]|[讲砍还]价|[块蚊]讲到|一摸就)
    - i (always |used to )?(haggled?|bargained)|a (real )?bargain
  garden:
    - (?<![这那呢嗰一各哪边])种[点过了咗啲].{0,3}[菜花树瓜豆果]|看着.{0,2}长起来
    - (i|we) (used to |always )?(grew|grow|planted)|(my|our) (allotment|greenhouse|garden)
  birthplace:
    - 我[在喺].{1,5}(出世|出生|长大)|我老家[在是]
    - i (was born|grew up|was brought up) (in|on|at|near)|our first (house|home|flat)
  zodiac:
    - 我[属肖][鼠牛虎兔龙蛇马羊猴鸡狗猪]
    - i'm an? (aries|taurus|gemini|leo|virgo|libra|scorpio|sagittarius|capricorn|aquarius|pisces)
  keeping_fit:
    - 仲行得走得|还硬朗|(天天|日日|朝朝|每天).{0,5}(锻炼|甩手|晨运|打太极|耍太极|散步)
    - i still (walk|swim|do my exercises)|fit as a fiddle

# What a worry or a question is about.
topics:
  meals:
    - '[做煮烧]饭|淘米|洗米|买[菜餸]|煲汤'
    - the (joint|dinner|tea|supper|potatoes) (in|on|ready)|(cook|make|get) (the|his|their) (dinner|tea|supper)
  animals:
    - 喂.?[鸡鸭猪牛羊猫狗]|[遛放]狗|放[牛羊]|[只的][猫狗]
    - cats?|dogs?|hens|chickens|budgie|cows|pigeons
  harvest:
    - 麦子|稻子|庄稼|割禾|插秧|[下落][地田]|收[谷粮]
    - harvest|hay|wheat|crops?
  journeys:
    - 火车|电车|班车|巴士|公交|点的车|[搭赶][车船]
    - bus|train|tram|number \w+ goes
  wages:
    - 工资|工钱|[份出]粮|人工|房租|交租
    - wages|my pay|pay ?day|the rent
  school:
    - '[上返]学|功课|上课'
    - (for|to|it) school|homework
  worship:
    - 教堂|做礼拜|[上烧]香|拜神
    - chapel|church|mass|synagogue|mosque|temple
  greetings:
    - 年货|红包|利是|贺卡
    - my cards|the presents

# What a step was taken for.
plans:
  photo:
    - '[照影]相|拍照'
    - photo(graph)?s?|picture taken|camera
  guests:
    - 客人|人客|[这那咁]么?多人
    - visitors?|guests?|(that|so) many people
  outing:
    - 出[门去街]|[下落]楼|[行上逛]街|落去|[坐上落]船
    - go(ing)? (out|on a)|outing|trip
  purchase:
    - 买
    - buy(ing)?

# The festivals that a speaker may ask about, by their names in the calendar.
festivals:
  spring: [过年|春节|新年]
  new_year: [元旦, new year]
  lantern: [元宵]
  qingming: [清明]
  dragon_boat: [端午]
  mid_autumn: [中秋]
  double_ninth: [重阳]
  solstice: [冬至]
  christmas: [圣诞, christmas]
  easter: [easter]
  halloween: [halloween]

# Whom a turn names, which is the last group that matched. These keep their case.
names:
  kin:
    - 我[的个]?(<亲人>)(?![的嘅](?![啊呀㗎嚟])\w)
    - 我的?(阿[婆公爷嫲]|奶奶|爷爷|外[婆公]|姥[姥爷])
    - (?i:\bmy (<kin>)\b(?!'s (?!\w+ing\b|late|not)))
    - (?<![Mm]y )\b(Mother|Mum|Mam|Father|Dad)\b
  name:
    - (?:我们家|我哋|[你您](?:是不是|系咪|是))(?!<亲人>)([小阿]\w)|(?:^|，)(?:小名叫|叫做)(\w{2})$|^(?![我你您他她佢]|<亲人>|现在|而家|已经|今[天日])(\w{2,3}?)(?:回来了[吗没]|返咗?嚟未)
    - \b(?:[Mm]y|[Oo]ur|[Hh]as|[Ww]here's|[Ww]here is|(?:called|named) (?:her|him)) (?!(?i:<kin>)\b|\w+day|Christmas|Easter|God|Lord)([A-Z][a-z]{1,15})\b(?! [A-Z])
