declare module 'postcss-html' {
  import type { Document, ProcessOptions } from 'postcss';

  const syntax: { parse(html: string, options?: ProcessOptions): Document };
  export default syntax;
}
