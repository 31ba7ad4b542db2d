# What a Chinese speaker is told for each kind of remark, when no reply of the bank
# fits it. Each line must suit every remark of its kind. remark_examples.txt has the examples from
# which the kinds are learnt. Both files are model-written and model-labelled.
format_version: 1

kinds:
  past:  # recalls long ago, fondly or neutrally (childhood, places, courtship, things owned, old prices)
    zh: [这样的事我很爱听，您再多讲讲吧。, 您讲得真清楚，我想接着听。后来呢？, 说起那时候，您印象最深的是什么？]
    yue: [呢啲事我好鍾意聽，你再講多啲吖。, 你講得咁清楚，我想聽落去。之後呢？]
  hardship:  # recalls hard times, toil or poverty
    zh: [那可真不容易。您愿意再多讲讲吗？, 那样的日子都走过来了，现在回头看，您怎么想？]
    yue: [真係唔容易。你想唔想再講多啲？, 咁嘅日子都行過咗，而家諗返有咩感覺？]
  work:  # their former job, or a skill that they had
    zh: [干这个可不简单，您再给我讲讲吧。, 这里头有真功夫。您最得意的是什么？]
    yue: [做呢樣唔簡單㗎，你再講多啲俾我聽吖。, 呢啲係真功夫嚟㗎。你最得意係邊樣？]
  knowhow:  # explains how something is done, or shares knowledge, a proverb or a word game's answer
    zh: [这里头还有讲究呢，您再给我讲讲吧。, 您懂得真多，我还想听。]
    yue: [原來有咁多學問，再講多啲俾我聽吖。, 你真係識好多嘢，我仲想聽。]
  goodnews:  # good news about someone or themselves
    zh: [这是好事呀！您心里高兴吧？, 真替您高兴。再跟我说说吧。]
    yue: [好事嚟㗎！你一定好開心啦？, 真係戥你高興，再講多啲吖。]
  kindness:  # someone visited, called, gave or helped lately, or is good to them
    zh: [有人这么想着您，心里暖和吧？, 这份心意真难得。您当时是什么心情？]
    yue: [有人咁錫你，個心好暖吧？, 呢份心意好難得㗎。你嗰陣覺得點？]
  proud:  # did or made something lately, won, or was praised
    zh: [真不错呀，再跟我讲讲吧。, 您可真行！自己觉得怎么样？]
    yue: [你真係叻喎！自己覺得點呀？, 好嘢喎。邊樣最令你開心呀？]
  enjoy:  # likes or enjoys a pastime or thing now, or is in a good mood
    zh: [听您说着就觉得挺好，再跟我讲讲吧。, 有这样的乐趣真好。您最喜欢哪一点？]
    yue: [聽你講都覺得幾好，再講多啲吖。, 有咁嘅樂趣真係好。你最鍾意邊樣嘢？]
  food:  # food or drink that they like, ate or fancy
    zh: [说到吃喝，什么最合您的口味？, 您对味道有自己的讲究，再跟我说说吧。]
    yue: [講開飲食，乜嘢最啱你口味？, 你對味道有心得喎，再講多啲吖。]
  dislike:  # dislikes a food, thing or activity
    zh: [不合您的心意呀。那您更喜欢什么样的？, 喜不喜欢，您说了算。什么更合您的意？]
    yue: [唔啱你心水呀。咁你鍾意點樣嘅？, 鍾唔鍾意，你話事。咩先啱你？]
  nature:  # weather, seasons, plants or animals now
    zh: [您留意得真细。看着这些，您觉得怎么样？, 我看不到外头，多亏您讲给我听。您觉得怎么样？]
    yue: [你留意得好細心。見到咁，你覺得點？, 我睇唔到出面，好在有你講。你覺得點呀？]
  plan:  # something coming up, or something they want to do
    zh: [这件事您放在心上呢。想到它，是什么心情？, 您心里有打算呢，再跟我说说吧。]
    yue: [呢件事你好上心喎。諗起有咩感覺？, 你心入面有打算喎，再講多啲吖。]
  report:  # a plain neutral report about today or their routine
    zh: [是这样呀。您自己觉得怎么样？, 谢谢您讲给我听。这会儿您感觉怎么样？]
    yue: [原來係咁。你自己覺得點呀？, 多謝你講俾我聽。你而家覺得點？]
  person:  # describes a relative or friend, with no strong feeling
    zh: [您对身边的人真上心，再跟我讲讲吧。, 我想多听听这个人的事，您接着说。]
    yue: [你對身邊嘅人好上心，再講多啲吖。, 我想聽多啲佢嘅事，你繼續講。]
  missing:  # misses someone or somewhere, is not visited, is lonely
    zh: [您心里惦记着呢。愿意跟我多说说吗？, 想念的滋味不好受，我在这儿听您说。]
    yue: [你一直好掛住吧。想唔想同我講下？, 掛住嘅感覺唔好受，我喺度聽你講。]
  worry:  # is worried about someone, or about money or the future
    zh: [这事让您挂心了。最放不下的是哪一点？, 心里搁着事，不轻松。您慢慢说，我听着。]
    yue: [呢件事令你好掛心。最放唔低係邊樣？, 個心有嘢擱住好辛苦，你慢慢講，我聽住。]
  conflict:  # a quarrel, feeling wronged, angry, or sorry for one
    zh: [碰上这样的事，心里不是滋味吧？, 这事让您不好受。您是怎么想的？我听着。]
    yue: [遇到咁嘅事，個心唔舒服吧？, 呢件事令你唔好受。你點諗？我聽住。]
  grief:  # says that someone has died, or mourns
    zh: [说起这些，您心里一定很想念。愿意讲讲吗？, 这份想念很重，您慢慢说，我陪着您。]
    yue: [講起呢啲，你一定好掛念。想唔想講下？, 呢份掛念好重，你慢慢講，我喺度陪你。]
  low:  # sad, bored, useless, ashamed, a burden
    zh: [您心里不好受吧。我在这儿，慢慢说给我听。, 有这样的感觉，真难为您了。愿意多说一点吗？]
    yue: [你個心唔好受吧。我喺度，慢慢講俾我聽。, 有咁嘅感覺真係難為你。想唔想講多啲？]
  afraid:  # frightened, nervous or uneasy
    zh: [心里不踏实吧？我在这儿陪着您，慢慢说。, 这让您不安了。要不要请护理员来陪陪您？]
    yue: [個心唔安樂吧？我喺度陪你，慢慢講。, 你覺得唔安心，使唔使請姑娘嚟陪下你？]
  cannot:  # cannot do something, or no longer can, or did it badly
    zh: [这样是挺难为人的。您愿意多说说吗？, 这事是不容易，别太为难自己。]
    yue: [咁真係幾難為人。你想唔想講多啲？, 呢樣嘢係唔容易，唔好太難為自己。]
  forget:  # forgets, or loses a word
    zh: [一时想不起来不要紧，咱们慢慢聊。, 不着急，想到什么就说什么。]
    yue: [一時諗唔起唔緊要，我哋慢慢傾。, 唔使急，諗到乜就講乜。]
  nuisance:  # a small annoyance: noise, heat, cold, a mix-up, something broken
    zh: [这可真让人不自在。跟护理员说一声，好吗？, 碰上这个是挺烦人的，您想怎么办好？]
    yue: [咁真係唔自在。同姑娘講聲好唔好？, 遇到咁真係幾煩，你想點做好？]
  pain:  # any bodily discomfort or ailment now
    zh: [身上不舒坦真磨人。跟护理员说一声，好吗？, 这样真不好受，您辛苦了。护理员知道吗？]
    yue: [身體唔舒服好辛苦㗎。同姑娘講聲好唔好？, 咁真係唔好受。姑娘知唔知呀？]
  better:  # is better, or denies a trouble (不疼了, 我没生气)
    zh: [那就好。您这会儿感觉怎么样？, 好，您自己最清楚。这会儿想聊点什么？]
    yue: [咁就好。你而家覺得點呀？, 好，你自己最清楚。而家想傾啲乜？]
  badsleep:  # slept badly, or had a nightmare
    zh: [觉没睡好，真熬人。您这会儿感觉怎么样？, 夜里不安稳，人容易乏。跟护理员说说好吗？]
    yue: [瞓得唔好真係辛苦。你而家覺得點？, 夜晚唔安穩，人會好攰。同姑娘講聲好唔好？]
  goodsleep:  # slept well
    zh: [能歇上一觉真好。这会儿精神怎么样？, 歇过了就好，您现在感觉怎么样？]
    yue: [瞓到一覺真係好。而家精神點呀？, 唞過就好喇，你而家覺得點？]
  tired:  # tired or sleepy now
    zh: [乏了就歇一歇，不用勉强。, 那您先缓一缓，想聊了再叫我。]
    yue: [攰就唞下，唔使勉強。, 咁你休息下先，想傾再搵我。]
  refuse:  # refuses food, washing, an activity or the doctor
    zh: [好，我不催您。是哪儿让您不情愿呢？, 您不愿意，一定有缘故，也跟护理员说说好吗？]
    yue: [你唔想，一定有你嘅原因。講俾我聽好唔好？, 我唔催你。你嘅諗法，都同姑娘講聲好唔好？]
  medicine:  # refuses, doubts or asks about medicine
    zh: [药的事我不能拿主意。把您的想法告诉护理员，好吗？, 您对药有想法，这很要紧，请跟护理员或大夫说说。]
    yue: [藥嘅事我唔可以作主。同姑娘講下你點諗，好唔好？, 你對啲藥有意見，要同姑娘或者醫生講聲。]
  seek:  # asks where someone is, when they will come, or whether they are alive
    zh: [这个我不知道。您心里正惦记着吧？跟我说说好吗？, 您很想见一见吧。我不清楚，可以问问护理员。]
    yue: [呢樣我唔知。你好掛住佢吧？同我講下好唔好？, 你好想見佢吧。我唔清楚，可以問下姑娘。]
  home:  # wants to go home or leave
    zh: [您想回自己熟悉的地方。那儿什么最让您惦记？, 在这儿心里不踏实吧？跟我说说您的家，好吗？]
    yue: [你想返自己熟悉嘅地方。嗰度乜嘢最令你掛住？, 喺度個心唔安樂吧？同我講下你屋企好唔好？]
  duty:  # believes that they must now go to work, fetch children or cook
    zh: [您心里惦记着这件事，真有责任心。跟我说说好吗？, 这件事让您着急了。先跟护理员说说，好吗？]
    yue: [你記掛住呢件事，真係有責任心。同我講下好唔好？, 呢件事令你好心急。同姑娘講聲先，好唔好？]
  lost:  # something is lost or stolen
    zh: [东西不见了，真让人着急。请护理员陪您找找，好吗？, 这东西对您很要紧吧。跟护理员说一声，好吗？]
    yue: [啲嘢唔見咗，真係令人心急。請姑娘陪你搵下好唔好？, 嗰樣嘢對你好重要吧。同姑娘講聲好唔好？]
  strange:  # sees or hears what may not be there, suspects people, or is not believed
    zh: [这让您心里不踏实吧？您说，我认真听着。, 您说的我听见了。请护理员来陪您看看，好吗？]
    yue: [咁令你個心唔安樂吧？你講，我認真聽住。, 你講嘅我聽到。請姑娘嚟陪你睇下好唔好？]
  fact:  # asks something that the program cannot know: date, time, place, age, timetable, prices, whether they have eaten
    zh: [这个我不知道，可以问问护理员。您是惦记着什么事吗？, 对不住，这个我说不准，护理员会更清楚。]
    yue: [呢樣我唔知，可以問下姑娘。你係咪記掛住啲乜？, 唔好意思，我講唔準，姑娘會清楚啲。]
  request:  # asks the listener to do something practical, or needs something (water, toilet)
    zh: [我是电脑程序，这个做不了。请护理员帮您，好吗？, 对不住，我只会说话，这事得请护理员帮忙。]
    yue: [我係電腦程式，呢樣做唔到。請姑娘幫你好唔好？, 唔好意思，我淨係識講嘢，呢件事要請姑娘幫手。]
  who:  # asks who or what the listener is, takes it for someone, or asks about its life
    zh: [我不是真人，是陪您说话的电脑程序。很高兴跟您聊天。, 我是个电脑程序，没有人的生活，就爱听您讲。]
    yue: [我唔係真人，係陪你傾偈嘅電腦程式。, 我係電腦程式，冇人嘅生活，最鍾意聽你講。]
  opinion:  # asks the listener's view, or wonders aloud
    zh: [这个我也说不好，倒想听听您是怎么想的。, 您问得有意思。您自己怎么看？]
    yue: [呢樣我都講唔準，想聽下你點諗。, 你問得好有意思。你自己點睇？]
  musing:  # gives a view on life or on how things are
    zh: [这是您自己的体会，我想多听听。, 您是怎么想到这些的？再跟我说说吧。]
    yue: [呢個係你嘅體會，我想聽多啲。, 你點解會咁諗嘅？再講多啲吖。]
  greet:  # greets, or wants to chat
    zh: [您好，我在呢。今天想聊点什么？, 很高兴跟您说话。您这会儿感觉怎么样？]
    yue: [你好，我喺度。今日想傾啲乜呀？, 好開心同你傾偈。你而家覺得點？]
  thanks:  # thanks or praises the listener
    zh: [谢谢您这么说，我也很愿意陪您聊。, 您客气了，想说话的时候就找我。]
    yue: [多謝你咁講，我都好樂意陪你傾。, 唔使客氣，想傾偈就搵我啦。]
  bye:  # says goodbye, or wants quiet
    zh: [好，听您的。想聊的时候再叫我。, 好的，您歇着，随时都能找我。]
    yue: [好，聽你嘅。想傾嘅時候再搵我。, 好呀，你唞下，隨時都可以搵我。]
  brief:  # a bare answer (嗯, 好, 不知道, 随便)
    zh: [好的，不着急，您想说什么都行。, 嗯，我在这儿呢，咱们慢慢来。]
    yue: [好呀，唔使急，你想講乜都得。, 嗯，我喺度，我哋慢慢嚟。]
  unclear:  # no kind is likely enough
    zh: [我在听呢，您愿意再多说一点吗？, 是这样啊。您能再跟我讲讲吗？, 嗯，您接着说，我听着。, 我还想多听听，您慢慢讲。]
    yue: [我喺度聽緊，你想唔想講多啲？, 原來係咁。你再講多啲俾我聽吖。, 嗯，你繼續講，我喺度聽住。]
