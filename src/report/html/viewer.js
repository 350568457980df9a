// Steps through a game whose every picture is already in the page.
"use strict";

const MILLISECONDS_A_STEP = 450;

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const log = byId("log");
const entries = [...log.querySelectorAll("li")];
const lastStep = entries.length - 1;
const landmarks = entries.flatMap((entry, step) => (entry.matches(".landmark") ? [step] : []));
const looks = [...document.querySelectorAll("[data-from]")].map((element) => ({
  element,
  from: Number(element.getAttribute("data-from")),
  until: Number(element.getAttribute("data-until") ?? Infinity),
}));
let step = 0;
let timer = 0;

/** @type {(wanted: number) => void} */
function show(wanted) {
  entries[step].classList.remove("now");
  step = Math.max(0, Math.min(lastStep, wanted));
  entries[step].classList.add("now");
  for (const { element, from, until } of looks) {
    element.classList.toggle("off", step < from || step >= until);
  }
  slider.value = String(step);
  byId("counter").textContent = `${step} / ${lastStep}`;
  log.scrollTop = entries[step].offsetTop - log.clientHeight / 2;
}

/** @type {(playing: boolean) => void} */
function setPlaying(playing) {
  clearInterval(timer);
  const advance = () => (step < lastStep ? show(step + 1) : setPlaying(false));
  timer = playing ? setInterval(advance, MILLISECONDS_A_STEP) : 0;
  byId("play").textContent = playing ? "Pause" : "Play";
}

/** @type {(wanted: number) => void} */
function goTo(wanted) {
  setPlaying(false);
  show(wanted);
}

/** @type {Record<string, () => void>} */
const actions = {
  Home: () => goTo(0),
  ArrowLeft: () => goTo(step - 1),
  ArrowRight: () => goTo(step + 1),
  End: () => goTo(lastStep),
  PageUp: () => goTo(landmarks.findLast((landmark) => landmark < step) ?? 0),
  PageDown: () => goTo(landmarks.find((landmark) => landmark > step) ?? lastStep),
  " ": () => {
    show(step === lastStep ? 0 : step);
    setPlaying(timer === 0);
  },
};
const buttons = { first: "Home", back: "ArrowLeft", play: " ", next: "ArrowRight", last: "End" };
for (const [id, key] of Object.entries(buttons)) {
  byId(id).addEventListener("click", actions[key]);
}
document.addEventListener("keydown", (event) => {
  if (event.key in actions && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    actions[event.key]();
  }
});
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
entries.forEach((entry, index) => entry.addEventListener("click", () => goTo(index)));
show(0);
