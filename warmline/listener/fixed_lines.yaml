# What the listener says in words that no model chose at run time. Model-written.
format_version: 1

# No opening tests the memory, or assumes that a relative is alive.
themes:
  childhood:
    zh:
      - 咱们聊聊小时候吧。您那会儿最爱玩什么？
      - 您小时候住的地方是什么样的？我很想听听。
      - 小时候，什么事最让您开心？
    yue:
      - 我哋傾下細個嗰陣啦。你最鍾意玩啲乜？
      - 你細個住嘅地方係點㗎？我好想聽下。
    en:
      - Shall we talk about when you were little? What did you love to play?
      - I'd love to hear about the place where you grew up. What was it like?
      - What made you happiest as a child?
  food:
    zh:
      - 咱们聊聊好吃的吧。您最爱吃哪道菜？
      - 有没有一种味道，让您一闻到就想起家？
      - 您喜欢吃甜的，还是咸的？
    yue:
      - 我哋傾下食嘢啦。你最鍾意邊味餸？
      - 你鍾意食甜嘢定鹹嘢多啲？
    en:
      - Let's talk about food. What do you most like to eat?
      - Is there a smell of cooking that makes you think of home?
      - Do you like sweet things best, or savoury?
  family:
    zh:
      - 您愿意跟我说说您的家里人吗？
      - 一家人在一起的时候，您最喜欢做什么？
    yue:
      - 你想唔想同我講下你啲屋企人？
      - 一家人喺埋一齊，你最鍾意做乜？
    en:
      - Would you like to tell me about your family?
      - What have you most enjoyed doing with your family?
  friends:
    zh:
      - 跟我说说您的一位好朋友吧。
      - 和朋友在一起，您喜欢做些什么？
    yue:
      - 同我講下你嘅一位好朋友吖。
      - 同朋友一齊，你鍾意做啲乜？
    en:
      - I'd love to hear about a good friend of yours.
      - What do you like to do with friends?
  work:
    zh:
      - 您年轻的时候，每天都忙些什么呢？
      - 您做过的事里，哪一件最让您自豪？
    yue:
      - 你後生嗰陣，每日忙啲乜㗎？
      - 你做過嘅嘢，邊樣最令你自豪？
    en:
      - What kept you busy when you were younger?
      - What work have you been proudest of?
  music:
    zh:
      - 咱们聊聊音乐吧。您喜欢听什么样的歌？
      - 您更喜欢自己唱，还是听别人唱？
    yue:
      - 我哋傾下音樂啦。你鍾意聽咩歌？
      - 你鍾意自己唱，定係聽人唱多啲？
    en:
      - Let's talk about music. What sort of songs do you like?
      - Do you like to sing, or would you rather listen?
  festivals:
    zh:
      - 一年里头，您最喜欢哪个节日？
      - 您家里过年的时候，是怎么个热闹法？
    yue:
      - 一年入面，你最鍾意邊個節日嘅氣氛？
      - 你屋企過年係點樣熱鬧法㗎？
    en:
      - Which holiday of the year do you like best?
      - How does your family like to celebrate?
  hometown:
    zh:
      - 跟我说说您的家乡吧，那是个什么样的地方？
      - 要是带我去您的家乡，您想先带我看哪儿？
    yue:
      - 同我講下你鄉下吖，係個點樣嘅地方？
      - 如果帶我返你鄉下，你想先帶我睇邊度？
    en:
      - Tell me about your home town. What sort of place is it?
      - If you showed me round your home town, where would we go first?
  nature:
    zh:
      - 春夏秋冬，您最喜欢哪个季节？
      - 您喜欢什么花草，或者什么小动物？
    yue:
      - 春夏秋冬，你最鍾意邊個季節嘅天氣？
      - 你鍾意啲咩花草，或者咩小動物？
    en:
      - Which season do you like best?
      - Is there a flower or an animal that you're fond of?
  pastimes:
    zh:
      - 有空的时候，您喜欢做点什么？
      - 有什么事，是您一做起来就高兴的？
    yue:
      - 得閒嗰陣，你鍾意做啲乜？
      - 有咩嘢係你一做就開心嘅？
    en:
      - What do you like to do with a free afternoon?
      - What always puts you in a good mood?

