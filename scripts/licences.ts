import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The licences of the packages that these files belong to, which must travel with whatever bundles them. */
export function licencesOf(files: string[]): string {
  const packages = files.flatMap((file) => /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(file)?.[0] ?? []);
  const texts = [...new Set(packages)].flatMap((folder) =>
    readdirSync(folder).flatMap((file) => (/^licen[cs]e/i.test(file) ? readFileSync(join(folder, file), 'utf8') : [])),
  );
  return [...new Set(texts)].join('\n\n');
}
