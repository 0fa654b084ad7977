import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Labelled } from '../../../../domain/labelled.ts';
import { CLASS_NAMES } from '../../../../tools/judging/taxonomy/classes.ts';
import { generateExamples } from '../../../../tools/judging/taxonomy/generate-examples.ts';
import { groupOf } from '../../../../tools/judging/training/folds.ts';
import { createRandom } from '../../../../tools/learning/random.ts';

const supported = (text: string, source = text): Labelled => ({
  request: { text, sources: [source], language: 'en' },
  label: 'supported',
});

/** What many seeds give, as "label | sentence with its [faults] | source". */
async function variants(answer: Labelled): Promise<string[]> {
  const runs = await Promise.all(Array.from({ length: 80 }, (_, seed) => generateExamples(answer, createRandom(seed))));
  return runs.flat().map(({ request: { text, sources }, label, faults = [] }) => {
    const mark = (marked: string, { start, end }: { start: number; end: number }) =>
      `${marked.slice(0, start)}[${marked.slice(start, end)}]${marked.slice(end)}`;
    return `${label} | ${faults.reduceRight(mark, text)} | ${sources}`;
  });
}

const FERRY = 'The island ferry carries 340 passengers on each crossing.';
const RECORD = '{"name":"Juniper Cafe","OutdoorSeating":true,"WiFi":false,"Music":null}';
const DAYS = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');
const HOURS = JSON.stringify({ name: 'Juniper Cafe', hours: Object.fromEntries(DAYS.map((day) => [day, '9:0-17:0'])) });

test.each([
  [
    supported('Moss thrives on damp walls.'),
    [/^unsupported \| .* walls \[.+\]\. \| .* walls\.$/, /^supported \| .* walls (.+) \| .* walls \1$/],
  ],
  [
    supported(FERRY),
    [
      /^supported \| .* 340 .* \| .* 340 /,
      /^refuted \| .* \[(?!340)\d+\] .* \| .* 340 /,
      /^refuted \| .* \[340\] .* \| .* (?!340)\d+ /,
      /^supported \| .*carries (?!340)(\d+) .* \| .* \1 /,
      /^supported \| .* (more than|over) 300 passengers/,
      /^refuted \| .* \[(more than|over) 400\] passengers/,
      /^refuted \| The island ferry \[does not carry\] 340/,
    ],
  ],
  [
    supported('The coastal trail runs for 16 km along the cliffs.'),
    [/^supported \| .* about 9.94 miles/, /^refuted \| .* 16 \[mi\]/],
  ],
  [
    supported('The harbour tunnel opened to traffic in March 1967.'),
    [/^refuted \| .* \[(?!March)\w+\] 1967/, /^refuted \| .* March \[19\d\d\]/],
  ],
  [
    supported('Fenwright Foods bought Alder Mills during the spring drought.'),
    [/^refuted \| \[Alder Mills\] bought \[Fenwright Foods\]/],
  ],
  [
    supported('Grain prices rose sharply across the valley.'),
    [/^refuted \| Grain prices \[fell\]/, /^supported \| .* fell .* \| .* fell /],
  ],
  [
    supported('Juniper Cafe offers outdoor seating.', RECORD),
    [
      /^refuted \| .* \[outdoor seating\]\. \| .*"OutdoorSeating":false/,
      /^unsupported \| .* \[outdoor seating\]\. \| .*"OutdoorSeating":null/,
      /^supported \| .* does not offer .*"OutdoorSeating":false/,
      /^refuted \| .* and \[WiFi\]/,
      /^unsupported \| .* and \[music\]/,
    ],
  ],
  [supported('Juniper Cafe is open from 9 am to 5 pm every day.', HOURS), [/^refuted \| .* \[every day\]/]],
  [
    supported(
      FERRY,
      `${FERRY} Tickets are sold at a kiosk beside the old lighthouse, which also rents bicycles, tents and boats.`,
    ),
    [/^unsupported \| The \[island .*\]\. \| +Tickets/],
  ],
])('$request.text is altered on either side', async (answer, patterns) => {
  const found = await variants(answer);
  for (const pattern of patterns) expect(found).toContainEqual(expect.stringMatching(pattern));
});

test('a value that the evidence does not state is left alone', async () => {
  const found = await variants(
    supported('The school has 400 pupils.', 'The school has 212 girls and 188 boys as pupils.'),
  );
  expect(found.filter((line) => !/^\w+ \| [^|]* 400 /.test(line))).toEqual([]);
});

test('a faulty sentence is no seed', async () => {
  const text = `${FERRY} It was built in 1950.`;
  const faults = [{ start: text.indexOf('1950'), end: text.length - 1 }];
  const found = await variants({
    request: { text, sources: [`${FERRY} It was built in 1960.`] },
    label: 'refuted',
    faults,
  });
  expect(found.length).toBeGreaterThan(0);
  expect(found.filter((line) => line.split('|')[1]?.includes('was built'))).toEqual([]);
});

test('an answer with no sources gives nothing', async () => {
  expect(await variants({ request: { text: FERRY }, label: 'supported' })).toEqual([]);
});

test('examples are few, repeatable, in the parent’s group, and marked exactly when faulty', async () => {
  const sentences = [
    FERRY,
    '🚢 Ada Ferro sold Marl Cycles for $3.4 million in 2004.',
    'Dogs are not allowed after 9 pm.',
  ];
  const property = fc.asyncProperty(fc.subarray(sentences, { minLength: 1 }), fc.integer(), async (chosen, seed) => {
    const answer = supported(chosen.join(' '), sentences.join(' '));
    const examples = await generateExamples(answer, createRandom(seed));
    expect(examples).toEqual(await generateExamples(answer, createRandom(seed)));
    expect(examples.length).toBeLessThanOrEqual(6);
    for (const { request, label, faults = [], group, class: name } of examples) {
      expect(group).toBe(groupOf(answer));
      expect(CLASS_NAMES).toContain(name);
      expect(faults.length > 0).toBe(label !== 'supported');
      for (const { start, end } of faults) expect(0 <= start && start < end && end <= request.text.length).toBe(true);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});