# For when nothing in the bank fits. Each must be safe after good news and bad.
# A line that names a therapy or a strategy comes first when a carer asks for that one.
invitations:
  - zh: 我在听呢，您愿意再多说一点吗？
    yue: 我喺度聽緊，你想唔想講多啲？
    en: I'm listening. Would you tell me a little more?
    labels: [Inquiry, Question]
  - zh: 是这样啊。您能再跟我讲讲吗？
    yue: 原來係咁。你再講多啲俾我聽吖。
    en: I see. Could you tell me more about that?
    labels: [Inquiry, Question]
  - zh: 说起这个，您心里是什么感觉？
    yue: 講起呢樣嘢，你心入面有咩感覺？
    en: How do you feel about that?
    labels: [Expression, Question]
  - zh: 您慢慢说，我在这儿陪着您。
    yue: 你慢慢講，我喺度陪住你。
    en: Take your time. I'm here with you.
    labels: [Comfort, Others]
  - zh: 谢谢您告诉我这些，我还想听您多说说。
    yue: 多謝你講俾我知，我仲想聽多啲。
    en: Thank you for telling me. I'd like to hear more.
    labels: [Respect, Others]
  - zh: 听得出来，这件事您很放在心上。再跟我说说吧。
    yue: 聽得出呢件事你好上心，再講多啲吖。
    en: It sounds as though this matters to you. Do go on.
    labels: [Reflection of feelings]
  - zh: 这让您想起从前的什么事了吗？
    yue: 咁有冇令你諗起以前嘅事？
    en: Does that bring back anything from earlier days?
    labels: [Reminiscence, Question]
  - zh: 要不咱们不着急，从头慢慢说起？
    yue: 不如我哋唔好急，由頭慢慢講？
    en: Perhaps we could go through it slowly, from the beginning.
    labels: [Providing suggestions]
  - zh: 我很愿意听您说话，您接着讲吧。
    yue: 我好鍾意聽你講嘢，你繼續講吖。
    en: I like listening to you. Please carry on.
    labels: [Enjoyment, Self-disclosure]

