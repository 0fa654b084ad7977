import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, normalize, sep } from 'node:path';
import { expect, test } from 'vitest';

const LAYERS = ['domain', 'prompts', 'tools', 'agents', 'src', 'evals'];

const filesOf = (layer: string) =>
  readdirSync(layer, { recursive: true }).flatMap((file) =>
    /\.ts$/.test(String(file)) ? join(layer, String(file)) : [],
  );

function importsOf(file: string, { types = true } = {}): string[] {
  return Array.from(
    readFileSync(file, 'utf8').matchAll(/^(?:import|export)( type)?\b[^;=]*?from '(.+?)'|import\('(.+?)'/gm),
  )
    .filter((match) => types || !match[1])
    .map((match) => match[2] ?? match[3])
    .map((name) => (name.startsWith('.') ? normalize(join(dirname(file), name)) : name));
}

test.each(LAYERS)('%s imports no later layer', (layer) => {
  const later = LAYERS.slice(LAYERS.indexOf(layer) + 1);
  const imported = filesOf(layer).flatMap((file) => importsOf(file));
  expect(imported.length).toBeGreaterThan(0);
  expect(imported.filter((name) => later.includes(name.split(sep)[0]))).toEqual([]);
});

test('domain imports only zod', () => {
  const imported = filesOf('domain').flatMap((file) => importsOf(file));
  expect(new Set(imported.filter((name) => !name.startsWith('domain')))).toEqual(new Set(['zod']));
});

test('agents reach no Node module or native code, so that they can run anywhere', () => {
  const reached = new Set(filesOf('agents'));
  for (const file of reached) {
    if (file.endsWith('.ts')) for (const name of importsOf(file, { types: false })) reached.add(name);
  }
  expect([...reached].filter((name) => /^(node:|onnxruntime|libsql|tokenizers|undici)/.test(name))).toEqual([]);
});
