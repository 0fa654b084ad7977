import { pick } from '../change.ts';

const list = (items: string) => items.trim().split(/,\s+/);

const WORDS: Record<string, string[]> = {
  given:
    list(`Anna, Marcus, Priya, Tomas, Helen, Idris, Mei, Carlos, Fiona, Samuel, Nadia, Oliver, Ruth, Kenji, Lucy, Peter,
    Amara, Viktor, Claire, Hassan, Diane, Patrick, Sofia, Graham`),
  surname: list(`Whitlock, Okafor, Brennan, Lindqvist, Marsh, Delgado, Hartley, Novak, Ferris, Tanaka, Calloway, Rahman,
    Prescott, Moreau, Dunn, Keller, Ashby, Romano, Gallagher, Sandhu, Mercer, Kowalski, Thorne, Baxter`),
  place:
    list(`Lisbon, Denver, Leeds, Osaka, Nairobi, Toronto, Perth, Hamburg, Norway, Chile, Vermont, Cornwall, Lyon, Austin,
    Portugal, Krakow, Manila, Oregon, Dundee, Valencia, Ghana, Tucson, Bergen, Ontario`),
  body: list('Institute, Group, Foundation, Council, Trust, Society, Academy, Agency, Company, Centre'),
  month: list('January, February, March, April, June, July, August, September, October, November, December'),
  modifier:
    list(`award-winning, newly built, state-funded, privately owned, century-old, handmade, imported, solar-powered,
    controversial, patented, Swedish, Canadian, Brazilian, temporary, secret, wooden, unlicensed, volunteer-run, seasonal,
    experimental, certified, rented, red, underground, overnight, televised`),
  item: list(`insurance, training, storage, transport, catering, gift cards, repairs, childcare, photography, fresh fruit,
    live music, legal advice, translation, headaches, software, housing, tourism, seafood, coffee, furniture, fuel, jewellery,
    cycling, vitamins, textiles, parking, advertising, gardening`),
  detail: list(`in {place}, near {place}, since {year}, in {month} {year}, for {count} years, within {count} days,
    after a {count}-month review, with help from {given} {surname}, with funding from the {surname} {body},
    according to the {surname} {body}, according to a {year} survey, at the request of {given} {surname},
    under an agreement with the {surname} {body}, at a cost of \${count}0, because of a shortage of {item},
    despite protests from residents, for the first time in {count} years, at no extra charge, owing to bad weather,
    on the advice of a lawyer, during the winter months, as required by federal law`),
};

/** Fills a pattern such as "{given} {surname}" with words drawn at random. */
export function invent(pattern: string, random: () => number): string {
  return pattern.replace(/\{(\w+)\}/g, (_, slot: string) => {
    if (slot === 'year') return String(1985 + Math.floor(random() * 38));
    if (slot === 'count') return String(12 + Math.floor(random() * 30));
    return invent(pick(WORDS[slot] ?? [], random) ?? '', random);
  });
}
