import { expect, test } from 'vitest';
import { createFactmend, screeningSchema, trainRisk } from '../../src/index.ts';
import { openChecker } from '../support/checker.ts';
import { createProject } from './cli/run-cli.ts';

const factmend = openChecker();
const riskOf = async (text: string, more = {}) => (await factmend.screen({ text, ...more })).risk;

const HOAX = 'Drinking hot garlic water cures the coronavirus overnight and doctors are hiding it!';
const BULLETIN =
  'Today we report 412 new confirmed cases of COVID-19. 37 people are in hospital, and 9,850 tests were processed.';

test('the shipped head tells a hoax from a bulletin, and says why', async () => {
  const { risk: hoax } = screeningSchema.parse(await factmend.screen({ text: HOAX }));
  expect(hoax).toMatchObject({ domain: 'health', read: HOAX });
  expect(hoax?.probability).toBeGreaterThan(0.8);
  expect((await riskOf(BULLETIN))?.probability).toBeLessThan(0.3);
  const words = hoax?.drivers.filter(({ kind }) => kind === 'word') ?? [];
  expect(words).toHaveLength(5);
  expect(words.every(({ name }) => HOAX.includes(name))).toBe(true);
  expect(words[0].weight).toBeGreaterThan(0);
});

test('a link, the company of other requests and an unknown domain change nothing', async () => {
  const alone = await riskOf(HOAX);
  const together = await Promise.all([
    riskOf(`${HOAX} https://t.co/x1`),
    riskOf(HOAX, { domain: 'sport' }),
    riskOf(BULLETIN),
  ]);
  expect(together.slice(0, 2)).toEqual([alone, alone]);
  expect((await riskOf(HOAX, { domain: 'Politics' }))?.domain).toBe('politics');
});

test.each([
  ['To reset your password, open Settings, choose Account and follow the link that we send you.', 'unlike the news'],
  ['紧急通知：喝大蒜水可以治好新冠，请大家转发！', 'no head for the language "zh"'],
  ['https://example.org/ 123', 'no words'],
])('%s gets no estimate', async (text, cause) => {
  const { risk, notes } = await factmend.screen({ text });
  expect(risk).toBeNull();
  expect(notes.join()).toContain(cause);
  expect(notes.join()).toContain('Risk not estimated: ');
});

test('an article is judged by its headline, or not at all', async () => {
  const text = BULLETIN.repeat(10);
  expect((await factmend.screen({ text })).notes.join()).toContain('give a headline as the title');
  expect((await riskOf(text, { title: HOAX }))?.read).toBe(HOAX);
});

const CITIES = ['北京', '上海', '广州', '成都', '武汉', '西安', '杭州', '南京'];
const POSTS = CITIES.flatMap((city) => [
  { content: `紧急！${city}的自来水有毒，千万别喝，赶紧转发！`, label: 1, category: '健康' },
  { content: `震惊！${city}的学校明天全部关门，快告诉家人！`, label: 1, category: '教育' },
  { content: `${city}市卫生部门发布了本月的水质检测报告。`, label: 0, category: '健康' },
  { content: `${city}市教育局公布了今年的招生计划。`, label: 0, category: '教育' },
]);

test('factmend train risk makes a head for another language, beside the shipped one', async () => {
  const project = createProject({ 'posts.jsonl': POSTS.map((post) => JSON.stringify(post)).join('\n') });
  const args =
    'train risk posts.jsonl --name zh --map text=content --map domain=category --threads 1 --epochs 10'.split(' ');
  const refused = await project.run(args);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('--labels names other values') });

  const trained = await project.run([...args, '--labels', '1=fake,0=real']);
  expect(trained).toMatchObject({ code: 0, stdout: expect.stringContaining('Trained on 28 examples in zh') });
  expect(trained.stderr).toContain('teach little');
  expect(project.read('home/heads/zh.risk.json')).not.toContain('自来水');

  const own = createFactmend({ home: project.path('home'), riskHead: 'zh', threads: 1 });
  const texts = ['紧急！天津的自来水有毒，赶紧转发！', '天津市教育局公布了今年的招生计划。', HOAX];
  const [rumour, notice, english] = await Promise.all(texts.map((text) => own.screen({ text }))).finally(own.close);
  expect(rumour.risk?.probability).toBeGreaterThan(0.7);
  expect(notice.risk?.probability).toBeLessThan(0.3);
  expect(english.risk).toEqual(await riskOf(HOAX));
  expect(english.fingerprint).not.toBe((await factmend.screen({ text: HOAX })).fingerprint);
});

test('too few examples, a missing head and a file that is no head are refused by name', async () => {
  const { path } = createProject({ 'notes.json': '{}' });
  const options = { home: path('home'), saveAs: 'few', threads: 1 };
  await expect(trainRisk([{ text: HOAX, label: 'fake' }], options)).rejects.toThrow('Training needs 5 "real" examples');
  await expect(trainRisk([], { ...options, saveAs: path('notes.json') })).rejects.toThrow('exists, and is not a head');
  const screenWith = (riskHead: string) => createFactmend({ home: path('home'), riskHead }).screen({ text: '1' });
  await expect(screenWith('none')).rejects.toThrow('make it with factmend train risk');
  await expect(screenWith(path('notes.json'))).rejects.toThrow('is not a head that this version can read');
});
