import { type Unzipped, unzipSync } from 'fflate';
import { FactmendError, messageOf } from '../../domain/errors.ts';

/** Parsed, it takes many times its size in memory. */
const MAX_XML_BYTES = 30e6;
const MAX_BYTES = 300e6;
const XML_PART = /\.(?:xml|rels)$/i;

const refusal = (message: string, cause?: unknown) => new FactmendError('invalid-input', message, { cause });
const tooLarge = (message: string) => new FactmendError('too-large', message);

/** The parts of a DOCX file. None is unpacked past the size that the zip states, and those sizes are capped. */
export function unzipDocx(bytes: Uint8Array, parts: 'all' | 'xml'): Unzipped {
  if (bytes[0] === 0xd0 && bytes[1] === 0xcf)
    throw refusal('An encrypted or old-style Word file. Save it as DOCX, without a password.');
  let [xml, all] = [0, 0];
  try {
    return unzipSync(bytes, {
      filter({ name, size, originalSize }) {
        const isXml = XML_PART.test(name);
        if (!isXml && parts === 'xml') return false;
        const unpacked = Math.max(size, originalSize);
        all += unpacked;
        if (isXml) xml += unpacked;
        if (xml > MAX_XML_BYTES) throw tooLarge(`Its text unpacks to over ${MAX_XML_BYTES / 1e6} MB of XML. Split it.`);
        if (all > MAX_BYTES) throw tooLarge(`It unpacks to over ${MAX_BYTES / 1e6} MB. Split it.`);
        return true;
      },
    });
  } catch (error) {
    throw error instanceof FactmendError ? error : brokenDocx(error);
  }
}

export function brokenDocx(error: unknown): FactmendError {
  const [cause] = messageOf(error).split(/ : | \?|\. /);
  return refusal(`Not a DOCX file, or a broken zip (${cause}). Save it again from Word.`, error);
}
