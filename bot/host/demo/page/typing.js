
// Added to simcord's page: what is wrong with a typed command is said above the box.
const problem = Object.assign(document.createElement("p"), { id: "problem", role: "alert" });
ui.composerForm.before(problem);
ui.composerForm.addEventListener("input", () => problem.replaceChildren());

const rememberQuietly = rememberReceipt;
rememberReceipt = (receipt) => {
  rememberQuietly(receipt);
  if (receipt.problem || receipt.dispatched) problem.textContent = receipt.problem ?? "";
};

// Typing on after picking a command turns it back into text. simcord would ignore the keys.
ui.composerForm.addEventListener("keydown", ({ target, key, ctrlKey, metaKey }) => {
  if (!target.matches(".command-chip") || key.length > 1 || ctrlKey || metaKey) return;
  if (commandPicker.status().draft.options.some((option) => option.present)) return;
  commandPicker.exit();
  if (key !== " ") ui.composer.value += " ";
}, true);
