import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits } from '../../../tools/text/edits.ts';
import { flipNegationLike } from '../../../tools/text/flip-negation-like.ts';

const flips = (statement: string, passage: string, language: string) =>
  flipNegationLike(statement, { start: 0, end: 0 }, passage, language).map((edit) => applyEdits(statement, [edit]));

const PAIRS = [
  ['de', 'Das Hotel hat eine Sauna.', 'Das Hotel hat keine Sauna.'],
  ['de', 'Das Haus bietet Parkplätze an.', 'Das Haus bietet keine Parkplätze an.'],
  ['de', 'Hunde sind erlaubt.', 'Hunde sind nicht erlaubt.'],
  ['de', 'Die Garantie deckt den Akku.', 'Die Garantie deckt den Akku nicht.'],
  ['fr', "L'hôtel accepte les chiens.", "L'hôtel n'accepte pas les chiens."],
  ['fr', "L'hôtel a une piscine.", "L'hôtel n'a pas de piscine."],
  ['fr', 'Le musée se visite en hiver.', 'Le musée ne se visite pas en hiver.'],
  ['fr', 'Il y a un ascenseur.', "Il n'y a pas d'ascenseur."],
  ['es', 'El hotel admite perros.', 'El hotel no admite perros.'],
  ['es', 'Se permite fumar.', 'No se permite fumar.'],
  ['ru', 'В отеле есть открытый бассейн.', 'В отеле нет открытого бассейна.'],
  ['ru', 'Дом имеет парковку.', 'Дом не имеет парковки.'],
  ['ru', 'Музей работает по средам.', 'Музей не работает по средам.'],
  ['zh', '酒店提供早餐。', '酒店不提供早餐。'],
  ['zh', '酒店设有泳池。', '酒店没有泳池。'],
  ['zh', '客人可以带狗。', '客人不能带狗。'],
];

test.each(PAIRS)('in %s, %s and %s turn into each other', (language, plain, negated) => {
  expect(flips(plain, negated, language)).toEqual([negated]);
  expect(flips(negated, plain, language)).toEqual([plain]);
});

test.each([
  ['de', 'Hunde sind im Garten erlaubt.', 'Tiere sind leider nicht erlaubt.', 'Hunde sind im Garten nicht erlaubt.'],
  ['de', 'Der Pool ist nicht beheizt.', 'Wir heizen den Pool.', 'Der Pool ist beheizt.'],
  ['fr', "Le repas n'est pas inclus.", 'Le prix comprend le repas.', 'Le repas est inclus.'],
  ['es', 'El plan incluye llamadas.', 'No incluye llamadas ni datos. No incluye fax.', 'El plan no incluye llamadas.'],
  ['ru', 'Завтрак входит в цену.', 'Он не входит в стоимость.', 'Завтрак не входит в цену.'],
])('in %s, %s follows other words', (language, statement, passage, expected) => {
  expect(flips(statement, passage, language)).toEqual([expected]);
});

test.each([
  ['de', 'Das Hotel erlaubt Hunde.', 'Hunde sind nicht erlaubt.'],
  ['de', 'Die Sauna ist offen.', 'Es gibt keine Sauna.'],
  ['de', 'Er ist nicht rot, sondern blau.', 'Er ist rot.'],
  ['fr', "L'hôtel n'a pas de piscine.", 'La piscine est ouverte.'],
  ['fr', "L'offre le prouve.", "Il n'offre pas le repas."],
  ['es', 'No hay ningún cargo.', 'Hay un cargo.'],
  ['es', 'Se permite fumar.', 'El hotel no permite fumar.'],
  ['ru', 'Дом не имеет парковки.', 'Парковка во дворе.'],
  ['ru', 'Он никогда не работал.', 'Он работал.'],
  ['zh', '酒店提供了早餐。', '酒店不提供早餐。'],
  ['zh', '这可能带来风险。', '客人不能带狗。'],
  ['it', 'Non è aperto.', 'È aperto.'],
])('in %s, %s has no grammatical flip after %s', (language, statement, passage) => {
  expect(flips(statement, passage, language)).toEqual([]);
});

test('any text gives edits that change the statement and copy no markup', () => {
  const words = [...PAIRS.flatMap(([, , negated]) => negated.split(' ')), '(', '*', '\\', '$1', '[a'];
  const text = fc.array(fc.constantFrom(...words), { maxLength: 8 }).map((list) => list.join(' '));
  fc.assert(
    fc.property(text, text, fc.constantFrom('de', 'fr', 'es', 'ru', 'zh'), (statement, passage, language) => {
      for (const { start, end, replacement } of flipNegationLike(statement, { start: 0, end: 0 }, passage, language)) {
        expect(replacement).not.toBe(statement.slice(start, end));
        expect(replacement).toMatch(/^[\p{L} '’-]+$/u);
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});
