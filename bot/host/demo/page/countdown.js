
// Added to simcord's page: count down as Discord does, without redrawing any button.
setInterval(() => {
  const words = new Intl.RelativeTimeFormat(state.snapshot?.profile?.locale ?? "en-GB", { numeric: "auto" });
  for (const time of document.querySelectorAll('time[data-style="R"]')) {
    const seconds = Math.round((Date.parse(time.dateTime) - Date.now()) / 1000);
    if (Math.abs(seconds) < 3600) {
      time.textContent = Math.abs(seconds) <= 60
        ? words.format(seconds, "second")
        : words.format(Math.round(seconds / 60), "minute");
    }
  }
}, 250);
