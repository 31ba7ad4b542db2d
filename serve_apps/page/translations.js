// Everything that the page says, in English and in Chinese.

const TEXTS = {
  title: ["Warmline", "暖线"],
  aloud: ["Read aloud", "朗读回复"],
  listen: ["Listen", "听一听"],
  conversation: ["Conversation", "对话"],
  welcome: ["Hello. What would you like to talk about today?", "您好，今天想聊点什么？"],
  prompt: ["Write here", "在这里写下您想说的话"],
  send: ["Send", "发送"],
  user: ["You said:", "您说："],
  assistant: ["Warmline said:", "暖线说："],
  waiting: ["Thinking…", "正在想……"],
  failed: [
    "That did not go through. Your words are still here: please send them again.",
    "没有发出去。您写的话还在，请再发一次。",
  ],
  busy: [
    "Many people are talking just now. Please wait a moment, and send it again.",
    "现在聊天的人很多，请稍等一下再发。",
  ],
  noVoice: ["This device has no voice for this language.", "这台设备没有安装这种语言的语音。"],
  medical: [
    "This may be an emergency. Please call a carer or the emergency number now.",
    "这可能是紧急情况。请马上叫护理人员，或拨打急救电话。",
  ],
  self_harm: [
    "You do not have to face this alone. Please tell a carer or someone you trust now.",
    "请不要一个人扛着。现在就告诉护理人员，或您信任的人。",
  ],
  alertSeen: ["Someone has come", "已经有人来了"],
  limits: [
    "This is a computer program. It is not a doctor or a crisis service.",
    "这是电脑程序，不是医生，也不是求助热线。",
  ],
  keyTitle: ["Access key", "访问密钥"],
  keyHelp: [
    "Ask whoever set Warmline up for its key. This device will remember it.",
    "请向管理员索取密钥。这台设备会记住它。",
  ],
  keyWrong: ["That key was not accepted. Please try again.", "密钥不对，请再试一次。"],
  key: ["Key", "密钥"],
  keySave: ["Continue", "继续"],

  panel: ["For carers and researchers", "护理与研究人员专用"],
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
};

// These are values that the API returns. One that is missing here is shown untranslated.
const VALUES = {
  generated: ["Generated", "生成"],
  retrieved: ["From the bank", "从回复库选"],
  fixed: ["Fixed wording", "固定用语"],
  medical: ["Medical emergency", "医疗紧急情况"],
  self_harm: ["Self-harm", "自我伤害"],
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

export function translate(name, language) {
  return TEXTS[name]?.[Number(language === "zh")] ?? name;
}

export function translateValue(value, language) {
  if (Object.hasOwn(VALUES, value)) return VALUES[value][Number(language === "zh")];
  if (language === "zh" && Object.hasOwn(CHINESE_VALUES, value)) return CHINESE_VALUES[value];
  return value.charAt(0).toUpperCase() + value.slice(1);
}

export function languageOf(text) {
  return /\p{Script=Han}/u.test(text) ? "zh" : "en";
}
