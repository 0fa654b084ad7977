import type { Draft } from './state/draft.ts';

export interface Example extends Pick<Draft, 'sources' | 'places'> {
  label: string;
  about: string;
  text: string;
}

/** The town, the shop and their documents are made up. */
export const EXAMPLES: Example[] = [
  {
    label: 'An article and its notes',
    about: 'Wrong facts, and two sources that disagree',
    text: `# The light at Skarv Point

The Skarv Point lighthouse was first lit in 1897. It stands on a granite ledge at the mouth of Orlow Bay. The tower was designed by **Edvard Lunn**, and its stones were shipped from a quarry on the mainland.

## Life on the rock

Three keepers lived at the station until 1974. The tower is 41 metres tall. A Hollywood studio once offered two million dollars for its lens.

## Visiting

- The ferry from Orlow takes 25 minutes.
- An adult ticket costs $12.
- The museum is closed on Mondays.
`,
    sources: [
      {
        id: 'Heritage survey',
        text: `Work at Skarv Point began after the wreck of a grain ship. The Skarv Point lighthouse was first lit in 1879. The lighthouse stands on a granite ledge at the mouth of Orlow Bay. The tower was designed by Ingrid Halvorsen. Its stones were shipped from a quarry on the mainland. The tower is 41 metres tall. Three keepers lived at the station until 1974, when the light was automated.`,
      },
      {
        id: 'Visitor guide',
        text: `Boats leave from the old harbour every hour. The ferry from Orlow takes 25 minutes. An adult ticket costs $14. Children travel free. Bring good shoes for the climb. The tower is 38 metres tall. The museum is closed on Mondays.`,
      },
    ],
    places: [],
  },
  {
    label: 'A chatbot’s answer',
    about: 'Held against the policy that it should follow',
    text: `Thanks for asking! You can return a jacket within 45 days of delivery. Sale items can be returned.

| Option | Cost | Refund time |
| --- | --- | --- |
| Store drop-off | Free | 2 days |
| Courier pickup | $9 | 7 days |

Refunds go back to the card that you paid with.
`,
    sources: [
      {
        id: 'Returns policy',
        text: `Unworn clothing, including jackets, can be returned within 30 days of delivery. Sale items cannot be returned. Store drop-off is free, and the refund takes 2 days. Courier pickup costs $6, and the refund takes 7 days. Refunds go back to the card that the customer paid with.`,
      },
    ],
    places: [],
  },
  {
    label: 'An angry opinion piece',
    about: 'Mostly true, and written to inflame',
    text: `# Stop the tram madness

The council approved the new tram line on 4 March. The line will cost $310 million. This disgraceful, reckless scheme is a monstrous betrayal of every decent family in our town.

The corrupt clowns at city hall want to destroy our way of life. The line will have 14 stops. Wake up, before it is too late!
`,
    sources: [
      {
        id: 'Council minutes',
        text: 'The council approved the new tram line on 4 March, by nine votes to four. The line will cost $130 million. The line will have 14 stops. Work starts next spring.',
      },
    ],
    places: [],
  },
  {
    label: 'No sources at hand',
    about: 'Looked up on Wikipedia, once you agree',
    text: `The Sydney Harbour Bridge opened in 1923. It is a steel arch bridge.

Marie Curie was born in Warsaw. She won the Nobel Prize in Chemistry in 1911.
`,
    sources: [],
    places: ['wikipedia'],
  },
];
