import { createRandom } from '../../tools/learning/random.ts';

const WORDS_PER_PASSAGE = 50;
const MOST_PASSAGES = 7;
/** New words keep coming as a real corpus grows, most of them names. */
const NEW_WORDS = 0.03;
const SYLLABLES = [...'bdfgklmnprstvz'].flatMap((consonant) => [...'aeiou'].map((vowel) => consonant + vowel));

/**
 * Lines of JSON for documents that hold `count` passages in all. The words are drawn from the running text of real
 * pages, so each is as frequent as it is there, and the titles from the words of real titles.
 */
export function* writeFiller(pages: { title: string; text: string }[], count: number): Generator<string> {
  const random = createRandom(1);
  const pick = (list: string[]) => list[Math.floor(random() * list.length)] ?? '';
  const wordsOf = (text: string) => text.match(/[\p{L}\d]{1,14}/gu) ?? [];
  const running = pages.flatMap(({ text }) => wordsOf(text));
  const titular = pages.flatMap(({ title }) => wordsOf(title));
  /** One of about 24 million, by Zipf's law. */
  const coin = () => {
    let word = 'X';
    for (
      let rank = Math.floor(SYLLABLES.length ** (4 * random()));
      rank > 0;
      rank = Math.floor(rank / SYLLABLES.length)
    ) {
      word += SYLLABLES[rank % SYLLABLES.length];
    }
    return word;
  };
  const passage = () =>
    `${Array.from({ length: WORDS_PER_PASSAGE }, () => (random() < NEW_WORDS ? coin() : pick(running))).join(' ')}.`;

  for (let left = count; left > 0; ) {
    const length = Math.min(left, 1 + Math.floor(random() * MOST_PASSAGES));
    const title = `${pick(titular)} ${random() < 0.5 ? coin() : pick(titular)}`;
    yield `${JSON.stringify({ title, text: Array.from({ length }, passage).join('\n\n') })}\n`;
    left -= length;
  }
}
