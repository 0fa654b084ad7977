import type { OntologyForm } from '../../domain/ontology.ts';

/** The default ontology. */
export const GENERAL: OntologyForm = {
  classes: [
    { name: 'Person', synonyms: ['человек'] },
    { name: 'Organization', synonyms: ['организация'] },
    { name: 'Place', synonyms: ['место'], description: 'a country, city or region' },
    { name: 'Product', synonyms: ['продукт'] },
    { name: 'Work', label: 'creative work', synonyms: ['произведение'], description: 'a book, film or painting' },
    { name: 'Event', synonyms: ['событие'] },
    { name: 'Date', synonyms: ['дата'] },
  ],
  relations: [
    { name: 'worksFor', synonyms: ['работает в'], domain: 'Person', range: 'Organization' },
    { name: 'bornIn', synonyms: ['родился в'], domain: 'Person', range: 'Place' },
    { name: 'bornOn', synonyms: ['дата рождения'], domain: 'Person', range: 'Date', functional: true },
    { name: 'diedOn', synonyms: ['дата смерти'], domain: 'Person', range: 'Date', functional: true },
    { name: 'marriedTo', synonyms: ['супруг'], domain: 'Person', range: 'Person', symmetric: true },
    { name: 'locatedIn', synonyms: ['находится в'], domain: ['Organization', 'Place'], range: 'Place' },
    { name: 'capitalOf', template: '{subject} is the capital of {object}.', domain: 'Place', range: 'Place' },
    { name: 'foundedBy', synonyms: ['основатель'], domain: 'Organization', range: 'Person' },
    { name: 'foundedOn', synonyms: ['дата основания'], domain: 'Organization', range: 'Date', functional: true },
    { name: 'ledBy', synonyms: ['руководитель'], domain: 'Organization', range: 'Person' },
    { name: 'ownedBy', synonyms: ['владелец'], domain: 'Organization', range: 'Organization' },
    { name: 'madeBy', synonyms: ['производитель'], domain: 'Product', range: 'Organization' },
    { name: 'createdBy', synonyms: ['автор'], domain: 'Work', range: 'Person' },
    { name: 'releasedOn', synonyms: ['дата выпуска'], domain: ['Product', 'Work'], range: 'Date' },
    { name: 'tookPlaceIn', template: '{subject} took place in {object}.', domain: 'Event', range: 'Place' },
    { name: 'happenedOn', template: '{subject} happened on {object}.', domain: 'Event', range: 'Date' },
  ],
};
