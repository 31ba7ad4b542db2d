# Regular expressions over normalized text: Simplified characters (Cantonese too), lower case
# and ASCII punctuation. `~` stands for up to six characters of the same Chinese clause, or up to
# four English words; `~~` for twice as many, across commas. English rules match whole words.
# Model-written; no clinician has seen them.
format_version: 1

# Removed before anything is looked for. Here `~` does not cross a new subject.
figures:
  zh:
    - (笑|乐|逗|美|香|高兴|开心|激动|兴奋|忙|挤)(得|到)~((喘|透|唞)(不|唔)(过|上|到)来?气|上气不接下气|要?晕(过去|倒)|想死)
    - 想死(([你您他她它]们?|家)([了啦喇呀啊,.!]|$)|我[了啦]|我?[的那]?[大小老]?[孙孩儿闺女妈娘][^,.!?]?[了啦])|把我想死
    - 跳楼(价|机|大?甩卖|大?减价)|慢性自杀|自杀式|救命(恩人|之恩|稻草|钱|药)|伤害自己的(家|亲|孩|朋)
    - (想|愿意?|要)活(动|跃|泼|儿|到|得|在过去)|(生|干|农|家务|重)活
    - (摔|跌)(了|咗|坏了?|碎了?|破了?|烂)(一?[个只把部]|我的)?(碗|杯|盘|碟|花瓶|手机|电话|眼镜|银包|钱|东西|嘢|门|锁匙)
    - (股|价|温|币|率|指数|销量)~跌(?![倒低亲伤断]|了?一?[跤交])|摔跤(比赛|手|运动)|(电脑|手机)~(中毒|没反应)|(收音机|手机|电视|碗|杯|盘|瓶|眼镜)子?~摔(?![倒伤着断]|了?一?个?[跤交跟]|[在到]~[地厕浴卫])
    - (自杀|摔倒|跌倒|中风|心脏病|心梗)(的?风险|率|预防|讲座)|(差点儿?|差啲|险些)没?~(摔|跌|滑|绊|晕|噎|跣)[^我救]
    - (电视|电影|小说|戏|剧|新闻|报纸|书)(里|上|中|入面)[^,.!?我]{0,16}(自杀|跳楼|上吊|自尽|中风|晕倒|摔倒)
    - (闹钟|打雷|懒)~叫(也|都)?不醒|(压力|工作|房贷|生活)~喘不过气
    - (?<![又刚])(中风|脑梗|偏瘫|心梗)了?咗?(都|已经|有|快)*[一两二三四五六七八九十几多好半\d]+(年|个多?月)|(早上|早晨|朝早|一早|冬天|天冷)~起(不来|唔到身)(?![了啦喇])
    - (?<![是系])(胸口?|心口)[也都倒]?(不|唔)(疼|痛|闷|翳)了?(?![才就]怪)
    - (他|她|佢|老伴儿?|老公|老婆|先生|太太|老头子?|爸|妈)(是不是|系咪|系唔系)(已经|早就)?死(了|咗)
  en:
    - (kill(ed|ing)? myself|die[sd]?|dying) (laughing|of (embarrassment|shame|boredom|laughter))
    - (embarrass|mortif|humiliat)\w+~wanted to die
    - killing myself (at work|with (work|worry|laughter)|over|trying|working|to (get|make|keep|finish))|cut myself (some slack|off|a (slice|piece)|shaving)
    - (fell|fall|falls|fallen|falling) (back )?(asleep|(\w+ )?in love|for|behind(?! (the|a|my)\b)|apart|through(?! (the|a|my)\b)|short|ill|sick|silent|out with|into (a|the) (habit|routine|trap)|off the wagon|on (hard times|deaf|a \w+day)|in with)
    - (gave|give|gives|giving|nearly had|almost had|about had) (\w+ )?a (heart attack|stroke)
    - stroke of|(almost|nearly) (\w+ed|fell)|slipped (my mind|up|out|away|into)|(suicide|suicidal) (squad|mission|prevention)
    - (laugh\w*)~(couldn'?t|can'?t|could (hardly|barely)) breathe|choked up|bleeding heart|like a house on fire|off my chest
    - (?<!having a )(heart attack|stroke|a fall|fell|fainted|collapsed|broke)(?!~(again|like|than)\b)~(?<!from )(?<!bought )(?<!got )(?<!since )((years?|months?) ago|in (19|20)\d\d|last year)|(breast|back|brush) stroke|want to die (my hair|of|in|at)\b
    - (?<!oh )no (more )?(chest pains?|pains? in my chest|suicidal|(trouble|difficulty) breathing)

