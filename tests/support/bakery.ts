/** A small site that matches its design, for tests of everything around the scorer. */
export const DESIGN = `---
name: Bakery
colors:
  primary: "#7c2d12"
  on-primary: "#ffffff"
  canvas: "#fffbeb"
  ink: "#292524"
typography:
  h1: { fontFamily: serif, fontSize: 32px, fontWeight: 700, lineHeight: 1.25 }
  body: { fontFamily: serif, fontSize: 18px, fontWeight: 400, lineHeight: 1.5 }
rounded:
  md: 10px
spacing:
  sm: 10px
  md: 20px
components:
  button-primary:
    backgroundColor: "{colors.primary}"
    textColor: "{colors.on-primary}"
    rounded: "{rounded.md}"
    padding: 10px 20px
---
`;

export const CSS = `* { margin: 0; }
body { background: #fffbeb; color: #292524; font: 400 18px/1.5 serif; padding: 20px; }
h1 { font: 700 32px/1.25 serif; }
button { color: #ffffff; font: inherit; border: 0; border-radius: 10px; padding: 10px 20px; }
button { background: #7c2d12; }
`;

/** The button on line 5 has the wrong colour. */
export const DRIFTED_CSS = CSS.replace('#7c2d12', '#1d4ed8');

export const BODY =
  '<header><h1>Bread at seven</h1></header><main><p>Rye and spelt.</p><button>Order a loaf</button></main>';

export const SITE = {
  'DESIGN.md': DESIGN,
  'index.html': `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="app.css">${BODY}`,
  'app.css': DRIFTED_CSS,
};
