import mammoth from 'mammoth';
import { messageOf } from '../../domain/errors.ts';
import { decodeHtml } from '../evidence/passages/decode-html.ts';
import { unreadable } from './entry.ts';

/** How both an encrypted document and an old .doc begin. */
const COMPOUND_FILE = 'd0cf11e0';

/** As Markdown, with its headings, lists and tables. Struck-out text is left out. */
export async function readDocx(bytes: Buffer): Promise<{ text: string }> {
  if (bytes.toString('hex', 0, 4) === COMPOUND_FILE) {
    throw unreadable('An encrypted or old-style Word file. Save it as DOCX, without a password.');
  }
  const options = {
    styleMap: ['strike => !', "p[style-name='Title'] => h1:fresh"],
    convertImage: mammoth.images.imgElement(async () => ({ src: '' })),
  };
  const { value } = await mammoth.convertToHtml({ buffer: bytes }, options).catch((error) => {
    const [cause] = messageOf(error).split(/ : | \?|\. /);
    throw unreadable(`Not a DOCX file, or a broken zip (${cause}). Save it again from Word.`, error);
  });
  return { text: decodeHtml(value).text.trim() };
}
