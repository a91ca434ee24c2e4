window.MathJax = {
  // Without noundefined, an unknown command is an error that the tests can find.
  tex: { packages: { "[-]": ["noundefined"] } },
  // Each formula carries its own glyphs, so it survives being copied into the speaker's window.
  svg: { fontCache: "local" },
  // The menu fetches parts of MathJax that the site does not carry.
  options: { enableMenu: false },
};
