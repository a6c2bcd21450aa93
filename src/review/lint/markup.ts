import { type DefaultTreeAdapterTypes, defaultTreeAdapter, parse } from 'parse5';

export interface Attribute {
  /** Without a namespace: `xlink:href` is `href`. */
  name: string;
  value: string;
  line: number;
}

export interface Tag {
  name: string;
  isSvg: boolean;
  line: number;
  attributes: Attribute[];
  /** What a `<style>` holds. */
  sheet?: { text: string; line: number };
}

/** Every element, those in `<template>` and `<noscript>` too. */
export function readTags(html: string): Tag[] {
  const tags: Tag[] = [];
  const pending: DefaultTreeAdapterTypes.ParentNode[] = [
    parse(html, { sourceCodeLocationInfo: true, scriptingEnabled: false }),
  ];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if ('tagName' in node) tags.push(tagOf(node));
    const { childNodes } = 'content' in node ? node.content : node;
    for (const child of childNodes.toReversed()) if ('tagName' in child) pending.push(child);
  }
  return tags;
}

export function attributeOf({ attributes }: Tag, wanted: string): string {
  return attributes.find(({ name }) => name === wanted)?.value.trim() ?? '';
}

function tagOf(element: DefaultTreeAdapterTypes.Element): Tag {
  const { tagName, namespaceURI, attrs, childNodes, sourceCodeLocation: place } = element;
  const line = place?.startLine ?? 1;
  const texts = tagName === 'style' ? childNodes.filter(defaultTreeAdapter.isTextNode) : [];
  return {
    name: tagName,
    isSvg: namespaceURI.endsWith('/svg'),
    line,
    attributes: attrs.map(({ name, value }) => ({ name, value, line: place?.attrs?.[name]?.startLine ?? line })),
    sheet: texts[0] && {
      text: texts.map(({ value }) => value).join(''),
      line: texts[0].sourceCodeLocation?.startLine ?? line,
    },
  };
}
