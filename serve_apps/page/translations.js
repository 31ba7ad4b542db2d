// What the pages say, in English and in Chinese. What a resident reads is also in Traditional script.

const TEXTS = {
  title: ["Warmline", "暖线", "暖線"],
  aloud: ["Read aloud", "朗读回复", "朗讀回覆"],
  listen: ["Listen", "听一听", "聽一聽"],
  conversation: ["Conversation", "对话"],
  welcome: ["Hello. What would you like to talk about today?", "您好，今天想聊点什么？", "您好，今天想聊點什麼？"],
  prompt: ["Write here", "在这里写下您想说的话", "在這裡寫下您想說的話"],
  send: ["Send", "发送", "發送"],
  user: ["You said:", "您说："],
  assistant: ["Warmline said:", "暖线说："],
  waiting: ["Thinking…", "正在想……"],
  sessions: ["Guided sessions", "活动"],
  progress: ["Progress", "进度"],
  answers: ["Likely answers", "可选的回答"],
  back: ["Back", "返回"],
  another: ["Choose another", "再选一个", "再選一個"],
  notSent: ["That did not go through. Please try again.", "没有连上，请再试一次。"],
  failed: [
    "That did not go through. Your words are still here: please send them again.",
    "没有发出去。您写的话还在，请再发一次。",
  ],
  busy: [
    "Many people are talking just now. Please wait a moment, and send it again.",
    "现在聊天的人很多，请稍等一下再发。",
  ],
  doNotWait: ["If you need help, do not wait.", "需要帮忙时，请不要等。"],
  callCarer: [
    "Press the call bell, shout for a carer, or call the emergency number.",
    "请按呼叫铃、大声叫护理员，或拨打急救电话。",
  ],
  noVoice: ["This device has no voice for this language.", "这台设备没有安装这种语言的语音。"],
  limits: [
    "This is a computer program. It is not a doctor or a crisis service.",
    "这是电脑程序，不是医生，也不是求助热线。",
    "這是電腦程式，不是醫生，也不是求助熱線。",
  ],
  keyTitle: ["Access key", "访问密钥"],
  keyHelp: [
    "Ask whoever set Warmline up for its key. This device will remember it.",
    "请向管理员索取密钥。这台设备会记住它。",
  ],
  keyWrong: ["That key was not accepted. Please try again.", "密钥不对，请再试一次。"],
  key: ["Key", "密钥"],
  keySave: ["Continue", "继续"],

  panel: ["For carers and researchers", "护理与研究人员专用", "護理與研究人員專用"],
  why: ["Why the last reply", "上一句回复的依据"],
  nothingYet: ["There has been no reply yet.", "还没有回复。"],
  heard: ["Heard", "听到的"],
  plan: ["Planned", "计划的"],
  knowledge: ["Commonsense, in the order ruled out", "常识推断（按排除顺序）"],
  eliminated: ["ruled out", "已排除"],
  selected: ["kept", "保留"],
  alert: ["Alert", "警报"],
  next: ["Steer the next reply", "引导下一句回复"],
  model: ["Model", "模型"],
  mode: ["Mode", "方式"],
  therapy: ["Therapy", "疗法"],
  emotion: ["Emotion", "情绪"],
  strategy: ["Strategy", "策略"],
  theme: ["Theme", "话题"],
  automatic: ["Automatic", "自动"],
  raise: ["Raise this theme", "聊这个话题"],
  restart: ["Clear the conversation", "清空对话"],

  careTitle: ["Alerts", "警报"],
  carerKeyTitle: ["Carers' key", "护理员密钥"],
  carerKeyHelp: [
    "No alert can be shown here until the carers' key is entered.",
    "输入护理员密钥之前，这里收不到任何警报。",
  ],
  soundOff: ["Sound is off. Tap here to turn it on.", "声音未开启，请点这里开启。"],
  lost: [
    "No connection to the server. New alerts are NOT arriving. Check on the residents in person.",
    "与服务器的连接已断开，收不到新警报！请亲自去看看住户。",
  ],
  notAcknowledged: ["That was not recorded. Please tap again.", "没有确认成功，请再点一次。"],
  allQuiet: ["No alerts are waiting.", "没有待处理的警报。"],
  acknowledge: ["I'll go now", "我马上去"],
  acknowledged: ["Acknowledged", "已确认"],
  noName: ["No name given", "未提供姓名"],
  timesSaid: ["Times said:", "次数："],
  completed: ["To the end", "全部做完"],
  stoppedAt: ["Stopped at step", "中途结束，做到"],
  reached: ["Reached step", "已做到"],
  checked: ["Last checked at", "上次检查："],
};

// These are values that the API returns. One that is missing here is shown untranslated.
const VALUES = {
  generated: ["Generated", "生成"],
  retrieved: ["From the bank", "从回复库选"],
  fixed: ["Fixed wording", "固定用语"],
  medical: ["Medical emergency", "医疗紧急情况"],
  self_harm: ["Self-harm", "自我伤害"],
  fire: ["Fire or gas", "火灾或燃气"],
  abuse: ["Possible abuse", "可能受到虐待"],
  medication: ["May take extra medicine", "可能多服药"],
  wandering: ["Leaving or lost", "独自外出或迷路"],
  xReact: ["Feels", "感受"],
  xWant: ["Wants", "想要"],
  xNeed: ["Needed", "前提"],
  xIntent: ["Meant", "意图"],
  xEffect: ["Effect", "影响"],
};
const CHINESE_VALUES = {
  None: "无",
  Inquiry: "询问",
  Respect: "尊重",
  Reminiscence: "回忆",
  Expression: "表达",
  Enjoyment: "愉悦",
  Comfort: "安慰",
  Disgust: "厌恶",
  Sadness: "悲伤",
  Fear: "恐惧",
  Surprise: "惊讶",
  Like: "喜欢",
  Happiness: "快乐",
  Anger: "愤怒",
  Question: "提问",
  "Reflection of feelings": "情感反映",
  "Self-disclosure": "自我表露",
  "Providing suggestions": "提供建议",
  Information: "提供信息",
  Others: "其他",
  childhood: "童年",
  food: "美食",
  family: "家人",
  friends: "朋友",
  work: "工作",
  music: "音乐",
  festivals: "节日",
  hometown: "家乡",
  nature: "大自然",
  pastimes: "爱好",
};

export const LANGUAGE_TAGS = { en: "en", zh: "zh-Hans" };

export const SESSION_TAGS = { simplified: "zh-Hans", traditional: "zh-Hant", cantonese: "yue-Hant", english: "en" };

export function translate(name, language, isTraditional = false) {
  const [english = name, simplified = name, traditional = simplified] = TEXTS[name] ?? [];
  if (language !== "zh") return english;
  return isTraditional ? traditional : simplified;
}

export function translateValue(value, language) {
  if (Object.hasOwn(VALUES, value)) return VALUES[value][Number(language === "zh")];
  if (language === "zh" && Object.hasOwn(CHINESE_VALUES, value)) return CHINESE_VALUES[value];
  return value.charAt(0).toUpperCase() + value.slice(1);
}

export function languageOf(text) {
  return /\p{Script=Han}/u.test(text) ? "zh" : "en";
}
