import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { UserConfig } from 'tsdown';
import { licencesOf } from './licences.ts';

const STYLES = ['base', 'layout', 'editor', 'cards', 'panel'].map((name) => `src/page/styles/${name}.css`);
const FONTS = [
  { family: 'Inter', name: 'inter', style: 'normal' },
  { family: 'Source Serif', name: 'source-serif-4', style: 'normal' },
  { family: 'Source Serif', name: 'source-serif-4', style: 'italic' },
].map((font) => ({ ...font, folder: `node_modules/@fontsource-variable/${font.name}` }));
const ICON =
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'><circle cx='12' cy='12' r='12' fill='#17693c'/>" +
  "<path d='m6.5 12.5 4 4 7-8.5' fill='none' stroke='#fff' stroke-width='2.5'/></svg>";

function fontFace({ family, name, style, folder }: (typeof FONTS)[number]): string {
  const data = readFileSync(`${folder}/files/${name}-latin-wght-${style}.woff2`, 'base64');
  return `@font-face{font-family:"${family}";font-style:${style};font-weight:200 900;src:url(data:font/woff2;base64,${data})}`;
}

function toPage(code: string, modules: string[]): string {
  const script = code.replace(/<(?=\/script|!--)/gi, '\\x3c');
  const hash = createHash('sha256').update(script).digest('base64');
  const policy =
    `default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'; font-src data:; img-src data:; ` +
    "connect-src 'self'; base-uri 'none'; form-action 'none'";
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>factmend</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
<style>${FONTS.map(fontFace).join('')}${STYLES.map((file) => readFileSync(file, 'utf8')).join('')}</style>
</head>
<body>
<script id="review" type="application/json"></script>
<div id="app"></div>
<noscript>The review page needs JavaScript.</noscript>
<script>${script}</script>
<!--
${licencesOf([...modules, ...FONTS.map(({ folder }) => folder)]).replace(/-{2,}/g, '-')}
-->
</body>
</html>
`;
}

/** Builds the review page as one file, dist/page.html, which the server sends and `check --html` fills in. */
export const pageBuild: UserConfig = {
  entry: { page: 'src/page/main.tsx' },
  tsconfig: 'src/page/tsconfig.json',
  platform: 'browser',
  format: 'iife',
  target: 'es2023',
  minify: true,
  dts: false,
  clean: false,
  logLevel: 'warn',
  checks: { pluginTimings: false },
  deps: { alwaysBundle: [/./], onlyBundle: false },
  plugins: [
    {
      name: 'one-page',
      generateBundle(_options, bundle) {
        for (const [name, chunk] of Object.entries(bundle)) {
          if (chunk.type !== 'chunk') continue;
          delete bundle[name];
          this.emitFile({ type: 'asset', fileName: 'page.html', source: toPage(chunk.code, chunk.moduleIds) });
        }
      },
    },
  ],
};
