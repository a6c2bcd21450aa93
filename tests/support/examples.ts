import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY } from './child.js';
import type { Folder } from './folder.js';

const TOOLCHAIN = ['.bin', '@tailwindcss', '@vitejs', 'react', 'react-dom', 'sass', 'tailwindcss', 'vite'];

/** Makes the folder a project of its own, with one of the examples in it and that example's tools installed. */
export function copyExample(name: string, folder: Folder): void {
  const isSource = (path: string): boolean => !/[\\/](node_modules|dist|test-results|\.pdl)$/.test(path);
  cpSync(join(REPOSITORY, 'examples', name), folder.root, { recursive: true, filter: isSource });
  folder.write({ 'package.json': '{ "type": "module" }' });
  mkdirSync(folder.path('node_modules'));
  for (const tool of TOOLCHAIN) {
    symlinkSync(join(REPOSITORY, 'node_modules', tool), folder.path(`node_modules/${tool}`), 'junction');
  }
}
