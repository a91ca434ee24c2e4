// Brings a page or a slide deck to life. A browser runs no module or worker from file://.
{
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  if (location.protocol !== "file:") {
    for (const sheet of [
      "course_utils/widgets/widgets.css",
      "course_tools/site/scripts/live.css",
    ]) {
      const href = new URL(sheet, script.src).href;
      document.head.append(
        Object.assign(document.createElement("link"), { rel: "stylesheet", href }),
      );
    }
    import(new URL("course_tools/site/scripts/page.js", script.src).href);
  }
}
