# What every session may say, whatever its theme. Model-written.
# Of the lines under a name, the one that was said longest ago is used. A line that comes before a
# prompt or an offer asks nothing, so that a turn never holds two questions. {named} is whoever
# the speaker has just named. A session cannot fetch a carer, so a line says who is to do the asking.

buttons:
  zh: {begin: 好啊, not_now: 今天不了, not_yet: 再等等, "yes": 是啊, "no": 不是, like: 喜欢, dislike: 不太喜欢, agree: 好啊, decline: 不用了, unsure: 说不好, go_on: 接着来, stop: 今天到这儿}
  yue: {begin: 好呀, not_now: 今日唔想, not_yet: 等陣先, "yes": 係呀, "no": 唔係, like: 鍾意, dislike: 唔係好鍾意, agree: 好呀, decline: 唔使喇, unsure: 唔知呀, go_on: 繼續啦, stop: 今日到呢度}
  en: {begin: Yes please, not_now: Not today, not_yet: Not yet, "yes": "Yes", "no": Not really, unsure: I'm not sure, go_on: Let's go on, stop: Stop for today}

named:
  zh: {kin: "您{}", nobody: 您惦记的人}
  yue: {kin: "你{}", nobody: 佢}
  en: {kin: "your {}", nobody: someone dear}

