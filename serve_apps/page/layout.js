// Keeping the newest message in view, whatever a keyboard or a banner leaves of the screen.

import { byId } from "./dom.js";

const SHORT_PX = 640;
const CRAMPED_PX = 420;
const log = byId("log");

// Of a long reply the start matters most, but an emergency's reply ends with whom to call.
export function showNewest() {
  const bubble = log.lastElementChild;
  if (!bubble.matches(".message")) return;
  const text = bubble.querySelector(".content");
  const toEnd = bubble.matches(".alert") ? text.offsetTop + text.offsetHeight - log.clientHeight + 4 : 0;
  log.scrollTop = Math.max(bubble.offsetTop, toEnd);
}

// Safari lays its keyboard over the page, and tells only `visualViewport`.
function fitToScreen() {
  const height = visualViewport.height * visualViewport.scale;
  document.body.style.setProperty("--height", `${height}px`);
  document.body.classList.toggle("short", height < SHORT_PX);
  document.body.classList.toggle("cramped", height < CRAMPED_PX);
  if (visualViewport.scale === 1) scrollTo(0, 0);
}

visualViewport.addEventListener("resize", fitToScreen);
new ResizeObserver(showNewest).observe(log);
fitToScreen();
