// Keeps a click, a tap or a key from landing on a control that has only just taken another's place.
// Such a control is held for a moment. Moving the pointer, or pressing any other key, lets deliberate play go on at once.

const CONTROLS = "button, a[href], summary, label, input, select";
// The usual limit for the two halves of a double click.
const DOUBLE_MS = 500;
// Nobody reads a new control and presses it faster than this.
const REACTION_MS = 250;
const DRIFT_PX = { mouse: 8, touch: 24 };

/** The last press that counted: its `control`, and for a pointer its `x`, `y` and `drift`. */
let last = null;
/** The places of controls that have just been taken off the page. */
let vacated = [];
let focused = { name: "", heldUntil: 0 };
let [marked, timer] = [[], 0];

const controlOf = (element) => element?.closest?.("label") ?? element?.closest?.(CONTROLS) ?? null;
const controlAt = ({ x, y }) => controlOf(document.elementFromPoint(x, y));
/** The same for a control that is drawn again and still does the same. */
const nameOf = (control) => (control ? `${control.dataset.key} ${control.textContent} ${control.value}` : "");
const boxOf = (control) => control.getBoundingClientRect();
const overlap = (one, other) => one.left < other.right - 2 && other.left < one.right - 2 && one.top < other.bottom - 2 && other.top < one.bottom - 2;
const isRecent = (press) => press !== null && performance.now() < press.time + DOUBLE_MS;
/** One that is marked `data-repeats`, such as Next, may be pressed quickly though it is drawn again. */
const isTheSame = (control, press) => control === press.control || ("repeats" in control.dataset && nameOf(control) === press.name);

/** Call it before the controls in `element` are taken off the page. */
export function noteRemoval(element) {
  if (!element.isConnected) return;
  for (const control of element.querySelectorAll("button")) {
    const box = boxOf(control);
    const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    if (box.width && controlAt(middle) === control) vacated.push({ box, middle, name: nameOf(control), until: performance.now() + REACTION_MS });
  }
}

/** The areas in which the pointer now finds something other than what it was aimed at. */
function heldAreas() {
  vacated = vacated.filter(({ until }) => performance.now() < until);
  const areas = vacated.filter(({ middle, name }) => nameOf(controlAt(middle)) !== name);
  const now = last?.drift && isRecent(last) ? controlAt(last) : undefined;
  if (now === undefined || (now && isTheSame(now, last))) return areas;
  const { x, y, drift, time } = last;
  return [...areas, { box: { left: x - drift, right: x + drift, top: y - drift, bottom: y + drift }, until: time + DOUBLE_MS }];
}

const isHeld = (control, areas) => areas.some(({ box, name }) => name !== nameOf(control) && overlap(box, boxOf(control)));

/** Says which controls are held, to whatever reads the page for somebody. */
function mark() {
  const areas = heldAreas();
  const held = areas.length ? [...document.querySelectorAll(CONTROLS)].filter((control) => isHeld(control, areas)) : [];
  for (const control of marked) if (!held.includes(control)) control.ariaDisabled = null;
  for (const control of (marked = held)) control.ariaDisabled = "true";
  clearTimeout(timer);
  if (areas.length) timer = setTimeout(mark, Math.min(...areas.map(({ until }) => until)) - performance.now() + 1);
}

function isAccidental(event, control) {
  if (event.detail === 0) return performance.now() < focused.heldUntil || (isRecent(last) && !last.drift && !isTheSame(control, last));
  // The system's own count of clicks follows the person's setting, and holds from one page to the next.
  return (event.detail === 2 && !(last && isTheSame(control, last))) || isHeld(control, heldAreas());
}

function onClick(event) {
  const control = controlOf(event.target);
  if (!control) return;
  if (isAccidental(event, control)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  const drift = event.detail > 0 && (event.pointerType === "mouse" ? DRIFT_PX.mouse : DRIFT_PX.touch);
  last = { control, name: nameOf(control), time: performance.now(), x: event.clientX, y: event.clientY, drift };
  setTimeout(mark);
}

function onPointerMove({ clientX, clientY, pointerType }) {
  if (pointerType !== "mouse" || !last?.drift || Math.hypot(clientX - last.x, clientY - last.y) <= last.drift) return;
  [last, vacated] = [null, []];
  mark();
}

function onKeyDown(event) {
  const control = controlOf(event.target);
  if (!["Enter", " "].includes(event.key)) [last, focused.heldUntil] = [null, 0];
  else if (event.repeat && event.target.matches("button, a[href], summary") && !(last && isTheSame(control, last))) event.preventDefault();
  else if (event.repeat && event.key === "Enter" && event.target.matches("input")) event.preventDefault();
}

/** When the page moves the focus from a control that it has removed or changed, Enter may have been meant for that one. */
function noteFocus(isByThePage) {
  const control = document.activeElement.closest(CONTROLS);
  const wasReplaced = isByThePage && focused.control && (!focused.control.isConnected || focused.control === control);
  const heldUntil = wasReplaced && nameOf(control) !== focused.name ? performance.now() + REACTION_MS : focused.heldUntil;
  focused = { control, name: nameOf(control), heldUntil };
}

addEventListener("click", onClick, true);
addEventListener("pointermove", onPointerMove, true);
addEventListener("keydown", onKeyDown, true);
addEventListener("input", () => noteFocus(false), true);
addEventListener("focusin", () => queueMicrotask(() => noteFocus(true)), true);
new MutationObserver(mark).observe(document, { childList: true, subtree: true });
