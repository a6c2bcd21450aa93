// Edits that scripts/reference-trial.mjs and the tests make to a page. Each runs in the browser, through page.evaluate.

/** The same look in other markup: a class for each rule, divs for landmarks, wrappers round blocks, spans round text. */
export function rewriteMarkup() {
  const additions = [];
  let untouched = '';
  let count = 0;
  const rewrite = (selector) => {
    const [, subject, ending] = /^(.*?)((?::(?:hover|active|focus[\w-]*)|::[\w-]+)*)$/.exec(selector.trim());
    if (!subject || /:(hover|active|focus|root)|^(html|\*)/.test(subject)) {
      untouched += ` ${selector}`;
      return selector;
    }
    const name = `u${count++}`;
    for (const element of document.querySelectorAll(subject)) additions.push([element, name]);
    // The second part matches nothing, and keeps the rule's specificity.
    return `:is(:where(.${name}), ${subject}:not(*))${ending}`;
  };
  const visit = (rules) => {
    for (const rule of rules) {
      if (rule.selectorText)
        rule.selectorText = rule.selectorText
          .split(/,(?![^(]*\))/)
          .map(rewrite)
          .join();
      else if (rule.media) visit(rule.cssRules);
    }
  };
  for (const style of document.querySelectorAll('style')) {
    visit(style.sheet.cssRules);
    style.textContent = [...style.sheet.cssRules].map(({ cssText }) => cssText).join('\n');
  }
  for (const element of document.body.querySelectorAll('[class]'))
    element.classList.remove(...[...element.classList].filter((name) => !untouched.includes(`.${name}`)));
  for (const [element, name] of additions) element.classList.add(name);

  for (const old of document.querySelectorAll('header, nav, main, section, article, aside, footer')) {
    const div = document.createElement('div');
    for (const { name, value } of old.attributes) div.setAttribute(name, value);
    div.append(...old.childNodes);
    old.replaceWith(div);
  }
  const wrap = (tag, node) => {
    const wrapper = document.createElement(tag);
    node.replaceWith(wrapper);
    wrapper.append(node);
  };
  const isPlainBlock = (element) => {
    const { display, position } = getComputedStyle(element);
    return display === 'block' && /static|relative/.test(position);
  };
  for (const element of [...document.body.querySelectorAll('div')].filter((_, index) => index % 2 === 0)) {
    const hasOwnHeight = element.computedStyleMap().get('height').unit === 'percent';
    if (!hasOwnHeight && isPlainBlock(element) && isPlainBlock(element.parentElement)) wrap('div', element);
  }
  for (const element of document.querySelectorAll('p, h1, h2, h3, a, button'))
    if (element.childNodes.length === 1 && element.firstChild instanceof Text) wrap('span', element.firstChild);
}

export const FAULTS = ['shift', 'color', 'size', 'order', 'missing'];

/** Adds one of the FAULTS to the page's sections. Returns whether the page has what that takes. */
export function addFault(fault) {
  const sectionsOf = ({ children }) =>
    [...children].filter((child) => child.offsetHeight > 120 && child.textContent.trim().length > 20);
  const [sections] = [document.body, ...document.querySelectorAll('body > *, body > * > *')]
    .map(sectionsOf)
    .filter((all) => all.every((one, index) => index === 0 || one.offsetTop > all[index - 1].offsetTop))
    .sort((a, b) => b.length - a.length);
  if (sections.length < 4) return false;
  const textsIn = (section) =>
    [...section.querySelectorAll('*')]
      .filter((one) => one.offsetHeight > 0 && [...one.childNodes].some((node) => node.data?.trim()))
      .sort(
        (a, b) => Number.parseFloat(getComputedStyle(b).fontSize) - Number.parseFloat(getComputedStyle(a).fontSize),
      );
  const grow = (element, property, by) =>
    element.style.setProperty(property, `${by(Number.parseFloat(getComputedStyle(element)[property]))}px`, 'important');

  if (fault === 'shift') sections[1].style.cssText += `;margin-top:${gapAbove(sections[1]) + 40}px`;
  if (fault === 'color') textsIn(sections[0])[0].style.setProperty('color', '#c026d3', 'important');
  if (fault === 'size') grow(textsIn(sections[1])[0], 'font-size', (size) => size * 1.5);
  if (fault === 'order') sections[2].before(sections[3]);
  if (fault === 'missing') sections[sections.length > 5 ? 4 : sections.length - 1].remove();
  return true;

  /** Margins collapse, so the larger one is the distance. */
  function gapAbove(element) {
    const margins = [
      getComputedStyle(element).marginTop,
      getComputedStyle(element.previousElementSibling).marginBottom,
    ];
    return Math.max(...margins.map(Number.parseFloat));
  }
}
