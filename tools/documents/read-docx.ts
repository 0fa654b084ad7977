import { zipSync } from 'fflate';
import mammoth from 'mammoth';
import { decodeHtml } from '../evidence/passages/decode-html.ts';
import { brokenDocx, unzipDocx } from './unzip-docx.ts';

/** As Markdown, with its headings, lists and tables. Struck-out text is left out. */
export async function readDocx(bytes: Uint8Array): Promise<{ text: string }> {
  // Mammoth would unpack a part of any size, so it is given only what has passed the limit.
  const buffer = Buffer.from(zipSync(unzipDocx(bytes, 'xml'), { level: 0 }));
  const options = {
    styleMap: ['strike => !', "p[style-name='Title'] => h1:fresh"],
    convertImage: mammoth.images.imgElement(async () => ({ src: '' })),
  };
  const { value } = await mammoth.convertToHtml({ buffer }, options).catch((error) => {
    throw brokenDocx(error);
  });
  return { text: decodeHtml(value).text.trim() };
}
