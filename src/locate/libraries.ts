import type { Place } from './place.js';

/** A component library: the package that a project imports, and how its class names start. */
export interface Library {
  name: string;
  imported: RegExp;
  mark: RegExp;
}

const library = (name: string, packages: string, mark: RegExp): Library => ({
  name,
  imported: new RegExp(`["'](${packages})["'/]`),
  mark,
});

export function importedBy(sources: { text: string }[]): Library[] {
  return LIBRARIES.filter(({ imported }) => sources.some(({ text }) => imported.test(text)));
}

export function ofLibrary({ name }: Library): Place {
  return { note: `set by ${name}`, writing: { as: 'default' } };
}

/** Needed where the browser's CSS doesn't say which package it is from: in CSS-in-JS, and in a build with no map. */
export const LIBRARIES: Library[] = [
  library('MUI', '@mui', /(^|[\s.-])Mui[A-Z]/),
  library('Mantine', '@mantine', /(^|[\s.])(mantine-|m_[\da-f]{6,8}\b)/),
  library('Chakra UI', '@chakra-ui', /(^|[\s.])chakra-/),
  library('Ant Design', 'antd|ant-design-vue|@ant-design', /(^|[\s.])ant(-|icon)/),
  library('Radix Themes', '@radix-ui/themes', /(^|[\s.])rt-/),
  library('Fluent UI', '@fluentui', /(^|[\s.])fui-/),
  library('Carbon', '@carbon', /(^|[\s.])cds--/),
  library('Vuetify', 'vuetify', /(^|[\s.])v-[a-z]/),
  library('Element Plus', 'element-plus', /(^|[\s.])el-/),
  library('Naive UI', 'naive-ui', /(^|[\s.])n-[a-z]/),
  library('PrimeVue or PrimeReact', 'primevue|primereact', /(^|[\s.])p-[a-z]{3}/),
  library('Angular Material', '@angular/material', /(^|[\s.])(mat|mdc)-/),
];
