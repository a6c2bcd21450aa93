// Renders the page's template as React elements, so that the benchmark has the same page with and without a framework.
import { createElement, useSyncExternalStore } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';

const toCamelCase = (name) => name.replace(/(?<=\w)-(\w)/g, (_, letter) => letter.toUpperCase());

function toReact(node) {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : null;
  const props = Object.fromEntries([...node.attributes].map(({ name, value }) => [name, value]));
  props.style = Object.fromEntries(
    [...node.style].map((name) => [toCamelCase(name), node.style.getPropertyValue(name)]),
  );
  return createElement(node.localName, props, ...[...node.childNodes].map(toReact));
}

function onResize(listener) {
  addEventListener('resize', listener);
  return () => removeEventListener('resize', listener);
}

const content = [...document.querySelector('template').content.childNodes].map(toReact);

function App() {
  const isPhone = useSyncExternalStore(onResize, () => innerWidth < 768);
  return createElement('div', { 'data-phone': isPhone }, ...content);
}

flushSync(() => createRoot(document.querySelector('#root')).render(createElement(App)));
