// On a phone the theme shows the contents in a dialog, and leaves it over the place chosen.
document.addEventListener("click", ({ target }) => {
  const link = target instanceof Element ? target.closest("a") : null;
  const drawer = link?.closest("dialog");
  if (!link || !drawer) return;
  // Closing gives the focus back to the menu's button, so the jump has to come after it.
  const jump = () => document.getElementById(link.hash.slice(1))?.scrollIntoView();
  drawer.addEventListener("close", () => setTimeout(jump), { once: true });
  drawer.close();
});
