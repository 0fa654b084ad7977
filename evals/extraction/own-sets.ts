import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ownData } from '../paths.ts';
import type { AnnotatedSet, TextTriple } from './annotated.ts';

const OWN_FOLDER = ownData('extraction');

/**
 * Our own examples. A section has a header with its language, a line of relations with their domains and ranges, and a
 * text on each line. `{term|relation@2}` is an object of the second term, `{term|relation}` of the first plain `{term}`,
 * and `{term|=Class}` stands in no relation.
 */
export function loadOwnSets(): AnnotatedSet[] {
  const files = readdirSync(OWN_FOLDER).sort();
  const sections = files.flatMap((file) => readFileSync(join(OWN_FOLDER, file), 'utf8').split(/^# /m).slice(1));
  return sections.map((section) => {
    const [header = '', list = '', ...lines] = section.trim().split('\n');
    const relations = list
      .slice(2)
      .split('; ')
      .map((entry) => {
        const [name = '', domain = '', range = ''] = entry.split(' ');
        return { name, domain, range };
      });
    const names = new Set(relations.flatMap(({ domain, range }) => [domain, range]));
    const classes = [...names].filter((name) => !/^(?:number|date|string)$/.test(name));
    const texts = lines.map((line) => ({ group: header, language: header.slice(0, 2), ...readMarks(line, relations) }));
    return { form: { classes, relations }, texts };
  });
}

function readMarks(line: string, relations: Record<'name' | 'domain' | 'range', string>[]) {
  let shift = 0;
  const marks = Array.from(line.matchAll(/\{([^|}]+)(?:\|([^@}]+)(?:@(\d))?)?\}/g), (match) => {
    const [whole, text = '', role = '', subject] = match;
    const start = match.index - shift;
    shift += whole.length - text.length;
    return { start, end: start + text.length, text, role, subject, class: role.startsWith('=') ? role.slice(1) : '' };
  });
  const links = marks.flatMap((object) =>
    (object.class || !object.role ? [] : object.role.split(',')).map((name) => {
      const relation = relations.find((one) => one.name === name);
      const subject = object.subject ? marks[Number(object.subject) - 1] : marks.find(({ role }) => !role);
      if (!relation || !subject || subject === object) throw new Error(`"${name}" is marked wrongly in: ${line}`);
      object.class ||= relation.range;
      return { subject, relation, object };
    }),
  );
  for (const { subject, relation } of links) subject.class ||= relation.domain;
  return {
    text: line.replace(/\{([^|}]+)[^}]*\}/g, '$1'),
    terms: marks.map(({ start, end, class: name }) => ({ start, end, class: name })),
    triples: links.map(({ subject, relation, object }): TextTriple => [subject.text, relation.name, object.text]),
  };
}
