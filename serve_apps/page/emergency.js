// The alert's banner, and how to call a carer. Both are kept on the device, for when the server
// cannot be reached. The banner stays, through a reload or a cleared conversation, until it is closed.

import { callApi } from "./api.js";
import { byId } from "./dom.js";
import { loadSetting, saveSetting } from "./storage.js";
import { translate } from "./translations.js";

// The banner is in the speaker's language, whichever the page is in.
const BANNERS = {
  simplified: {
    tag: "zh-Hans",
    self_harm: "请别一个人扛着，现在就告诉护理员。",
    other: "这可能是紧急情况，请马上叫护理员。",
    close: "护理员按此关闭",
  },
  traditional: {
    tag: "zh-Hant",
    self_harm: "請不要一個人承受，現在就告訴照護人員。",
    other: "這可能是緊急情況，請馬上叫照護人員。",
    close: "照護人員按此關閉",
  },
  cantonese: {
    tag: "yue-Hant",
    self_harm: "唔好自己一個頂住，即刻話畀職員知。",
    other: "可能係緊急情況，請即刻叫職員。",
    close: "職員撳呢度關閉",
  },
  english: {
    tag: "en",
    self_harm: "You are not alone. Please tell a carer now.",
    other: "This may be an emergency. Call a carer now.",
    close: "Carer: tap to close",
  },
};

const loadRecord = (name) => JSON.parse(loadSetting(name) || "null");

export async function loadContact(localize) {
  saveSetting("contact", JSON.stringify(await callApi("v1/contact", localize)));
}

// `language` is zh or en. A device that has never reached the server has only general advice.
export function callAdvice(language) {
  const chinese = /^zh-(TW|HK|MO|Hant)/.test(navigator.language) ? "traditional" : "simplified";
  const contact = loadRecord("contact")?.[language === "en" ? "english" : chinese];
  return `${translate("doNotWait", language)} ${contact ?? translate("callCarer", language)}`;
}

// `emergency` is a reply's `warmline.emergency`, or null for no banner.
export function showBanner(emergency) {
  saveSetting("emergency", JSON.stringify(emergency));
  byId("alert").hidden = !emergency;
  if (!emergency) return;
  const texts = BANNERS[emergency.language];
  byId("alert").lang = texts.tag;
  byId("alert-text").textContent = emergency.kind === "self_harm" ? texts.self_harm : texts.other;
  byId("alert-contact").textContent = loadRecord("contact")?.[emergency.language] ?? "";
  byId("alert-close").textContent = texts.close;
}

byId("alert-close").addEventListener("click", () => {
  showBanner(null);
  byId("text").focus();
});

showBanner(loadRecord("emergency"));
