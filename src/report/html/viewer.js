// Steps through a game whose every picture is already in the page.
"use strict";

const MILLISECONDS_A_STEP = 450;
// In the map's own units, of which a hex is 40 wide.
const MARGIN = 34;
// Pixels for each of those units, when the map follows the action.
const ZOOM = 1.35;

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
const map = /** @type {SVGSVGElement | null} */ (document.querySelector("svg.map"));
const whole = numbers(map?.getAttribute("viewBox"));
const sheets = [...document.querySelectorAll(".sheets figure")];
let isZoomed = map !== null && Math.min(map.clientWidth / whole[2], map.clientHeight / whole[3]) < 0.9;
let step = 0;
let timer = 0;
let addressTimer = 0;

/** @param {string | null | undefined} text */
function numbers(text) {
  return text?.split(" ").map(Number) ?? [];
}

function frameMap() {
  if (map === null) {
    return;
  }
  const bounds = numbers(entries[step].dataset.bounds);
  const [left, top, right, bottom] = isZoomed && bounds.length > 0 ? bounds : [MARGIN, MARGIN, whole[2] - MARGIN, whole[3] - MARGIN];
  const fitting = Math.min(map.clientWidth / (right - left + 2 * MARGIN), map.clientHeight / (bottom - top + 2 * MARGIN));
  const scale = isZoomed ? Math.min(fitting, ZOOM) : fitting;
  const [width, height] = [map.clientWidth / scale, map.clientHeight / scale];
  /** @type {(middle: number, shown: number, all: number) => number} */
  const start = (middle, shown, all) => (shown >= all ? (all - shown) / 2 : Math.max(0, Math.min(all - shown, middle - shown / 2)));
  if (scale > 0) {
    map.setAttribute("viewBox", [start((left + right) / 2, width, whole[2]), start((top + bottom) / 2, height, whole[3]), width, height].join(" "));
    // Tags keep their size on the screen however small the hexes are.
    map.style.setProperty("--enlarge", String(Math.max(1, 1.1 / scale)));
    map.classList.toggle("distant", scale < 0.9);
  }
  byId("zoom").ariaPressed = String(isZoomed);
}

/** @type {(wanted: number) => void} */
function show(wanted) {
  entries[step].classList.remove("now");
  step = Math.max(0, Math.min(lastStep, wanted));
  entries[step].classList.add("now");
  for (const { element, from, until } of looks) {
    element.classList.toggle("off", step < from || step >= until);
    element.classList.toggle("fresh", step === from);
  }
  const acting = numbers(entries[step].dataset.units);
  sheets.forEach((sheet, unit) => sheet.classList.toggle("acting", acting.includes(unit)));
  frameMap();
  slider.value = String(step);
  byId("counter").textContent = `${step} / ${lastStep}`;
  log.scrollTop = entries[step].offsetTop - Math.max(0, log.clientHeight - entries[step].offsetHeight) / 2;
  // Browsers limit how often the address may change, and a page inside a report has none.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => window === window.top && history.replaceState(null, "", `#${step}`), 150);
}

/** On a small screen, the heading gives way to the map and the log. */
function bringIntoSight() {
  const overflow = log.getBoundingClientRect().bottom - window.innerHeight;
  if (overflow > 0 || window.matchMedia("(max-width: 52rem)").matches) {
    const main = /** @type {HTMLElement} */ (log.parentElement);
    window.scrollBy(0, Math.max(0, main.getBoundingClientRect().top - (slider.parentElement?.offsetHeight ?? 0)));
  }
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
  bringIntoSight();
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
    bringIntoSight();
  },
  z: () => {
    isZoomed = !isZoomed;
    frameMap();
  },
};
const buttons = { first: "Home", back: "ArrowLeft", play: " ", next: "ArrowRight", last: "End", zoom: "z" };
for (const [id, key] of Object.entries(buttons)) {
  byId(id)?.addEventListener("click", actions[key]);
}
document.addEventListener("keydown", (event) => {
  const pressesAButton = event.key === " " && event.target instanceof HTMLButtonElement;
  if (event.key in actions && !pressesAButton && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    actions[event.key]();
  }
});
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
entries.forEach((entry, index) => entry.addEventListener("click", () => goTo(index)));
const stepInAddress = () => Math.trunc(Number(location.hash.slice(1))) || 0;
window.addEventListener("hashchange", () => goTo(stepInAddress()));
window.addEventListener("resize", frameMap);
show(stepInAddress());
