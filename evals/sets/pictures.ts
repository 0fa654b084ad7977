import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parseTar } from 'nanotar';
import type { PictureExample } from '../../domain/pictures.ts';
import { groupBy } from '../../tools/lists/group-by.ts';
import { sample } from '../run/sets.ts';
import { readTable } from './news.ts';
import { readData } from './read-records.ts';

export type PicturePair = PictureExample & { group: string; kind: string };

/** The other kinds are only measured. The model cannot tell them from true pairs, so they would teach it to guess. */
export const teaches = ({ kind }: PicturePair) => kind !== 'miscaptioned' && kind !== 'out-of-context';

/** As data: URLs, by their paths. */
function readPictures(folder: string): Map<string, string> {
  const files = parseTar(gunzipSync(readFileSync(join(folder, 'images.tar.gz'))));
  return new Map(
    files.map(({ name, data = [] }) => [name, `data:image/jpeg;base64,${Buffer.from(data).toString('base64')}`]),
  );
}

/**
 * Each story's true caption, with its own picture and with one out of context. Its own picture also meets, in turn,
 * the story's false caption or the true one of another story. `limit` counts stories.
 */
export function loadVerite(data: string, limit?: number): PicturePair[] {
  const rows = readTable<{ caption: string; image_path: string; label: string }>(join(data, 'verite', 'VERITE.csv'));
  const pictures = readPictures(join(data, 'verite'));
  const stories = [...groupBy(rows, (row) => row.image_path.replace(/\D/g, ''))].filter(([, own]) => own.length === 3);
  const truths = rows.filter(({ label }) => label === 'true');
  return sample([...stories.entries()], limit).flatMap(([at, [group, own]]) =>
    own.map(({ caption, image_path, label }): PicturePair => {
      const stranger = label === 'miscaptioned' && at % 2 ? truths[(at + 100) % truths.length] : undefined;
      return {
        text: stranger?.caption ?? caption,
        image: pictures.get(image_path) as string,
        label: label === 'true' ? 'match' : 'mismatch',
        kind: stranger ? 'unrelated' : label,
        group,
      };
    }),
  );
}

const POSTS_OF_A_PICTURE = 2;

/** Two posts of each picture, with a fake one as a mismatch. `limit` counts pictures. */
export function loadMediaEval(data: string, limit?: number): PicturePair[] {
  const folder = join(data, 'mediaeval2016-vmu');
  const lines = readData(join(folder, 'posts.txt')).trim().split(/\r?\n/).slice(1);
  const pictures = readPictures(folder);
  const posts = lines.flatMap((line): PicturePair[] => {
    const [, text = '', , group = '', , , kind = ''] = line.split('\t').map((field) => field.trim());
    const image = pictures.get(`images/${group}.jpg`);
    return image ? [{ text, image, label: kind === 'fake' ? 'mismatch' : 'match', kind, group }] : [];
  });
  const byPicture = [...groupBy(posts, ({ group }) => group).values()];
  return sample(byPicture, limit).flatMap((own) => sample(own, POSTS_OF_A_PICTURE));
}
