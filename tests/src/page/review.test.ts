import { history, redo, undo } from '@codemirror/commands';
import { EditorState } from '@codemirror/state';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { citations } from '../../../src/page/files/cite.ts';
import { reflow } from '../../../src/page/files/reflow.ts';
import { planRun } from '../../../src/page/review/plan-run.ts';
import { EMPTY_REVIEW, settledFindings, withFinalResults } from '../../../src/page/review/review.ts';
import { accept, reject, reviewField, undoDecisions } from '../../../src/page/review/review-field.ts';
import { openSuggestions, safeSuggestions } from '../../../src/page/review/suggestions.ts';
import { toReview } from '../../../src/page/review/to-review.ts';
import { applyEdits } from '../../../tools/text/edits.ts';

const TEXT = '# Orlow\n\nThe bridge opened in 1923. It is painted gold.\n\nThe toll is $4.\n\nBoats pass under it.';
const spanOf = (words: string, text = TEXT) => {
  const start = text.indexOf(words);
  return { start, end: start + words.length, text: words };
};
const claim = (words: string, verdict: string, more = {}): any => ({
  statement: words,
  span: spanOf(words),
  verdict,
  suspects: [],
  evidence: [],
  ...more,
});
const edit = (claim: number, words: string, replacement: string, kind = 'correction'): any => ({
  claim,
  span: spanOf(words),
  replacement,
  kind,
});
const claims = [
  claim('The bridge opened in 1923.', 'refuted'),
  claim('It is painted gold.', 'unsupported'),
  claim('The toll is $4.', 'refuted'),
  claim('Boats pass under it.', 'supported'),
];
const edits = [edit(0, '1923', '1932'), edit(1, ' It is painted gold.', '', 'removal'), edit(2, '4', '15')];

function open(results = { claims, edits }) {
  const extensions = [history(), undoDecisions, reviewField.init(() => toReview(results, TEXT))];
  const editor = {
    state: EditorState.create({ doc: TEXT, extensions }),
    dispatch: (spec) => void Object.assign(editor, { state: spec.state ?? editor.state.update(spec).state }),
    review: () => editor.state.field(reviewField),
    text: () => editor.state.doc.toString(),
  };
  return editor;
}

test('whatever is typed, what is still shown stands on its own words, and what is not waits for a check', () => {
  const keystroke = fc.tuple(fc.nat(), fc.nat(6), fc.constantFrom('', 'x', ' ', '\n\n', 'Some words. '));
  fc.assert(
    fc.property(fc.array(keystroke, { minLength: 1, maxLength: 6 }), (keystrokes) => {
      const editor = open();
      for (const [at, length, insert] of keystrokes) {
        const from = at % (editor.state.doc.length + 1);
        editor.dispatch({ changes: { from, to: Math.min(from + length, editor.state.doc.length), insert } });
      }
      const [{ findings, suggestions, stale }, text] = [editor.review(), editor.text()];
      for (const { start, end, claim } of findings) expect(text.slice(start, end)).toBe(claim.span.text);
      for (const { start, end, old } of suggestions.flatMap(({ changes }) => changes))
        expect(text.slice(start, end)).toBe(old);
      for (const { 0: word, index } of text.matchAll(/bridge|painted|toll|Boats/g))
        expect(
          [...findings, ...stale].some(({ start, end }) => start <= index && index < end),
          word,
        ).toBe(true);

      // The runs come to an end.
      let review = editor.review();
      for (let runs = 0, run = planRun(text, review); run; run = planRun(text, review)) {
        expect(++runs).toBeLessThan(20);
        review = withFinalResults(review, run.range, EMPTY_REVIEW);
      }
    }),
    { seed: 9, numRuns: 200 },
  );
});

test.each([
  ['a removal', edit(1, ' It is painted gold.', '', 'removal')],
  ['a cut', edit(1, ' gold', '', 'removal')],
  ["an LLM's rewrite", edit(1, 'painted gold', 'a bridge', 'rewrite')],
  ['a removal that was merged into a correction', edit(0, '1923. It is painted gold.', '1932.')],
])('accepting all leaves out %s of an unsupported sentence', (_, risky) => {
  const editor = open({ claims, edits: [risky, edits[2]] });
  editor.dispatch(accept(safeSuggestions(editor.review())));
  expect(editor.text()).toBe(TEXT.replace('$4', '$15'));
  expect(openSuggestions(editor.review())).toHaveLength(1);
});

