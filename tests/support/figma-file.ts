import type {
  Component,
  FrameNode,
  GetFileResponse,
  GetLocalVariablesResponse,
  LocalVariable,
  Paint,
  RGBA,
  SubcanvasNode,
  TextNode,
} from '@figma/rest-api-spec';

function rgba(hex: string): RGBA {
  const [r = 0, g = 0, b = 0] = Buffer.from(hex.slice(1), 'hex');
  return { r: r / 255, g: g / 255, b: b / 255, a: 1 };
}

const fill = (hex: string): Paint[] => [{ type: 'SOLID', blendMode: 'NORMAL', color: rgba(hex) }];

function layer(id: string, name: string, width: number, height: number) {
  const box = { x: 0, y: 0, width, height };
  const plain = { scrollBehavior: 'SCROLLS', blendMode: 'PASS_THROUGH' } as const;
  return { id, name, ...plain, absoluteBoundingBox: box, absoluteRenderBounds: box, effects: [] };
}

function text(id: string, characters: string, color: string, fontSize = 18, fontWeight = 400, leading = 1.5): TextNode {
  return {
    ...layer(id, characters, 300, fontSize * leading),
    type: 'TEXT',
    characters,
    fills: fill(color),
    style: { fontFamily: 'serif', fontSize, fontWeight, lineHeightPx: fontSize * leading, lineHeightUnit: 'PIXELS' },
    characterStyleOverrides: [],
    styleOverrideTable: {},
    lineTypes: ['NONE'],
    lineIndentations: [0],
  };
}

function frame(id: string, name: string, color: string, children: SubcanvasNode[], down = 20): FrameNode {
  const padding = { paddingTop: down, paddingBottom: down, paddingLeft: 20, paddingRight: 20 };
  const layout = { clipsContent: true, layoutMode: 'VERTICAL', ...padding } as const;
  return { ...layer(id, name, 1280, 900), type: 'FRAME', fills: fill(color), children, ...layout };
}

const button = (id: string, state: string, color: string): SubcanvasNode => ({
  ...frame(id, `Type=Primary, State=${state}`, color, [text(`${id}1`, 'Order', '#ffffff')], 10),
  ...layer(id, `Type=Primary, State=${state}`, 140, 47),
  type: 'COMPONENT',
  cornerRadius: 10,
});

const variant = (name: string): Component => ({
  key: name,
  name,
  description: '',
  componentSetId: '3:0',
  documentationLinks: [],
  remote: false,
});

export const HOME = frame('1:1', 'Home', '#fffbeb', [
  { ...text('1:2', 'Bread at seven', '#292524', 32, 700, 1.25), styles: { text: 'S:title' } },
  text('1:3', 'Rye and spelt, baked through the night and sold until it is gone.', '#292524'),
  { ...text('1:4', 'An old idea', '#ff00ff'), visible: false },
]);

/** The bakery of bakery.ts, as it would be drawn. */
export const FILE: GetFileResponse = {
  name: 'Bakery',
  role: 'viewer',
  lastModified: '2026-01-01T00:00:00Z',
  editorType: 'figma',
  version: '1',
  schemaVersion: 0,
  styles: { 'S:title': { key: 'title', name: 'Typography/H1', description: '', remote: false, styleType: 'TEXT' } },
  components: { '3:1': variant('Type=Primary, State=Default'), '3:2': variant('Type=Primary, State=Hover') },
  componentSets: { '3:0': { key: 'button', name: 'Button', description: '' } },
  document: {
    id: '0:0',
    name: 'Document',
    type: 'DOCUMENT',
    scrollBehavior: 'SCROLLS',
    children: [
      {
        id: '0:1',
        name: 'Page 1',
        type: 'CANVAS',
        scrollBehavior: 'SCROLLS',
        backgroundColor: rgba('#e5e5e5'),
        prototypeStartNodeID: null,
        flowStartingPoints: [],
        prototypeDevice: { type: 'NONE', rotation: 'NONE' },
        children: [
          HOME,
          frame('2:1', '../../Menu', '#fffbeb', [text('2:2', 'Loaves', '#292524')]),
          frame('2:3', 'Broken', '#fffbeb', []),
          {
            ...frame('3:0', 'Button', '#ffffff', [
              button('3:1', 'Default', '#7c2d12'),
              button('3:2', 'Hover', '#431407'),
            ]),
            type: 'COMPONENT_SET',
          },
        ],
      },
    ],
  },
};

function variable(name: string, valuesByMode: LocalVariable['valuesByMode']): [string, LocalVariable] {
  const resolvedType = typeof valuesByMode.light === 'number' ? 'FLOAT' : 'COLOR';
  const facts = { remote: false, description: '', hiddenFromPublishing: name.startsWith('_'), codeSyntax: {} };
  const ids = { id: name, key: name, variableCollectionId: 'theme' };
  return [name, { ...ids, name, resolvedType, valuesByMode, scopes: ['ALL_SCOPES'], ...facts }];
}

const variables = Object.fromEntries([
  variable('_brown', { light: rgba('#7c2d12'), dark: rgba('#fdba74') }),
  variable('Color/Brand/Primary', {
    light: { type: 'VARIABLE_ALIAS', id: '_brown' },
    dark: { type: 'VARIABLE_ALIAS', id: '_brown' },
  }),
  variable('Color/Background', { light: rgba('#fffbeb'), dark: rgba('#1c1917') }),
  variable('Spacing/Gutter', { light: 20, dark: 20 }),
  variable('Radius/Control', { light: 10, dark: 10 }),
]);

export const VARIABLES: GetLocalVariablesResponse = {
  status: 200,
  error: false,
  meta: {
    variables,
    variableCollections: {
      theme: {
        id: 'theme',
        key: 'theme',
        name: 'Theme',
        modes: [
          { modeId: 'light', name: 'Light' },
          { modeId: 'dark', name: 'Dark' },
        ],
        defaultModeId: 'light',
        remote: false,
        hiddenFromPublishing: false,
        variableIds: Object.keys(variables),
      },
    },
  },
};
