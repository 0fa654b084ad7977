export const TINY_PAIR = {
  premise: 'The cat sat on a mat. The dog ran far away. '.repeat(3),
  hypothesis: 'A dog sat on the cat.',
};

const filler = 'The harbour office keeps a log of every boat that ties up, and of the weather at noon. ';

/** The last pair is long enough to reach the position buckets that far distances share. */
export const REAL_PAIRS = [
  { premise: 'The ferry leaves at nine and takes an hour.', hypothesis: 'The ferry probably arrives late.' },
  { premise: 'Mara Quill wrote three novels before 1990.', hypothesis: 'Quill was a well-known writer.' },
  { premise: 'Tickets cost $12, or $8 for students.', hypothesis: 'Students pay less than ten dollars.' },
  { premise: `The mayor opened the pier in May. ${filler.repeat(16)}`, hypothesis: 'The pier opened in spring.' },
];