test('undo takes back an acceptance and a rejection, and redo repeats them', () => {
  const editor = open();
  const before = editor.review();
  editor.dispatch(reject([before.suggestions[2]]));
  editor.dispatch(accept(safeSuggestions(editor.review())));
  expect(editor.text()).toBe(TEXT.replace('1923', '1932'));

  undo(editor);
  expect(openSuggestions(editor.review())).toEqual(before.suggestions.slice(0, 2));
  undo(editor);
  expect([editor.text(), openSuggestions(editor.review())]).toEqual([TEXT, before.suggestions]);
  expect(editor.review().findings).toEqual(before.findings);
  redo(editor);
  redo(editor);
  expect([editor.text(), openSuggestions(editor.review()).length]).toEqual([TEXT.replace('1923', '1932'), 1]);
});

test('a paragraph of which nothing is left goes, and no reply is put in its place', () => {
  const gone = edit(2, 'The toll is $4.', 'The sources do not answer this question.', 'removal');
  const editor = open({ claims, edits: [gone] });
  editor.dispatch(accept(editor.review().suggestions));
  expect(editor.text()).toBe(TEXT.replace('\n\nThe toll is $4.', ''));
});

test('a run is the changed paragraph, with the next one only if that takes its subject from it', () => {
  const plan = (statement: string) => {
    const editor = open({ claims: claims.with(3, { ...claims[3], statement }), edits });
    editor.dispatch({ changes: { from: spanOf('toll').start, insert: 'new ' } });
    return planRun(editor.text(), editor.review());
  };
  expect(plan('Boats pass under it.')).toMatchObject({
    text: 'The new toll is $4.',
    preceding: TEXT.split('\n\nThe t')[0],
  });
  expect(plan('Boats pass under the bridge.')?.text).toBe('The new toll is $4.\n\nBoats pass under it.');
});

test('a long draft from a word processor, with no blank lines, goes in parts', () => {
  const text = 'The ferry leaves the old harbour every hour of the day.\n'.repeat(400);
  const run = planRun(text, { ...EMPTY_REVIEW, stale: [{ start: 0, end: text.length }] });
  expect(run?.text.length).toBeLessThanOrEqual(4000);
  expect(run?.text).toMatch(/day\.$/);
});

test("citations are numbered after the draft's own, and name no private source", () => {
  const text = 'It opened in 1932 [2]. The toll is $4. It is grey.\n';
  const backed = (words: string, source: object, quote = 'Yes.') =>
    claim(words, 'supported', { span: spanOf(words, text), evidence: [{ source, quote, stance: 'supports' }] });
  const found = [
    backed('It opened in 1932 [2].', { id: 'a' }),
    backed('The toll is $4.', { id: 'b', title: '*Tolls*', url: 'https://tolls.example/a b' }),
    backed('It is grey.', { id: 'secret' }, ''),
  ];
  expect(applyEdits(text, citations(text, toReview({ claims: found, edits: [] }, text).findings))).toBe(
    'It opened in 1932 [2]. The toll is $4 [3]. It is grey.\n\n## Sources\n\n[3] \\*Tolls\\*, <https://tolls.example/a%20b>\n',
  );
});

test('a sentence that was typed against is not cited until it is checked again', () => {
  const editor = open();
  editor.dispatch({ changes: { from: spanOf('Boats').start, insert: 'No ' } });
  expect(settledFindings(editor.review())).toEqual(editor.review().findings.slice(0, 3));
});

test("a PDF's lines become paragraphs", () => {
  const lines = [
    'Orlow',
    'The bridge over the river was opened by the',
    'Mayor of Orlow in the spring of 1932, and it',
    'is grey.',
    'Boats pass under it on their way to the sea.',
  ];
  expect(reflow(lines.join('\n'))).toBe(`Orlow\n\n${lines.slice(1, 4).join(' ')}\n\n${lines[4]}`);
});
