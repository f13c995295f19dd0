
// Added to simcord's page: a menu of places to go, and of people to be in another tab.
const MARKS = { channel: "#", thread: "🧵", dm: "@", group: "👥" };

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const address = (person, place) => `/?${new URLSearchParams({ as: person, in: place })}${location.hash}`;

const placesMenu = element("nav", { id: "places", popover: "auto" });
const menuButton = element("button", { id: "places-button", popoverTargetElement: placesMenu }, "☰");
const beforeName = element("span", { className: "header-links" });
const afterName = element("span", { className: "header-links" });
const header = ui.channel.querySelector(".channel-header");
header.prepend(menuButton, beforeName);
header.append(afterName, placesMenu);

let menuShown = "";

function showMenu({ menu: { me, others, invite, places }, words, channelId }) {
  const here = places.find(({ id }) => id === channelId), home = places[0];
  if (!here) return location.replace(address(me, home.id));
  ui.channelHash.textContent = MARKS[here.kind];
  sessionStorage[`${me}/${here.id}`] = here.newest;
  const unread = places.filter(({ id, newest }) => BigInt(newest) > BigInt(sessionStorage[`${me}/${id}`] ?? 0));
  // Drawn only when it changes, so that no link is replaced under a finger.
  const shown = JSON.stringify([others, places.map(({ id, name }) => [id, name]), unread.map(({ id }) => id)]);
  if (shown === menuShown) return;
  menuShown = shown;

  const fill = (phrase, name) => phrase.replace("{name}", name);
  const newTab = (name, label) =>
    element("a", { href: address(name, here.id), target: "_blank", rel: "noopener" }, label);
  const link = (place) => element(
    "a",
    { href: address(me, place.id), className: place.kind, ariaCurrent: place === here ? "page" : null },
    element("span", { ariaHidden: "true" }, MARKS[place.kind]),
    place.kind === "dm" ? fill(words.dm, place.name) : place.name,
    ...unread.includes(place) ? [element("small", {}, words.new)] : [],
  );
  document.title = `${me} · ${document.title.split(" · ").pop()}`;
  menuButton.ariaLabel = words.menu;
  menuButton.classList.toggle("unread", unread.length > 0);
  const back = { id: "back", href: address(me, home.id), ariaLabel: fill(words.back, home.name) };
  beforeName.replaceChildren(...here === home ? [] : [element("a", back, "←")]);
  afterName.replaceChildren(element("b", { id: "me" }, me), ...invite ? [newTab(invite, words.invite)] : []);
  placesMenu.replaceChildren(
    element("h2", {}, words.places),
    ...places.map(link),
    element("h2", {}, words.people),
    element("p", {}, fill(words.you, me)),
    ...others.map((name) => newTab(name, fill(words.play_as, name))),
    ...invite ? [newTab(invite, words.invite)] : [],
  );
}

const renderWithoutMenu = renderSnapshot;
renderSnapshot = (snapshot, ...rest) => {
  renderWithoutMenu(snapshot, ...rest);
  showMenu(snapshot);
};

// A channel's mention, a thread's summary and a link into Discord all lead within the demo.
document.addEventListener("click", (event) => {
  const tapped = event.target.closest('[data-place], a[href^="https://discord.com/channels/"]');
  if (!tapped) return;
  event.preventDefault();
  const [, , , place = tapped.dataset.place, message] = tapped.pathname?.split("/") ?? [];
  if (place !== state.snapshot.channelId) location.assign(address(state.snapshot.menu.me, place));
  else ui.messageList.querySelector(`[data-message-id="${CSS.escape(message)}"]`)?.scrollIntoView();
}, true);
