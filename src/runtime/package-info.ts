import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** The path of a file that ships in the package, such as `models/en.twb`. */
export function packagePath(name: string): string {
  return fileURLToPath(new URL(`../../${name}`, import.meta.url));
}

export const PACKAGE: { readonly version: string; readonly description: string } = JSON.parse(
  readFileSync(packagePath('package.json'), 'utf8'),
);
