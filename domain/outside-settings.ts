import { z } from 'zod';

export const outsideSettings = {
  wikipediaUrl: z
    .string()
    .refine((url) => /^https?:\/\/./.test(url) && URL.canParse(url.replace('{language}', 'en')), {
      error: 'expected the http(s) address of a MediaWiki api.php',
    })
    .default('https://{language}.wikipedia.org/w/api.php')
    .describe("The wiki's api.php; {language} stands for the answer's language."),
  contact: z
    .string()
    .min(1)
    .optional()
    .describe('Your e-mail address or site, which Wikimedia asks for in the User-Agent.'),
};
