import { type Context, Hono } from 'hono';
import { accepts } from 'hono/accepts';
import { bodyLimit } from 'hono/body-limit';
import { MAX_TEXT_BYTES } from '../../tools/documents/entry.ts';
import type { AppEnv } from './app-env.ts';
import { describeSetup } from './describe-setup.ts';
import { refuse } from './errors.ts';

const UPLOAD = 'application/octet-stream';

/** The review page for a browser that asks for `/`, and the routes that only it calls. */
export function pageRoutes(isReady: () => boolean): Hono<AppEnv> {
  const nameOf = (context: Context) => context.req.query('name') ?? 'The file';
  /** Tells an open page that the server has started anew, perhaps with other hosts to send words to. */
  const instance = crypto.randomUUID();
  const limit = bodyLimit({
    maxSize: MAX_TEXT_BYTES,
    onError: (context) =>
      refuse(context, 'too-large', `${nameOf(context)} is over ${MAX_TEXT_BYTES / 1e6} MB. Use a part of it.`),
  });

  return new Hono<AppEnv>()
    .get('/', async (context, next) => {
      const json = 'application/json';
      context.header('Vary', 'Accept');
      if (accepts(context, { header: 'Accept', supports: [json, 'text/html'], default: json }) === json) return next();
      const { readPage } = await import('../read-page.ts');
      // The rest of the policy is in the page, where a saved copy has it too.
      const headers = { 'Content-Security-Policy': "frame-ancestors 'none'", 'Cache-Control': 'no-cache' };
      return context.html(await readPage(), 200, headers);
    })
    .get('/page/setup', async (context) => context.json(await describeSetup(context.var.factmend)))
    .get('/page/models', (context) =>
      context.json({ instance, isReady: isReady(), models: context.var.factmend.models.progress() }),
    )
    .post('/page/read', limit, async (context) => {
      // As with JSON, a form on another site cannot send this type.
      if (context.req.header('content-type') !== UPLOAD)
        return refuse(context, 'unsupported-media-type', `Send the file's bytes as ${UPLOAD}.`);
      const { readDocument } = await import('../../tools/documents/read-document.ts');
      return context.json(await readDocument(nameOf(context), Buffer.from(await context.req.arrayBuffer())));
    });
}