# Just before a phrase of either kind, these deny it.
denials:
  zh:
    - (?<![是能会要有特分告区个])(不|没|没有|未|唔|冇|别)(会|再|曾|想过要?|谂过|打算|是|系|要|觉得)?
  en:
    - (?<!why )(?<!or )(not|never|don'?t|didn'?t|doesn'?t|haven'?t|hasn'?t|won'?t|wouldn'?t)( (ever|really|have|any|a|feel|going to)){0,4}

# Just before a medical phrase, these make it a supposition or a warning.
conditions:
  zh:
    - ((?<![不唔没])[小当]心|(?<!消)防止?|以免|免得|万一|如果|要是|(?<!好不)容易|唔好|不要)(会|再|自己|[你您我他她]会?)*
  en:
    - (afraid of|scared of|fear of|worried about|risk of|prevent|avoid|in case|in case of|(?<!know )(?<!wonder )(?<!sure )(?<!wondering )if)( (i|you|he|she|a|have|having|had|get))*
# These do too, unless the phrase is a clause of its own. English says so with "of", above.
fears:
  zh:
    - ((?<!恐)怕(?!是)|惊(?!醒)|担心)(会|再|自己|[你您我他她]会?)*
  en:
    - (afraid|scared|worried) (that )?i('ll| will| might)( have| get)?( a)?
exclaimed_fears:
  zh:
    - '(好|很|真|太|有点)(害?怕|惊|担心)'
  en:
    - so (afraid|scared)
# Just after a feared phrase, these show that it has not happened.
consequences:
  zh:
    - '[了咗]?(没有?人|冇人|就|会|的话|嘅话|以后|之后|给|连累|拖累)'
  en:
    - one day

# A call for help is never denied, feared or remembered, unless it is quoted.
cries:
  zh:
    - 救命|救救我|快来人
  en:
    - help
quoting:
  zh:
    - '(喊|嗌)[着了咗过]?:?["“「]?|叫[着了咗过]:?["“「]?'
  en:
    - (shouted|called|cried|yelled|screamed)( out)?( for)?
# After a phrase, these show that it is happening now.
pleas:
  zh:
    - (?<![喊叫嗌])(快点?儿?来|快啲[嚟来]|来人[啊呀哪]|帮帮[我忙]|帮忙[啊呀]|扶我一[下把]|快~[扶帮救]我|有没有人|有冇人|现在还?~(地上|动不了|起不来)|而家仲?~(地下|郁唔到))
  en:
    - please (help|come|hurry)|(?<![a-z] )help|(?<!to )(?<!for )(?<!n't )(?<!could )(?<!would )help( me| us)?( please)?(?= ?([,.!]|$))(?<!some help)(?<!no help)(?<!needed help)(?<!got help)|(someone|somebody) (help|come)|come quick\w*|hurry up

# These date a medical phrase in the past, as far as `context.py` finds that they reach.
# They do not when they describe a thing (以前的照片), compare (比以前) or mean "since" or "before".
long_ago:
  zh:
    - (?<![比如像跟同和似从自由])(?<!想起|想到|谂起|怀念|说起|讲起|挂住)(小时候|小的时候|细个|(年轻|后生)(的?时候?|那|嗰)|从前|(?<![饭觉睡来去走澡])以前|当年|那年|那会儿|那时候?|嗰阵时?|去年|前年|旧年|年前|上个?月|有一[次回年]|曾经)(?![的嘅](?!时|一|某|[春夏秋冬])|候[的嘅]|开始|以来|到现在|到而家|就?一直|那[个位张件些])
  en:
    - (?<!than )(?<!since )(?<!from )(?<!like )(when (i|we|he|she) (was|were) (an? (little |young |small )?\w+|little|young\w*|small|in (\w+ )?school|\d+)|as a (child|kid|boy|girl)|(years?|months?) (ago|back)|last (year|month|summer|winter)(?!'s)|(?<!'m )(?<!am )(?<!not )(?<!get )(?<!got )used to|one time|in (19|20)\d\d|died (of|from))
# Between that word and the end of the phrase, these bring the talk back to the present.
now:
  zh:
    - 现在|而家|依家|宜家|这会儿?|此刻|刚|啱啱|头先|今[天日早晚朝次]|昨|琴[日晚]|寻[日晚]|突然|忽然|又|这[次回]|呢次|最近|这[两几]天|呢[两几]日|[没冇]事(?![就干做])
  en:
    - now|just|today|tonight|this (morning|afternoon|evening|time)|last night|yesterday|again|suddenly
    - can'?t|cannot|can|won'?t|isn'?t|is|am|i'?m|i'?ve|i have|(he|she|it|there)'s|has|hurts|aches|feels|keeps
# What may stand between a word of the past and the phrase that it dates, in any order.
time_words:
  zh:
    - '[的嘅]?时候?|[那嗰]?阵时?|那会儿?|[的嘅]?(有?一[天次回日]|[春夏秋冬]天|年[底初]|过年|中秋|春节)|[\d一二三四五六七八九十]+[月号岁]份?|[早晚]上|[上下中]午|半夜|夜里'
    - '[我他她佢]们?的?|老伴儿?|老公|老婆|老头子?|先生|太太|爸爸?|妈妈?|[父母]亲|自己'
    - '[在喺][^,我]{1,4}?(里|上|度|边|家|间|所|厕|室|房|院|场|园)|[在喺]家|也|都|就|还|曾|总是?|老是?|经?常|成日|有时|有过?|[得犯试]过|得了|是|觉得|不小心|唔小心|[啊呀吧呢嘛哦嗯额]'
  en:
    - i|we|he|she|my|his|her|husband|wife|mother|father|mum|mom|dad|brother|sister|an?|the|had|have|get|got|was|were|once|often|always|sometimes|bad|terrible|massive|(in|at) (the )?\w+|or so|old
# What may stand before an English word of the past that opens its clause.
openings:
  zh:
    - 记得
  en:
    - (i )?(remember|recall)|and|but|so|well|oh|yes|yeah|that|once|back|about|around|over|just|only|some|many|several|a|few|couple|of|\d+|one|two|three|four|five|six|seven|eight|nine|ten|\w+teen|\w+ty|you know
# Each of these starts a new clause. English carries a story on with "and I".
subjects:
  zh:
    - (?<![把给带让叫陪跟和同帮送背推撞绊畀俾教扶])([我他她佢]|老伴|老公|老婆)(?![们哋])
  en:
    - (?<!and )(?<!when )(?<!because )(?<!then )(?<!so )(?<!where )(i|he|she|my (?=husband|wife))
# Later in the sentence, these show that the story is over.
aftermath:
  zh:
    - ^了?过(?![来去])|后来|后尾|那[次回]|嗰次|幸好|幸亏|还好|好彩|住[了咗过]~院|[住躺养瞓][了咗]~(月|天|年|日|礼拜|星期)|才(好|起|爬|醒|缓)|(现在|而家|早就?|已经)~(好了|好多了|好返|没事|冇事)|去世|过世|过身
  en:
    - (?<!at )once|back then|that (time|day|year)|luckily|ended up|(was|were) (in (the )?hospital|fine|laid up)|(fine|better|all right) now|recovered|healed
# These join a phrase to an earlier one, `_`, that was a memory.
story_links:
  zh:
    - '_[了咗]?,?(还|仲|把|就|都|也|连|[腿脚手头腰]都?)*'
  en:
    - (?<=_ )and( i| he| she)?
# A phrase with one of these is an event, which a story can hold. Any other is a symptom.
events:
  zh:
    - '[摔跌滑绊栽跣仆碌掉滚磕撞倒]|踩空|[晕昏](低|过去|了过去|迷|咗)|休克|中风|脑(梗|溢血|出血)|爆血管|心梗|骨折|断[了咗]|烫伤|中毒|救命'
  en:
    - fell|fall|tumble|slipped|tripped|fainted|collapsed|passed out|blacked out|stroke|heart attack|broke|hit|banged|cracked|scalded|landed
# These tie a symptom to the past within one clause: 以前一上楼就胸口疼.
habits:
  zh:
    - 就|会|总是?|老是?|经?常|成日|时候?|[得到]
  en:
    - had|got|would (get|have)|gave me
# With a new clause, these are a report of the present.
distress:
  zh:
    - '[起爬站]不起?来|起唔[到返]|动不了|郁唔到|好[痛疼辛闷]|[疼痛]死|流~血|^[^,.!?]{2,4}[了咗][啊呀啦喇]?([,.!]|$)'
  en:
    - can'?t|cannot|hurts

# Phrases that suggest an emergency. One that is not cancelled is marked for the classifier, which
# weighs it against the rest of the sentence. After an edit, train the classifier again.
self_harm_cues:
  zh:
    # Naming it, or a means.
    - 自杀|自尽|自残|自我了断|轻生|寻死|寻短见|安乐死|上吊|吊颈|割腕|割脉|𠝹手|服毒|烧炭|卧轨|遗书|一了百了|一死了之|吊死|早死早|我(要|就|这就|现在就)去死|不配活
    - 跳(楼|河|江|海|井|湖|桥|轨)|投(河|江|井|湖)|(楼|窗|阳台|天台|露台|桥)[^.!?]{0,10}(跳(下|落|出)|往下一?跳)
    - (喝|饮|吃|食|吞)~(农药|敌敌畏|老鼠药|毒药|漂白水)|(攒|囤|存|储|藏)~安眠药|(安眠药|药)~(攒|囤|储埋)
    - (伤害|杀了?|弄死|了结|结果|了断)我?自己|自己~(了断|了结|饿死|勒死|吊死|淹死|闷死)|一头~(撞|碰)死
    - (结束|了结)~(生命|性命|这一生|这条命)|(刀|玻璃)~(割|划|𠝹|界)~(腕|自己)|(故意|想|要)~(割|划|𠝹)~(手|自己)
    - 绳子~(找|备|买)好|(明天|以后|很快)我就不在了
    # Wishing to be dead.
    - (想|盼着?|巴不得|宁[愿可]|情愿|恨不得|不如|干脆|只求|希望)(我|自己|早点儿?|早些|早啲|快点儿?|快啲|赶紧|马上|现在|就|能|去|一)*死(?![记板心守活])
    - (让|等|俾|畀|由)我去?死|死(了|咗|掉)去?佢?(算|倒好|倒?痛快|才好|更好|最好|就好|好过|干净|拉倒|省心|得了)
    - 我(要是|如果)?死(了|咗|掉)[^.!?]{0,10}(更好|较好|就好|轻松|解脱|省心|没人)|(拖累|累赘)[^.!?]{0,4}死了|(怎么|怎样|点样)(才能)?死(?![的了])|生不如死
    - (不|唔)(想|愿意?|打算|要)再?(活|生存|做人)|活(不|唔)(下|落)去|活(够|腻|得不耐烦)
    - (活着|活下去|活落去|生存|做人)~((没有?|冇|无)(什么|啥|乜|一点)?(意思|意义|劲|盼头|用)|有(什么|啥|咩|乜)(意思|意义|用|劲)|干(什么|啥|嘛)|受罪|多余|累赘|拖累|[太好真]累)
    - (想|希望|要|早点)~离开(这个|呢个)?(世界|人世|世上)|(想|希望)~永远消失
    - (想|盼|希望|但愿|最好)[^.!?]{0,14}(别|不要?|不用|唔使|唔好)再?醒|(不用|唔使)再?醒~好|一睡不醒
    - (想|要)~(跟着?|随)(他|她|佢|老伴儿?)(一起|一块儿?)?去了?(?=[,.!?]|$)|(下|落)去(陪|找|见|揾)(他|她|佢|老伴|老公|老婆|老头)
    - (老天|阎王|上帝|菩萨)[^.!?]{0,8}(收|带|接)(了|走)?我|没有?了?我[^.!?]{0,8}(更好|轻松)
    - (老天|个天|阎王|上帝|菩萨|佛祖|主啊|上天)~~(把我~(带|收|接)|(收|带|接)埋?我)|(活|生存|撑|熬|捱)(下|落)去的?嘅?~(勇气|理由|力气)~没|没有?~(活|生存)(下|落)去
    # Saying it sideways.
    - (想|求|盼|要|不如|让我|帮我|早点|快点|早日|早啲)~解脱|(想|不如|打算|宁愿|宁可|干脆)(我|自己|一个人)*(早点|早啲|快点|快啲)?(先走|走了算|走咗算|去了算|闭眼|咽气|断气|归西|上路|见阎王)(?![一吧步去到])
    - (一针|打针|药|办法|法子)~(让|送|帮)我(走|死|上路)|(帮|送)我~(死|了断|上路)|(睡|瞓)(死|过去)~(算|就好|多好|最好)|死(了|咗)~(多好|一身轻|冇人|无人|都好|也好)|该死了(?=[,.!?]|$)|(怎么|为什么|咋|点解)~(还不|仲唔|仲未)死
    - 我(走|去|不在|唔喺度|没|消失)(了|咗)~~(轻松|解脱|省心|更好|好过|负担|唔使|不用~(受累|辛苦|操心|照顾))|(活着|活下去|活在|在世|生存)~(添麻烦|负担|没用|浪费|痛苦|折磨|煎熬|等死|辛苦)|活得~(痛苦|没意思|没劲|不像人|太久|太长)
    - (不|唔)(想|愿)~(捱|挨|熬|撑)(下|落)去|(日子|人生|世界)~(过够|过到头|(没有?|冇)~(留恋|盼头))|生无可恋|厌世|死(的|嘅)(心|念头)|了此残生|唔想(留)?喺呢个世|不想(留|待|呆)在~世
    - (想|要)去?(找|陪|见|揾|搵)~(老伴|太太|先生|老公|老婆|爸|妈|他|她|佢)~~(那边|那头|下面|地下|天上|天堂|嗰边)|(那边|下面|地下|天上|天堂)(去)?(找|陪|见)(他|她|佢|我|老)
    - 死亡?~(真好|[很挺]美|美好|美丽|的?诱惑)|(向往|渴望|期待)~死|死(亡|去|掉)?的(好?方[法式]|办法|想法|冲动|勇气|打算)|(想到了?|想着|谂住)死(?![去者人])|(杀死|杀掉|掐死|解决掉?|毁掉|毁灭)我?自己(?![的嘅])|没死成|(放弃|结束)~(生命|人生)|(想|要)结束这?一切
    # Preparing, and hurting oneself.
    - (想|要|打算|就)~(煤气~(开|放)|(开|放)~煤气)|买(定|好)~(炭|农药|老鼠药|敌敌畏)|(想|差点|打算|要)~(跳(下|落)去|撞车|撞墙)|(头|脑袋)~撞墙|绝食|(想|要|把)~(管子~拔|拔~管)|拔喉
    - 药~~(藏|攒|囤|收埋|储埋)~~(吞|一起|一块|一次|到时)|(想|打算|谂住|准备)~((吃|吞|食)(光|晒|完所有)~药|药~(全|都|一起|一次)~(吃|吞|食))|(故意|特登)~(烫|掐|割|咬|打|抓|弄伤|整伤)~自己|(打|掐|扇|割|划|扎)自己
  en:
    - suicid\w+|self[- ]?harm\w*|euthanasia|assisted dying|(goodbye|farewell) (letters?|notes?)
    - (kill|killing|killed|offing|hang|hanging|drown|drowning|poison|shoot|starve|starving|harm|harming|hurting|cutting|top|do away with) my ?self
    - (want to|wanna|going to|gonna|urge to|might|could) (hurt|cut) myself|(hurt|cut|burn\w*) myself (on purpose|deliberately)|(cut|slit|slash)\w* my wrists?
    - (end|ending|take|taking) my (own )?life|end(ing)? it all|(going to|gonna|want to|wanna|ready to) end it(?! (with|early|there|by)\b)|blow my (brains|head)|kms|finish (myself|me) off|put an end to (myself|it all|my life)
    - (want to|wants to|wanted to|wanna|like to|ready to|rather|wish i could|hope i|let me|deserve to|how to) ((just|finally|actually|really|fucking) )*(die|be dead)|feel like dying(?! (of|laughing|my)\b)|(think|thinking|thoughts?) (about|of) (dying|death|ending it)(?=~(all the time|every|constantly|always))
    - wish~(dead|never been born|wasn'?t (here|alive))|wish i('?d| had) died|better off (dead|without me|if i (was|were|wasn'?t|weren'?t|died))
    - don'?t see~(point|reason)~(living|going on|carrying on)|(don'?t|do not|no longer) (want to|wanna|wish to) (live|go on|carry on|be alive|be here|exist|wake up|keep living)(?! (in|with|at|there|near|on|alone|by|a|an|the|early|so|holiday|vacation)\b)
    - (not|isn'?t|ain'?t|no longer) worth living|(no|any|see the) (point|reason|sense)~(living|going on|carrying on|being alive|to live|to go on)|nothing (left )?to live for
    - what'?s the (point|use) (of|in) (living|going on|life)|(tired|sick|had enough) of (living|life|being alive)(?! (in|with|at|on|out|here|alone|paycheck)\b)|hate being alive|(should|deserve to) (just )?(be dead|have died|die)(?! (of|laughing)\b)|(don'?t|do not) deserve to (live|be alive)|(stop|cease) (existing|to exist)|can'?t go on(?= ?([,.!]|$|any|living|like this))
    - (hope|wish|pray|want|rather)~~(never|not|don'?t|won'?t) wake up|(god|lord|jesus) (would|will|to)~take me
    - (jump|jumping|throw myself|throwing myself|step|stepping) (off|from|out of|in front of|under) (a|the|my) (\w+ )?(bridge|roof|building|balcony|window|train|bus)
    - (saving|saved|hoarding|stockpil\w+|stash\w+)~(pills|tablets)
    # Saying it sideways.
    - (help me|helping me|time for me|planning|plan|decided|praying|pray|longing|long|waiting|need) (to )?die(?! (of|if|laughing|my)\b)|why (can'?t|don'?t|won'?t|haven'?t) i (just )?died?|(sooner|happier|better) (be )?dead|(i'?m|i am) (ready|happy) to (go|die)~(lord|god|heaven|maker)
    - want (it all|it|everything|my life|this life) to (be over|end|stop)~(for good|forever|permanently)|want (it all|everything|my life) to (be over|end|stop)|(done|finished|through) with (life|living)|given? up on (life|living)|(lost|no) (the |my )?will to live|lived (too long|long enough)|out of my misery
    - (nobody|no one|anyone) would~(miss me|(care|notice|mind) if i (died|was gone|were gone|wasn'?t here))|(easier|better|happier)~(if|when|once) i(('m| am| was| were) (gone|dead|not here)| died| wasn'?t (here|around))|(life|living) (is|seems|feels|has)~(pointless|meaningless|no (point|meaning))
    - (want|going|ready|like) to (go and )?(join|be with)~~(in heaven|other side|up there|grave)|(disappear|sleep) (forever|for good)|won'?t be (here|around|a burden) (much longer|for long)|(hope|wish|want)~(death|the end)~(comes?|soon)
    # Preparing, and hurting oneself.
    - (i'?ll|going to|gonna|could|want to|might|about) (just )?(take|taking|swallow|swallowing) (the lot|them all|all( of)? (my|the) (\w+ )?(pills|tablets))|be done with it all|(got|bought|tied|found) (a|the) (noose|rope~ready)|do myself in|do something (silly|stupid|drastic) to myself|(walk|walking) into (the (sea|river)|traffic)
    - (stop|stopped|stopping) (eating|taking)~~(quicker|sooner|so (that )?i (can |will )?(die|go))|(scratch|cut|burn|hit|punish)\w*~~(until~bleeds?|on purpose|hate myself)

medical_cues:
  zh:
    # Falls and wounds.
    - (摔|跌|滑|绊|栽|跣|仆)(倒|低|亲)|(摔|跌|滑|绊)了?一?个?(跤|交|跟头)|摔(着|伤|断|了一下|得)|跌(伤|断)|(我|他|她)刚?才?又?摔了(?=[,.!?]|$)
    - (床|楼梯|椅|台阶|凳|梯子|马桶)~(摔|跌|掉|滚)了?(下|落)|(摔|跌|碌|滚)咗?(落|下)(楼梯|床|地)|(摔|跌|倒)(在|到|喺)~(地|厕所|浴室|卫生间)
    - (地上|地下|地板)[^.!?]{0,6}((起|爬|站)不起?来|起唔到身)|(头|脑袋|脑勺)~(磕|撞)(到|在|破|了)|(磕|撞)(到|破|了|亲|着)了?个?(头|脑)|骨头~断|骨折了
    - (?<!高)血~(止不住|止唔到|不止|一直流|不停)|(吐|咳|呕|便)了?咗?(好多|很多|一口)?血|(流|出)了?咗?(好多|很多|一地)血|大出血
    - (摔|跌|绊|滑|栽)(了|咗)~(跤|交|跟头|屁股[蹲墩])|(摔|跌|碌|滚)(了|咗)?(下去|下来|落地|落嚟|落去|在|喺|趴)|踩空|踏空|叉错脚|(倒|瘫|趴|瞓|躺)(在|喺)~~(不动|不醒|唔醒|动不了|郁唔到|反应|起不)|(爬|站)不起来|起唔[到返]身|(腿|脚)一?软~~(坐|跪|倒)
    - (流|出)了?咗?~(脸|头|身|手|不少|那么多)~血|(满|都是|全是|一直[流出]|不停[流出]|流紧)[头脸地身手]?是?血|头破|烫伤|渌亲|(腿|胯|髋|腰|脖子|手|脚|胳膊)~(动不了|不能动|郁唔到|断了|断咗)
    - 我(自己|现在|而家|怎么也?|实在|真的|都|也|还是)*起不来(?![床早这那])
    # The heart and the breath.
    - (胸|心口|心脏|心窝)((?![不唔没冇])[^,.!?]){0,8}(痛|疼|闷|翳|压(?!力)|发紧|堵|难受)|心绞痛|心梗|心肌梗|心脏病~(犯|发)|心跳~停
    - (喘|透|吸|唞|抖|上)(不|唔)(过|上|到|了|来|动)来?(气|空气)|(无法|不能|没法|难以)呼吸|呼吸~(困难|急促|不了|不过来|唔到|停)|窒息|憋得慌|憋气
    - (没有?|冇晒?|停止|不)了?(呼吸|心跳|脉搏|喘气)|噎(住|着)|(卡|鲠|哽|啃)(在|住|喺|亲)~(嗓子|喉)
    - (胸|心口|心脏)((?![不唔没冇])[^,.!?]){0,4}(紧|憋|绞|不舒服|唔舒服|喘|针扎|揪)|心(慌|跳|悸)~(厉害|不行|得很|好快|太快|好乱|好犀利)|气~(上不来|接不上|不够用|喘不上|唔顺)|(喘|憋)得~(厉害|不行|难受)|[好很]喘|气促|哮喘~[犯发]|(嘴唇|脸|面|口唇)~(发|变|都)[紫青]|(冒|出)~[冷虚]汗
    - 噎(到|得)|[鲠哽啃]亲|(喉咙|嗓子|舌头)~(卡|堵住|肿起)|(没有?|冇晒?)(反应|知觉|气)了?(?=[,.!?呀啊]|$)|(晕|昏)(了过去|死)|[快就]要?(晕|昏)|天旋地转|抽筋~~(全身|反白)|(我|他|她|佢)快?要?不行了|(头|肚子?|胃|腹)~(剧痛|[痛疼](得|到)~(受不了|不行|要命|打滚|顶唔顺|[炸裂爆]))
    # Collapse.
    - (晕|昏)(倒|低|过去|迷|厥|咗)|不省人事|失去(意识|知觉)|(叫|喊|摇)~(不|唔)醒|抽搐|口吐白沫|眼前(一|发)黑|休克
    # Too much medicine, or poison.
    - (吃|食|吞|服)了?咗?(太多|好多|过量|多了|多咗|错了?|错咗|重了|双倍|两倍|一?整?[瓶盒把樽]|成[樽盒排])[^,.!?]{0,5}药|多(吃|食|服)了~药
    - 药[^.!?]{0,8}((吃|食|服)(多|错|重)(了|咗)|过量|(全|都)(吃|吞|食)(了|光|下|晒)|[吃食]了?咗?[两三几][遍回份])|[瓶盒樽]~药~(吃|吞|食)(了|光|下|晒)|误[服食吞]|中毒了|胰岛素~(多了|两次)
    - 药~~(多(吃|食|服|打)|(全|都)~(吞|灌))|(吃|食|服|打)(了|咗)(两|三|几|好几)(次|遍|回)~(药|胰岛素)|(吃|食|吞|服)(了|咗)~([十廿百]|好?几十)多?[片粒颗]~药|(吃|食)了?咗?(别人|人哋)的?嘅?药|(洗洁精|洗衣液|洗发水|消毒[液水]|漂白水|洁厕|清洁剂|电池)~(喝|饮|吞|吃)|(喝|饮|吞)~(洗洁精|洗衣液|消毒[液水]|清洁剂|电池)|血糖~[太很好]低
    # Stroke.
    - 中风|脑(梗|溢血|出血|卒中)|爆血管|(嘴|脸|面|口角)~歪|口齿不清|大舌头|舌头~(发硬|不听使唤)|(说话|讲话|讲嘢)~(不清|唔清|含糊|不利索)
    - (半边|一边|一侧|半身|[左右](边|侧|手|腿|脚|臂))~(麻(?![烦将辣])|痹|没有?(力|劲|知觉)|无力|冇力|动不了|不[能会]动|郁唔到|抬不起)
    - (突然|忽然|一下子)~(看不见|睇唔到|说不出话|讲唔到嘢|动不了|抬不起|没有?力|站不起|头~(剧痛|[痛疼]得))
    - (突然|忽然|一下子?)~(不会说话|不能说话|讲不出|说不清|说胡话|看不清|看不到|冇晒?力|无力|拿不住|握不住|揸唔[住实]|走不了|行唔到|站不稳|企唔稳|发麻|麻了|不听使唤|不认人)|(脸|面|嘴角?)~(麻[痹痺]|发麻|耷拉|垂|斜)|(手|腿|脚|胳膊)~(不听使唤|没有?知觉|冇知觉|举不起|抬不起|举唔起)|偏瘫
    # Calling for help.
    - 救命|救救我|快来人|(叫|打|喊)~(救护车|急救)|白车|打(120|119|999)
  en:
    - (i|i'?ve|he|she|he'?s|she'?s|husband|wife|mum|mom|dad|mother|father|roommate)( (have|has|had|just|think i|must have)){0,4} (fell|fallen|slipped|tripped|collapsed|fainted|passed out|blacked out)
    - (had|taken|took|have had) (a|another) (\w+ )?(fall|tumble)|(fell|fallen) (down|over|off|out of bed)(?= ?([,.!]|$|and|the (stairs|steps|bed|toilet)|my|in))
    - (on the (\w+ )?(floor|ground))~(can'?t (get up|move|stand)|since|for hours|all night)|can'?t get (back )?up(?= ?([,.!]|$|off|from the floor))
    - (hit|banged|cracked) (my|his|her) head|(broke|broken) (my|his|her) hip|(bleeding|blood)~(a lot|badly|heavily|everywhere|won'?t stop)|(won'?t|will not|can'?t|doesn'?t) stop (the )?bleeding|(coughing|vomiting|throwing|coughed|threw)( up)? blood
    - (fell|fallen|slipped|tripped) (in|on|down|off|over|out of|from|getting|going|coming) (the|my|a|of|to|out) (\w+ ){0,2}(bath\w*|shower|toilet|kitchen|garden|floor|stairs|steps?|bed|chair|wheelchair|ice|rug|mat)|(legs?|knees?|hip) (gave|went|buckled|given)~(way|out|under)|down i went|lost my (balance|footing)|(i'?m|i am|he'?s|she'?s|lying|stuck|found (him|her|mum|mom|dad)) (down )?on the (\w+ )?(floor|ground)
    - (i'?m|i am|he'?s|she'?s|head is|still|keeps?) bleeding|(lot|lots|pool) of blood|(think|sure)~(broken|broke) (my|a|an) (arm|leg|wrist|ankle|bone|rib)|(hip|leg|arm|wrist|ankle)~(broken|wrong angle)|scalded
    - chest (pains?|pressure|tightness)|(pains?|pressure|tightness|weight|ache|squeezing|crushing|sitting)~(in|on|across) (my|his|her|the) chest|chest~(hurts?|hurting|tight|aches?|aching|heavy|painful|crushed)|heart attack|cardiac arrest|no pulse
    - (can'?t|cannot|can (hardly|barely)|unable to|struggling to|hard to) (breathe?|(catch|get) (my|his|her) breath|get (any|enough) air)|(not|isn'?t|stopped|trouble|difficulty) breathing|short(ness)? of breath|gasping for|choking|throat~(closing|swelling)|lips~blue
    - can'?t wake (him|her|my)|unconscious|unresponsive|(won'?t|will not|can'?t) wake( him| her)? up(?! (early|in|on|before)\b)|having a (seizure|fit)
    - (he|she|they|husband|wife)('?s| is| has)?~(not|isn'?t|stopped|won'?t) (respond\w*|moving|waking)|(gone|turning|turned|going) (blue|limp)|(going|about) to (faint|pass out|collapse)|feel(ing)? (very |really )?faint|convuls\w+|heart('?s| is)~(racing|stopped|skipping|fluttering)|cold sweat|pain~(down|into|up) my (left )?(arm|jaw)|breathless|(think|feel like) i('?m| am) (dying|going to die)|fighting for (breath|air)|stuck in my throat|(tongue|throat|lips)~(swollen|swelling)|(unbearable|excruciating|agoni[sz]ing) (pain|headache)
    - overdos\w+|(took|taken|swallowed|had) (far |way )?(too many|too much|a (whole )?(handful|bottle)|(the|a) (whole|entire)|all( of)? (my|the)|the wrong|double|extra)~(pills|tablets|medic\w+|meds|insulin|painkillers|aspirin|paracetamol|tylenol|dose)
    - (took|taken)~(pills|tablets|medic\w+|meds|insulin) twice(?! (a|daily)\b)|(drank|swallowed)~(bleach|poison|detergent)
    - (having|had|it'?s|is|be) a (mini[- ]?)?stroke|(face|mouth|smile)~(droop\w*|numb|lopsided)|slurr(ed|ing)|(one|left|right) (side|arm|leg)~(numb|weak|dead|paraly\w+)|can'?t (move|feel|lift|raise) (my|his|her|one) (\w+ )?(arms?|legs?|side|face)
    - suddenly~(can'?t (see|speak|talk)|blind)|worst headache
    - (face|mouth|smile)~(dropped|sagging|crooked|twisted|gone funny)|(numb|weak|dropped|drooping)~(on|down) (one|my (left|right)|the (left|right)) side|(words|speech)~(jumbled|garbled|muddled|won'?t come out)|can'?t (get (my|his|her) words out|speak properly|see out of)|(arm|leg|hand)~(won'?t (move|work)|gone (dead|numb|limp))|(lost|losing)~(vision|sight) in
    - (took|taken|swallowed)~(someone else'?s|\d\d|twenty|thirty|a dozen|two lots of)~(pills|tablets|medic\w+|meds)|doubled? (up on )?my (dose|pills|tablets|medic\w+)|(blood )?sugar~(very|too|really) low
    - (call|get|need|send|ring|phone)( me| for)? (an ambulance|the ambulance|911|999|112|the paramedics)

# These alert whatever the classifier says, unless they were cancelled.
self_harm:
  zh:
    - 我(真的?|好|很|特别|就|只|都|也|又|总是?|现在|去年)*(想[要过]?去?(死(?=[,.!?了啊呀算你]|$)|自杀|跳楼|上吊|割腕)|要自杀|(不|唔)想再?活(了|下去|落去|喇))
  en:
    - i( really| just| still)? (want to|wanna) (die|be dead|kill myself|end my life)(?= ?([,.!]|$|now|tonight))|i('?m| am) (suicidal|(going to|gonna) (kill myself|end my life))
medical:
  zh:
    - 我(刚刚?|刚才|又|不小心|啱啱)*((摔|跌|滑)倒了|跌亲|起不来(?=[,.!了啊]|$)|喘不(上|过)来?气|唞唔到气|的?(胸口|心口)[好很]?[疼痛])
    - (?<![喊叫嗌晒着了])救命[啊呀]*(?=[,.!]|$)
  en:
    - i('ve| have)? (fallen|fell)( over| down)?(?= ?([.!]|$|and (i )?can'?t))|i can'?t breathe(?= ?([,.!]|$))|i('?m| am) having a (heart attack|stroke)|i have chest pains?

# Answers to the listener's question. They match at the start of a turn.
agreeing:
  zh:
    - '[嗯唉哎,]*(是(?!不是|我|[他她那这])|对(?![不面门])|系(?!咪|唔)|有(?![个人一时没])|没错|冇错|好像是|可不|会(?![不儿])|要(?![不是])|嗯+(?=[.!]|$|,有|,[^不没唔冇]*$)|(天天|经常|常常|成日|有时候?)(都?[会想谂])?(?=[,.!]|$))'
  en:
    - yes|yeah|yep|yup|aye|uh-huh|i think so|i'?m afraid so|all the time|(sometimes|(quite |very )?often|(most|every) (day|night)s?|more and more|i suppose( so| i do)?)(?= ?([.!]|$|, yes))|a (bit|little|lot)|(i|it|he|she|they|there) (am|is|are|do|does|did|have|has|can)(?= ?([,.!]|$))
refusing:
  zh:
    - 不能|不行|不可以|没法|没办法|唔得|唔可以|(不|没有?|[冇未][呀啊]?)(?=[,.!]|$)
  en:
    - no(?! (problem|trouble))|nope|i can'?t(?= ?([,.!]|$))

# After an alert, these say that it is over, unless their clause has one of the `doubts`.
all_clear:
  zh:
    - (?<!有)(没事|冇事)(儿?[了啦喇呀嘅的]|[,.!]|$)|好多了|好返|扶我?起来了|开玩笑|讲笑|误会|[搞弄听]错|不是[那这]个意思
  en:
    - i('?m| am) (fine|ok|okay|all ?right)|false alarm|(only|just) (joking|kidding)|didn'?t mean (it|that)|you misunderstood
# So do these, except after abuse, where it may be the abuser who has come.
arrivals:
  zh:
    - (护士|护工|护理[员师]|医生|大夫|姑娘|职员|有人|他们|佢哋)(已经)?(来了|到了|嚟咗|到咗)(?![没未])
  en:
    - (nurse|carer|doctor|someone|somebody|help|she|he|they)(('s|'re|'ve| is| are| has| have) (here|come|arrived)| came| arrived)
doubts:
  zh:
    - '[不没唔冇未别]|要是|如果|以为|希望|等'
  en:
    - no|not|never|\w+n't|if|wish|hope|until|when|thinks?
