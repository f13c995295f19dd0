
// Added to simcord's page: stay at the bottom, as Discord does, until the reader scrolls away.
const NEAR_THE_BOTTOM = 40;
const jump = Object.assign(document.createElement("button"), { id: "jump", type: "button" });
ui.timeline.after(jump);

const heights = () => `${ui.timeline.scrollHeight}/${ui.timeline.clientHeight}`;
let knownHeights = heights();

function keepUp() {
  knownHeights = heights();
  if (!ui.timeline.classList.contains("away")) ui.timeline.scrollTop = ui.timeline.scrollHeight;
}

async function toTheBottom() {
  if (state.snapshot?.history.hasAfter) {
    while (actions.admissionBlocked()) await moment();
    dispatch("history", { direction: "latest" });
  }
  ui.timeline.classList.remove("away");
  keepUp();
}
jump.addEventListener("click", toTheBottom);

// Captured, so that simcord's own listener finds the answer ready.
ui.channel.addEventListener("scroll", ({ target }) => {
  // A change of height scrolls too, and that is not the reader's doing.
  if (target !== ui.timeline || heights() !== knownHeights) return;
  const below = target.scrollHeight - target.scrollTop - target.clientHeight;
  target.classList.toggle("away", below > NEAR_THE_BOTTOM || !!state.snapshot?.history.hasAfter);
}, true);

const resizes = new ResizeObserver(keepUp);
resizes.observe(ui.messageList);
resizes.observe(ui.timeline);

const renderInPlace = renderSnapshot;
renderSnapshot = (snapshot, ...rest) => {
  renderInPlace(snapshot, ...rest);
  jump.textContent = snapshot.words.jump;
  keepUp();
};

// Whoever asks for a new message wants to see it.
const rememberInPlace = rememberReceipt;
rememberReceipt = (receipt) => {
  rememberInPlace(receipt);
  const posted = receipt.outcomes.some(({ kind }) => ["response", "followup", "message"].includes(kind));
  if (posted || receipt.command && !receipt.result) toTheBottom();
};
