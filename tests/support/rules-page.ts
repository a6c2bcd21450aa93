import { readFileSync } from 'node:fs';

const [introduction = '', ...sections] = readFileSync(new URL('../../docs/rules.md', import.meta.url), 'utf8').split(
  /^### /m,
);

export const INTRODUCTION = introduction;

/** The entries of docs/rules.md, with their examples. */
export const ENTRIES = sections.map((text) => {
  const [, wrong, right] = text.match(/```html\n<!-- Wrong -->\n([^`]+)<!-- Right.* -->\n([^`]+)```/) ?? [];
  const design = text.match(/```markdown\n([\s\S]+?)```\n/)?.[1] ?? '';
  return { id: text.match(/^`(.+)`\n/)?.[1] ?? '', text, design, wrong, right };
});
