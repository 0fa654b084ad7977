const countingTrigger = (event: string, rows: 'NEW' | 'OLD', sign: number) => `
  CREATE TRIGGER count_on_${event} AFTER ${event} ON terms REFERENCING ${rows} TABLE AS changed
  FOR EACH STATEMENT EXECUTE FUNCTION count_terms('${sign}');`;

/**
 * The tables of the SQLite schema, with what FTS5 does there done by a GIN index and by triggers that keep
 * `vocabulary`. PostgreSQL's parser, dictionaries and ranking are not used, so both find and rank alike. A title may be
 * longer than a B-tree takes.
 */
export const POSTGRES_STEPS = [
  `CREATE TABLE collections (
    id BIGSERIAL PRIMARY KEY, name TEXT COLLATE "C" NOT NULL UNIQUE, authority FLOAT8 NOT NULL, date TEXT,
    private INTEGER NOT NULL, documents BIGINT NOT NULL DEFAULT 0, passages BIGINT NOT NULL DEFAULT 0,
    chunks BIGINT NOT NULL DEFAULT 0, revision TEXT NOT NULL DEFAULT ''
  );
  CREATE TABLE files (
    id BIGSERIAL PRIMARY KEY, collection BIGINT NOT NULL REFERENCES collections, path TEXT COLLATE "C" NOT NULL,
    name TEXT NOT NULL, stamp TEXT, reading BIGINT NOT NULL, UNIQUE (collection, path)
  );
  CREATE TABLE documents (
    id BIGINT PRIMARY KEY, file BIGINT NOT NULL REFERENCES files, hash BYTEA NOT NULL, reading BIGINT NOT NULL,
    place TEXT NOT NULL, title TEXT COLLATE "C", target TEXT COLLATE "C", origin TEXT NOT NULL, language TEXT NOT NULL,
    first BIGINT NOT NULL, chunks INTEGER NOT NULL, passages INTEGER NOT NULL, UNIQUE (file, hash)
  );
  CREATE INDEX documents_by_title ON documents USING spgist (title) WHERE target IS NULL;
  CREATE INDEX documents_by_target ON documents USING spgist (target) WHERE target IS NOT NULL;
  CREATE TABLE names (
    key TEXT COLLATE "C" NOT NULL, document BIGINT NOT NULL REFERENCES documents ON DELETE CASCADE,
    PRIMARY KEY (key, document)
  );
  CREATE INDEX names_by_document ON names (document);
  CREATE TABLE chunks (id BIGINT PRIMARY KEY, document BIGINT NOT NULL, position INTEGER NOT NULL, body TEXT NOT NULL);

  CREATE FUNCTION hex(BYTEA) RETURNS TEXT IMMUTABLE RETURN encode($1, 'hex');
  CREATE FUNCTION unhex(TEXT) RETURNS BYTEA IMMUTABLE RETURN decode($1, 'hex');
  CREATE FUNCTION lexemes(TEXT) RETURNS TSVECTOR IMMUTABLE COST 1000 LANGUAGE plpgsql
    AS $$ BEGIN RETURN array_to_tsvector(string_to_array($1, ' ')); END $$;
  CREATE TABLE terms (rowid BIGINT PRIMARY KEY, text TEXT COLLATE "C" NOT NULL);
  CREATE INDEX terms_by_lexeme ON terms USING gin (lexemes(text));
  CREATE TABLE vocabulary (term TEXT COLLATE "C" PRIMARY KEY, doc BIGINT NOT NULL) WITH (fillfactor = 70);
  CREATE FUNCTION count_terms() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$ BEGIN
    MERGE INTO vocabulary USING (
      SELECT term, count(*) * TG_ARGV[0]::integer AS change FROM changed, string_to_table(text, ' ') AS term GROUP BY term
    ) AS counted ON vocabulary.term = counted.term
    WHEN MATCHED AND doc + change = 0 THEN DELETE
    WHEN MATCHED THEN UPDATE SET doc = doc + change
    WHEN NOT MATCHED THEN INSERT VALUES (counted.term, change);
    RETURN NULL;
  END $$;
  ${countingTrigger('insert', 'NEW', 1)}
  ${countingTrigger('delete', 'OLD', -1)}`,
];
