import { testFaults, testSound } from '../../support/library.js';

const FOCUS_RING = '## Accessibility\n\n- Focus ring: always visible';

testFaults({
  'wider card padding': {
    css: '.tile { padding: 26px }',
    gap: 'blocker component-style/card/padding/26px',
    on: '.tile',
    at: '26px',
  },
  'another step of the scale as card padding': {
    css: '.tile { padding: 32px }',
    gap: 'blocker component-style/card/padding/32px',
  },
  'one side of a button’s padding': {
    css: '.go { padding-left: 32px }',
    gap: 'blocker component-style/button-primary/padding/10px 20px 10px 32px',
    at: 'padding-left',
  },
  'square buttons, as one gap for both variants': {
    css: 'button { border-radius: 0 }',
    gap: 'blocker component-style/button-primary/border-radius/0',
  },
  'a link that is styled as the main button, with pill ends': {
    swap: [['<button class="go" type="button">Reserve</button>', '<a class="go" href="#">Reserve</a>']],
    css: '.go { padding: 10px 20px; font: 600 15px/1.6 "Shelf Sans"; transition: background-color 200ms ease-in-out; border-radius: 99px }',
    gap: 'blocker component-style/button-primary/border-radius/99px',
  },
  'a label in the wrong weight, inside a span': {
    swap: [['>Reserve<', '><span style="font-weight: 400">Reserve</span><']],
    gap: 'blocker component-style/button-primary/font-weight/400',
    at: '<span',
  },
  'a card that data-design names, whatever it looks like': {
    html: '<div data-design="card" style="padding: 20px; background: #fff">Notices</div>',
    gap: 'blocker component-style/card/border-radius/0',
  },
  'a card that the components option names': {
    html: '<div id="notice" style="padding: 20px; background: #fff">Notices</div>',
    options: { components: { card: '#notice' } },
    gap: 'blocker component-style/card/border-radius/0',
    on: '#notice',
  },
  'a required bar that is missing, though the footer has links': {
    swap: [
      [/<nav.*<\/nav>/, ''],
      ['</body>', '<footer><nav><a href="#">Hours</a></nav></footer></body>'],
    ],
    options: { require: ['site-nav'] },
    gap: 'blocker presence/site-nav/missing',
  },
  'a blank page': { swap: [[/<nav[\s\S]*<\/main>/, '<main></main>']], gap: 'blocker blank-page/page/blank' },
  'a page that hides itself': { css: 'html { opacity: 0 }', gap: 'blocker blank-page/page/blank' },
  'a skipped heading level': {
    html: '<h4 style="font-size: 17px">Small print</h4>',
    gap: 'minor heading-order/heading/h4 after h2',
  },
  'a button inside a link': {
    html: '<a href="#"><button class="alt">Map</button></a>',
    gap: 'minor nesting/<button> inside <a>',
  },
  'no focus ring, where the design asks for one': {
    design: FOCUS_RING,
    css: 'button:focus { outline: none }',
    gap: 'blocker focus-ring/focus-ring/outline:focus/none',
    at: 'outline: none',
  },
  'a serious finding of axe-core': {
    html: '<img src="data:," width="40" height="40">',
    options: { accessibility: true },
    gap: 'blocker axe/image-alt',
    on: 'img',
  },
});

testSound({
  'hashed class names': {
    swap: [
      [/\.go/g, '.x1'],
      ['"go"', '"x1"'],
      ['.tile', '.x2'],
      [/"tile"/g, '"x2"'],
    ],
    options: { require: ['site-nav', 'button-primary', 'card'] },
  },
  'a warning button beside the main one': {
    html: '<div><button style="background: #a8430f; color: #fff">Cancel loan</button></div>',
  },
  'a disabled button': { html: '<div><button disabled style="background: #d6d0df; color: #999">Renew</button></div>' },
  'a button that a class switches off': {
    html: '<div><a href="#" class="go" style="pointer-events: none; padding: 10px 20px; border-radius: 8px; font-size: 15px; font-weight: 600; background: #999">Renew</a></div>',
  },
  'an icon button': {
    html: '<div><button aria-label="Close" style="background: none; color: inherit; padding: 4px">✕</button></div>',
  },
  tabs: {
    html: '<div role="tablist"><button role="tab" class="tab">Tools</button><button role="tab" class="tab">Books</button></div><div><button class="tab">Maps</button></div>',
    css: '.tab { background: none; color: #635b6e; border-radius: 0; padding: 4px 10px }',
  },
  'the current item of a menu': {
    html: '<ul class="menu"><li><a href="#" class="go">Tools</a></li><li><a href="#">Books</a></li><li><a href="#">Maps</a></li></ul>',
    css: '.menu a { display: block; padding: 4px 10px; border-radius: 8px; font: 600 15px/1.6 "Shelf Sans" }',
  },
  'a card with a heading bar and a flush table': {
    html: '<article class="tile" style="padding: 0"><h2 style="padding: 10px 20px">Due</h2><table style="width: 100%; height: 120px"><tr><td>Drill</td></tr></table></article>',
  },
  'a sidebar at the edge of the page': {
    swap: [
      ['</main>', '</main><aside class="tile" style="width: 240px; border-radius: 0"><p>Opening hours</p></aside>'],
    ],
  },
  'a field marked invalid': {
    html: '<input class="field" aria-label="Card" aria-invalid="true" style="border-color: #a8430f">',
  },
  'a card whose padding is on its body, under a picture': {
    html: '<article class="tile" style="padding: 0"><canvas width="200" height="60"></canvas><div style="padding: 20px"><p>New this month</p></div></article>',
  },
  'cards with less padding on phones': { css: '@media (max-width: 600px) { .tile { padding: 10px } }' },
  'a bar that is a header round a nav': {
    swap: [[/<nav class="bar">(.*)<\/nav>/, '<header class="bar"><nav class="row">$1</nav></header>']],
    options: { require: ['site-nav'] },
  },
  'an open dialog': {
    html: '<dialog style="margin: auto; padding: 32px; border: 0; color: inherit; background: #fff"><p>Reserve this drill for a week?</p><button class="go">Yes</button></dialog>',
    act: (page) => page.$eval('dialog', (dialog) => dialog.showModal()),
  },
  'a focus ring drawn as a shadow': {
    design: FOCUS_RING,
    css: 'button:focus-visible { outline: none; box-shadow: 0 0 0 3px #7a3e9d }',
  },
  'an excluded banner': {
    html: '<div id="consent" style="background: gold; font: 11px Arial; width: 900px">Cookies</div>',
    options: { exclude: ['#consent'] },
  },
  'a page that axe-core has nothing against': { options: { accessibility: true } },
});
