import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createDatabase, openDatabase } from '../../../tools/storage/database.ts';
import { temporaryFolder } from '../../support/tiny-model.ts';

const kindOf = (...migrations: string[]) => ({
  name: 'shelf',
  schema: `${migrations.join(';')}; PRAGMA user_version = ${migrations.length};`,
  version: migrations.length,
  migrations,
  refill: 'fill it',
});

test('an older file migrates forward, wholly or not at all, and a newer one is refused', () => {
  const path = join(temporaryFolder(), 'shelf.db');
  const first = "CREATE TABLE books (title TEXT); INSERT INTO books VALUES ('Emma')";
  const second = 'ALTER TABLE books ADD COLUMN copies INTEGER DEFAULT 1';
  createDatabase(path, kindOf(first));
  expect(() => openDatabase(path, kindOf(first, second, 'DROP TABLE nothing'))).toThrow('nothing');
  expect(openDatabase(path, kindOf(first, second)).all('SELECT * FROM books')).toEqual([{ title: 'Emma', copies: 1 }]);
  expect(() => openDatabase(path, kindOf(first))).toThrow('has format 2');
});
