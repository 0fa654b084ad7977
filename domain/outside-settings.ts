import { z } from 'zod';

function address(what: string) {
  return z.string().refine(
    (text) => {
      const url = text.replaceAll('{language}', 'en');
      return /^https?:\/\/[^/@]+(?:\/|$)/.test(url) && URL.canParse(url);
    },
    { error: `expected the http(s) address of ${what}, without a user name` },
  );
}

/** As people write one: example.org, *.example.org, https://example.org/. */
const DOMAIN = /^(?:https?:\/\/)?(?:\*?\.)?([\p{L}\p{M}\p{N}-]+(?:\.[\p{L}\p{M}\p{N}-]+)*)\.?\/?$/iu;
const hostOf = (text: string) => `http://${DOMAIN.exec(text)?.[1] ?? ''}`;
const domains = z.array(
  z
    .string()
    .refine((text) => URL.canParse(hostOf(text)), { error: 'expected a domain, like example.org', abort: true })
    .overwrite((text) => (URL.canParse(hostOf(text)) ? new URL(hostOf(text)).hostname : text)),
);

export const outsideSettings = {
  wikipediaUrl: address('a MediaWiki api.php')
    .default('https://{language}.wikipedia.org/w/api.php')
    .describe("The wiki's api.php; {language} stands for the answer's language."),
  contact: z
    .string()
    .regex(/.@.|https?:\/\/./, 'expected an e-mail address, or a site with its https://')
    .optional()
    .describe('Your e-mail address or site, which Wikimedia asks for in the User-Agent.'),
  searxngUrl: address('a SearXNG instance').optional().describe('A SearXNG instance, for `web` evidence.'),
  tavilyKey: z
    .string()
    .trim()
    .regex(/^[!-~]+$/, 'expected a Tavily API key, like tvly-…')
    .optional()
    .describe('A Tavily API key, for `web` evidence when there is no `searxngUrl`.'),
  tavilyUrl: address("Tavily's API").default('https://api.tavily.com').describe("Tavily's API."),
  googleKey: z
    .string()
    .trim()
    .regex(/^[!-~]+$/, 'expected a Google API key')
    .optional()
    .describe("A key for Google's Fact Check Tools API, which is then searched beside the fact-check store."),
  googleUrl: address("Google's Fact Check Tools API")
    .default('https://factchecktools.googleapis.com')
    .describe('That API.'),
  feedUrl: address('a feed of ClaimReviews')
    .default('https://storage.googleapis.com/datacommons-feeds/claimreview/latest/data.json')
    .describe('The feed that `fact-checks sync` reads.'),
  webAllow: domains.optional().describe('The only domains that `web` evidence may come from, with their subdomains.'),
  webBlock: domains.optional().describe('Domains that `web` evidence never comes from, with their subdomains.'),
  fetchCache: z
    .boolean()
    .default(true)
    .describe('Whether pages and searches from the wiki and the web are kept on disk for a day.'),
};