# Invitations that name what the speaker raised. The first whose words are in the turn is used, so
# what needs comfort comes first. Words are regular expressions over normalized text.
subjects:
  - words: (再见|拜拜|下次再聊|改天再聊|\b(goodbye|bye))\W*$
    zh: 好的，再见。想聊的时候，随时找我。
    yue: 好呀，再見。想傾嘅時候隨時搵我。
    en: Goodbye for now. I'm here whenever you'd like to talk.
  - words: 去世|过世|[伴爸妈爹娘亲子儿哥姐弟妹友他她人][都也早已经就]*不在了|走了[\d一二两三四五六七八九十几好多半]+年|passed away|\bdied\b|funeral
    zh: 这样的离别，一定很不容易。您愿意跟我讲讲吗？
    yue: 咁樣分開，一定好唔容易。你想唔想同我講下？
    en: A loss like that is hard. Would you like to talk about it?
  - words: (?<![不心])[疼痛](?![爱快我他她孩人])|不舒服|头晕|\b(hurts?|aches?|aching|pain|sore|unwell)\b
    zh: 身上不舒服，真不好受。跟照顾您的人说一声，好吗？
    yue: 身體唔舒服真係辛苦。同照顧你嘅人講聲，好唔好？
    en: That sounds uncomfortable. Would you let someone who looks after you know?
  - words: 睡不[着好]|没睡|失眠|就醒了|(can'?t|couldn'?t|didn'?t) sleep
    zh: 觉没睡好，人容易乏。您现在感觉怎么样？
    yue: 瞓得唔好，人會好攰。你而家覺得點？
    en: It's tiring when sleep won't come. How are you feeling now?
  - words: (?<![不恐哪别])怕|担心|好惊(?![讶喜])|\b(afraid|scared|frightened|worried)\b
    zh: 我在这儿陪着您。愿意说说您担心的事吗？
    yue: 我喺度陪住你。想唔想講下你擔心啲乜？
    en: I'm here with you. Would you like to tell me what worries you?
  - words: 难过|伤心|孤[单独]|寂寞|想哭|没用|不中用|不开心|\b(sad|lonely|unhappy|useless)\b
    zh: 听起来您心里不好受。我陪着您，慢慢说给我听吧。
    yue: 你個心唔好受吧。我陪住你，慢慢講俾我聽。
    en: That sounds hard to carry. I'm here, if you'd like to say more.
  - words: 记不[住得起清]|想不起|忘了|叫不出|找不[到着]|\bforg[eo]t|can'?t (remember|find)
    zh: 不着急，这是常有的事。咱们慢慢来，好吗？
    yue: 唔使急，好平常㗎。我哋慢慢嚟，好唔好？
    en: There's no hurry, and it happens to us all. Shall we take it slowly?
  - words: 小时候|\b(childhood|as a (child|boy|girl))\b
    zh: 那是小时候的事了，您再给我讲讲那会儿吧。
    yue: 嗰啲係細個嘅事喇，你再講多啲吖。
    en: I'd like to hear more about those early years.
  - words: 老家|家乡|故乡|村里|想家|\b(home ?town|homesick|grew up)\b
    zh: 说起家乡，您最先想到的是什么？
    yue: 講起鄉下，你最先諗起啲乜？
    en: What comes to mind first when you think of home?
  - words: 上班|工作|退休|当过|厂里|单位|\b(worked|job|retired)\b
    zh: 您再跟我讲讲工作那些年的事吧。
    yue: 你再講下做嘢嗰啲年嘅事吖。
    en: Would you tell me more about your work?
  - words: 过年|春节|中秋|端午|清明|重阳|元宵|过节|\b(christmas|thanksgiving|easter|new year)\b
    zh: 到了这样的日子，您心里会想起些什么？
    yue: 到咗呢啲日子，你會諗起啲乜？
    en: What does that time of year bring to mind?
  - words: 儿子|女儿|闺女|孙|孩子|老伴|[爸妈爹]|[父母]亲|[兄弟姐妹]{2}|\b((grand)?(son|daughter|children)|wife|husband|mother|father|sister|brother)\b
    zh: 家里人的事，总是放在心上的。您再跟我说说吧。
    yue: 屋企人嘅事，成日都會放喺心。再同我講下吖。
    en: Family stays close to the heart. Would you tell me more?
  - words: '[饭菜汤]|好吃|味道|\b(food|dinner|lunch|breakfast|cooking)\b'
    zh: 说到吃的，什么最合您的口味？
    yue: 講開食嘢，乜嘢最啱你口味？
    en: Speaking of food, what suits your taste best?
  - words: 唱|歌|戏曲|[京粤越豫]剧|音乐|\b(music|songs?|singing)\b
    zh: 说到听曲唱歌，哪一段最合您的心意？
    yue: 講開聽歌唱曲，邊首最啱你心水？
    en: Is there a piece of music that means most to you?
  - words: 开花|种[花菜]|那盆|叶子|[猫狗鸟]|\b(garden|flowers?|cat|dog)\b
    zh: 它是什么样子的？您给我讲讲吧。
    yue: 佢係點樣㗎？你講俾我聽吖。
    en: What is it like? I'd love you to describe it.
  - words: 天气|下[雨雪]|刮风|\b(weather|raining|snowing)\b
    zh: 这样的天气，您喜欢做点什么？
    yue: 咁嘅天氣，你鍾意做啲乜？
    en: What do you like to do in weather like this?
