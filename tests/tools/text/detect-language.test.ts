import { expect, test } from 'vitest';
import { detectLanguage } from '../../../tools/text/detect-language.ts';

test.each([
  ['en', ''],
  ['en', '90 days'],
  ['en', 'Rio de la Plata'],
  ['en', '{"name":"Café de la Paix","stars":4}'],
  ['en', 'The sign says 北京, which is the name of the city.'],
  ['ru', 'Да.'],
  ['zh', '这款iPhone的保修期为三年。'],
  ['ja', 'これは日本語です。'],
  ['ko', '안녕하세요 반갑습니다'],
  ['de', 'Der Preis beträgt 5 Euro.'],
  ['de', 'Der Eintritt kostet 5 Euro.'],
  ['de', 'Hunde sind erlaubt.'],
  ['de', 'Die Brücke wurde 1932 gebaut.'],
  ['de', 'Ja, das stimmt.'],
  ['en', 'Das Boot won six awards.'],
  ['en', 'El Paso borders Juarez.'],
  ['es', 'La entrada cuesta 5 euros.'],
  ['fr', 'Paris est la capitale de la France.'],
  ['es', 'Madrid es la capital de España.'],
])('%s: %s', (language, text) => {
  expect(detectLanguage(text)).toBe(language);
});
