import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';

/** The licences of the packages that esbuild has put into a bundle, as one text. */
export function licencesOf({ outputs }) {
  const files = Object.values(outputs).flatMap(({ inputs }) => Object.keys(inputs));
  const folders = files.flatMap((file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  return [...new Set(folders)].sort().map(licenceIn).join('\n');
}

function licenceIn(folder) {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const files = globSync('**/{licen[cs]e,notice}{,-*,.md,.txt}', {
    cwd: folder,
    ignore: '**/node_modules',
    caseSensitiveMatch: false,
  }).sort();
  if (files.length === 0)
    throw new Error(`${name} has no licence file. List it in dependencies, which are not bundled.`);
  const texts = files.map((file) => readFileSync(`${folder}/${file}`, 'utf8'));
  return [`# ${name} ${version}${license ? ` (${license})` : ''}`, ...texts].join('\n\n');
}
