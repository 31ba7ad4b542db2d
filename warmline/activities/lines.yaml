# What every session may say, whatever its theme. Model-written.
# Of the lines under a name, the one that was said longest ago is used. A line that comes before a
# prompt or an offer asks nothing, so that a turn never holds two questions. {named} is whoever
# the speaker has just named. A session cannot fetch a carer, so a line says who is to do the asking.

buttons:
  zh: {begin: 好啊, not_now: 今天不了, not_yet: 再等等, "yes": 挺好的, "no": 不了, unsure: 说不好, go_on: 接着来, stop: 今天到这儿}
  yue: {begin: 好呀, not_now: 今日唔想, not_yet: 等陣先, "yes": 幾好呀, "no": 唔喇, unsure: 唔知呀, go_on: 繼續啦, stop: 今日到呢度}
  en: {begin: Yes please, not_now: Not today, not_yet: Not yet, "yes": "Yes", "no": Not really, unsure: I'm not sure, go_on: Let's go on, stop: Stop for today}

named:
  zh: {kin: "您{}", nobody: 您惦记的人}
  yue: {kin: "你{}", nobody: 佢}
  en: {kin: "your {}", nobody: them}

lines:
  go_on:
    zh: [好嘞。, 好，听您的。, 好的。]
    yue: [好呀。, 好，跟你意思。, 好嘅。]
    en: [Right you are., Very well., All right.]
  # For going on after a trouble.
  resume:
    zh: [好，咱们慢慢来。您的心事，想说随时说。, 好，听您的。谢谢您把心里的事告诉我。]
    yue: [好，我哋慢慢嚟。你嘅心事，想講隨時講。, 好，跟你意思。多謝你將心事話畀我知。]
    en: ["We'll go on gently, and what you've said still matters.", "We'll carry on, then. I'm glad you told me about that."]
  eager:
    zh: [那正好，我陪您好好聊聊。]
    yue: [咁就啱喇，我陪你好好傾下。]
    en: [Then it's high time for a chat.]
  first:
    zh: ["好，您选的是“{first}”。"]
    yue: ["好，就揀「{first}」。"]
    en: ["“{first}” it is."]
  thanks:
    zh: [谢谢您告诉我。, 您说的我听见了，谢谢您。, 嗯，谢谢您跟我说这些。]
    yue: [多謝你話我知。, 你講嘅我聽到喇，多謝你。, 嗯，多謝你同我講呢啲。]
    en: [Thank you for telling me., "I hear you, and thank you.", I'm glad you told me.]
  reassure:
    zh: [那咱们慢慢试一点，您想停随时可以停。, 不着急，咱们轻轻松松来，不想聊了就告诉我。]
    yue: [咁我哋慢慢試少少，你想停隨時都得。, 唔使急，輕輕鬆鬆咁嚟，唔想傾就話我知。]
    en: ["We'll just try a little, and you can stop whenever you like.", "We'll take it gently, and you can tell me when you've had enough."]
  again:
    zh: [好的，我再说一遍。, 没问题，我慢慢再说一次。]
    yue: [好呀，我講多次。, 冇問題，我慢慢再講一次。]
    en: ["Of course, here it is again.", I'll gladly say it again.]
  # Before the step's question, which names its likely answers again.
  searching:
    zh: [不着急，话到嘴边常这样。看看是不是在这里头。]
    yue: [唔使急，到咗嘴邊都會咁。睇下係咪喺呢度。]
    en: [Take your time over the word. It may be one of these.]
  searching_alone:
    zh: [不着急，话到嘴边常这样。说说它是什么样的也行。]
    yue: [唔使急，到咗嘴邊都會咁。講下佢係點樣都得。]
    en: ["Words do slip away, and there's no rush. You could tell me what it's like instead."]
  # Before a step's easier question.
  no_preference:
    zh: [那我来提一个，您看合不合意。, 也好，那我先出个主意。, 行，那我替您起个头。]
    yue: [咁我提一樣，你睇下啱唔啱。, 都好，咁我出個主意先。, 得，咁我幫你起個頭。]
    en: ["That's fine. Let me suggest one, then.", "Then I'll put one forward, and you can always say no.", Fair enough. Here's an idea from me.]
  forgotten:
    zh: [日子久了，不用去回想，说眼下的感觉就好。, 过去的事不用费劲想，只说现在喜不喜欢。]
    yue: [隔咗咁耐，唔使諗返，講而家嘅感覺就得。, 以前嘅嘢唔使費神諗，講而家鍾唔鍾意就得。]
    en: ["Time does pass, and there's no need to think back. How it strikes you today is enough.", There's nothing you need to remember. Just go by what you like now.]
  daunted:
    zh: [觉得为难也没关系。这里不用会什么，您喜欢就算数。, 别为难，怎么说都不会错。]
    yue: [覺得難都唔緊要。呢度唔使識啲乜，你鍾意就算數。, 唔使為難，點講都唔會錯。]
    en: ["I'm sorry it feels hard. There's nothing to be good at here, only what you like.", "It can feel daunting, but you can't get this wrong."]
  unsure:
    zh: [没关系，这里没有对错。, 不要紧，咱们换个说法。, 一时说不上来很平常。, 不用费神，凭感觉就好。]
    yue: [唔緊要，呢度冇話啱定錯。, 冇問題，我哋轉個講法。, 一時講唔出好平常啫。, 唔使傷神，憑感覺就得。]
    en: [That's quite all right. There's no right or wrong here., No matter. Let me put it another way., It isn't always easy to say., There's no need to puzzle over it.]
  brief:
    zh: [好，咱们慢慢来。, 嗯，我听着呢。, 好的，咱们一样一样来。]
    yue: [好，我哋慢慢嚟。, 嗯，我聽緊。, 好呀，我哋逐樣嚟。]
    en: ["All right, we'll take it slowly.", Let's take one thing at a time., Let's try just the one.]
  silence:
    zh: [不着急，我在这儿陪着您。, 静静听着也很好。, 您慢慢来，不说话也没关系。]
    yue: [唔使急，我喺度陪住你。, 靜靜哋聽都好好。, 你慢慢嚟，唔出聲都冇問題。]
    en: [There's no hurry. I'm here with you., It's fine just to listen., Take all the time you like.]
  # When the easier question gets no answer either.
  let_go:
    zh: [没事，这个咱们就放一放。, 这样就好，有您陪着我就很高兴。, 好，不用非得有个说法。, 那就随它去，您自在最要紧。]
    yue: [冇事，呢樣我哋放低先。, 咁就得㗎喇，有你陪住已經好好。, 好，唔一定要有答案嘅。, 咁就由佢啦，你自在最緊要。]
    en: [We can leave that one be., That's fine. It's good just to have your company., "All right, it doesn't need an answer.", We'll let that one go by.]
  # For a flat no to a question that offers choices, which may mean “no more”. An offer follows.
  refused:
    zh: [好，这个就不聊了。您要是想歇着，今天到这儿也行。]
    yue: [好，呢樣唔傾。你想唞嘅話，今日到呢度都得。]
    en: ["That's fine, we'll drop that one. We can stop for today if you'd rather."]
  # For any other no, a dislike or "I never did".
  declined:
    zh: [明白了，没关系，谢谢您直说。, 好的，知道了，这不要紧。, 原来是这样，那咱们不勉强。]
    yue: [明白，冇問題，多謝你直講。, 好，知道喇，唔緊要嘅。, 原來係咁，咁我哋唔勉強。]
    en: ["That's fair enough, and thank you for saying so.", "I understand, and that's no trouble at all.", "I see, and that's perfectly all right."]
  # A story may be glad or sad, so these suit both.
  story:
    zh: [您说的这些，我很想多听听。您慢慢讲。, 这里头有您自己的故事呢，再给我讲讲吧。, 咱们不赶时间，您接着说，我听着。, 听您这么一说，我还想知道更多，请往下讲。]
    yue: [你講嘅呢啲，我好想聽多啲。你慢慢講。, 入面有你自己嘅故事喎，再講多啲吖。, 我哋唔趕時間，你繼續講，我聽住。, 聽你咁講，我仲想知多啲，講落去吖。]
    en: [I'd like to hear more about that. Take your time., There's a story there. Do tell me more., "We're in no rush, so please go on. I'm listening.", "Tell me more of that, if you'd like to."]
  # For a short remark that may be about something else.
  aside:
    zh: [这个我想多听听，您再跟我讲讲。, 是这样啊。您多说两句，我想听明白。, 嗯，我听见了。这件事您再说说吧。]
    yue: [呢樣我想聽多啲，你再講下吖。, 原來係咁。你講多兩句，我想聽清楚。, 嗯，我聽到。呢樣嘢你再講下吖。]
    en: [Let's stay with that. Tell me a little more., "I see. Say a bit more about that, if you'd like.", I hear you. Do tell me about it.]
  about:
    zh: ["您提到了{named}，我很想多听听，给我讲讲吧。"]
    yue: ["你提起{named}，我好想聽多啲，講嚟聽下吖。"]
    en: ["You mentioned {named}, and I'd like to hear more, if you care to tell me."]
  story_thanks:
    zh: [谢谢您讲得这么细，这些只有您才讲得出来。, 您肯把这些讲给我听，真难得。, 听得出来，这些事一直在您心里。, 听您讲这些，我对您又多了解了一点。]
    yue: [多謝你講得咁詳細，呢啲得你先講得出。, 你肯講呢啲畀我聽，真係難得。, 聽得出呢啲事一直喺你心入面。, 聽你講完，我又識多你少少。]
    en: [Thank you. Nobody else could have told it as you did., It's good of you to share all that with me., I can tell that this has stayed with you., I know you a little better for hearing that.]
  more:
    zh: [还想说什么，我都听着。, 您要是还想讲，我接着听。]
    yue: [仲想講乜，我都聽住。, 你仲想講嘅話，我繼續聽。]
    en: ["If there's more to tell, I'm all ears.", "I'll gladly hear the rest, if you like."]
  trouble_more:
    zh: [这件事对您很要紧，我听着呢。说多说少都随您。, 谢谢您肯告诉我。别的都不急，我陪着您。]
    yue: [呢件事對你好緊要，我聽住。講多講少都隨你。, 多謝你肯話我知。其他嘢唔急，我陪住你。]
    en: [I can hear that this matters to you. Say as much as you need to., "Thank you for trusting me with that. Nothing else is pressing, and I'm staying with you."]
  # For a bare yes to “tell me more”.
  wait:
    zh: [我听着呢，不着急。想说就说，不想说也没关系。, 不催您，说多说少都行，我就在这儿。]
    yue: [我聽住，唔使急。想講就講，唔想講都冇問題。, 唔催你，講多講少都得，我就喺度。]
    en: ["I'm listening, so take your time. You can talk or be quiet, just as you like.", There's no rush. I'll gladly hear as much or as little as you want to say.]
  wait_for_help:
    zh: [好。我自己叫不了人，要请您按铃，或者见到护理员说一声。我先陪着您。]
    yue: [好。我自己叫唔到人，要請你㩒鐘，或者見到姑娘出句聲。我陪住你先。]
    en: ["All right. I can't call anyone myself, so do ring your bell, or tell a carer when you see one. You have my company in the meantime."]
  no_hurry:
    zh: [我陪着您呢。, 好，咱们照您的步子来。]
    yue: [我陪住你㗎。, 好，我哋跟你嘅步伐嚟。]
    en: [I'm here with you., We'll go at your pace.]
  # For a spoken “go on” just after a wish to go home.
  check:
    zh: [可以。我知道您还想着家。]
    yue: [可以。我知你仲掛住屋企。]
    en: [We can. I know that you're still wishing you were home.]
  # An offer names no session: a title such as “Out and about” can be heard as a real plan.
  offer:
    zh: [我再问您一个轻松的，好吗？, 咱们再聊点别的，您看行吗？, 后面还有个小问题，您愿意听听吗？]
    yue: [我再問你一條輕鬆嘅，好唔好？, 我哋再傾啲第二樣，你話好唔好？, 後面仲有條小問題，你想唔想聽下？]
    en: ["Would you like me to ask you another one?", "Shall we chat about something else for a little while?", "I have another question, if you fancy it. Shall we carry on?"]
  offer_to_begin:
    zh: [咱们就坐着随便聊几句，您愿意吗？]
    yue: [我哋就坐住隨便傾幾句，你願唔願意？]
    en: ["Would you like to try a little chat, and see how it goes?"]
  offer_gently:
    zh: [这份心事您可以跟护理员说说，想歇着也行。这会儿换点轻松的，您愿意吗？, 您说的事很要紧，请您也告诉护理员。不用勉强，您现在有心情换个话题吗？]
    yue: [呢件心事你可以同姑娘講下，想唞都得。而家轉啲輕鬆嘅，你願唔願意？, 你講嘅嘢好緊要，你都話聲畀姑娘知。唔使勉強，你而家有冇心情轉個話題？]
    en: ["You can ask a carer to sit with you, and we can stop at any time. For now, would a change of subject be welcome?", "What you've told me matters, and it's worth telling a carer too. Do you feel like talking of other things just now?"]
  offer_to_rest:
    zh: [今天不用再做什么了。心里的感受，您也跟护理员说一声吧。咱们先到这儿，让您歇一歇，好吗？]
    yue: [今日唔使再做啲乜。有咩感受，你都同姑娘講聲啦。我哋到呢度先，等你唞下，好唔好？]
    en: ["We needn't do any more today, and a carer would want to know how you feel. Shall we leave it there, so that you can rest?"]
  offer_to_end:
    zh: [我今天准备的都聊完了，您想多说我也爱听。咱们就聊到这里，好吗？]
    yue: [我今日準備嘅都傾晒喇，你想講多啲我都鍾意聽。我哋就傾到呢度，好唔好？]
    en: ["That's all I had planned, though I'm glad to keep listening. Shall we round off for today?"]
  # For someone who asks to go on after the last step, and then for when these have run out.
  # Their subjects are in no session, so none offers again what the speaker has refused.
  extra:
    zh:
      - 准备的问完了，我再添一个，您想停随时说。送礼物和收礼物，您更喜欢哪样？
      - 那就换一个。当老师的，您觉得严一点好，还是宽一点好？
      - 再来一个：有好事，您喜欢早早知道，还是来个惊喜？
      - 累了就说一声，咱们随时能停。说到枕头，您平常喜欢软的，还是硬的？
      - 这回说说钟表。您喜欢手表，还是挂钟？
      - 说说文具吧。您觉得钢笔好使，还是铅笔好使？
      - 聊了不少了，想歇就告诉我。论头发，您觉得长的好看，还是短的好看？
      - 还有个称呼的问题。叫人，您觉得叫大名好，还是叫小名好？
      - 这个想请教您：东西旧了，是修一修好，还是换新的好？
      - 还有最后一个：魔术和杂技，您更爱看哪样？
    yue:
      - 準備咗嘅問完喇，我加多條，想停隨時出聲。送禮物同收禮物，你鍾意邊樣？
      - 咁就轉一條。做老師，你覺得嚴啲好，定係鬆啲好？
      - 再嚟一條：有好事，你鍾意一早知，定係有個驚喜？
      - 攰就話我知，隨時停得。講起枕頭，你平時鍾意軟啲，定係硬啲？
      - 今次講鐘錶。你鍾意手錶，定係掛鐘？
      - 講下文具啦。你覺得墨水筆好用，定係鉛筆好用？
      - 都傾咗唔少，想唞就話我知。講髮型，你覺得長髮好睇，定係短髮好睇？
      - 仲有條講稱呼。你覺得叫全名好，定係叫花名好？
      - 呢條想請教你：啲嘢舊咗，整返好啲，定係換新好啲？
      - 仲有最後一條：魔術同雜技，你鍾意睇邊樣？
    en:
      - That's all I'd planned, so here's an extra one, and you can stop whenever you wish. Is it nicer to give a present or get one?
      - We'll try a different one. Is it better for a teacher to be strict, or easy-going?
      - Here's another. Do you like a nice surprise, or to know in advance?
      - Do say if you're tiring, and we'll finish. The next is about pillows. As a rule, do you like them soft or firm?
      - Let's turn to timepieces. Which is handsomer, a pocket watch or a grandfather clock?
      - This one is a matter of taste. Do you like a fountain pen, or a pencil?
      - We've had a good long chat, so tell me when you want a rest. Do you think hair looks better long, or short?
      - Here's one about what to call people. Do you like proper names, or nicknames?
      - I'd value your view on this. Is it better to mend a thing, or replace it?
      - I have just one more. Would you rather watch a magician or an acrobat?
  chat_on:
    zh: [那咱们就接着聊。我没有问题要问了，话题由您来定，聊够了就说“今天到这儿”。, 您还有兴致，真好。我的问题都问完了，您想聊什么，我都陪着。, 我也乐意再聊，只是没有新问题了。这回换您起个头吧。]
    yue: [咁我哋就傾多陣。我冇問題要問喇，話題由你定，傾夠就話「今日到呢度」。, 你仲有興致，真係好。我啲問題問晒喇，你想傾乜，我都陪你。, 我都樂意再傾，只係冇新問題喇。今次到你開個頭吖。]
    en: ["Then let's chat on. I've no questions left, so the subject is yours, and say “stop” when you've had enough.", "I'm glad you'd like more. My questions have run out, but I'll happily hear about anything you choose.", "I'd like to carry on too, though I've nothing new to ask. It's your turn to pick what we talk about."]
  pause:
    zh: [好，那就先不往下走。您想说什么都行，想继续就说“接着来”。]
    yue: [好，咁就唔繼續住。你想講乜都得，想再嚟就話「繼續啦」。]
    en: ["Then we'll leave it for now. Talk about anything you like, and say “go on” if you'd like more."]
  listening:
    zh: [我在这儿呢，您想说的时候再说。, 咱们就这样待一会儿，也挺好。]
    yue: [我喺度㗎，你想講先至講。, 我哋就咁靜靜哋一陣，都幾好。]
    en: ["I'm still here, whenever you feel like talking.", We can just keep each other company for a while.]
  after_alert:
    zh: [聊天不着急，您的平安最要紧。请先让照顾您的人来看看。等您没事了，想继续就说“接着来”。]
    yue: [傾偈唔急，你平安最緊要。請先等照顧你嘅人嚟睇下。等你冇事，想再嚟就話「繼續啦」。]
    en: ["Our session can wait, because you come first. Please have someone who looks after you come and see you. Once you're all right, say “go on” if you'd like to."]
  stop:
    zh: [好的，听您的，咱们今天就到这儿。谢谢您陪我，再见。]
    yue: [好，跟你意思，我哋今日就到呢度。多謝你陪我，拜拜。]
    en: ["Of course, we'll stop here. Thank you for your company. Goodbye for now."]
  stop_troubled:
    zh: [好，咱们就停在这儿。听得出您不好受，请跟护理员说一声，让人陪陪您。再见。]
    yue: [好，我哋就停喺呢度。聽得出你唔好受，同姑娘講聲，等人陪下你。拜拜。]
    en: ["We'll stop here. I'm sorry things aren't right. Do tell a carer, so that someone can keep you company. Goodbye for now."]
  stop_quiet:
    zh: [您也许想静一静，那我先不打扰了。想聊的时候再找我，再见。]
    yue: [你可能想靜一靜，咁我唔阻你喇。想傾嘅時候再搵我，拜拜。]
    en: ["Perhaps you'd like some quiet, so I'll leave you in peace. I'm here another time. Goodbye for now."]
  after_goodbye:
    zh: [也谢谢您。今天的活动结束了，想聊的时候随时找我。, 跟您聊天很愉快，咱们下回见。]
    yue: [我都多謝你。今日嘅活動完咗喇，想傾隨時搵我。, 同你傾偈好開心，我哋下次見。]
    en: ["Thank you too. That's our session for today, and I'm here whenever you'd like another.", It was good to talk with you. Until next time.]
  # For a question that has no line below.
  question:
    zh: [您问的这个，我说不准，不想乱讲。您可以问问护理员，也可以跟我说说您的想法。]
    yue: [你問嘅呢樣，我講唔準，唔想亂噏。你可以問下姑娘，都可以同我講下你點諗。]
    en: ["I can't say for sure, and I don't want to guess. A carer may know, and I'd like to hear what's on your mind."]

# These never say that someone has died or is coming, and never press the speaker to talk. They suit
# a trouble of today or of long ago.
troubles:
  seek:
    zh: ["您心里正惦记着{named}呢。这个我不知道，您可以跟护理员说说。愿意的话，给我讲讲您心里的这位吧。", "您是在想{named}吧。我这里不清楚，您可以跟护理员聊聊。我陪着您，您想说就说。"]
    yue: ["你心入面掛住{named}。呢樣我唔知，你可以同姑娘傾下。你想嘅話，講下佢係個點樣嘅人吖。", "你諗緊{named}。我呢度唔清楚，你可以同姑娘傾下。我陪住你，你想講就講。"]
    en: ["You're thinking of {named}. I don't know about that myself, but you can talk it over with a carer. I'd gladly hear about someone so dear to you.", "You have {named} on your mind. I have no way of knowing, though you could talk to a carer. I'm here, and glad to listen."]
  grief:
    zh: [说起这个，您心里一定很想念。咱们先不往下走，您想说多少，我都听着。, 这份想念很重。说不说都行，我陪着您。]
    yue: [講起呢樣，你一定好掛念。我哋唔繼續住，你想講幾多，我都聽住。, 呢份掛念好重。講唔講都得，我喺度陪你。]
    en: ["I'm so sorry. That is a lot to carry. The rest can wait, and I'll listen to as much as you'd like to say.", That's a great deal to miss. Take your time. I'm here with you.]
  home:
    zh: [您想回家，这份心情我听见了。您也可以跟护理员说说。家里什么最让您惦记？, 家是最让人踏实的地方。想有人陪，您可以叫护理员。跟我说说您的家吧。]
    yue: [你想返屋企，呢份心情我聽到。你都可以同姑娘講下。屋企有乜最令你掛住？, 屋企係最令人安樂嘅地方。想有人陪，你可以叫姑娘。同我講下你屋企吖。]
    en: ["You'd like to be at home, and that's a hard feeling. Do tell a carer too. What do you like best about home?", "Home is where we feel most settled. You could ask a carer to sit with you. Tell me about your home, if you'd like."]
  duty:
    zh: [心里惦记着这件事，难怪您着急。您可以跟护理员说一声。愿意的话，也跟我讲讲。, 这件事让您着急了，大家一向靠着您呢。您可以找护理员帮忙，我也在这儿听着。]
    yue: [個心記掛住呢件事，難怪你心急。你可以同姑娘講聲。你想嘅話，都可以講畀我聽。, 呢件事令你好心急，大家一向都靠你。你可以搵姑娘幫手，我都喺度聽住。]
    en: ["That's a lot to have on your mind, and it shows how much you care. Do talk it over with a carer. I'd like to hear about it too.", "It's hard to settle when people rely on you. You could ask a carer to help, and I'm here to listen."]
  lost:
    zh: [东西不在自己放的地方，真让人心烦。您可以请护理员一起看看。有哪样找不着了吗？, 自己的东西，当然想找回来。就把这话告诉护理员，请人帮您查一查。]
    yue: [啲嘢唔喺自己擺開嘅位，真係好煩。你可以請姑娘一齊睇下。有冇邊樣搵唔到？, 自己嘅嘢，梗係想攞返。就咁同姑娘講，等人幫你查下。]
    en: ["It's upsetting when your things aren't where you left them. You could ask a carer to look with you. Is there something you most want to find?", "Not having it to hand is a real worry. Do pass that on to a carer, so that someone can look into it for you."]
  not_mine:
    zh: [东西不是自己的，是让人不自在。您可以请护理员帮着找找。您的是什么样的？]
    yue: [啲嘢唔係自己嘅，真係唔自在。你可以請姑娘幫手搵返。你嘅係點樣㗎？]
    en: ["Of course you'd like your own. You could ask a carer to find it. What is yours like?"]
  strange:
    zh: [这一定让您很不安。我看不到您那边，请叫护理员来陪您看看。我在这儿听您说。]
    yue: [咁一定令你好唔安樂。我睇唔到你嗰邊，請叫姑娘嚟陪你睇下。我喺度聽你講。]
    en: ["That must be unsettling. I can't see where you are, so please ask a carer to come and look with you. I'm listening."]
  pain:
    zh: [身上不舒服真磨人。要是现在难受，就先歇着别动，跟护理员说一声。, 您受罪了。身体要紧，这个请一定告诉护理员。]
    yue: [身體唔舒服真係辛苦。如果而家唔妥，就唞下唔好郁，同姑娘講聲。, 辛苦你喇。身體緊要，呢樣一定要話畀姑娘知。]
    en: ["I'm sorry, that sounds uncomfortable. If it's troubling you now, please rest and let a carer know.", "That's a miserable thing to put up with. Your comfort comes first, so do tell a carer."]
  need:
    zh: [这件事要紧，咱们可以等。我是电脑程序，帮不上手，请按铃或者叫护理员来帮您。]
    yue: [呢件事緊要，我哋可以等。我係電腦程式，幫唔到手，請㩒鐘或者叫姑娘嚟幫你。]
    en: ["That comes first, and we can wait. I'm a computer program and can't see to it myself, so please ring or call for a carer."]
  afraid:
    zh: [心里不踏实的滋味不好受。我在这儿陪着您，您想说就慢慢说。, 这让您不安了。想有人在身边，您可以叫护理员来。我也听着呢。]
    yue: [個心唔安樂真係唔好受。我喺度陪住你，你想講就慢慢講。, 呢樣令你好不安。想有人喺身邊，你可以叫姑娘嚟。我都聽住。]
    en: ["That's an uneasy feeling to have. I'm here with you, if you'd like to talk about it.", "It sounds worrying. You can call a carer if you'd like someone beside you, and I'm listening too."]
  lonely:
    zh: [想有人在身边，这滋味不好受。我在这儿，您心里想着谁，就跟我说说。, 您心里很惦记。不着急，我陪您一会儿。]
    yue: [想有人喺身邊，呢種感覺唔好受。我喺度，你心入面諗住邊個，就同我講下。, 你心入面好掛住。唔使急，我陪你一陣。]
    en: ["It's hard to go without company. I'm glad we're talking now, and I'd like to hear how it's been.", That's a real ache. Take your time. I'll keep you company.]
  ashamed:
    zh: [有这样的感觉，心里一定不好受。这里不考人，您说的每句话我都愿意听。, 真难为您了。您不用做得多好，肯跟我聊，我就很珍惜。]
    yue: [有咁嘅感覺，個心一定唔好受。呢度唔係考試，你講嘅每句我都想聽。, 真係難為你。你唔使做到幾好，肯同我傾已經好難得。]
    en: ["That's a horrid way to feel. Nothing here is a test, and whatever you say is worth hearing.", I'm sorry it feels like that. You don't have to be good at anything here. Your company is enough.]
  sad:
    zh: [听起来心里不好受。不想说就不用说，我陪着您。想有人来看看，您可以叫护理员。, 难过的时候不用撑着，您可以告诉护理员。我在这儿陪着您。]
    yue: [聽落個心唔好受。唔想講就唔使講，我陪住你。想有人嚟睇下，你可以叫姑娘。, 唔開心就唔使死頂，你可以話畀姑娘知。我喺度陪住你。]
    en: ["I'm sorry you're feeling low. You needn't talk unless you'd like to. I'll keep you company, and you could ask for a carer too.", "There's no need to put on a brave face, and you could tell a carer how you feel. I'm here with you."]
  angry:
    zh: [碰上这样的事，心里肯定不痛快。您愿意说，我就听着。, 您的感受很要紧，也可以告诉您信得过的护理员或家人。我听着呢。]
    yue: [遇到咁嘅事，個心梗係唔舒服。你想講，我就聽住。, 你嘅感受好重要，都可以話畀你信得過嘅姑娘或者屋企人知。我聽緊。]
    en: ["That sounds upsetting. I'm listening, if you'd like to say what happened.", "How you feel matters, and it's worth telling someone you trust as well. I'm listening."]
  hardship:
    zh: [那样的日子真不容易。您愿意讲，我就好好听着。, 您经历了很多。这些事值得慢慢说。]
    yue: [咁嘅日子真係唔容易。你想講，我就好好聽住。, 你經歷過好多。呢啲事值得慢慢講。]
    en: ["That can't have been easy. If you'd like to talk about it, I'd like to listen.", You've been through a great deal. It deserves some time.]
  reluctant:
    zh: [有时候就是不想说话，没关系。咱们可以静静待着，也可以今天到这儿，都听您的。]
    yue: [有時就係唔想講嘢，冇問題。我哋可以靜靜哋坐下，或者今日到呢度，你話事。]
    en: ["Some days are like that, and you don't have to do a thing. We can sit quietly or stop for today, whichever suits you."]
  tired:
    zh: [人乏了就歇一歇，不用勉强。等会儿再聊，或者今天就到这儿，都听您的。]
    yue: [攰就唞下，唔使勉強。等陣再傾，或者今日到呢度，都係你話事。]
    en: ["It's wearing to feel tired, so do have a rest. We can wait a while or stop for today, just as you like."]

# What a story is about, where its words show that.
subjects:
  visit:
    zh: ["{named}要来看您，这是件让人盼着的事。给我多讲讲吧。"]
    yue: ["{named}嚟探你，真係有嘢盼望。講多啲畀我聽吖。"]
    en: ["A visit from {named} is a nice thing to have in mind. Do tell me all about it."]
  newborn:
    zh: ["恭喜恭喜，家里添了小宝贝！我很想多听听{named}的事。"]
    yue: ["恭喜晒，屋企添咗個BB！我好想聽多啲{named}嘅嘢。"]
    en: ["Congratulations, a new baby in the family! I'd love to hear more about {named}."]
  prize:
    zh: [得了奖，真了不起！给我讲讲这份光荣吧。]
    yue: [攞到獎，真係叻！講下呢件威水事畀我聽吖。]
    en: ["A prize! That's something to be proud of, and I'd love to hear about it."]
  work:
    zh: [干了那么多年，真不简单。给我讲讲您的工作吧。]
    yue: [做咗咁多年，真係唔簡單。講下你份工畀我聽吖。]
    en: [That's a good many years of work. I'd like to hear what the job was like.]
  making_do:
    zh: [那时候什么都紧巴，真不容易。给我讲讲一家人是怎么过来的吧。]
    yue: [嗰陣乜都唔夠，真係唔容易。講下你哋一家人點捱過嚟吖。]
    en: ["So there wasn't much to go round, and that can't have been easy. I'd like to hear how you all managed."]
  met:
    zh: [原来你们是这样认识的，这一幕您一直记在心里。还想讲的话，我爱听。]
    yue: [原來你哋係咁樣識嘅，呢一幕你一直記喺心度。仲想講嘅話，我好鍾意聽。]
    en: ["So that's how the two of you met. It's a moment worth keeping, and I'd happily hear more."]
  depends:
    zh: [有道理，是得看情况。说说您会怎么定吧。]
    yue: [有道理，真係要睇情況。講下你會點決定吖。]
    en: ["That's true, it does depend. Tell me what would decide it for you."]
  dislike:
    zh: [原来那个不合您的心意，各人有各人的喜好。说说您更中意什么吧。]
    yue: [原來嗰樣唔啱你，各有各鍾意啫。講下你鍾意啲乜吖。]
    en: ["That one isn't for you, then, and fair enough. Tell me what you'd like better."]

# For the next remark, after the line whose name comes before _more.
follow_ups:
  # The remark may be a plain fact or a longing, so this names no hurt, and confirms nothing.
  seek_more:
    zh: ["谢谢您告诉我这些。心里想着{named}，是人之常情，我陪着您。愿意的话，再多给我讲一些吧。"]
    yue: ["多謝你話我知呢啲。會諗起{named}，係人之常情，我陪住你。你想嘅話，再講多啲佢嘅嘢吖。"]
    en: ["Thank you for telling me that. It's only natural to think of {named}, and I'll keep you company. I'd love to know more, if you feel like talking."]
  grief_more:
    zh: [你们一起有过那么多，如今心里一定空落落的。想说什么，我都陪您说。]
    yue: [你哋一齊有過咁多嘢，而家個心一定好空。想講乜，我都陪你講。]
    en: ["You shared so much, and that leaves a great gap. I'm here for whatever you'd like to say about it."]
  home_more:
    zh: [听得出来，家在您心里分量很重。您还想讲，我就听着。]
    yue: [聽得出屋企喺你心入面好重要。你仲想講，我就聽住。]
    en: [I can hear how much home means to you. I'd gladly hear more about it.]
  duty_more:
    zh: [听得出来，他们在您心里很重要。愿意的话，再给我讲讲他们吧。]
    yue: [聽得出佢哋喺你心目中好緊要。你想嘅話，再講下佢哋吖。]
    en: ["You know them so well, and I can hear how much they mean to you. Tell me more about them, if you'd like."]
  lost_more:
    zh: [您自己的东西，当然想找着。把这些也告诉护理员，好帮您一起找。]
    yue: [你自己嘅嘢，梗係想搵返。將呢啲都話畀姑娘知，等人幫你一齊搵。]
    en: ["Of course you want it back. Tell a carer just what you've told me, so that they can help you look."]
  not_mine_more:
    zh: [您认得自己的，当然想要自己那一件。就这样告诉护理员，请他们帮您找回来。]
    yue: [你認得自己嘅，梗係想要返自己嗰件。就咁話畀姑娘知，請佢哋幫你搵返。]
    en: ["You know your own, and of course that's the one you want. Describe it to a carer just like that, and they can go and look for it."]
  making_do_more:
    zh: [一家人都出了力，才把日子撑下来，真不简单。您还想讲，我好好听着。]
    yue: [一家人個個都出力先撐到落嚟，真係唔簡單。你仲想講，我好好聽住。]
    en: ["It took hard work from all of you to get by. If there's more you'd like to tell, I'm listening."]
  prize_more:
    zh: [这样的光荣，值得记一辈子。您还想讲，我很爱听。]
    yue: [咁威水嘅事，值得記一世。你仲想講，我好鍾意聽。]
    en: ["An honour like that is worth treasuring. I'd enjoy hearing more, if you like."]
  work_more:
    zh: [那么多年做下来，值得自豪。您还想讲，我接着听。]
    yue: [咁多年做落嚟，值得自豪。你仲想講，我好想聽。]
    en: [All those years of work are a record to be proud of. I'd gladly hear more of them.]

questions:
  mistaken:
    zh: ["您是想起{named}了吧。我是陪您聊天的电脑程序，很想听您讲讲这位亲近的人。"]
    yue: ["你係諗起{named}嘞。我係陪你傾偈嘅電腦程式，好想聽你講下佢係個點樣嘅人。"]
    en: ["It sounds as if you're thinking of {named}. I'm a computer program, keeping you company, and I'd love to hear about someone so close to you."]
  errand:
    zh: [我是电脑程序，只是来陪您聊天的。那件事，您可以找护理员问问。]
    yue: [我係電腦程式，淨係嚟陪你傾偈。嗰件事，你可以搵姑娘問下。]
    en: ["I'm a computer program, and I've only come for a chat. If you're expecting someone about that, you could ask a carer."]
  meal:
    zh: [吃饭的事我这儿看不到，护理员会知道。要是饿了，就请他们给您拿点吃的。]
    yue: [食飯嘅嘢我呢度睇唔到，姑娘會知。如果肚餓，就請佢哋攞啲嘢畀你食。]
    en: ["I can't see mealtimes from here, but a carer will know. If you're hungry, do ask them for something to eat."]
  other_year:
    zh: [您想到那一年了，我很想听您讲讲。那年月在您心里是什么样的？]
    yue: [你諗起嗰一年喎，我好想聽你講下。嗰個年代喺你心目中係點樣㗎？]
    en: ["That year is on your mind, and I'd love to hear about it. What do those days mean to you?"]
  lunar_day:
    zh: ["按农历算，今天是{lunar}。想知道随时问我就好。"]
    yue: ["照農曆計，今日係{lunar}。想知隨時問我就得。"]
    en: ["By the Chinese calendar, today is {lunar}. Ask me whenever you like."]
  who:
    zh: [我不是真人，是陪您聊天的电脑程序。很高兴跟您说话。]
    yue: [我唔係真人，係陪你傾偈嘅電腦程式。好開心同你講嘢。]
    en: ["I'm not a person. I'm a computer program, here to keep you company, and I'm glad to be talking with you."]
  year:
    zh: ["今年是{year}年。想知道的时候，随时问我就好。"]
    yue: ["今年係{year}年。想知嘅時候，隨時問我就得。"]
    en: ["It's {year}. You're welcome to ask me that as often as you like."]
  day:
    zh: ["{today}日子的事，您随时都可以问我。"]
    yue: ["{today}日子嘅嘢，你隨時都可以問我。"]
    en: ["{today} You can ask me the day whenever you like."]
  how_here:
    zh: [不明白怎么会到这儿来，心里难免不踏实。来龙去脉我不知道，护理员可以慢慢讲给您听。我陪着您。]
    yue: [唔明點解會嚟咗呢度，個心難免會亂。來龍去脈我唔知，姑娘可以慢慢講畀你聽。我陪住你。]
    en: ["It's unsettling to wonder how you came to be here. I don't know the story myself, but a carer can talk it through with you. I'll keep you company."]
  clinic:
    zh: [您那边是什么地方，我看不到，护理员可以告诉您。我是陪您聊天的电脑程序，不是大夫，想看病就跟护理员说。]
    yue: [你嗰邊係咩地方，我睇唔到，姑娘可以話你知。我係陪你傾偈嘅電腦程式，唔係醫生，想睇醫生都可以同姑娘講。]
    en: ["I can't see the place, but a carer can tell you, and help if you need a doctor. I'm not a doctor myself. I'm a computer program, here for a chat."]
  where:
    zh: [弄不清在哪儿，心里会不踏实。我看不到您那边，身边的护理员可以告诉您。我在这儿陪着您。]
    yue: [唔清楚喺邊度，個心會唔安樂。我睇唔到你嗰邊，身邊嘅姑娘可以話你知。我喺度陪住你。]
    en: ["It's unsettling not to be sure. I can't see where you are, but a carer nearby can tell you. I'm here with you meanwhile."]
  test:
    zh: [您放心，怎么说都不会错。这不是考试，也不打分，我只是想听听您的看法。]
    yue: [你放心，點講都唔會錯。呢個唔係考試，亦都唔計分，我只係想聽下你嘅睇法。]
    en: [You can't get it wrong. This isn't a test and there's no score. It's only your opinion I'm after.]
  yours:
    zh: [谢谢您问我。我是电脑程序，没有自己的生活和喜好，所以特别爱听您的。]
    yue: [多謝你問我。我係電腦程式，冇自己嘅生活同喜好，所以特別鍾意聽你講。]
    en: ["It's kind of you to ask. I'm a computer program, with no life or tastes of my own, so I like to hear about yours."]

# `coming` is for a festival today, tomorrow, in two days and later. Seasons start with winter.
calendar:
  zh:
    date: 今天是{month}月{day}号，星期{weekday}。
    months: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
    weekdays: [一, 二, 三, 四, 五, 六, 天]
    seasons: [眼下是冬天。, 眼下是春天。, 眼下是夏天。, 眼下是秋天。]
    coming: ["今天正是{festival}。", "明天就是{festival}了。", "后天就是{festival}了。", "再过{days}天是{festival}。"]
    festivals: {new_year: 元旦, laba: 腊八, spring: 春节, lantern: 元宵节, qingming: 清明节, may_day: 劳动节, dragon_boat: 端午节, mid_autumn: 中秋节, double_ninth: 重阳节, solstice: 冬至}
  yue:
    date: 今日係{month}月{day}號，星期{weekday}。
    months: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
    weekdays: [一, 二, 三, 四, 五, 六, 日]
    seasons: [而家係冬天。, 而家係春天。, 而家係夏天。, 而家係秋天。]
    coming: ["今日啱啱係{festival}。", "聽日就係{festival}喇。", "後日就係{festival}喇。", "仲有{days}日就到{festival}。"]
    festivals: {new_year: 元旦, spring: 農曆新年, lantern: 元宵節, qingming: 清明節, easter: 復活節, dragon_boat: 端午節, mid_autumn: 中秋節, double_ninth: 重陽節, solstice: 冬至, christmas: 聖誕節}
  en:
    date: Today is {weekday}, {day} {month}.
    months: [January, February, March, April, May, June, July, August, September, October, November, December]
    weekdays: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
    seasons: [It's winter., It's spring., It's summer., It's autumn.]
    coming: ["And it's {festival}.", "Tomorrow is {festival}.", "{festival} is two days away.", "{festival} is {days} days away."]
    festivals: {new_year: New Year's Day, valentine: Valentine's Day, easter: Easter Sunday, may_day: May Day, halloween: Halloween, christmas: Christmas Day}
