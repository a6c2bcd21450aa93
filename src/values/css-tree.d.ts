// The library as one file, which loads several times faster than its 120 modules.
declare module 'css-tree/dist/csstree.esm' {
  export * from 'css-tree';
}
