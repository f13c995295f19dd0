
// Added to simcord's page: a press counts, whatever the game does while the finger is down.
let press = null;

document.addEventListener("pointerdown", (event) => {
  const button = event.button === 0 && event.target.closest?.("button, [role=option]");
  press = button ? { button, box: button.getBoundingClientRect() } : null;
}, true);

document.addEventListener("pointerup", ({ target, clientX: x, clientY: y }) => {
  if (!press) return;
  const { button, box } = press;
  press = null;
  // The browser gives no click if the button has moved away from a finger that has not.
  const stayed = box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
  if (stayed && !button.contains(target) && button.matches(".component-button, .reaction-chip")) {
    button.click();
  }
}, true);

// A release can go unseen, as behind a context menu, and the page must not stay frozen.
for (const sign of ["pointercancel", "pointermove", "blur"]) {
  addEventListener(sign, (event) => { if (!event.buttons) press = null; });
}

const moment = () => new Promise((resolve) => setTimeout(resolve, 10));

// A redraw would replace the button under the finger.
const redraw = installSnapshot;
installSnapshot = async (...news) => {
  while (press) await moment();
  return redraw(...news);
};

// While one action is on its way, simcord drops the next. It dims buttons to say so,
// but not a slap or the Enter key.
const sendAction = actions.dispatch;
actions.dispatch = async (kind, ...details) => {
  if (kind === "send_message" && state.pendingAction?.kind === kind) return;
  while (["set_reaction", "send_message"].includes(kind) && actions.admissionBlocked()) await moment();
  sendAction(kind, ...details);
};
