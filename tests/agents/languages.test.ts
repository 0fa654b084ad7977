import { describe, expect, test } from 'vitest';
import { openChecker, quickSettings, verdictsOf } from '../support/checker.ts';

const factmend = openChecker(quickSettings());

/** A mirror of the hub may lack a model; any other failure is ours. */
async function isServed(model: string): Promise<boolean> {
  try {
    await factmend.models.pull(model);
    return true;
  } catch (error: any) {
    if (!/answered 40[34]|has none of/.test(error.message)) throw error;
    console.warn(`Skipped, because the hub does not serve ${model}.`);
    return false;
  }
}

const SOURCE = 'The Orvik museum has 14 rooms. A ticket costs 12 euros.';
const hasModel = await isServed(factmend.settings.multilingualModel);

describe.runIf(hasModel)('an answer is checked against a source in another language', () => {
  test.each([
    'В музее Орвик 14 комнат. Билет в музей стоит 30 евро.',
    'Orvik博物馆有14个房间。门票价格为30欧元。',
    'Das Orvik-Museum hat insgesamt 14 Räume. Eine Eintrittskarte für das Museum kostet 30 Euro.',
    'Le musée Orvik compte 14 salles au total. Un billet pour le musée coûte 30 euros.',
    'El museo Orvik tiene 14 salas en total. Una entrada para el museo cuesta 30 euros.',
  ])('%s', async (text) => {
    const report = await factmend.repair({ text, sources: [SOURCE] });
    expect(verdictsOf(report)).toEqual(['supported', 'refuted']);
    expect(report.repair.text).toBe(text.replace('30', '12'));
  });

  test('a language beyond the six is checked, and left unedited', async () => {
    const text = 'Il biglietto per il museo costa 30 euro, secondo quello che ho potuto leggere.';
    const report = await factmend.repair({ text, language: 'it', sources: [SOURCE] });
    expect(report).toMatchObject({ faults: 1, repair: { text } });
  });
});

const filler = Array.from({ length: 40 }, (_, at) => `Bus ${at + 50} stops outside the town hall on market days.`);
const LONG = {
  text: 'По понедельникам музей не работает.',
  sources: [`${filler.join(' ')} The museum is closed on Mondays.`],
};

test.runIf(hasModel && (await isServed(factmend.settings.embedder)))('a long one is searched by meaning', async () => {
  const [claim] = (await factmend.check(LONG)).claims;
  expect(claim.verdict).toBe('supported');
  expect(claim.evidence[0].quote).toBe('The museum is closed on Mondays.');
});

const bare = openChecker({ multilingualModel: '/no/such/model', embedder: '/no/such/embedder' });

test('without the models for it, another language is unchecked', async () => {
  expect((await bare.check(LONG)).verdict).toBe('unchecked');
  expect((await bare.check({ ...LONG, sources: [SOURCE] })).verdict).toBe('unchecked');
});