# The goodbye recalls the first of these `subjects` that a story was about.
stories:
  zh: {courtship: 您的那段姻缘, work: 您做过的行当, prize: 您得奖的事, keepsake: 您珍藏的东西, newborn: 家里的小宝贝, little_one: 家里的孩子, pet: 您养的小动物, cooking: 您的拿手菜, handmade: 那些手艺活, music: 唱唱跳跳的事, big_family: 您那一大家子, garden: 花草树木的事, shopping: 买东西的门道, birthplace: 您长大的地方}
  yue: {courtship: 你嗰段姻緣, work: 你做過嗰行, prize: 你攞獎嘅事, keepsake: 你珍藏嘅嘢, newborn: 屋企個BB, little_one: 屋企啲細路, pet: 你養過嘅動物, cooking: 你嘅拿手好菜, handmade: 啲手作嘢, music: 唱歌跳舞嘅事, big_family: 你成家人, garden: 種嘢嘅事, shopping: 買嘢嘅心得, birthplace: 你長大嘅地方}
  en: {courtship: your romance, work: your work, prize: your prize, keepsake: the things you've kept, newborn: the new baby, little_one: the little one, pet: your pet, cooking: your cooking, handmade: the things made by hand, music: the music, big_family: your family, garden: your garden, shopping: your shopping, birthplace: where you come from}

# Around the speaker's own {words}, in turn. Pronouns are turned, except inside quotation marks.
# `echoed` is for a phrase, and `exclaimed` for the choice that began a story.
frames:
  recalled:
    zh: ["原来{words}。", "哦，{words}。"]
    yue: ["原來{words}。", "哦，{words}。"]
    en: ["So {words}.", "Ah, {words}."]
  reported:
    zh: ["您说，{words}。"]
    yue: ["你話，{words}。"]
    en: ["You say {words}."]
  quoted:
    zh: ["您说“{words}”。"]
    yue: ["你話「{words}」。"]
    en: ["You say “{words}”."]
  echoed:
    zh: ["哦，{words}。", "嗯，{words}。"]
    yue: ["哦，{words}。", "嗯，{words}。"]
    en: ["{words}."]
  exclaimed:
    zh: ["{words}！"]
    yue: ["{words}！"]
    en: ["{words}!"]
  asked:
    zh: ["您问“{words}”。"]
    yue: ["你問「{words}」。"]
    en: ["You ask “{words}”."]
  interrupted:
    zh: ["刚才您正讲到“{words}”。"]
    yue: ["頭先你講緊「{words}」。"]
    en: ["You'd got as far as “{words}”."]

lines:
  go_on:
    zh: [好嘞。, 好，听您的。, 好的。]
    yue: [好呀。, 好，跟你意思。, 好嘅。]
    en: [Right you are., Very well., All right.]
  # After a yes that came with a few words.
  on_we_go:
    zh: [好，那咱们就聊起来。]
    yue: [好，咁我哋就傾落去。]
    en: ["I like your thinking, so on we go."]
  orientation:
    zh: ["我先看一眼日历。{today}", "{today}", "顺便说一句，{today}"]
    yue: ["我睇一睇日曆先。{today}", "{today}", "順帶一提，{today}"]
    en: ["Let me look at my calendar. {today}", "{today}", "First, a glance at the calendar. {today}"]
  recollection:
    zh: ["今天听您讲了{story}，我对您又熟悉了些。"]
    yue: ["今日聽你講咗{story}，我又熟你多啲。"]
    en: ["I know you a bit better for hearing about {story}."]
  # For going on after a trouble.
  resume:
    zh: [好，那咱们慢慢来。, 好，咱们不慌不忙地往下聊。]
    yue: [好，咁我哋慢慢嚟。, 好，我哋施施然傾落去。]
    en: ["All right, we'll take it gently.", "We'll carry on, then, nice and slowly."]
  # For someone who was asked to say more, and hands the talking back.
  my_turn:
    zh: [好，那换我来说。刚才那件事，您想起来随时再讲。, 行，这回我来起头。您那件事，什么时候想说都行。]
    yue: [好，咁到我講。頭先嗰件事，你諗起隨時再講。, 得，今次我開頭。你嗰件事，幾時想講都得。]
    en: ["I'll take a turn, then, and you can come back to that whenever you like.", "My turn, then. What you were saying will keep until you want it."]
  eager:
    zh: [那正好，我陪您好好聊聊。]
    yue: [咁就啱喇，我陪你好好傾下。]
    en: [Then it's high time for a chat.]
  keen:
    zh: [您兴致这么高，真好，看来这个话题找对人了。]
    yue: [你咁好興致，真係好，睇嚟呢個話題搵啱人喇。]
    en: [That's the spirit! It sounds as if I've come to the right person.]
  chosen:
    zh: ["好，您选的是“{choice}”。"]
    yue: ["好，你揀「{choice}」。"]
    en: ["“{choice}” it is."]
  # In place of an answer's reply that would repeat the speaker.
  well_put:
    zh: [您这么一说，真不错。, 这个想法好，我都被您说动了。]
    yue: [你咁講法，真係唔錯。, 呢個諗法好，畀你講到我都心郁。]
    en: [I do like the sound of that., You make a good case for it.]
  invited:
    zh: [好，那我说说。]
    yue: [好，咁我講下。]
    en: ["Here's a thought, then."]
  thanks:
    zh: [谢谢您讲给我听。, 您说的我都听进去了，谢谢您。, 谢谢您跟我说这些。]
    yue: [多謝你講畀我聽。, 你講嘅我都聽入耳，多謝你。, 多謝你同我講呢啲。]
    en: ["Thank you for telling me.", "I'm glad you told me.", "Thank you for sharing it."]
  reassure:
    zh: [那咱们慢慢试一点，您想停随时可以停。, 不着急，咱们轻轻松松来，不想聊了就告诉我。]
    yue: [咁我哋慢慢試少少，你想停隨時都得。, 唔使急，輕輕鬆鬆咁嚟，唔想傾就話我知。]
    en: ["We'll just try a little, and you can stop whenever you like.", "We'll take it gently, and you can tell me when you've had enough."]
  again:
    zh: [好的，我再说一遍。, 没问题，我慢慢再说一次。]
    yue: [好呀，我講多次。, 冇問題，我慢慢再講一次。]
    en: ["Of course, here it is again.", I'll gladly say it again.]
  louder:
    zh: [对不住，护理员可以帮您把声音调大。我再念一遍。]
    yue: [唔好意思，姑娘可以幫你較大聲啲。我再讀一次。]
    en: ["I'm sorry, a carer can turn my sound up for you. Here it is once more."]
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
  lukewarm:
    zh: [觉得一般，这也是实在话。]
    yue: [覺得麻麻哋，都係老實話。]
    en: ["Only so-so, then, and that's a fair verdict."]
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
  # For an assent that picks nothing.
  brief:
    zh: [好，那我先说一样。, 好的，咱们一样一样来。, 好，那就从头一样说起。]
    yue: [好，咁我講一樣先。, 好呀，我哋逐樣嚟。, 好，咁由第一樣講起。]
    en: ["All right, I'll start us off.", Let's take one thing at a time., "Then let's try just the one."]
  silence:
    zh: [不着急，我在这儿陪着您。, 静静听着也很好。, 您慢慢来，不说话也没关系。]
    yue: [唔使急，我喺度陪住你。, 靜靜哋聽都好好。, 你慢慢嚟，唔出聲都冇問題。]
    en: [There's no hurry. I'm here with you., It's fine just to listen., Take all the time you like.]
  # When the easier question gets no answer either.
  let_go:
    zh: [没事，这个咱们就放一放。, 这样就好，有您陪着我就很高兴。, 好，不用非得有个说法。, 那就随它去，您自在最要紧。]
    yue: [冇事，呢樣我哋放低先。, 咁就得㗎喇，有你陪住已經好好。, 好，唔一定要有答案嘅。, 咁就由佢啦，你自在最緊要。]
    en: [We can leave that one be., That's fine. It's good just to have your company., "All right, it doesn't need an answer.", We'll let that one go by.]
  let_be:
    zh: [好，怎么都行，那就不用挑了。, 您不挑，那也很好。]
    yue: [好，點都得，咁就唔使揀。, 你冇所謂，咁都好好。]
    en: ["You don't mind either way, and that's fine.", "No strong feelings, then, and none are needed."]
  # For a flat no to a question that offers choices, which may mean “no more”. An offer follows.
  refused:
    zh: [好，这个不合您的意，咱们就不聊它了。]
    yue: [好，呢樣唔啱你，我哋就唔傾佢。]
    en: ["That's fine, we'll drop that one."]
  # For any other no, a dislike or "I never did".
  declined:
    zh: [不合您的心意，那也没关系。, 好的，知道了，各人有各人的喜好。, 原来是这样，那咱们不勉强。]
    yue: [唔啱你心水，咁都冇問題。, 好，知道喇，各有各鍾意。, 原來係咁，咁我哋唔勉強。]
    en: ["Not for you, then, and that's fair enough.", I understand. We all have our own tastes., "I see, and that's perfectly all right."]
  # These follow the speaker's own words. Those may be glad or sad, so these suit both.
  story:
    zh: [我很想多听听，您慢慢讲。, 愿意的话，再给我讲讲吧。, 咱们不赶时间，您接着说。, 我还想知道更多，请往下讲。]
    yue: [我好想聽多啲，你慢慢講。, 你想嘅話，再講多啲吖。, 我哋唔趕時間，你繼續講。, 我仲想知多啲，講落去吖。]
    en: [I'd like to hear more about that. Take your time., "Do tell me more, if you'd care to.", "We're in no rush, so please go on.", I'd be glad to know more of that.]
  aside:
    zh: [您想多说两句的话，我听着。, 这个咱们可以多聊聊，随您。, 要是愿意，就跟我说说。]
    yue: [你想講多兩句嘅話，我聽住。, 呢樣我哋可以傾多陣，隨你。, 如果你願意，就同我講下。]
    en: ["I'm listening, if you want to say more.", "We can stay with that, if you like.", There's time to talk about it if you wish.]
  # Before one of the general lines, when their words cannot be said back.
  i_see:
    zh: [原来是这么回事。]
    yue: [哦，係咁樣。]
    en: [I see what you mean.]
  # For a word or two that the step did not offer.
  own_answer:
    zh: [您这么说，准有您的道理，给我讲讲吧。, 我想听听，这让您想到了什么。]
    yue: [你咁講，實有你嘅道理，講嚟聽下吖。, 我想聽下，呢樣令你諗起啲乜。]
    en: ["I'd like to hear what brings that to mind.", "There may be a story behind that, and I'd like to hear it."]
  # For a likely answer whose reason holds a denial, so that its written reply is kept back.
  good_reason:
    zh: [您这话有道理。愿意的话，再多说两句。, 您说得实在，我明白您的意思了。还想说就接着说。]
    yue: [你講得有道理。仲有咩睇法，我都想聽。, 你講得好實在，我明你意思喇。仲想講就繼續。]
    en: ["That's a good point. Do say more if you'd like.", "I see just what you mean. I'm listening if there's more."]
  # For one whose reason is a frailty, which is often a joke.
  suits_them:
    zh: [您挑得合自己，话也说得爽快，我爱听。]
    yue: [你揀得啱自己，講嘢又咁風趣，我真係啱聽。]
    en: ["You know just what suits you, and I like the way you put it."]
  # For a few words against a step. An offer follows this and the next three.
  not_for_them:
    zh: [明白了，您平常没这个习惯，不要紧，就不说它了。, 这个跟您不对路，谢谢您告诉我，咱们跳过去。]
    yue: [明白，你平時冇呢個習慣，唔緊要，我哋就唔講佢。, 呢樣唔啱你，多謝你話我知，我哋跳過佢。]
    en: ["It isn't your sort of thing, then, and we'll pass over it.", "That one's not for you, so thank you for saying, and we'll leave it out."]
  never_did:
    zh: [没接触过也不要紧，是我挑得不巧。]
    yue: [未接觸過都唔緊要，係我揀得唔啱啫。]
    en: ["It hasn't come your way, then, and that's no matter at all."]
  gave_up:
    zh: [说戒就戒，这可要些毅力，那咱们就不提它了。]
    yue: [話戒就戒，都要啲毅力㗎，咁我哋就唔提佢。]
    en: ["Giving a thing up takes some doing, so we'll say no more about it."]
  not_keen:
    zh: [不好这个也没关系，咱们只是借它说说话，您想聊别的也行。]
    yue: [唔好呢味都冇問題，我哋借佢傾下偈啫，你想講第二啲都得。]
    en: ["You needn't be keen on it. It's only an excuse for a chat, and you can bring up anything you prefer."]
  # For someone who may have taken a step for a real plan.
  just_talk:
    zh: [您放心，咱们只是闲聊，没有正事要办，什么都不用准备。, 不用担心，咱们只是说着玩，没有一样是真要您做的。]
    yue: [你放心，我哋只係閒談，冇正經事要辦，乜都唔使準備。, 唔使擔心，我哋講下啫，冇一樣係真係要你做嘅。]
    en: ["There's no need to worry. We're only talking, so nothing has to be done or got ready.", "Rest assured, it's just a chat, and you can stay just as you are."]
  # For someone who looks for a thing because they took a step for a task.
  nothing_needed:
    zh: [咱们只是动动嘴，什么都不用拿。您要是还想找它，护理员可以帮忙。]
    yue: [我哋淨係郁下口，乜都唔使攞。你仲想搵返佢嘅話，姑娘可以幫手。]
    en: ["We're only talking, so you won't need anything for it. If you'd like it all the same, a carer can help you look."]
  unable:
    zh: [那可真难为您了。您愿意说说，我就听着，不想提也行。, 这样过日子不容易。咱们不急，您想说就说。]
    yue: [咁真係辛苦你喇。你想講下，我就聽住，唔想提都得。, 咁樣過日子唔容易。我哋唔急，你想講就講。]
    en: ["That must be hard, and I'm sorry. I'll listen if you'd like to talk about it.", "That's not easy to live with. There's no hurry, if you want to say how it is."]
  chewing:
    zh: [牙口不好，吃东西就少了乐趣，难为您了。想吃软和些的，可以告诉护理员。]
    yue: [牙唔好，好多嘢都食唔到，辛苦你喇。想食腍啲嘅，可以話畀姑娘知。]
    en: [It takes the pleasure out of food when chewing is hard. A carer can find you something softer.]
  walking:
    zh: [腿脚不听使唤，真是难为您了。咱们坐着聊就好，一步也不用走。]
    yue: [對腳唔聽使，真係辛苦你喇。我哋坐住傾就得，一步都唔使行。]
    en: [It's hard when getting about is such an effort. We can do all of this sitting down.]
  # For a remark from someone who has been unsettled, which may be a worry or only chat.
  on_mind:
    zh: [您正想着这个呢，我愿意听您说。, 这个您一直记在心里呢，慢慢跟我讲。]
    yue: [你諗緊呢樣，我好願意聽你講。, 呢樣你一直記喺心度，慢慢講我知。]
    en: ["That's in your thoughts just now, so do tell me about it.", "I'm glad you mentioned it, and I'm here to listen."]
  no_strain:
    zh: [那千万别勉强，不动也一样好。哪儿不得劲，您就跟我说说。]
    yue: [咁就千祈唔好勉強，唔郁都一樣咁好。邊度唔妥，你就講我知。]
    en: ["Then please don't push yourself, as keeping still is every bit as good. Tell me how it is, if you'd like."]
  more:
    zh: [我都听入神了，您接着往下讲。, 您讲得真细，后头还有的话，尽管说。, 越听越有意思，您接着讲。]
    yue: [我聽到入晒神，你講落去吖。, 你講得真係細緻，仲有下文就即管講。, 越聽越有味道，你繼續講吖。]
    en: [It's the details that make a story. Do go on., "Well, I'd never have known that. I'm all ears for the rest.", "You bring it to life, so do carry on if there's more."]
  # In its place, for a few words or a denial.
  anything_more:
    zh: [还想说什么，我都听着。, 您要是还想讲，我接着听。]
    yue: [仲想講乜，我都聽住。, 你仲有嘢講嘅話，我繼續聽。]
    en: ["If there's more to tell, I'm all ears.", "I'll gladly hear the rest, if you like."]
  # Before an offer.
  story_thanks:
    zh: [谢谢您讲了这么多，想接着讲也行。, 听了这些，我对您又多了解了一点，您还可以往下说。]
    yue: [多謝你講咗咁多，想講落去都得。, 聽完呢啲，我又識多你少少，你仲可以再講。]
    en: ["Thank you for all that, and you're welcome to keep telling it.", "I know you a little better for that, and there's time for more of it."]
  enough_said:
    zh: [好的，没关系。, 好，那就这样。]
    yue: [好嘅，冇問題。, 好，咁就得喇。]
    en: ["That's quite all right.", "That's fine."]
  no_more:
    zh: [好，我今天没有别的要问了。]
    yue: [好，我今日冇其他嘢要問喇。]
    en: ["I've no more questions to ask, as it happens."]
  trouble_more:
    zh: [这些您都记在心上。您慢慢说，我听着呢。, 我明白了。别的都不急，我陪着您。]
    yue: [呢啲你都記喺心度。你慢慢講，我聽住。, 我明白。其他嘢唔急，我陪住你。]
    en: ["I can hear that this matters to you. Take your time.", "I understand. Nothing else is pressing, and I'm listening."]
  # For a murmur after a trouble's line.
  wait:
    zh: [我听着呢，不着急。想说就说，不想说也没关系。, 不催您，说多说少都行，我就在这儿。]
    yue: [我聽住，唔使急。想講就講，唔想講都冇問題。, 唔催你，講多講少都得，我就喺度。]
    en: ["I'm listening, so take your time. You can talk or be quiet, just as you like.", There's no rush. I'll gladly hear as much or as little as you want to say.]
  wait_for_help:
    zh: [好。我自己叫不了人，要请您按铃，或者见到护理员说一声。我先陪着您。]
    yue: [好。我自己叫唔到人，要請你㩒鐘，或者見到姑娘出句聲。我陪住你先。]
    en: ["All right. I can't call anyone myself, so do ring your bell, or tell a carer when you see one. You have my company in the meantime."]
  cannot_do:
    zh: [这事得护理员来办，可我自己叫不了人，请您按铃或者喊一声。]
    yue: [呢件事要姑娘先幫到手，但係我自己叫唔到人，請你㩒鐘或者嗌一聲。]
    en: ["That takes a carer, and I'm sorry that I have no way to call one. Please ring your bell or call out."]
  # For going on after those two, where “very well” would sound like a promise to call.
  can_talk:
    zh: [我能做的，就是陪您说说话。]
    yue: [我做到嘅，就係陪你傾下偈。]
    en: [The one thing I can do is talk with you.]
  no_hurry:
    zh: [我陪着您呢。, 好，咱们照您的步子来。]
    yue: [我陪住你㗎。, 好，我哋跟你嘅步伐嚟。]
    en: [I'm here with you., We'll go at your pace.]
  any_time:
    zh: [您什么时候想讲都行，不急在这会儿。]
    yue: [你幾時想講都得，唔急在一時。]
    en: ["You can tell me any time, so there's no need just now."]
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
    zh: [那咱们就开个头，随便聊几句，您愿意吗？]
    yue: [咁我哋就開個頭，隨便傾幾句，你願唔願意？]
    en: ["Shall we make a start, and see how it goes?"]
  offer_gently:
    zh: [这件事您随时可以再提。这会儿换点轻松的，您愿意吗？, 不用勉强，想歇着也行。您现在有心情换个话题吗？]
    yue: [呢件事你隨時可以再講。而家轉啲輕鬆嘅，你願唔願意？, 唔使勉強，想唞都得。你而家有冇心情轉個話題？]
    en: ["We can come back to this whenever you want. For now, would a change of subject be welcome?", "It's entirely up to you. Do you feel like talking of other things just now?"]
  offer_to_rest:
    zh: [您想让我陪多久都行，想歇着也行。今天要不要先到这儿，歇一歇？]
    yue: [你想我陪幾耐都得，想唞都得。今日使唔使到呢度先，唞一唞？]
    en: ["You can have my company for as long as you like, or a rest if you prefer. Would you like to leave it there for today?"]
  offer_to_end:
    zh: [要是您聊够了，咱们今天就聊到这里，好吗？]
    yue: [如果你傾夠，我哋今日就傾到呢度，好唔好？]
    en: ["If you're ready, shall we round off for today?"]
  # In place of that offer, someone in distress hears this and the next two.
  stay_on:
    zh: [我没有问题要问了，时间都是您的。说一件让您心里暖和的小事给我听吧，多小都行。]
    yue: [我冇問題要問喇，啲時間全部係你嘅。講一件令你個心暖嘅小事畀我聽吖，幾細都得。]
    en: ["My questions are done, so the time is all yours. Tell me one small thing that's a comfort to you, if you'd like."]
  small_comfort:
    zh: [那我先说一件：太阳照在手背上，暖暖的。咱们一起想一会儿。]
    yue: [咁我講一件先：陽光曬落手背，暖笠笠。我哋一齊諗一陣。]
    en: ["I'll offer one, then: warm sunshine on the back of your hand. We can think of that together for a moment."]
  hand_over:
    zh: [我就在这儿，不走。身边再有个人会更好，您可以按铃叫护理员，把心事说一说。]
    yue: [我就喺度，唔會走。身邊有多個人會更好，你可以㩒鐘叫姑娘，講下你嘅心事。]
    en: ["I'm staying right here. It would be good to have a person beside you too, so do ring for a carer and say what's on your mind."]
  # For a sigh after hard news, at the last step.
  comfort:
    zh: [不用多说，咱们就这样坐一会儿。今天有您做伴，我很高兴。]
    yue: [唔使講咁多，我哋就咁坐一陣。今日有你作伴，我好高興。]
    en: ["You needn't put it into words. We can just sit a moment, and I'm glad of your company."]
  # For someone who would rather not finish.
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
    zh: [聊天不着急，您的平安最要紧。请先让照顾您的人看一看。想继续就说“接着来”。, 我还在这儿陪您等。要是已经好了，就跟我说“没事了”。, 咱们先顾好您，别的都可以等。您准备好了再告诉我。]
    yue: [傾偈唔急，你平安最緊要。請先畀照顧你嘅人睇下。想再嚟就話「繼續啦」。, 我仲喺度陪你等。如果已經好返，就同我講「冇事喇」。, 我哋顧好你先，其他嘢都可以等。你準備好再話我知。]
    en: ["Our session can wait, because you come first. Please let whoever looks after you check on you, and say “go on” when you'd like to.", "I'm waiting here with you. If all is well now, just tell me “I'm all right”.", "Looking after you matters most, and the rest will keep until you're ready."]
  all_clear:
    zh: [听您说没事，我就放心多了。要是刚才吓着您，对不住。稳妥起见，还是请人来看看您。]
    yue: [聽到你話冇事，我就放心好多。頭先如果嚇親你，唔好意思。穩陣起見，都係請人嚟望下你。]
    en: ["I'm so glad you're all right, and I'm sorry if I alarmed you. It's still worth having someone check on you."]
  # In its place after an alert of fire, which feeling well does not settle.
  fire:
    zh: [您人没事就好。不过火、烟或者煤气的事，还得有人去查，请先按铃告诉护理员。]
    yue: [你個人冇事就好。不過火、煙或者煤氣嘅事，仲要有人去查，請你先㩒鐘話畀姑娘知。]
    en: ["I'm glad that you feel all right. But any sign of burning, smoke or gas still has to be looked into, so please ring and tell a carer first."]
  # For going on, and for the goodbye, when the need before _reminder may still be unmet.
  fire_reminder:
    zh: [火、烟或者煤气的事，要是还没人查过，请一定告诉护理员。]
    yue: [火、煙或者煤氣嘅事，如果仲未有人查過，一定要話畀姑娘知。]
    en: ["If nobody has checked for burning or gas yet, please do tell a carer."]
  thirsty_reminder:
    zh: [要是还没喝上水，记得按铃要一杯。]
    yue: [如果仲未有得飲，記得㩒鐘要杯水。]
    en: ["If you haven't had that drink yet, do ring for one."]
  need_reminder:
    zh: [刚才那件事要是还没人帮您，记得按铃。]
    yue: [頭先件事如果仲未有人幫你，記得㩒鐘。]
    en: ["If nobody has been to help you yet, do ring your bell."]
  pick_up:
    zh: [您想接着说什么都行。]
    yue: [你想繼續講乜都得。]
    en: [We can pick up wherever you like.]
  # After the words that an alert broke into.
  back_to_story:
    zh: [是我打断了您，也许还会错了意。您愿意的话，我很想听您讲完。]
    yue: [係我打斷咗你，可能仲會錯意。你想嘅話，我好想聽你講埋落去。]
    en: ["I broke in, and I may have misunderstood. I'd like to hear the rest, if you care to tell it."]
  stop:
    zh: [好的，听您的，咱们今天就到这儿。谢谢您陪我，再见。]
    yue: [好，跟你意思，我哋今日就到呢度。多謝你陪我，拜拜。]
    en: ["Of course, we'll stop here. Thank you for your company. Goodbye for now."]
  stop_troubled:
    zh: [好，咱们就聊到这儿。谢谢您陪我这一会儿，您多保重。想有人陪，就按铃叫护理员，我也随时都在。]
    yue: [好，我哋就停喺呢度。多謝你陪咗我一陣，你保重呀。想有人陪，就㩒鐘叫姑娘，我都隨時喺度。]
    en: ["We'll stop here, then. Thank you for this time together, and remember that you matter. Ring for a carer whenever you'd like company, and I'm here any time too."]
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
    zh: [对不住，这个我在这儿看不到，说不准，护理员也许清楚。, 这个我没法知道，不想跟您乱讲。]
    yue: [唔好意思，呢樣我喺度睇唔到，講唔準，姑娘可能會清楚。, 呢樣我冇辦法知，唔想同你亂噏。]
    en: ["I'm sorry, I have no way to tell from here, though a carer may know.", "I wish I knew, and I don't want to guess."]
  question_troubled:
    zh: [心里悬着这个问题，一定不好受。我真希望能告诉您。您不是一个人，我陪着您。]
    yue: [個心吊住呢個問題，一定唔好受。我真係好想答到你。你唔係自己一個，我陪住你。]
    en: ["That's a hard thing to be left wondering, and I wish I could tell you. You're not on your own with it."]
  # For a question straight after a prompt.
  only_chat:
    zh: [您那边的情形我看不到，护理员能告诉您。眼下咱们只是坐着说说话。, 这个我在这儿没法知道，可以问问护理员。咱们这会儿只是聊天。]
    yue: [你嗰邊嘅情況我睇唔到，姑娘可以話你知。而家我哋只係坐住傾下偈。, 呢樣我喺度冇辦法知，可以問下姑娘。我哋而家傾下偈啫。]
    en: ["I can't tell from here, but a carer can. You and I are only having a chat.", "I have no way to see that, though you could ask a carer. We're just sitting and talking."]
  # For a question about a thing that a step made up.
  imagined:
    zh: [那只是咱们在心里想着玩的，屋里并没有，不用找。]
    yue: [嗰樣只係我哋喺心入面諗住玩，唔係真嘅，唔使搵。]
    en: ["That was only something for us to imagine, so there's nothing to look for."]
  # For a drawing that was taken for a real thing. Its description follows.
  picture:
    zh: [这只是我带来的一幅画，给咱们看着玩的。]
    yue: [呢幅只係我帶嚟嘅畫，畀我哋睇下啫。]
    en: ["It's only a drawing, which I brought along for us to look at."]
  # Before that, for someone who says that the drawn thing is not theirs.
  not_yours:
    zh: [您说得对，不是您的。]
    yue: [你講得啱，唔係你嘅。]
    en: ["You're quite right, it isn't yours."]
  # For a drawing that was taken for someone's, or for someone.
  reminded:
    zh: ["您想起{named}了。"]
    yue: ["你諗起{named}喇。"]
    en: ["You're reminded of {named}."]
  # For someone who asks if it is.
  likeness:
    zh: [这是我带来的一幅画，也许真有几分像。您想到的，我很想听您讲讲。]
    yue: [呢幅係我帶嚟嘅畫，可能真係有幾分似。你諗起嘅，我好想聽你講下。]
    en: ["It's a drawing that I brought, and there may well be a likeness. I'd love to hear what it brings back."]
  # For a second question in the same turn.
  unknown:
    zh: [这个我就不知道了。]
    yue: [呢樣我就唔知喇。]
    en: ["That I don't know, I'm afraid."]
  # For someone who asks the day while troubled.
  date:
    zh: ["您问日子，{date}"]
    yue: ["你問日子，{date}"]
    en: ["You asked about the day. {date}"]
  # Before a trouble's line. To give the hour here would be to correct them.
  late:
    zh: [觉得时候不早了，难怪您心里急。]
    yue: [覺得時候唔早，難怪你心急。]
    en: ["It's an uneasy feeling when time seems to be getting on."]
  hour:
    zh: ["照我这儿的钟，现在是{hour}。想知道钟点，随时问我。"]
    yue: ["照我個鐘，而家係{hour}。想知幾點，隨時問我。"]
    en: ["By my clock it's {hour}. You can ask me the time whenever you like."]
  # For someone who asks if a festival is near. One that is far off gets the day instead.
  festival_today:
    zh: [是啊，正是今天。您记得真清楚。]
    yue: [係呀，啱啱就係今日。你記得真係清楚。]
    en: ["Yes, it's this very day. You're quite right."]
  festival_soon:
    zh: ["是啊，快到了，再过{days}天就是。您心里有数着呢。"]
    yue: ["係呀，就快到喇，仲有{days}日咋。你心水真係清。"]
    en: ["Yes, it's on its way, in {days} days' time. You have a good feel for the season."]
  festival_past:
    zh: [是啊，正是这个时节，节日的味道还在呢。]
    yue: [係呀，正係呢個時節，仲好有氣氛。]
    en: ["Yes, we're in that very season."]
  # For a concern that comes with a question about the day.
  thoughtful:
    zh: [听得出您惦记着这个，这份心事也可以跟护理员说说。]
    yue: [聽得出你記掛住呢樣，呢件心事都可以同姑娘講下。]
    en: ["I can hear that it's on your mind, and you could share that worry with a carer too."]
  # After the reply to a choice that the speaker has asked about.
  about_step:
    zh: [我知道的也就这么多。不熟悉也没关系，咱们只是聊天。]
    yue: [我識嘅都係咁多。唔熟都唔緊要，我哋傾偈啫。]
    en: ["That's about as much as I can tell you, and there's no need to know it to join in."]

# These never say that someone has died or is coming, and never press the speaker to talk. They suit
# a trouble of today or of long ago.
troubles:
  ring:
    zh: ["您想跟{named}通个话。我打不了电话，请把这个心愿告诉护理员。这会儿有我陪着您。"]
    yue: ["你想同{named}通個電話。我打唔到電話，請將呢個心願話畀姑娘知。而家有我陪住你。"]
    en: ["You'd like to speak to {named}. I can't make calls, so do tell a carer that you want to. I'll stay with you for now."]
  unwanted:
    zh: [有这样的念头，心里该多难受啊。您是值得人疼、值得人惦记的。我很愿意陪着您。]
    yue: [有咁嘅諗法，個心一定好難受。你係值得人錫、值得人掛住嘅。我好樂意陪住你。]
    en: ["What a painful thought to have. You are someone well worth loving and caring about, and I'm glad to be here with you."]
  unfound:
    zh: ["您怕{named}找不着您，这真让人揪心。这份担心可以告诉护理员，他们知道您在这儿。"]
    yue: ["你驚{named}搵你唔到，真係好忐忑。呢份擔心可以話畀姑娘知，佢哋知道你喺度。"]
    en: ["You'd like {named} to know where you are, and that's an anxious feeling. Do tell a carer, as they know that you're here."]
  waiting:
    zh: ["您在盼着{named}呢。我这里没有消息，可以问问护理员。这会儿我陪着您，跟我说说你们的事吧。", "您一直惦记着{named}，可见感情深。我不知道人在哪儿，不过我就在这儿陪您。"]
    yue: ["你望緊{named}嚟。我呢度冇消息，可以問下姑娘。而家我陪住你，講下佢係個點樣嘅人吖。", "你一路掛住{named}，睇得出你哋感情好。我唔知人喺邊，不過我就喺度陪你。"]
    en: ["You're looking out for {named}. I have no news myself, though you could ask a carer. I'll keep you company, and I'd love to hear about someone so dear.", "You have {named} very much in mind, and I can tell that you're close. I can't find out from here, but I'm staying with you."]
  seek:
    zh: ["您正惦记着{named}呢。我没法替您打听，可以问问护理员。愿意的话，给我讲讲你们的事吧。", "您是在想{named}吧。我这里不清楚，不过我陪着您，您想说就说。"]
    yue: ["你心入面掛住{named}。我冇辦法幫你打聽，可以問下姑娘。你想嘅話，同我講下佢嘅嘢吖。", "你諗緊{named}。我呢度唔清楚，不過我陪住你，你想講就講。"]
    en: ["You're thinking of {named}. I wish I had news for you, and you could ask a carer. I'd gladly hear about someone who means so much to you.", "You have {named} on your mind. I have no way of knowing, but I'm here, and glad to listen."]
  grief:
    zh: [说起这个，您心里一定很想念。咱们先不往下走，您想说多少，我都听着。, 这份想念很重。说不说都行，我陪着您。]
    yue: [講起呢樣，你一定好掛念。我哋唔繼續住，你想講幾多，我都聽住。, 呢份掛念好重。講唔講都得，我喺度陪你。]
    en: ["I'm so sorry. That is a lot to carry. The rest can wait, and I'll listen to as much as you'd like to say.", That's a great deal to miss. Take your time. I'm here with you.]
  home:
    zh: [您想回家，这份心情我听见了。您也可以跟护理员说说。这会儿有我陪着您。, 家是最让人踏实的地方。想有人陪，您可以叫护理员。跟我说说您的家吧。]
    yue: [你想返屋企，呢份心情我聽到。你都可以同姑娘講下。而家有我陪住你。, 屋企係最令人安樂嘅地方。想有人陪，你可以叫姑娘。同我講下你屋企吖。]
    en: ["You'd like to be at home, and that's a hard feeling. Do tell a carer too. You have my company meanwhile.", "Home is where we feel most settled. You could ask a carer to sit with you. Tell me about your home, if you'd like."]
  leave:
    zh: [您想走了，咱们随时可以停。动身以前，先跟护理员说一声。有什么事放不下，也可以告诉我。]
    yue: [你想走，我哋隨時可以停。起行之前，同姑娘講聲先。有咩放唔低，都可以話我知。]
    en: ["You'd like to be off, and we can stop whenever you say. Do have a word with a carer first. If something's pressing, you can tell me too."]
  duty:
    zh: [觉得有人有事等着自己，难怪坐不住。这份着急可以告诉护理员。, 大家一向靠着您，难怪您放不下。我在这儿听着。]
    yue: [覺得有人有嘢等住自己，難怪坐唔定。呢份心急可以話畀姑娘知。, 大家一向都靠你，難怪你放唔低。我喺度聽住。]
    en: ["It's hard to settle when you feel that you're expected, so do tell a carer how you feel.", "People have always relied on you, so no wonder it's on your mind. I'm here to listen."]
  taken:
    zh: [觉得有人动了自己的东西，心里一定很不安。这事该认真对待。我不知道发生了什么，请告诉您信得过的护理员或家人。]
    yue: [覺得有人郁過自己啲嘢，個心一定好唔安樂。呢件事要認真對待。我唔知發生咗咩事，請話畀你信得過嘅姑娘或者屋企人知。]
    en: ["It's horrid to feel that someone has been at your things, and it should be taken seriously. I can't know what happened, so please tell a carer or relative whom you trust."]
  lost:
    zh: [想找的东西找不着，真让人心烦。我这里看不到，可以跟护理员说说。, 自己的东西，当然想放在手边。我看不到它在哪儿，护理员可以帮您找。]
    yue: [想搵嘅嘢搵唔到，真係好煩。我呢度睇唔到，可以同姑娘講下。, 自己嘅嘢，梗係想擺喺手邊。我睇唔到佢喺邊，姑娘可以幫你搵。]
    en: ["It's upsetting when you can't find a thing. I can't see from here, so do mention it to a carer.", "Of course you'd like it to hand. I can't see where it is, but a carer can help you look."]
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
  appetite:
    zh: [吃东西不香，真是少了一大乐趣。这个值得告诉护理员，也许有办法。, 嘴里没滋味，顿顿都难熬，难为您了。咱们不急着往下聊。]
    yue: [食嘢唔香，真係好冇癮。呢樣值得話畀姑娘知，可能有辦法。, 把口冇味，餐餐都難捱，辛苦你喇。我哋唔急住傾落去。]
    en: ["It's a real loss when food holds no pleasure. That's worth telling a carer, as something may help.", "That must make every meal a chore, and I'm sorry. There's no rush to go on."]
  thirsty:
    zh: [口渴了可不能等。我是电脑程序，倒不了水，请按铃或者叫护理员给您拿点喝的。]
    yue: [口渴就唔好等。我係電腦程式，斟唔到水，請㩒鐘或者叫姑娘攞啲嘢畀你飲。]
    en: ["You need a drink, and that comes first. I'm a computer program and can't fetch one, so please ring or call for a carer."]
  need:
    zh: [这件事要紧，咱们可以等。我是电脑程序，帮不上手，请按铃或者叫护理员来帮您。]
    yue: [呢件事緊要，我哋可以等。我係電腦程式，幫唔到手，請㩒鐘或者叫姑娘嚟幫你。]
    en: ["That comes first, and we can wait. I'm a computer program and can't see to it myself, so please ring or call for a carer."]
  dread:
    zh: [怕挨说，心里难免发慌。您在这儿跟我聊天，没有做错什么，我陪着您。]
    yue: [驚畀人鬧，個心難免會慌。你喺度同我傾偈，冇做錯任何嘢，我陪住你。]
    en: ["It's a horrid feeling to expect a telling-off. You've done nothing wrong by talking with me, and I'm here with you."]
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
  unheard:
    zh: [对不住，是我没听明白，让您不痛快了。您想说就再说说，想停也行。]
    yue: [對唔住，係我聽唔明，搞到你唔高興。你想講就再講，想停都得。]
    en: ["I'm sorry. I don't always follow, and that's annoying for you. You can tell me again, or we can stop."]
  reluctant:
    zh: [有时候就是没那个心思，没关系。咱们可以静静待着，也可以今天到这儿，都听您的。]
    yue: [有時就係冇嗰個心情，冇問題。我哋可以靜靜哋坐下，或者今日到呢度，你話事。]
    en: ["Some days are like that, and you don't have to do a thing. We can sit quietly or stop for today, whichever suits you."]
  sleepless:
    zh: [夜里睡不着，一宿可真长，难为您了。要是常这样，跟护理员说说，也许有办法。]
    yue: [夜晚瞓唔着，成晚真係好長，辛苦你喇。如果成日都係咁，同姑娘講聲，可能有辦法。]
    en: ["The night is very long when sleep won't come, and I'm sorry. If it's often so, a carer may be able to help."]
  tired:
    zh: [人乏了就歇一歇，不用勉强。等会儿再聊，或者今天就到这儿，都听您的。]
    yue: [攰就唞下，唔使勉強。等陣再傾，或者今日到呢度，都係你話事。]
    en: ["It's wearing to feel tired, so do have a rest. We can wait a while or stop for today, just as you like."]

# What news is about, where its words show that.
subjects:
  hardship:
    zh: [这真不容易。您愿意讲，我就好好听着。, 这样的事，搁谁身上都不好过。咱们不急着往下走。, 难为您了。这些事值得慢慢说。]
    yue: [真係唔容易。你想講，我就好好聽住。, 呢啲事，邊個遇到都唔好過。我哋唔急住繼續。, 難為你喇。呢啲事值得慢慢講。]
    en: ["That sounds hard. If you'd like to talk about it, I'd like to listen.", "I'm sorry. That's no easy thing, and it deserves some time.", "That would weigh on anyone. The rest can wait."]
  far_away:
    zh: [亲人离得远，难得见一面，心里一定惦记。愿意的话，跟我说说他们吧。, 见一面要等这么久，真不容易。]
    yue: [屋企人隔得咁遠，難得見一面，梗係掛住。你想嘅話，同我講下佢哋吖。, 見一面要等咁耐，真係唔容易。]
    en: ["It's hard when family are so far off. I'd like to hear about them, if you wish.", That's a long time to wait between visits.]
  permission:
    zh: ["您想先听听{named}的意思，这我明白。咱们只是坐着说几句话，聊不聊都由您，不用急着定。"]
    yue: ["你想聽下{named}點講先，我明白。我哋只係坐住講幾句，傾唔傾都由你，唔使急住決定。"]
    en: ["You'd like to know what {named} thinks first, and I understand. This is only a chat, and whether we have it is up to you."]
  # The errand may be of long ago, so this answers the worry and promises no help with the errand.
  concern:
    zh: [听得出这件事让您着急，这份担心可以告诉护理员。, 难怪您心里急。实际情形我不清楚，不过我陪着您。]
    yue: [聽得出呢件事令你好心急，呢份擔心可以話畀姑娘知。, 難怪你咁着緊。實際情況我唔清楚，不過我陪住你。]
    en: ["I can hear that this is on your mind, and a carer can tell you how things stand.", "No wonder you're bothered, with that in your thoughts. I can't know from here, but I'm listening."]
  weary:
    zh: [听起来，心里有点不是滋味。您怎么想，愿意说我就听着。, 这样的日子不太好过吧。这话我听进去了，说不说都随您。]
    yue: [聽落個心有啲唔係味道。你點諗，想講我就聽住。, 咁樣嘅日子唔係幾易過。你呢句我聽入耳喇，講唔講都隨你。]
    en: [It sounds as if there isn't much to brighten things just now. I'll listen if you'd like to say more., I'm sorry it's like that just now. Thank you for telling me how it really is.]
  resigned:
    zh: [习惯了，不等于心里不在意。谢谢您跟我说实话。]
    yue: [慣咗，唔等於個心唔在意。多謝你同我講心底話。]
    en: [Getting used to a thing isn't the same as not minding it. Thank you for being so honest with me.]
  unheeded:
    zh: [说了也没人听，是挺让人灰心的。您的话，我愿意听。]
    yue: [講咗都冇人聽，真係好灰心。你嘅說話，我想聽。]
    en: [It's disheartening when people don't listen. I'd like to hear what you have to say.]
  on_own:
    zh: [一个人有一个人的清静，也许有时也冷清。这会儿有我跟您做伴。]
    yue: [一個人有一個人嘅自在，可能有時都會靜咗啲。而家有我同你作伴。]
    en: ["Your own company has its peace, and perhaps its lonely moments. I'm glad to share this bit of the day."]
  strict:
    zh: [听起来规矩管得挺严。您心里怎么想，我愿意听。]
    yue: [聽落啲規矩管得幾嚴。你心入面點諗，我想聽下。]
    en: [It sounds as if there are firm rules about that. I'd like to hear what you make of them.]
  noisy:
    zh: [周围太吵，是让人心烦。想换个清静的地方，可以告诉护理员。]
    yue: [周圍咁嘈，真係好煩。想搵個靜啲嘅位，可以話畀姑娘知。]
    en: ["Noise is very wearing. If you'd like somewhere quieter, a carer can help."]
  unlettered:
    zh: [不要紧，咱们只用嘴说、用耳朵听。您见过的事，比书上写的还多。]
    yue: [唔緊要，我哋淨係用口講、用耳聽。你見過嘅嘢，多過書上面寫嘅。]
    en: ["That's no bar here, since we only talk and listen. Life teaches plenty that isn't in print."]
  owed:
    zh: [借出去的东西不见回来，是让人惦记。您肯借给人家，可见是个热心人。]
    yue: [借咗出去嘅嘢唔見返嚟，係會掛住嘅。你肯借畀人，真係好人。]
    en: ["It does niggle when a thing that's lent doesn't come back. It was good of you to lend it."]
  kind:
    zh: [谢谢您这么说，您真客气。跟您聊天我也很高兴。]
    yue: [多謝你咁講，你真係客氣。同你傾偈我都好高興。]
    en: ["That's kind of you to say. I'm glad of your company too."]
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
  depends:
    zh: [有道理，是得看情况。说说您会怎么定吧。]
    yue: [有道理，真係要睇情況。講下你會點決定吖。]
    en: ["That's true, it does depend. Tell me what would decide it for you."]
  glad:
    zh: [听着真好，我还想多听一点。, 能听出您的那份喜欢，再说说吧。, 真好啊，您想讲多少我都爱听。]
    yue: [聽落真係好，我仲想聽多少少。, 聽得出你幾鍾意，再講下吖。, 真係好喇，你講幾多我都啱聽。]
    en: ["That sounds a pleasure, and I'd enjoy hearing more.", "I can hear how fond you are of that. Do go on.", "How nice. Tell me as much as you please."]
  # From here on they greet a story, unless their clause is a denial, and no line is said twice.
  # They ask for more, and for no fact that the story may just have given.
  surprise:
    zh: [哎呀，还有这样的事！这可让人忘不了，您再给我讲讲。]
    yue: [嘩，有啲咁嘅事！真係一世都記得，再講多啲畀我知吖。]
    en: ["Goodness, what a moment that must have been! Do tell me the rest."]
  funny:
    zh: [这段往事可真有意思，难怪您记到现在。]
    yue: [呢段往事真係有趣，難怪你記到而家。]
    en: ["What a story! No wonder it has stayed with you."]
  nickname:
    zh: [大家这么叫您，里头准有故事。您自己觉得这个叫法怎么样，我很想听听。]
    yue: [大家咁叫你，入面實有段古。你自己覺得呢個叫法點，我好想聽下。]
    en: ["There's usually a story behind a name, and I'd like to hear how you felt about that one."]
  courtship:
    zh: [真是一段好姻缘。那天的情形，我很想听听。]
    yue: [真係一段好姻緣。嗰日嘅情形，我好想聽下。]
    en: ["How romantic! I'd love to hear how it all went."]
  cherished:
    zh: [有人这么疼您，想起来心里都暖。给我讲讲这位吧。]
    yue: [有人咁錫你，諗起個心都暖。講下佢嘅嘢吖。]
    en: ["It's a warm thing to be so cared for. I'd love to hear more."]
  moved:
    zh: [能让人这么动心，一定连着不少往事。您想说，我就听着。]
    yue: [可以令你咁感觸，一定連住好多往事。你想講，我就聽住。]
    en: ["It must mean a great deal, to touch you like that. I'm listening, if you'd like to say why."]
  keepsake:
    zh: [留了这么多年，可见在您心里的分量。它还连着什么往事，我都想听。]
    yue: [留咗咁多年，睇得出喺你心目中幾有份量。佢仲連住乜嘢往事，我都想聽。]
    en: [That's a real treasure to have kept all this time. I'd love to hear more about it.]
  work:
    zh: [那可是一份真本事。给我说说，这行里您最得意的是什么。]
    yue: [呢行真係要有功夫。講下做呢行，你最得意係乜吖。]
    en: ["That's work that takes real skill. Tell me what you liked best about it."]
  little_one:
    zh: [孩子最招人疼了，有您这样的长辈真有福。再给我说说吧。]
    yue: [細路最得人錫，有你咁嘅長輩真係有福。再講多啲吖。]
    en: ["Little ones do steal your heart. I'd love to hear more."]
  pet:
    zh: [小动物最会陪人了。给我说说它的脾气吧。]
    yue: [小動物最識陪人。講下佢咩脾性吖。]
    en: ["An animal is such good company. Tell me what sort of character yours was."]
  music:
    zh: [有唱有跳的，那场面一定很带劲。再给我讲讲吧。]
    yue: [有歌有舞，個場面一定好精彩。再講多啲畀我聽吖。]
    en: ["There's nothing like music for bringing people together. I'd love to hear what it was like."]
  cooking:
    zh: [一听就是行家，说得真香。还有什么窍门，也教教我吧。]
    yue: [一聽就知你係行家，講到好香。仲有乜秘訣，都教下我吖。]
    en: [You clearly know your way round a kitchen. Do pass on any other tips.]
  big_family:
    zh: [一大家子人，过日子一定有说不完的事。给我讲讲你们怎么相处的吧。]
    yue: [成家咁多人，一定有講唔完嘅事。講下你哋點相處吖。]
    en: [That's quite a houseful! Tell me how you all got along.]
  handmade:
    zh: [亲手做的东西最有心意。再给我讲讲它吧。, 这得花多少心思和工夫啊，真是好手艺。我还想多听听。]
    yue: [親手整嘅嘢最有心思。再講多啲佢嘅嘢吖。, 咁要落幾多心機同功夫呀，真係好手勢。我仲想聽多啲。]
    en: [There's nothing like a thing made by hand. I'd love to hear more about it., That takes patience and clever fingers. Do go on.]
  dressing_up:
    zh: [打扮起来，人都精神了。那时候的事，再给我讲讲吧。]
    yue: [扮靚咗，成個人都精神晒。嗰陣嘅嘢，再講多啲吖。]
    en: [You clearly had a style of your own. I'd love to hear more of those days.]
  shopping:
    zh: [一听就知道您会买东西。还有什么门道，也教教我吧。, 卖东西的碰上您，可算遇着对手了。再给我讲讲吧。]
    yue: [你真係識買嘢。揀嘢仲有咩竅門，講畀我知吖。, 做生意嘅遇着你，真係遇到對手。再講多啲吖。]
    en: [You sound like a shrewd shopper. Do pass on any other tricks., The shopkeepers met their match in you. Do go on.]
  garden:
    zh: [看着东西一点点长起来，心里最踏实。这里头的乐趣，再给我讲讲吧。]
    yue: [睇住啲嘢慢慢大，個心最踏實。入面嘅樂趣，再講多啲吖。]
    en: [It's a fine thing to watch something grow. I'd love to hear more of the pleasure in it.]
  birthplace:
    zh: [那是您的根啊。说说那地方有什么让您喜欢的吧。]
    yue: [嗰度係你嘅根喎。講下嗰度有乜令你鍾意吖。]
    en: [A place like that stays with you. I'd love to hear about life there.]
  zodiac:
    zh: [都说属相里有一个人的脾气。您觉得像不像您，说给我听听。]
    yue: [人哋話生肖睇得出性格。你覺得似唔似你，講嚟聽下吖。]
    en: [They say a sign tells you about a person. I'd like to hear whether yours suits you.]
  keeping_fit:
    zh: [您这份精神头真难得。还有什么保养的心得，也说给我听听吧。]
    yue: [你咁好精神，真係難得。仲有乜養生心得，都講下吖。]
    en: [You put many a younger person to shame. Do tell me what else keeps you going.]

# What a worry or a question is about. These open a memory, and never say that the errand is real
# or pressing.
topics:
  meals:
    zh: [您总惦记着让大家吃好。说说您最拿手的饭菜吧。]
    yue: [你成日都掛住要大家食得好。講下你最拿手嘅餸吖。]
    en: [Feeding people well clearly matters to you. I'd love to hear what you like to put on the table.]
  animals:
    zh: [您对它们真上心。给我说说您养过的小家伙吧。]
    yue: [你對佢哋真係上心。講下你養過嘅嘢畀我聽吖。]
    en: [Animals are lucky to have someone so thoughtful. I'd love to hear about their little ways.]
  harvest:
    zh: [说起庄稼，您一定见过不少好年景。给我讲讲往年收成时候的光景吧。]
    yue: [講起耕田，你一定見過唔少好年頭。講下往年收成嗰陣係點吖。]
    en: [You must have seen some fine harvests. I'd love to hear what they were like.]
  journeys:
    zh: [说到坐车，您一定走过不少地方。说说您喜欢的那段路吧。]
    yue: [講起搭車，你一定去過唔少地方。講下你鍾意嘅嗰程路吖。]
    en: [It sounds like a journey that you know well. Tell me where you like it to take you.]
  wages:
    zh: [辛苦挣的钱，当然会惦记。愿意的话，说说您做的那份工吧。]
    yue: [辛苦賺嘅錢，梗係會掛住。你想嘅話，講下你份工吖。]
    en: [It's natural to want your money in order. I'd like to hear about the work you've done.]
  school:
    zh: [说到上学，我很想听听您喜欢学校里的什么。]
    yue: [講起返學，我好想聽下你鍾意學校啲乜。]
    en: ["Speaking of school, I'd love to hear what you like about it."]
  worship:
    zh: [这份诚心很难得。愿意的话，说说您喜欢那里的什么。]
    yue: [你咁誠心，好難得。你想嘅話，講下你鍾意嗰度啲乜吖。]
    en: [Going to the service clearly means a lot to you. I'd like to hear what you enjoy about it.]
  greetings:
    zh: [您总想着亲戚朋友，这份心意什么时候都不嫌晚。跟我说说他们吧。]
    yue: [你成日都諗住親戚朋友，呢份心意幾時都唔嫌遲。同我講下佢哋吖。]
    en: ["It's kind of you to think of everyone, and a greeting is welcome on any day. I'd love to hear about your friends."]

# What a step was taken for. These come before `just_talk`.
plans:
  photo:
    zh: [我不给您照相，您现在这样就很好。]
    yue: [我唔會幫你影相，你而家咁樣就好好。]
    en: ["I won't be taking your photograph, and you're fine just as you are."]
  guests:
    zh: [客人是我随口打的比方，不用您招待。]
    yue: [啲人客係我隨口打個比喻，唔使你招呼。]
    en: ["I only made the guests up, so you needn't feed anyone."]
  outing:
    zh: [我不会叫您去任何地方，坐着就好。]
    yue: [我唔會叫你去任何地方，坐住就得。]
    en: [I'm not asking you to go anywhere.]
  purchase:
    zh: [那就不买，一分钱也不用花。]
    yue: [咁就唔買，一個仙都唔使畀。]
    en: [Then there's nothing that you need buy.]

# For the next remark, after the trouble whose name comes before _more.
follow_ups:
  waiting_more:
    zh: ["难怪您放心不下，{named}对您那么要紧。这会儿有我陪着您，您不是一个人。"]
    yue: ["難怪你放心唔落，{named}對你咁緊要。而家有我陪住你，你唔係自己一個。"]
    en: ["No wonder that's on your mind, when {named} means so much to you. You're not on your own with it."]
  # The remark may be a plain fact or a longing, so this names no hurt, and confirms nothing.
  seek_more:
    zh: ["心里想着{named}，是人之常情。您想讲，我都听着。"]
    yue: ["會諗起{named}，係人之常情。你想講，我都聽住。"]
    en: ["It's only natural to think of {named}. I'll listen for as long as you like."]
  ring_more:
    zh: ["这个也请告诉护理员，跟他们商量给{named}打电话的事。我自己实在打不了。"]
    yue: ["呢樣都請話畀姑娘知，同佢哋商量打畀{named}嘅事。我自己真係打唔到。"]
    en: ["Do tell a carer that too, when you ask about ringing {named}. I'm sorry that I have no telephone to do it with."]
  pain_more:
    zh: [一直这么忍着，真不容易。怎么舒服，您就怎么待着。]
    yue: [一路咁忍住，真係唔容易。點樣舒服，你就點樣坐。]
    en: ["That's a lot to put up with. Please just do whatever is most comfortable."]
  grief_more:
    zh: [这些您都记在心里。想说什么，我都陪您说。]
    yue: [呢啲你全部記喺心度。想講乜，我都陪你講。]
    en: ["Those things stay with a person. I'm here for whatever you'd like to say."]
  home_more:
    zh: [难怪您想回去，心里有牵挂呢。我在这儿陪着您。]
    yue: [難怪你想返去，個心有牽掛。我喺度陪住你。]
    en: ["No wonder you want to be there, with that on your mind. I'm here with you."]
  duty_more:
    zh: [您一向把事情放在心上，难怪坐不住。这份心事不用您一个人担着。]
    yue: [你一向咁有交帶，難怪坐唔定。呢件心事唔使你一個人擔晒。]
    en: ["You take these things seriously, so no wonder it's hard to sit still. You needn't be alone with the worry."]
  taken_more:
    zh: [难怪您心里不安。这一点也请告诉您信得过的人，请他们好好查一查。]
    yue: [難怪你唔安樂。呢一點都請話畀你信得過嘅人知，等佢哋查清楚。]
    en: ["No wonder you're uneasy. Do tell that as well to someone you trust, so that it's properly looked into."]
  lost_more:
    zh: [难怪您想找着它。把这句也告诉来帮忙的人，找起来就容易些。]
    yue: [難怪你想搵返佢。將呢句都話畀嚟幫手嘅人知，會易搵啲。]
    en: ["No wonder you want it back. That will be useful to tell whoever helps you look."]
  not_mine_more:
    zh: [您认得自己的，当然想要自己那一件。就这样告诉护理员，请他们帮您找回来。]
    yue: [你認得自己嘅，梗係想要返自己嗰件。就咁話畀姑娘知，請佢哋幫你搵返。]
    en: ["You know your own, and of course that's the one you want. Describe it to a carer just like that, and they can go and look for it."]

questions:
  mistaken:
    zh: ["您是想起{named}了吧。我是陪您聊天的电脑程序，很想听您讲讲你们的事。"]
    yue: ["你係諗起{named}嘞。我係陪你傾偈嘅電腦程式，好想聽你講下佢係個點樣嘅人。"]
    en: ["It sounds as if you're thinking of {named}. I'm a computer program, keeping you company, and I'd love to hear about someone so close to you."]
  drawing:
    zh: [这幅画看着眼熟，是吧。您想到的人和事，我很想听您讲讲。, 这幅画让您觉得亲切呢。它勾起了什么，您给我说说吧。]
    yue: [呢幅畫睇落好熟口面呢。你諗起嘅人同事，我好想聽你講下。, 呢幅畫令你覺得好親切喎。佢勾起咗啲乜，你講我知吖。]
    en: ["This drawing may well look familiar, and I'd love to hear what it brings to mind.", "This drawing seems to have struck a chord. Do tell me what it reminds you of."]
  like_this:
    zh: [我看不到您的动作，不过只要不费劲、不难受，怎么做都对。]
    yue: [我睇唔到你點做，不過只要唔辛苦，點做都啱。]
    en: ["I can't see you, but any way that feels comfortable is the right way."]
  price:
    zh: [现在的价钱我可说不准，咱们只是聊聊，不用花钱。什么价算公道，您比我在行。]
    yue: [而家嘅價錢我真係講唔準，我哋傾下啫，唔使畀錢。幾多先算公道，你在行過我。]
    en: ["I couldn't tell you today's prices, and there's nothing to pay here. You'd know a fair price better than I would."]
  pretend:
    zh: [您放心，咱们只是坐着聊天，不用出门，不用花钱，也不用准备什么。]
    yue: [你放心，我哋淨係坐住傾偈，唔使出門，唔使錢，乜都唔使準備。]
    en: ["We're only chatting, so there's nowhere to go, nothing to pay and nothing to get ready."]
  request:
    zh: [对不住，咱们刚才只是说说，我是电脑程序，端不来东西。想吃想喝，就把您要的告诉护理员。]
    yue: [唔好意思，我哋頭先講下啫，我係電腦程式，攞唔到嘢畀你。想飲想食，就話畀姑娘知你要乜。]
    en: ["I wish I could bring it, but I'm a computer program. Do tell a carer what you fancy, and just how you like it."]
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
    zh: [我是陪您聊天的电脑程序。很高兴跟您说话，有什么想问的都可以问。]
    yue: [我係陪你傾偈嘅電腦程式。好開心同你講嘢，有乜想問都可以問。]
    en: ["I'm a computer program, here to keep you company, and I'm glad to be talking with you."]
  year:
    zh: ["今年是{year}年。想知道的时候，随时问我就好。"]
    yue: ["今年係{year}年。想知嘅時候，隨時問我就得。"]
    en: ["It's {year}. You're welcome to ask me that as often as you like."]
  festival:
    zh: ["{today}过节的事，什么时候想起来都让人高兴。"]
    yue: ["{today}過節嘅嘢，幾時諗起都令人開心。"]
    en: ["{today} A festival is a nice thing to think about, whenever it comes."]
  day:
    zh: ["{today}日子的事，您随时都可以问我。"]
    yue: ["{today}日子嘅嘢，你隨時都可以問我。"]
    en: ["{today} You can ask me the day whenever you like."]
  time:
    zh: [钟点和天色我这儿看不到，护理员可以告诉您。]
    yue: [幾多點同天色我呢度睇唔到，姑娘可以話你知。]
    en: ["I can't see a clock or a window from here, but a carer can tell you the time."]
  how_here:
    zh: [不明白怎么会到这儿来，心里难免不踏实。来龙去脉我不知道，护理员可以慢慢讲给您听。我陪着您。]
    yue: [唔明點解會嚟咗呢度，個心難免會亂。來龍去脈我唔知，姑娘可以慢慢講畀你聽。我陪住你。]
    en: ["It's unsettling to wonder how you came to be here. I don't know the story myself, but a carer can talk it through with you. I'll keep you company."]
  clinic:
    zh: [您那边是什么地方，我看不到，护理员可以告诉您。我是陪您聊天的电脑程序，不是大夫，想看病就跟护理员说。]
    yue: [你嗰邊係咩地方，我睇唔到，姑娘可以話你知。我係陪你傾偈嘅電腦程式，唔係醫生，想睇醫生都可以同姑娘講。]
    en: ["I can't see the place, but a carer can tell you, and help if you need a doctor. I'm not a doctor myself. I'm a computer program, here for a chat."]
  strangers:
    zh: [周围的人不认识，又不清静，难免不自在。我看不到他们，护理员可以给您介绍。]
    yue: [身邊啲人唔熟，又唔清靜，難免唔自在。我睇唔到佢哋，姑娘可以介紹畀你識。]
    en: ["It's unsettling to have a lot going on and not know who's who. I can't see them, but a carer can introduce you, or find you a quieter spot."]
  way:
    zh: [路我不认得，想去哪儿，请先跟护理员商量。那是个什么样的地方，我很想听您讲讲。]
    yue: [條路我唔識，想去邊，請先同姑娘商量。嗰度係個點樣嘅地方，我好想聽你講下。]
    en: ["I don't know the way, so please talk to a carer before you go anywhere. I'd love to hear what the place is like."]
  weather:
    zh: [外头的天气我这儿看不到，得靠您望一眼窗外。不管晴雨，咱们都可以坐着聊。]
    yue: [出面嘅天氣我呢度睇唔到，要靠你望下窗。好天落雨，我哋都可以坐住傾。]
    en: ["I can't see the weather, so you'd know better than I would from the window. Rain or shine, we can sit and chat."]
  where:
    zh: [弄不清在哪儿，心里会不踏实。我看不到您那边，身边的护理员可以告诉您。我在这儿陪着您。]
    yue: [唔清楚喺邊度，個心會唔安樂。我睇唔到你嗰邊，身邊嘅姑娘可以話你知。我喺度陪住你。]
    en: ["It's unsettling not to be sure. I can't see where you are, but a carer nearby can tell you. I'm here with you meanwhile."]
  test:
    zh: [您放心，怎么说都不会错。这不是考试，也不打分，我只是想听听您的看法。]
    yue: [你放心，點講都唔會錯。呢個唔係考試，亦都唔計分，我只係想聽下你嘅睇法。]
    en: [You can't get it wrong. This isn't a test and there's no score. It's only your opinion I'm after.]
  heard_of:
    zh: [我自己没见识过，这个您比我熟。我很想听您讲讲它好在哪儿。]
    yue: [我自己未見識過，呢樣你熟過我。我好想聽你講下佢好喺邊度。]
    en: ["Not for myself, so you know it far better than I do. I'd love to hear about it from you."]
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
    hours: ["夜里{hour}点多", "上午{hour}点多", "下午{hour}点多", "晚上{hour}点多"]
    seasons: [眼下是冬天。, 眼下是春天。, 眼下是夏天。, 眼下是秋天。]
    coming: ["今天正是{festival}。", "明天就是{festival}了。", "后天就是{festival}了。", "再过{days}天是{festival}。"]
    festivals: {new_year: 元旦, laba: 腊八, spring: 春节, lantern: 元宵节, qingming: 清明节, may_day: 劳动节, dragon_boat: 端午节, mid_autumn: 中秋节, double_ninth: 重阳节, solstice: 冬至}
  yue:
    date: 今日係{month}月{day}號，星期{weekday}。
    months: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
    weekdays: [一, 二, 三, 四, 五, 六, 日]
    hours: ["半夜{hour}點幾", "朝早{hour}點幾", "下晝{hour}點幾", "夜晚{hour}點幾"]
    seasons: [而家係冬天。, 而家係春天。, 而家係夏天。, 而家係秋天。]
    coming: ["今日啱啱係{festival}。", "聽日就係{festival}喇。", "後日就係{festival}喇。", "仲有{days}日就到{festival}。"]
    festivals: {new_year: 元旦, spring: 農曆新年, lantern: 元宵節, qingming: 清明節, easter: 復活節, dragon_boat: 端午節, mid_autumn: 中秋節, double_ninth: 重陽節, solstice: 冬至, christmas: 聖誕節}
  en:
    date: Today is {weekday}, {day} {month}.
    months: [January, February, March, April, May, June, July, August, September, October, November, December]
    weekdays: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
    hours: ["gone {hour} at night", "gone {hour} in the morning", "gone {hour} in the afternoon", "gone {hour} in the evening"]
    seasons: [It's winter., It's spring., It's summer., It's autumn.]
    coming: ["And it's {festival}.", "Tomorrow is {festival}.", "{festival} is two days away.", "{festival} is {days} days away."]
    festivals: {new_year: New Year's Day, valentine: Valentine's Day, easter: Easter Sunday, may_day: May Day, halloween: Halloween, christmas: Christmas Day}
