export const toJsonLines = (records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** Invented for these tests. */
export const FACT_CHECKS = [
  {
    id: 'spiders',
    claim: 'The average person swallows eight spiders a year.',
    title: 'Do we swallow spiders in our sleep?',
    rating: 'False',
  },
  { id: 'wall', claim: 'The Great Wall of China is visible from the Moon.', rating: 'Pants on Fire' },
  { id: 'otters', claim: 'Sea otters hold hands while they sleep.', rating: 'True' },
  { id: 'snow', claim: 'It snowed in Cairo in December 2013.', rating: 'True' },
  { id: 'coffee', claim: 'Coffee stunts the growth of children.', rating: 'It is complicated' },
  { id: 'lighthouse', claim: 'The Kelder lighthouse has been closed.', rating: 'False' },
].map((one) => ({ ...one, publisher: 'Checks', url: `https://checks.example/${one.id}`, date: '2020-05-06' }));
